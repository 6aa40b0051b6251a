package columns

import (
	"bytes"
	"fmt"
	"testing"
)

func TestOnlySoManySetsOfNamesAreReadByTheirWords(t *testing.T) {
	names := func(text string) [][]byte { return bytes.Split([]byte(text), []byte(",")) }
	for failures, want := range map[int]bool{mostAttempts - 1: true, mostAttempts: false} {
		var tried attempts
		for i := range failures {
			tried.hasColumns(&Selection{}, names(fmt.Sprint("note", i)), true)
		}
		if got := tried.hasColumns(&Selection{}, names("Key Pressed,PRESS_TIME"), true); got != want {
			t.Errorf("after %d failures, got %t", failures, got)
		}
		if !tried.hasColumns(&Selection{Button: "what"}, names("what,time"), true) {
			t.Errorf("after %d failures, a given and a usual name were not found", failures)
		}
	}
}
