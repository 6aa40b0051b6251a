package words

import (
	"bytes"
	"slices"
	"strings"
)

// This file holds the words that may stand where a button should.

// IsNoResponse reports whether text is how some program writes that no button was pressed.
func IsNoResponse(text []byte) bool {
	switch string(text) {
	case "NA", "N/A", "n/a", "#N/A", "<NA>", "None", "none", "NONE", "NaN", "nan", "NAN", "null", "NULL", "nil",
		"undefined", "[]", "timeout", "Timeout", "TIMEOUT",
		"no response", "No response", "No Response", "no_response", "NO_RESPONSE", "noresponse", "NoResponse":
		return true
	}
	return false
}

// IsTotalsLabel reports whether text is what a spreadsheet calls its row of totals.
func IsTotalsLabel(text []byte) bool {
	switch string(text) {
	case "Total", "TOTAL", "total", "Totals", "TOTALS", "totals", "Grand Total", "Grand total", "Sum", "SUM", "sum":
		return true
	}
	return false
}

const (
	totals           List = "total totals subtotal sum average mean summe gesamt gesamtergebnis totale totaal somme suma soma итого 合計 合计 总计"
	totalsQualifiers List = "grand sub overall all of the time presses général general"
)

var totalsWords = strings.Fields(string(totals))

// MeansTotals reports whether text may label a row of totals, in a few languages. Other text costs no allocation.
func MeansTotals(text []byte) bool {
	for word := range bytes.FieldsFuncSeq(text, isPunctuation) {
		if isAmong(totalsWords, word) {
			return Split(text).HasOnly(totals, totalsQualifiers)
		}
	}
	return false
}

var keysOfTwoWords = strings.Split("page up,page down,caps lock,num lock,scroll lock,print screen,alt gr,"+
	"left shift,right shift,left ctrl,right ctrl,left alt,right alt,left windows,right windows", ",")

// IsKeyOfTwoWords reports whether text is a key's name that has a space in it.
func IsKeyOfTwoWords(text []byte) bool { return isAmong(keysOfTwoWords, text) }

func isAmong(list []string, text []byte) bool {
	return slices.ContainsFunc(list, func(known string) bool { return bytes.EqualFold(text, []byte(known)) })
}

// pressInName holds the words that a button such as button_2_hold has where its release has "release".
const pressInName = sureDown + " " + surePress + " hold held click push pushed"

// ReleasesWithPresses returns the buttons that have a sure word for a release, if one of them is the release of another.
// So it returns A_released beside A_pressed or A, but not a lone "Door Release".
func ReleasesWithPresses(buttons []string) (releases []string) {
	var releasedKeys []string
	isPressed := map[string]bool{}
	for _, button := range buttons {
		name := Split(button)
		key := name.without(sureRelease, pressInName)
		switch {
		case name.HasAny(sureRelease):
			releases = append(releases, button)
			releasedKeys = append(releasedKeys, strings.Join(key, " "))
		case len(name) > 0:
			isPressed[strings.Join(key, " ")] = true
			isPressed[strings.Join(key.without("down"), " ")] = true
		}
	}
	// A bare "Release" is the release of "Press", but not of the arrow key "Down".
	isPressed[""] = mention(buttons, sureDown, surePress)
	if !slices.ContainsFunc(releasedKeys, func(key string) bool { return isPressed[key] }) {
		return nil
	}
	return releases
}

// NamedAction is a button's name, taken apart into a key and what happened to it.
type NamedAction struct {
	Key       string
	IsRelease bool
}

// WeakActionIn takes apart a name such as "a up" or +a. It reports false for a name that has no such word or sign.
func WeakActionIn(button string) (_ NamedAction, ok bool) {
	if len(button) > 1 && strings.ContainsAny(button[:1], "+-") {
		return NamedAction{Key: strings.ToLower(button[1:]), IsRelease: button[0] == '-'}, true
	}
	name := Split(button)
	if len(name) < 2 {
		return NamedAction{}, false // A bare "up" is an arrow key.
	}
	// The last word comes first, since "up down" is a press of the arrow key.
	for _, place := range [...]int{len(name) - 1, 0} {
		if word := name[place]; word == "up" || word == "down" {
			key := slices.Delete(name, place, place+1)
			return NamedAction{Key: strings.Join(key, " "), IsRelease: word == "up"}, true
		}
	}
	return NamedAction{}, false
}

// SpeakOfPressesAndReleases reports whether some values have a sure word for a press in them, and some for a release.
func SpeakOfPressesAndReleases(values []string) bool {
	return MentionPress(values) && mention(values, sureRelease)
}

// MentionPress reports whether any value has a word for a press in it.
func MentionPress(values []string) bool { return mention(values, sureDown, surePress, "down make kd") }

func mention(values []string, lists ...List) bool {
	return slices.ContainsFunc(values, func(value string) bool { return Split(value).HasAny(lists...) })
}
