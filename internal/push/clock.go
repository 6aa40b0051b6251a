package push

import (
	"bytes"
	"errors"
)

// An error's text completes a sentence that begins with the time.
var (
	errEmptyTime  = errors.New("is empty; every push needs a time")
	errSeparated  = errors.New("has a thousands separator or a decimal comma, which is ambiguous here; write it like 1234.5")
	errNotTime    = errors.New("is not a number, a date-time (2020-06-20 17:49:48.36) or a time of day (17:49:48.36)")
	errNoSuchTime = errors.New("is not a date or time that exists; check each of its fields")

	// ErrAmbiguousDate is the error for a date that can be read in two ways.
	ErrAmbiguousDate = errors.New("has a date that is ambiguous, since the day or the month may be first; write the year first, like 2020-06-20 17:49:48")
)

// Spelling is the way a time was written.
type Spelling struct {
	Kind    Kind
	Date    DateStyle
	Zone    bool
	HalfDay bool // AM or PM
}

// ParseTime reads a number or a clock reading that stands alone. An error's
// text completes a sentence that begins with the time.
func ParseTime(text []byte) (Time, Kind, error) {
	if value, _, ok := plainNumber(text, '.'); ok {
		return value, Number, nil
	}
	value, spelling, err := new(TimeReader).Read(text)
	if err == nil && spelling.Date == UnknownDate {
		err = ErrAmbiguousDate
	}
	return value, spelling.Kind, err
}

// TimeReader reads the times of one log. Package time can't serve: it keeps
// nine decimals, and would need a layout for each spelling.
type TimeReader struct {
	calendar Calendar

	// The latest clock reading, but for its seconds. The next usually differs in those alone.
	before, after shortText
	minute        int64
	spelling      Spelling
}

// shortText is a copy that needs no allocation.
type shortText struct {
	size  int
	space [40]byte
}

// keep reports whether text fits.
func (s *shortText) keep(text []byte) bool {
	s.size = copy(s.space[:], text)
	return s.size == len(text)
}

func (s *shortText) is(text []byte) bool { return string(s.space[:s.size]) == string(text) }

// Read reads a number or a clock reading. A date that can't be placed is read
// as a time of day, for as long as it stays the same.
func (r *TimeReader) Read(text []byte) (Time, Spelling, error) {
	if value, spelling, ok := r.ReadInSameMinute(text); ok {
		return value, spelling, nil
	}
	return r.readAny(bytes.TrimSpace(text))
}

// ReadInSameMinute reports false for any text but the last clock reading that Read read, with other seconds.
func (r *TimeReader) ReadInSameMinute(text []byte) (Time, Spelling, bool) {
	from, to := r.before.size, len(text)-r.after.size
	if from == 0 || to-from < 2 || !r.before.is(text[:from]) || to < len(text) && !r.after.is(text[to:]) {
		return Time{}, Spelling{}, false
	}
	tens, units, fraction := text[from], text[from+1], text[from+2:to]
	value := Time{Whole: r.minute + int64(tens-'0')*10 + int64(units-'0')}
	if places := len(fraction) - 1; places >= 0 {
		digits, ok := lastDigits(text[:to], places)
		if !ok || fraction[0] != '.' && fraction[0] != ',' || places == 0 || places > decimals {
			return Time{}, Spelling{}, false
		}
		value.Fraction = int64(digits * powersOfTen[decimals-places])
	}
	return value, r.spelling, tens-'0' <= 5 && isDigit(units)
}

func (r *TimeReader) readAny(text []byte) (Time, Spelling, error) {
	if number := new(decimal); number.scan(text) {
		value, _, err := number.value()
		return value, Spelling{}, err
	}
	value, spelling, err := r.readClock(text)
	switch {
	case len(text) == 0:
		err = errEmptyTime
	case err != nil && errors.Is(err, errNotTime) && IsSeparatedNumber(text):
		err = errSeparated
	}
	return value, spelling, err
}

func (r *TimeReader) readClock(text []byte) (Time, Spelling, error) {
	rest, spelling := cursor(text), Spelling{Kind: TimeOfDay}
	var date writtenDate
	hasDate := !rest.startsTimeOfDay()
	if hasDate && (!date.scan(&rest) || !rest.word("T") && rest.skipAny(" ,:_") == 0) {
		return Time{}, spelling, errNotTime
	}
	var clock writtenClock
	if !clock.scan(&rest, hasDate) {
		return Time{}, spelling, errNotTime
	}
	value, err := clock.value()
	if err == nil && hasDate {
		var midnight int64
		if midnight, spelling.Date, err = r.calendar.midnight(&date); spelling.Date != UnknownDate {
			value.Whole, spelling.Kind = value.Whole+midnight, DateTime
		}
	}
	if err != nil {
		return Time{}, spelling, err
	}
	spelling.Zone, spelling.HalfDay = clock.hasZone, clock.am || clock.pm
	if from := cap(text) - cap(clock.seconds); clock.seconds == nil || !r.before.keep(text[:from]) || !r.after.keep(text[from+len(clock.seconds):]) {
		r.before.size = 0
	}
	r.minute, r.spelling = value.Whole-int64(clock.second), spelling
	return value, spelling, nil
}

func (c cursor) startsTimeOfDay() bool {
	hour := c.digits()
	return 0 < len(hour) && len(hour) <= 2 && c.skip(':')
}

// writtenClock is the fields of a time of day.
type writtenClock struct {
	hour, minute, second int
	fraction             decimal
	seconds              []byte // the text of the seconds and their fraction
	am, pm               bool
	hasZone              bool
	offset               int64 // seconds east of UTC
}

// scan reports whether all that is left is a time of day. Only after a date may
// the seconds be left out: 10:30 alone could as well be minutes and seconds.
func (w *writtenClock) scan(c *cursor, afterDate bool) bool {
	var hourOK, minuteOK bool
	w.hour, hourOK = c.field(1)
	colon := c.skip(':')
	w.minute, minuteOK = c.field(2)
	secondOK := afterDate
	if c.skip(':') {
		w.seconds = *c
		w.second, secondOK = c.field(2)
		if c.skip('.') || c.skip(',') {
			w.fraction.fraction = c.digits()
			secondOK = secondOK && len(w.fraction.fraction) > 0
		}
		w.seconds = w.seconds[:len(w.seconds)-len(*c)]
	}
	if !hourOK || !colon || !minuteOK || !secondOK {
		return false
	}
	if len(*c) == 0 {
		return true
	}
	_ = c.skip(' ') || c.word("\u202f")
	w.pm = c.word("PM")
	if w.am = !w.pm && c.word("AM"); w.am || w.pm {
		c.skip(' ')
	}
	w.hasZone = len(*c) > 0
	return !w.hasZone || w.scanZone(c)
}

func (w *writtenClock) scanZone(c *cursor) bool {
	if c.word("Z") {
		return len(*c) == 0
	}
	if (c.word("UTC") || c.word("GMT")) && len(*c) == 0 {
		return true
	}
	west := c.skip('-')
	if !west && !c.skip('+') {
		return false
	}
	digits := c.digits()
	hours, minutes, ok := smallNumber(digits), 0, len(digits) == 2
	if len(digits) == 4 {
		hours, minutes, ok = hours/100, hours%100, true
	} else if ok && c.skip(':') {
		minutes, ok = c.field(2)
	}
	if w.offset = int64(hours*3600 + minutes*60); west {
		w.offset = -w.offset
	}
	// JavaScript adds the zone's name in brackets.
	ends := len(*c) == 0 || c.word(" (") && bytes.HasSuffix(*c, []byte(")"))
	return ok && ends && hours <= 23 && minutes <= 59
}

// value returns the seconds since midnight in UTC.
func (w *writtenClock) value() (Time, error) {
	hour := w.hour
	if w.am || w.pm {
		if hour < 1 || hour > 12 {
			return Time{}, errNoSuchTime
		}
		if hour %= 12; w.pm {
			hour += 12
		}
	}
	if hour > 23 || w.minute > 59 || w.second > 59 {
		return Time{}, errNoSuchTime
	}
	value, _, err := w.fraction.value()
	value.Whole = int64(hour*3600+w.minute*60+w.second) - w.offset
	return value, err
}
