package push

import (
	"bytes"
	"errors"
	"math"
	"strconv"
)

// Decimals is how many decimal places a Time keeps.
const Decimals = 18

const unit = 1e18 // a Fraction that would make one Whole

// Time is an exact decimal: a moment, or the duration between two. It is not
// a float, in which 0.3-0.2 and 0.2-0.1 would not tie.
type Time struct {
	Whole    int64 // rounded down; negative only for a date before 1970
	Fraction int64 // in units of 10^-Decimals, never negative
}

// Kind is the way a time was written. Times of different kinds share no
// origin, so they can't be subtracted.
type Kind uint8

// The kinds of time.
const (
	Number    Kind = iota // in any unit
	DateTime              // held as Unix seconds
	TimeOfDay             // held as seconds since midnight
)

func (k Kind) String() string {
	return [...]string{"a number", "a date-time", "a time of day"}[k]
}

var (
	errEmptyTime = errors.New("is empty; every push needs a time")
	errSeparated = errors.New("has a thousands separator or a decimal comma, which is ambiguous here; write it like 1234.5")
	errNotTime   = errors.New("is not a number, a year-first date-time (2020-06-20 17:49:48.36) or a time of day (17:49:48.36)")
)

// ParseTime reads a number or a clock reading. An error's text completes a
// sentence that begins with the time.
func ParseTime(text []byte) (Time, Kind, error) {
	text = bytes.TrimSpace(text)
	if number, ok := scanDecimal(text); ok {
		value, _, err := number.value()
		return value, Number, err
	}
	time, kind, err := parseClock(text)
	switch {
	case len(text) == 0:
		err = errEmptyTime
	case errors.Is(err, errNotTime) && IsSeparatedNumber(text):
		err = errSeparated
	}
	return time, kind, err
}

// Less reports whether t is before, or shorter than, other.
func (t Time) Less(other Time) bool {
	return t.Whole < other.Whole || t.Whole == other.Whole && t.Fraction < other.Fraction
}

// Sub returns t - earlier.
func (t Time) Sub(earlier Time) Time {
	difference := Time{t.Whole - earlier.Whole, t.Fraction - earlier.Fraction}
	if difference.Fraction < 0 {
		difference.Whole--
		difference.Fraction += unit
	}
	return difference
}

// OverTenTimes reports whether duration t is more than ten times other.
func (t Time) OverTenTimes(other Time) bool {
	const tenth = unit / 10
	carry := other.Fraction / tenth
	if other.Whole > (math.MaxInt64-carry)/10 {
		return false
	}
	return Time{other.Whole*10 + carry, other.Fraction % tenth * 10}.Less(t)
}

func (t Time) String() string { return string(t.appendTo(nil)) }

// MarshalJSON writes a number with all of t's digits.
func (t Time) MarshalJSON() ([]byte, error) { return t.appendTo(nil), nil }

func (t Time) appendTo(out []byte) []byte {
	if t.Whole < 0 {
		return Time{}.Sub(t).appendTo(append(out, '-'))
	}
	out = strconv.AppendInt(out, t.Whole, 10)
	if t.Fraction == 0 {
		return out
	}
	// Adding unit keeps the fraction's leading zeros, behind a 1 that becomes the point.
	point := len(out)
	out = strconv.AppendInt(out, unit+t.Fraction, 10)
	out[point] = '.'
	return bytes.TrimRight(out, "0")
}
