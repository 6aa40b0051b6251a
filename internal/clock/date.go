package clock

import "time"

// DateStyle is the way a date was written.
type DateStyle uint8

// These are the styles of date.
const (
	NoDate      DateStyle = iota
	ISODate               // The year is first, with dashes or slashes.
	localDate             // It is any other that can be placed.
	UnknownDate           // Nothing has shown the order of its fields, as in 05/06/2031.
)

// writtenDate is a date's three fields, in the order written.
type writtenDate struct {
	values, digits [3]int // A month's name has no digits.
	mark           byte   // It is what follows the first field.
	yearAtEnd      int    // It counts the bytes of a year that follows the time of day.
}

// scan reads a date. In "Thu Jun 5 10:00:00 2031" it takes the year off the end of c.
func (d *writtenDate) scan(c *cursor) bool {
	skipWeekday(c)
	const marks = "-/., _"
	if !d.scanField(c, 0) {
		return false
	}
	d.mark = c.skipAny(marks)
	if d.mark == 0 || !d.scanField(c, 1) {
		return false
	}
	ahead := *c
	startsWithMonthName := d.digits[0] == 0
	if startsWithMonthName && ahead.skip(' ') && ahead.startsTimeOfDay() {
		return d.scanYearAtEnd(c)
	}
	return c.skipAny(marks) != 0 && d.scanField(c, 2) && d.digits[2] > 0
}

func skipWeekday(c *cursor) {
	if len(*c) == 0 || isDigit((*c)[0]) {
		return
	}
	for day := time.Sunday; day <= time.Saturday; day++ {
		if c.name(day.String()) {
			c.skipAny(", ")
			return
		}
	}
}

func (d *writtenDate) scanYearAtEnd(c *cursor) bool {
	end := len(*c) - len(" 2031")
	if end <= 0 || (*c)[end] != ' ' || !isDigit((*c)[end+1]) {
		return true // Without a year it can't be placed.
	}
	year := (*c)[end+1:]
	*c = (*c)[:end]
	d.yearAtEnd = len(" 2031")
	return d.scanField(&year, 2) && len(year) == 0
}

func (d *writtenDate) scanField(c *cursor, i int) bool {
	digits := c.digits()
	d.values[i] = smallNumber(digits)
	d.digits[i] = len(digits)
	if len(digits) > 0 {
		return len(digits) <= 2 || len(digits) == 4
	}
	for month := time.January; month <= time.December; month++ {
		if c.name(month.String()) {
			d.values[i] = int(month)
			c.skip('t') // September may be cut to Sept.
			return true
		}
	}
	return false
}

// order says which of a date's fields is which.
type order struct{ year, month, day uint8 }

var (
	unknownOrder = order{}
	yearFirst    = order{0, 1, 2}
	dayFirst     = order{2, 1, 0}
	monthFirst   = order{2, 0, 1}
)

// order returns the order that the date itself shows. Those with slashes or
// dashes show it only by a day over 12, and a log must keep to one.
func (d *writtenDate) order() (shown order, dependsOnLog bool) {
	switch {
	case d.digits[0] == 4:
		return yearFirst, false
	case d.digits[2] != 4:
		return unknownOrder, false
	case d.digits[0] == 0:
		return monthFirst, false
	case d.digits[1] == 0 || d.mark == '.':
		return dayFirst, false
	case d.values[0] > 12:
		return dayFirst, true
	case d.values[1] > 12:
		return monthFirst, true
	}
	return unknownOrder, true
}

// Calendar places the dates of one log. The first date settles whether the day
// or the month comes first. If it does not show that, all must be the same.
type Calendar struct {
	order   order
	unknown writtenDate // It is the one date that could not be placed.
}

// Read returns the Unix time of the midnight of a date that stands alone, or 0
// for an UnknownDate.
func (c *Calendar) Read(text []byte) (int64, DateStyle, *Fault) {
	var date writtenDate
	rest := cursor(text)
	if !date.scan(&rest) {
		return 0, NoDate, notTime
	}
	// A spreadsheet may write a date with its midnight.
	if len(rest) > 0 && string(rest) != " 00:00:00" {
		return 0, NoDate, notTime
	}
	return c.midnight(&date)
}

func (c *Calendar) midnight(date *writtenDate) (int64, DateStyle, *Fault) {
	fields, dependsOnLog := date.order()
	if dependsOnLog {
		if c.order == unknownOrder && c.unknown == (writtenDate{}) {
			c.order = fields
		}
		fields = c.order
	}
	if fields == unknownOrder {
		if c.unknown != (writtenDate{}) && c.unknown.values != date.values {
			return 0, UnknownDate, AmbiguousDate
		}
		c.unknown = *date
		return 0, UnknownDate, nil
	}
	month, day := time.Month(date.values[fields.month]), date.values[fields.day]
	midnight := time.Date(date.values[fields.year], month, day, 0, 0, 0, 0, time.UTC)
	exists := midnight.Month() == month && midnight.Day() == day
	if !exists || date.digits[fields.day] == 0 {
		return 0, NoDate, noSuchTime
	}
	hasISOMark := date.mark == '-' || date.mark == '/'
	if fields == yearFirst && date.digits[1] > 0 && hasISOMark {
		return midnight.Unix(), ISODate, nil
	}
	return midnight.Unix(), localDate, nil
}

// A compact date-time has a year in this range. In any other, its digits are likelier a count of ticks.
const firstCompactYear, lastCompactYear = 1970, 2099

// readCompact reads 20310506105958, with any milliseconds right after it or any decimals after a point.
func readCompact(text []byte) (Time, bool) {
	const layout = "20060102150405"
	digits := DigitCount(text)
	hasMilliseconds := digits == len(layout)+len("000") && digits == len(text)
	if digits != len(layout) && !hasMilliseconds {
		return Time{}, false
	}
	moment, err := time.Parse(layout, string(text[:len(layout)]))
	if err != nil || moment.Year() < firstCompactYear || moment.Year() > lastCompactYear {
		return Time{}, false
	}
	rest := cursor(text[len(layout):])
	rest.skip('.')
	fraction := decimal{fraction: rest.digits()}
	value, _, _ := fraction.value()
	value.Whole = moment.Unix()
	return value, len(rest) == 0
}
