package words_test

import (
	"fmt"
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

func TestATextOfOver64BytesIsNoName(t *testing.T) {
	longest := strings.Repeat("n", 64)
	if words.Split(longest) == nil || words.Split(longest+"n") != nil {
		t.Error("the limit is elsewhere")
	}
}

func TestDivisions(t *testing.T) {
	for name, want := range map[string]words.Division{
		"participant_id": words.Participant, "userid": words.Participant, "Teilnehmernummer": words.Participant, "ID del usuario": words.Participant,
		"Sitzung": words.Split("session").Division(), "user_agent": words.NoDivision, "user_session": words.NoDivision, "grid": words.NoDivision,
		"subjectnumber": words.Participant, "playername": words.Participant, "pptid": words.Participant,
		"subid": words.MaybeParticipant, "vpnr": words.MaybeParticipant, "piano": words.NoDivision, "keyname": words.NoDivision,
	} {
		if got := words.Split(name).Division(); got != want {
			t.Errorf("%s: got %d, want %d", name, got, want)
		}
	}
}

func TestStates(t *testing.T) {
	for values, want := range map[string]string{
		"keydown,keypress,keyup":            "keydown / keyup true",
		"KeyDown,KeyUp":                     "KeyDown / KeyUp true",
		"KEY_DOWN,KEY_UP":                   "KEY_DOWN / KEY_UP false",
		"down,released":                     "down / released false",
		"Pressed,Down,Up,Released":          "Pressed / Released true",
		"A pressed,A released,B pressed":    "A pressed,B pressed / A released true",
		"Press kit,Release notes":           " /  false",
		"make,up":                           " /  false",
		"keydown,mousedown,keyup,mouse up":  "keydown,mousedown / keyup,mouse up true",
		"scroll down,scroll up,Channel off": " /  false",
	} {
		states := words.StatesIn(nil, strings.Split(values, ","))
		presses := strings.Join(states.PressesFor(states.Releases()...), ",")
		if got := fmt.Sprintf("%s / %s %t", presses, strings.Join(states.Releases(), ","), states.AreSure()); got != want {
			t.Errorf("%s: got %q, want %q", values, got, want)
		}
	}
}

func TestAColumnOfRepeatsThatGoesOnToTwoIsACount(t *testing.T) {
	for values, want := range map[string]int{"0,1": 1, "0,1,2": 0, "1": 0, ",true": 1} {
		if got := words.RepeatsIn(words.Name{"repeat"}, strings.Split(values, ",")); len(got) != want {
			t.Errorf("%s: got %q", values, got)
		}
	}
}
