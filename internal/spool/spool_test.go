package spool_test

import (
	"fmt"
	"io"
	"os"
	"testing"

	"github.com/longpush/longpush/internal/spool"
)

func TestHoldsAllAndLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	for _, inMemory := range []int{0, 4, 100} {
		buffer := spool.Buffer{InMemory: inMemory}
		fmt.Fprint(&buffer, "one ")
		fmt.Fprint(&buffer, "two")
		for range 2 {
			if got, err := io.ReadAll(buffer.Reader()); string(got) != "one two" || err != nil {
				t.Errorf("with %d in memory: %q, %v", inMemory, got, err)
			}
		}
		buffer.Close()
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestNeedsAFolderOnlyPastItsMemory(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir()+"/none")
	buffer := spool.Buffer{InMemory: 4}
	if _, err := fmt.Fprint(&buffer, "four"); err != nil {
		t.Error(err)
	}
	if _, err := fmt.Fprint(&buffer, "5"); err == nil || buffer.Err() == nil {
		t.Error("the write did not fail")
	}
}
