package words_test

import (
	"strings"
	"testing"

	"github.com/longpush/longpush/internal/words"
)

func TestNamesAreReadByTheirWords(t *testing.T) {
	for name, want := range map[string]string{
		"PRESS_TIME":   "press time",
		"keyCode":      "key code",
		"UTCTime (ms)": "utc time ms",
		"timepress":    "time press",
		"keyname":      "key name",
		"keyboard":     "keyboard",
		"uptime":       "uptime",
	} {
		if got := strings.Join(words.Split(name).Unjoined(), " "); got != want {
			t.Errorf("%s has the words %q, want %q", name, got, want)
		}
	}
}

func TestListHasOnlyWholeWords(t *testing.T) {
	for word, want := range map[string]bool{"key": true, "code": true, "keycode": true, "ey": false, "keyc": false, "": false} {
		if words.List("keycode key code").Has(word) != want {
			t.Errorf("%q: want %t", word, want)
		}
	}
}
