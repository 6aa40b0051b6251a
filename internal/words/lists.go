package words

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

// joinable are the words that programs write with nothing between them.
const joinable List = "key button mouse code name id char value time timestamp stamp press pressed release released " +
	"down up event start end ms utc"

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
