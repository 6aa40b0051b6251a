package words

import (
	"bytes"
	"slices"
	"strings"
)

// Words in the names of columns.
const (
	Key          List = "key keys keycode keyname keystroke keypress keysym"
	Button       List = "button btn"
	Response     List = "response"
	KeyQualifier List = "code name id value number pressed press char virtual vk mouse resp input"

	Time          List = "time timestamp datetime ts presstime eventtime unixtime"
	TimeQualifier List = "stamp date utc unix epoch local event key button elapsed absolute system client server device " +
		"log game iso in at of t s sec secs second seconds ms msec millis milliseconds us µs usec micros microseconds " +
		"ns nanos nanoseconds"
	Press   List = "press pressed down keydown keypress presstime"
	Release List = "release released up keyup"

	// Fraction names the parts of a second.
	Fraction List = "ms msec millis millisecond milliseconds usec micros microsecond microseconds " +
		"nsec nanos nanosec nanosecond nanoseconds"

	// Duration marks a column that holds how long something took, not when.
	Duration List = "duration delay delta interval latency reaction hold held dwell flight gap diff iki"
)

// Words that only hint at a column's role.
const (
	LikelyButton = "name char character letter symbol code scancode vk vkcode resp answer choice input note pitch which " +
		Key + " " + Button + " " + Response
	LikelyTime = "onset clock when tick ticks frame offset millis ms seconds sec elapsed date created start started stopped rt t " + Time + " " + Press
)

// joinable are the words that programs write with nothing between them.
var joinable = strings.Fields("key button mouse code name id char value time timestamp stamp press pressed release released " +
	"down up event start end ms utc")

// Words in cells, for what happened to a button.
const (
	SureRelease List = "release released keyrelease keyreleased keyup syskeyup mouseup pointerup buttonup noteoff " +
		"touchend unclicked unpressed"
	MaybeRelease List = "up u ku r off break" // as well an arrow, a letter or a side
	GoesDown     List = "down keydown syskeydown mousedown pointerdown buttondown noteon touchstart d kd on make"
	IsPressed    List = "press pressed keypress keypressed clicked p"
	Device       List = "key keyboard mouse button btn pointer touch note left right middle wm sys action event type"
)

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

var totals = strings.Fields("total totals subtotal sum average mean summe gesamt gesamtergebnis totale totaal somme suma soma итого 合計 合计 总计")

// MeansTotals reports whether text may label a row of totals, in a few languages. Other text costs no allocation.
func MeansTotals(text []byte) bool {
	for word := range bytes.FieldsFuncSeq(text, isMark) {
		if isAmong(totals, word) {
			return Split(text).HasOnly(List(strings.Join(totals, " ")), "grand sub overall all of the time presses général general")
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
