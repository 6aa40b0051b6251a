package push

import (
	"fmt"
	"strconv"
	"strings"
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

// Tenth returns t / 10, rounded down.
func (t Time) Tenth() Time { return Time{t.Whole / 10, t.Whole%10*(unit/10) + t.Fraction/10} }

func (t Time) String() string {
	switch {
	case t.Whole < 0:
		return "-" + Time{}.Sub(t).String()
	case t.Fraction == 0:
		return strconv.FormatInt(t.Whole, 10)
	}
	return strings.TrimRight(fmt.Sprintf("%d.%0*d", t.Whole, decimals, t.Fraction), "0")
}

// MarshalJSON writes a number with all of t's digits.
func (t Time) MarshalJSON() ([]byte, error) { return []byte(t.String()), nil }
