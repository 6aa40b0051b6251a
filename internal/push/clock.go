package push

import (
	"bytes"
	"errors"
	"time"
)

var (
	errDayOrMonthFirst = errors.New("is a date with the day or month first, which is ambiguous; write the year first, like 2020-06-20 17:49:48")
	errNoSuchTime      = errors.New("is not a date or time that exists; check each of its fields")
)

// parseClock reads a date-time or a time of day. Package time can't serve:
// it keeps nine decimals, and would need a layout for each spelling.
func parseClock(text []byte) (Time, Kind, error) {
	rest := cursor(text)
	kind, midnight := TimeOfDay, int64(0)
	if ahead := rest; len(ahead.digits()) > 0 && !ahead.skip(':') {
		var err error
		if midnight, err = rest.date(); err != nil {
			return Time{}, kind, err
		}
		kind = DateTime
	}
	clock, err := rest.timeOfDay(kind)
	if err != nil {
		return Time{}, kind, err
	}
	offset, ok := rest.zone()
	if !ok || len(rest) > 0 {
		return Time{}, kind, errNotTime
	}
	clock.Whole += midnight - offset
	return clock, kind, nil
}

// date reads a date and what parts it from the time, and returns the Unix
// time of its midnight.
func (c *cursor) date() (int64, error) {
	year := c.digits()
	if len(year) <= 2 && bytes.ContainsAny(*c, "-/:") {
		return 0, errDayOrMonthFirst
	}
	dash := func() bool { return c.skip('-') || c.skip('/') }
	if len(year) != 4 || !dash() {
		return 0, errNotTime
	}
	month, monthOK := c.field(1)
	dashOK := dash()
	day, dayOK := c.field(1)
	if parted := c.skip(' ') || c.word("T"); !monthOK || !dashOK || !dayOK || !parted {
		return 0, errNotTime
	}
	date := time.Date(smallNumber(year), time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if _, gotMonth, gotDay := date.Date(); int(gotMonth) != month || gotDay != day {
		return 0, errNoSuchTime
	}
	return date.Unix(), nil
}

// timeOfDay returns seconds since midnight. Only after a date may the seconds
// be left out: 10:30 alone could as well be minutes and seconds.
func (c *cursor) timeOfDay(kind Kind) (Time, error) {
	hour, hourOK := c.field(1)
	colon := c.skip(':')
	minute, minuteOK := c.field(2)
	second, secondOK := 0, kind == DateTime
	var decimals decimal
	if c.skip(':') {
		second, secondOK = c.field(2)
		if c.skip('.') || c.skip(',') {
			decimals.fraction = c.digits()
			secondOK = secondOK && len(decimals.fraction) > 0
		}
	}
	if !hourOK || !colon || !minuteOK || !secondOK {
		return Time{}, errNotTime
	}
	c.skip(' ')
	if pm := c.word("PM"); pm || c.word("AM") {
		if hour < 1 || hour > 12 {
			return Time{}, errNoSuchTime
		}
		if hour %= 12; pm {
			hour += 12
		}
		c.skip(' ')
	}
	if hour > 23 || minute > 59 || second > 59 {
		return Time{}, errNoSuchTime
	}
	clock, _, err := decimals.value()
	clock.Whole = int64(hour*3600 + minute*60 + second)
	return clock, err
}

// zone reads an optional zone, and returns its seconds east of UTC.
func (c *cursor) zone() (offset int64, ok bool) {
	if len(*c) == 0 || c.word("Z") || c.word("UTC") {
		return 0, true
	}
	west := c.skip('-')
	if !west && !c.skip('+') {
		return 0, false
	}
	digits := c.digits()
	hours, minutes, ok := smallNumber(digits), 0, len(digits) == 2
	if len(digits) == 4 {
		hours, minutes, ok = hours/100, hours%100, true
	} else if ok && c.skip(':') {
		minutes, ok = c.field(2)
	}
	offset = int64(hours*3600 + minutes*60)
	if west {
		offset = -offset
	}
	return offset, ok && hours <= 23 && minutes <= 59
}

// field reads a number of minDigits to two digits.
func (c *cursor) field(minDigits int) (int, bool) {
	digits := c.digits()
	return smallNumber(digits), minDigits <= len(digits) && len(digits) <= 2
}

// word passes over want, in any case.
func (c *cursor) word(want string) bool {
	found := len(*c) >= len(want) && bytes.EqualFold((*c)[:len(want)], []byte(want))
	if found {
		*c = (*c)[len(want):]
	}
	return found
}
