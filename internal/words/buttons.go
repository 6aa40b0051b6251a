package words

import (
	"bytes"
	"slices"
	"strings"
)

// This file holds the words that may stand where a button should.

// IsNoResponse reports whether text is how some program writes that there was no response.
func IsNoResponse(text []byte) bool {
	switch string(text) {
	case "NA", "N/A", "n/a", "#N/A", "<NA>", "None", "none", "NONE", "NaN", "nan", "NAN", "null", "NULL", "nil",
		"undefined", "[]", "-1", "-1.0", "-1,0",
		"no response", "No response", "No Response", "no_response", "NO_RESPONSE", "noresponse", "NoResponse":
		return true
	}
	return isTimeout(text)
}

func isTimeout(text []byte) bool {
	return string(text) == "timeout" || string(text) == "Timeout" || string(text) == "TIMEOUT"
}

// MeansNoButton is IsNoResponse, in a column of buttons that has this name. Timeout may be a button, unless those are responses.
func (n Name) MeansNoButton(text []byte) bool {
	if isTimeout(text) {
		return n.HasAny(response, "responses resp answer choice")
	}
	return IsNoResponse(text)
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
			return Split(text).hasOnly(totals, totalsQualifiers)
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
// So it returns A_released beside A_pressed or A, but not a lone "Door Release". areBare is true if
// the only such pair is a bare "Release" beside a word for a press, which may as well be two buttons.
func ReleasesWithPresses(buttons []string) (releases []string, areBare bool) {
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
	if slices.ContainsFunc(releasedKeys, func(key string) bool { return key != "" && isPressed[key] }) {
		return releases, false
	}
	if slices.Contains(releasedKeys, "") && slices.ContainsFunc(buttons, HasSurePress) {
		return releases, true
	}
	return nil, false
}

// HasSurePress is true of "Press", but not of the arrow key "Down".
func HasSurePress(button string) bool { return Split(button).HasAny(sureDown, surePress) }

// NamedAction is a button's name, taken apart into a key and what happened to it.
type NamedAction struct {
	Key       string
	IsRelease bool
}

// WeakActionIn takes apart a name such as "a up" or +a. It reports false for a name that has no such word or sign.
// A number has a sign of its own, since 65 is +65.
func WeakActionIn(button string) (_ NamedAction, ok bool) {
	if len(button) > 1 && strings.ContainsAny(button[:1], "+-") {
		return NamedAction{Key: strings.ToLower(button[1:]), IsRelease: button[0] == '-'}, true
	}
	if strings.Trim(button, "0123456789") == "" {
		return NamedAction{Key: button}, true
	}
	if strings.HasPrefix(button, "Key.") && !strings.Contains(button, " ") {
		return NamedAction{}, false // That is how pynput names a key, such as the arrow Key.up.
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
func MentionPress(values []string) bool { return slices.ContainsFunc(values, MentionsPress) }

// MentionsPress is MentionPress for one value.
func MentionsPress[Text string | []byte](value Text) bool {
	if len(value) < len("kd") || !hasLetter(value) {
		return false // That spares a column of letters or codes the splitting.
	}
	return Split(value).HasAny(sureDown, surePress, "down make kd")
}

func mention(values []string, lists ...List) bool {
	return slices.ContainsFunc(values, func(value string) bool { return Split(value).HasAny(lists...) })
}
