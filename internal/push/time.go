package push

import (
	"bytes"
	"math"
	"strconv"
)

const (
	decimals       = 18   // places that a Time keeps
	unit     int64 = 1e18 // a Fraction that would make one Whole
)

// Time is an exact decimal: a moment, or the duration between two. It is not
// a float, in which 0.3-0.2 and 0.2-0.1 would not tie.
type Time struct {
	Whole    int64 // rounded down; negative only for a date before 1970
	Fraction int64 // in units of 10^-decimals, never negative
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

// Less reports whether t is before, or shorter than, other.
func (t Time) Less(other Time) bool {
	return t.Whole < other.Whole || t.Whole == other.Whole && t.Fraction < other.Fraction
}

// Float returns about t's value.
func (t Time) Float() float64 { return float64(t.Whole) + float64(t.Fraction)/float64(unit) }

// IsZero reports whether t is 0.
func (t Time) IsZero() bool { return t == Time{} }

// Sub returns t - earlier.
func (t Time) Sub(earlier Time) Time {
	difference := Time{t.Whole - earlier.Whole, t.Fraction - earlier.Fraction}
	borrow := difference.Fraction >> 63 // -1 or 0; a branch here would be hard to predict
	return Time{difference.Whole + borrow, difference.Fraction + borrow&unit}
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

func (t Time) String() string { return string(t.appendDigits(nil)) }

// MarshalJSON writes a number with all of t's digits.
func (t Time) MarshalJSON() ([]byte, error) { return t.appendDigits(make([]byte, 0, 40)), nil }

func (t Time) appendDigits(out []byte) []byte {
	if t.Whole < 0 {
		return Time{}.Sub(t).appendDigits(append(out, '-'))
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
