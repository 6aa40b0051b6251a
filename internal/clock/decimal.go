package clock

import (
	"bytes"
	"math"

	"github.com/longpush/longpush/internal/swar"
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
		isNegative := rest.sign()
		digits := rest.digits()
		if len(digits) == 0 {
			return false
		}
		d.exponent = smallNumber(digits)
		if isNegative {
			d.exponent = -d.exponent
		}
	}
	return len(rest) == 0
}

// value returns the number without the digits past decimals. exact reports whether those were all zeros.
func (d *decimal) value() (value Time, exact bool, fault *Fault) {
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
		return Time{}, false, Negative
	case overflow || whole > math.MaxInt64:
		return Time{}, false, tooLarge
	}
	return Time{int64(whole), int64(fraction)}, !dropped, nil
}

// ParseWhole reads a whole number in any spelling, such as -3, 3.0 or 3e0.
func ParseWhole(text []byte) (int64, *Fault) {
	if number, ok := WholeNumber(text); ok {
		return number, nil
	}
	var number decimal
	if !number.scan(text) {
		return 0, NotWhole
	}
	sign := int64(1)
	if number.negative {
		sign = -1
		number.negative = false
	}
	value, exact, fault := number.value()
	if hasFraction := value.Fraction != 0 || !exact; fault == nil && hasFraction {
		fault = NotWhole
	}
	return sign * value.Whole, fault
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

// WholeNumber reads a number that is a few digits, and reports false for any other.
func WholeNumber(text []byte) (number int64, ok bool) {
	for _, c := range text {
		if !isDigit(c) {
			return 0, false
		}
		number = number*10 + int64(c-'0')
	}
	const digitsThatFit = 18
	return number, 0 < len(text) && len(text) <= digitsThatFit
}

// StartsLikeNumber reports whether text starts with a digit, perhaps after a sign or a point.
func StartsLikeNumber(text []byte) bool {
	if len(text) == 0 {
		return false
	}
	if text[0] == '-' || text[0] == '+' || text[0] == '.' {
		text = text[1:]
	}
	return len(text) > 0 && isDigit(text[0])
}
