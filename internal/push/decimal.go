package push

import (
	"bytes"
	"errors"
	"math"
)

var (
	errNegative = errors.New("is negative; numbers go from 0 up")
	errOverflow = errors.New("is too large; numbers must be below 2^63")
)

// PowersOfTen holds 10^i at i.
var PowersOfTen = [Decimals + 1]uint64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
}

// decimal is the spelling of a number, such as -1.5e3.
type decimal struct {
	negative        bool
	whole, fraction []byte
	exponent        int
}

// scanDecimal reports whether all of text spells a number.
func scanDecimal(text []byte) (number decimal, ok bool) {
	rest := cursor(text)
	number.negative = rest.sign()
	number.whole = rest.digits()
	if rest.skip('.') {
		number.fraction = rest.digits()
	}
	if len(number.whole)+len(number.fraction) == 0 {
		return number, false
	}
	if rest.skip('e') || rest.skip('E') {
		negative, digits := rest.sign(), rest.digits()
		if len(digits) == 0 {
			return number, false
		}
		number.exponent = smallNumber(digits)
		if negative {
			number.exponent = -number.exponent
		}
	}
	return number, len(rest) == 0
}

// value drops the digits past Decimals; exact is whether they were all zeros.
func (d *decimal) value() (value Time, exact bool, err error) {
	var whole, fraction uint64
	var dropped, overflow bool
	power := len(d.whole) + d.exponent
	for _, digits := range [...][]byte{d.whole, d.fraction} {
		for _, c := range digits {
			power--
			switch digit := uint64(c - '0'); {
			case power > Decimals:
				overflow = overflow || digit != 0
			case power >= 0:
				whole += digit * PowersOfTen[power]
			case power >= -Decimals:
				fraction += digit * PowersOfTen[Decimals+power]
			default:
				dropped = dropped || digit != 0
			}
		}
	}
	switch {
	case d.negative && (whole != 0 || fraction != 0 || dropped || overflow):
		return Time{}, false, errNegative
	case overflow || whole > math.MaxInt64:
		return Time{}, false, errOverflow
	}
	return Time{int64(whole), int64(fraction)}, !dropped, nil
}

// IsNumber reports whether text spells a number, of any size or sign.
func IsNumber(text []byte) bool {
	_, ok := scanDecimal(text)
	return ok
}

// IsSeparatedNumber reports whether text is digits with the marks that some
// locale puts among them, as in 1,234 or 1 234,5 or 1.234.567, and so is a
// number whose value depends on the locale.
func IsSeparatedNumber(text []byte) bool {
	const digits, marks = "0123456789", ",.' \u00a0\u202f"
	if len(text) < 3 || !isDigit(text[0]) || !isDigit(text[len(text)-1]) {
		return false
	}
	return !IsNumber(text) && len(bytes.Trim(text, digits+marks)) == 0
}

// cursor is the text that a parser has yet to read.
type cursor []byte

func (c *cursor) skip(want byte) bool {
	found := len(*c) > 0 && (*c)[0] == want
	if found {
		*c = (*c)[1:]
	}
	return found
}

// sign passes over an optional sign, and reports whether it was a minus.
func (c *cursor) sign() (negative bool) {
	return !c.skip('+') && c.skip('-')
}

func (c *cursor) digits() []byte {
	text, n := *c, 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	*c = text[n:]
	return text[:n]
}

func isDigit(c byte) bool { return c-'0' <= 9 }

// smallNumber converts digits, stopping at a value that no field of a date
// reaches and no mantissa is long enough to cancel.
func smallNumber(digits []byte) (n int) {
	for _, c := range digits {
		n = min(n*10+int(c-'0'), 1e8)
	}
	return n
}
