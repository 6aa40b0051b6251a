package clock

import (
	"bytes"
	"strings"

	"github.com/longpush/longpush/internal/swar"
)

// Spelling is the way a time was written.
type Spelling struct {
	Kind Kind
	Date DateStyle
	Zone bool
	// ZoneName does not say its offset, so the time is read as if it had no zone.
	ZoneName string
	// HalfDay is true if the time has AM or PM.
	HalfDay bool
}

// ZoneNames are those that a clock reading may end in, as alternatives of a regular expression.
const ZoneNames = "UTC|GMT|BST|WET|CET|CEST|EET|EEST|MSK|IST|SGT|HKT|JST|KST|AEST|AEDT|EST|EDT|CST|CDT|MST|MDT|PST|PDT"

// Parse reads a number or a clock reading that stands alone.
func Parse(text []byte) (Time, Kind, *Fault) {
	value, spelling, fault := new(Reader).Read(text)
	if fault == nil && spelling.Date == UnknownDate {
		fault = AmbiguousDate
	}
	return value, spelling.Kind, fault
}

// Reader reads the times of one log. Package time can't serve: it keeps
// nine decimals, and would need a layout for each spelling.
type Reader struct {
	// TakesCompact reads a number such as 20310506105958 as a date-time, if it is a valid one.
	TakesCompact bool

	calendar Calendar

	// These hold the latest clock reading, but for its seconds. The next usually differs in those alone.
	before, after []byte
	minute        int64
	spelling      Spelling
}

// Read reads a number or a clock reading. A date that can't be placed is read
// as a time of day, for as long as it stays the same.
func (r *Reader) Read(text []byte) (Time, Spelling, *Fault) {
	if value, spelling, ok := r.ReadInSameMinute(text); ok {
		return value, spelling, nil
	}
	text = bytes.TrimSpace(text)
	if r.TakesCompact {
		if value, ok := readCompact(text); ok {
			return value, Spelling{Kind: DateTime, Date: ISODate}, nil
		}
	}
	if number := new(decimal); number.scan(text) {
		value, _, fault := number.value()
		return value, Spelling{}, fault
	}
	value, spelling, fault := r.readClock(text)
	switch {
	case len(text) == 0:
		fault = emptyTime
	case fault == notTime && IsSeparatedNumber(text):
		fault = separated
	}
	return value, spelling, fault
}

// ReadInSameMinute reports false for any text but the last clock reading that Read read, with other seconds.
func (r *Reader) ReadInSameMinute(text []byte) (Time, Spelling, bool) {
	from := len(r.before)
	to := len(text) - len(r.after)
	hasRoomForSeconds := from > 0 && to-from >= len("00")
	if !hasRoomForSeconds || !bytes.HasPrefix(text, r.before) {
		return Time{}, Spelling{}, false
	}
	if len(r.after) > 0 && !bytes.HasSuffix(text, r.after) {
		return Time{}, Spelling{}, false
	}
	tens, units := text[from], text[from+1]
	fraction := text[from+2 : to]
	value := Time{Whole: r.minute + int64(tens-'0')*10 + int64(units-'0')}
	if places := len(fraction) - 1; places >= 0 {
		digits, count := leadingDigits(fraction[1:])
		hasMark := fraction[0] == '.' || fraction[0] == ','
		fits := 0 < places && places <= decimals
		if !hasMark || count != places || !fits {
			return Time{}, Spelling{}, false
		}
		value.Fraction = int64(digits * swar.PowersOfTen[decimals-places])
	}
	return value, r.spelling, tens-'0' <= 5 && isDigit(units)
}

func (r *Reader) readClock(text []byte) (Time, Spelling, *Fault) {
	rest := cursor(text)
	var date writtenDate
	hasDate := !rest.startsTimeOfDay()
	if hasDate {
		if !date.scan(&rest) || !rest.skipToClock() {
			return Time{}, Spelling{}, notTime
		}
	}
	clockEnd := len(text) - date.yearAtEnd
	var clock writtenClock
	if !clock.scan(&rest, hasDate) {
		return Time{}, Spelling{}, notTime
	}
	value, fault := clock.value()
	if fault != nil {
		return Time{}, Spelling{}, fault
	}
	spelling := Spelling{Kind: TimeOfDay, Zone: clock.hasZone, ZoneName: clock.zoneName, HalfDay: clock.am || clock.pm}
	if hasDate {
		midnight, style, fault := r.calendar.midnight(&date)
		if fault != nil {
			return Time{}, Spelling{}, fault
		}
		value.Whole += midnight
		spelling.Date = style
		if style != UnknownDate {
			spelling.Kind = DateTime
		}
	}
	r.minute = value.Whole - int64(clock.second)
	r.spelling = spelling
	r.before = r.before[:0]
	if clock.atSeconds > 0 {
		r.before = append(r.before, text[:clockEnd-clock.atSeconds]...)
		r.after = append(r.after[:0], text[clockEnd-clock.atRest:]...)
	}
	return value, spelling, nil
}

// skipToClock passes over what separates a date from its time of day, and reports whether there was any.
func (c *cursor) skipToClock() bool { return c.word("T") || c.skipAny(" ,:_") != 0 }

func (c cursor) startsTimeOfDay() bool {
	hour := c.digits()
	return 0 < len(hour) && len(hour) <= 2 && c.skip(':')
}

// writtenClock is the fields of a time of day.
type writtenClock struct {
	hour, minute, second int
	fraction             decimal
	// atSeconds and atRest are how much text was left before the seconds, and after their fraction.
	atSeconds, atRest int
	am, pm            bool
	hasZone           bool
	zoneName          string
	offset            int64 // The offset is in seconds east of UTC.
}

// scan reports whether all that is left is a time of day. Only after a date may
// the seconds be left out: 10:30 alone could as well be minutes and seconds.
func (w *writtenClock) scan(c *cursor, afterDate bool) bool {
	var ok bool
	if w.hour, ok = c.field(1); !ok || !c.skip(':') {
		return false
	}
	if w.minute, ok = c.field(2); !ok {
		return false
	}
	ok = afterDate
	if c.skip(':') {
		ok = w.scanSeconds(c)
	}
	if !ok {
		return false
	}
	if !c.skip(' ') {
		c.word("\u202f") // Browsers put this narrow space before AM.
	}
	w.pm = c.word("PM")
	w.am = !w.pm && c.word("AM")
	if w.am || w.pm {
		c.skip(' ')
	}
	w.hasZone = len(*c) > 0
	return !w.hasZone || w.scanZone(c)
}

func (w *writtenClock) scanSeconds(c *cursor) (ok bool) {
	w.atSeconds = len(*c)
	w.second, ok = c.field(2)
	if c.skip('.') || c.skip(',') {
		w.fraction.fraction = c.digits()
		ok = ok && len(w.fraction.fraction) > 0
	}
	w.atRest = len(*c)
	return ok
}

func (w *writtenClock) scanZone(c *cursor) bool {
	if len(*c) == len("Z") && c.word("Z") {
		return true
	}
	// An offset may follow these, as in GMT+0200.
	isUTC := c.word("UTC") || c.word("GMT")
	if isUTC && len(*c) == 0 {
		return true
	}
	for name := range strings.SplitSeq(ZoneNames, "|") {
		if string(*c) == name {
			w.zoneName = name
			return true
		}
	}
	west := c.skip('-')
	if !west && !c.skip('+') {
		return false
	}
	digits := c.digits()
	if len(digits) != len("hh") && len(digits) != len("hhmm") {
		return false
	}
	hours := smallNumber(digits[:2])
	minutes := smallNumber(digits[2:])
	ok := true
	if len(digits) == len("hh") && c.skip(':') {
		minutes, ok = c.field(2)
	}
	w.offset = int64(hours*3600 + minutes*60)
	if west {
		w.offset = -w.offset
	}
	if !ok || hours > 23 || minutes > 59 {
		return false
	}
	// JavaScript adds the zone's name in brackets.
	if c.word(" (") {
		return bytes.HasSuffix(*c, []byte(")"))
	}
	return len(*c) == 0
}

// value returns the seconds since midnight in UTC.
func (w *writtenClock) value() (Time, *Fault) {
	hour := w.hour
	if w.am || w.pm {
		if hour < 1 || hour > 12 {
			return Time{}, noSuchTime
		}
		hour %= 12
		if w.pm {
			hour += 12
		}
	}
	if hour > 23 || w.minute > 59 || w.second > 59 {
		return Time{}, noSuchTime
	}
	value, _, fault := w.fraction.value()
	value.Whole = int64(hour*3600+w.minute*60+w.second) - w.offset
	return value, fault
}
