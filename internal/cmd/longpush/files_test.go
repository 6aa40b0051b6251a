package main

import (
	"os"
	"slices"
	"testing"
	"testing/fstest"
)

func TestPatternsAreExpandedAsOnWindows(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", fstest.MapFS{"study [1]/b.csv": {}, "study [1]/a.csv": {}, "study [1]/c.txt": {}, "x?": {}, "xy": {}}); err != nil {
		t.Fatal(err)
	}
	got := expanded([]string{"study [1]/*.csv", "-", "none*", "x?"})
	if want := []string{"study [1]/a.csv", "study [1]/b.csv", "-", "none*", "x?"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
