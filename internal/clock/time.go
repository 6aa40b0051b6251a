// Package clock reads a log's times, and computes with them exactly.
//
// In goes the text of a number or a clock reading, and out comes a [Time].
// Start reading at that type, and then at [Reader.Read].
package clock

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"strconv"
	"strings"
)

const (
	// decimals is how many decimal places a Time keeps. It is the most that fit in an int64.
	decimals = 18
	// unit is the Fraction that would make one Whole.
	unit int64 = 1e18
)

// Time is an exact decimal: a moment, or the duration between two. It is not
// a float, in which 0.3-0.2 and 0.2-0.1 would not tie.
type Time struct {
	// Whole is the value rounded down. Of all moments, only a date before 1970 is negative.
	Whole int64
	// Fraction is the rest, in units of 10^-decimals. It is never negative.
	Fraction int64
}

// Kind is the way a time was written. Times of different kinds share no
// origin, so they can't be subtracted.
type Kind uint8

// The kinds of time.
const (
	Number    Kind = iota // A number is in the log's own unit.
	DateTime              // A date-time is held as Unix seconds.
	TimeOfDay             // A time of day is held as seconds since midnight.
)

func (k Kind) String() string {
	return [...]string{"a number", "a date-time", "a time of day"}[k]
}

// Less reports whether t is before, or shorter than, other.
func (t Time) Less(other Time) bool {
	if t.Whole != other.Whole {
		return t.Whole < other.Whole
	}
	return t.Fraction < other.Fraction
}

// IsZero reports whether t is 0.
func (t Time) IsZero() bool { return t == Time{} }

// Sub returns t - earlier.
func (t Time) Sub(earlier Time) Time {
	difference := Time{t.Whole - earlier.Whole, t.Fraction - earlier.Fraction}
	// The borrow is -1 or 0. It is computed, since a branch here would be hard to predict.
	borrow := difference.Fraction >> 63
	return Time{difference.Whole + borrow, difference.Fraction + borrow&unit}
}

// Times returns a duration multiplied by a small positive factor, or NoLimit if that is too long to hold.
func (t Time) Times(factor int64) Time {
	high, low := bits.Mul64(uint64(t.Fraction), uint64(factor))
	carry, fraction := bits.Div64(high, low, uint64(unit))
	if t.Whole > (math.MaxInt64-int64(carry))/factor {
		return NoLimit
	}
	return Time{t.Whole*factor + int64(carry), int64(fraction)}
}

// Compare returns -1, 0 or 1, as t is less than, equal to or greater than other.
func (t Time) Compare(other Time) int {
	return cmp.Or(cmp.Compare(t.Whole, other.Whole), cmp.Compare(t.Fraction, other.Fraction))
}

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

// NoLimit is a limit that no duration exceeds.
var NoLimit = Time{math.MaxInt64, unit}

// EarliestUnixTime is Unix time in September 2001. No log that counts from its own
// start has a first time so high, while one in Unix time has, in any unit.
const EarliestUnixTime = 1e9

// latestUnixSeconds is Unix time in 2096.
const latestUnixSeconds = 4e9

// IsUnixSeconds reports whether a number may be a recent Unix time in seconds.
func IsUnixSeconds(number int64) bool {
	return EarliestUnixTime <= number && number < latestUnixSeconds
}
