package push

import (
	"bytes"
	"errors"
	"math"

	"github.com/longpush/longpush/internal/swar"
)

var (
	errNegative = errors.New("is negative; numbers go from 0 up")
	errOverflow = errors.New("is too large; numbers must be below 2^63")
)

// decimal is the spelling of a number, such as -1.5e3.
type decimal struct {
	negative        bool
	whole, fraction []byte
	exponent        int
}

// mostDigits is how many digits a uint64 is sure to hold.
const mostDigits = 19

// plainNumber reads the common spelling, digits with or without a decimal mark,
// and reports false for any other. point is how many whole digits there are.
func plainNumber(text []byte, mark byte) (value Time, point int, ok bool) {
	whole, point := leadingDigits(text)
	if point == 0 || point > mostDigits || whole > math.MaxInt64 {
		return Time{}, 0, false
	}
	if point == len(text) {
		return Time{Whole: int64(whole)}, point, true
	}
	fraction, places := leadingDigits(text[point+1:])
	if text[point] != mark || point+1+places != len(text) || places > decimals {
		return Time{}, 0, false
	}
	return Time{int64(whole), int64(fraction * swar.PowersOfTen[decimals-places])}, point, true
}

// leadingDigits reads the digits that text starts with. Past mostDigits, the value is void.
func leadingDigits(text []byte) (value uint64, count int) {
	for ; count+swar.Size <= len(text); count += swar.Size {
		word := swar.Load(text, count)
		if swar.NonDigits(word) != 0 {
			break
		}
		value = value*1e8 + swar.Number(word)
	}
	for ; count < len(text) && isDigit(text[count]); count++ {
		value = value*10 + uint64(text[count]-'0')
	}
	return value, count
}

// scan reports whether all of text spells a number.
func (d *decimal) scan(text []byte) bool {
	rest := cursor(text)
	d.negative = rest.sign()
	d.whole = rest.digits()
	if rest.skip('.') {
		d.fraction = rest.digits()
	}
	if len(d.whole)+len(d.fraction) == 0 {
		return false
	}
	if rest.skip('e') || rest.skip('E') {
		negative := rest.sign()
		digits := rest.digits()
		if len(digits) == 0 {
			return false
		}
		d.exponent = smallNumber(digits)
		if negative {
			d.exponent = -d.exponent
		}
	}
	return len(rest) == 0
}

// value returns the number without the digits past decimals. exact reports whether those were all zeros.
func (d *decimal) value() (value Time, exact bool, err error) {
	var whole, fraction uint64
	var dropped, overflow bool
	power := len(d.whole) + d.exponent
	for _, digits := range [...][]byte{d.whole, d.fraction} {
		for _, c := range digits {
			power--
			switch digit := uint64(c - '0'); {
			case power > decimals:
				overflow = overflow || digit != 0
			case power >= 0:
				whole += digit * swar.PowersOfTen[power]
			case power >= -decimals:
				fraction += digit * swar.PowersOfTen[decimals+power]
			default:
				dropped = dropped || digit != 0
			}
		}
	}
	isZero := whole|fraction == 0 && !dropped && !overflow
	switch {
	case d.negative && !isZero:
		return Time{}, false, errNegative
	case overflow || whole > math.MaxInt64:
		return Time{}, false, errOverflow
	}
	return Time{int64(whole), int64(fraction)}, !dropped, nil
}

// ParseWhole reads a whole number with any sign, and with zeros after a point or a comma.
func ParseWhole(text []byte) (int64, bool) {
	if number, ok := WholeNumber(text); ok {
		return number, true
	}
	whole, zeros, _ := bytes.Cut(text, []byte(","))
	if len(zeros) > 0 && len(bytes.Trim(zeros, "0")) == 0 {
		text = whole
	}
	unsigned, isNegative := bytes.CutPrefix(text, []byte("-"))
	button, err := ParseButton(unsigned)
	if isNegative {
		button.Number = -button.Number
	}
	return button.Number, err == nil && button.Name == nil
}

// DecimalMark returns the one point or comma that follows a number's first digits, or 0.
func DecimalMark(text []byte) byte {
	rest := cursor(text)
	rest.digits()
	const marks = ".,"
	if bytes.IndexAny(rest, marks) != 0 || bytes.ContainsAny(rest[1:], marks) {
		return 0
	}
	return rest[0]
}

// IsNumber reports whether text spells a number, of any size or sign.
func IsNumber(text []byte) bool { return new(decimal).scan(text) }

// IsSeparatedNumber reports whether text is digits with the marks that some
// locale puts among them, as in 1,234 or 1 234,5 or 1.234.567, and so is a
// number whose value depends on the locale.
func IsSeparatedNumber(text []byte) bool {
	if len(text) < len("1,2") || !isDigit(text[0]) || !isDigit(text[len(text)-1]) {
		return false
	}
	return len(bytes.Trim(text, "0123456789,.' \u00a0\u202f")) == 0 && !IsNumber(text)
}
