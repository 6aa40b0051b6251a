package push

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"

	"github.com/longpush/longpush/internal/clock"
)

// Button is a name or, where Name is empty, a number. A name that was just
// read points into the reader's buffer, so whoever keeps it must copy it.
type Button struct {
	Number int64
	Name   []byte
}

var emptyButton = &clock.Fault{Fact: "is empty", Advice: "give a number or a name"}

// IsPlainName reports, at a glance, whether text is sure to be a name.
func IsPlainName(text []byte) bool {
	if len(text) == 1 {
		return clock.DigitCount(text) == 0
	}
	return len(text) > 1 && !mayStartNumber[text[0]]
}

// mayStartNumber holds the first bytes of signs, the point, digits, and every kind of space that may stand before those.
var mayStartNumber = func() (starts [256]bool) {
	const firstBytesOfWideSpaces = "\xc2\xe1\xe2\xe3"
	for _, c := range []byte("+-.0123456789 \t\n\v\f\r" + firstBytesOfWideSpaces) {
		starts[c] = true
	}
	return starts
}()

// mostDigits is how many digits of a number every program keeps. Text with more is an id, and a double would change it.
const (
	mostDigits     = 15
	pastMostDigits = 1e15
)

// PlainNumber reads a button that is up to 15 digits with no leading zero, and reports false for any other.
func PlainNumber(text []byte) (number int64, ok bool) {
	if len(text) > mostDigits || len(text) > 1 && text[0] == '0' {
		return 0, false
	}
	return clock.WholeNumber(text)
}

// ParseButton reads UTF-8 text. It is a number only if programs write that number so:
// as 3, -3, 3.0 or numpy's 3.000e+00. Other text, such as 007 or 7204e5, is a name. A fraction is neither.
func ParseButton(text []byte) (Button, *clock.Fault) {
	if len(text) == 0 {
		return Button{}, emptyButton
	}
	if !clock.IsNumber(text) {
		return Button{Name: text}, nil
	}
	isNumpy := isWrittenByNumpy(text)
	if hasExponent := bytes.ContainsAny(text, "eE"); hasExponent && !isNumpy {
		return Button{Name: text}, nil
	}
	number, fault := clock.ParseWhole(text)
	if fault == clock.NotWhole {
		return Button{}, fault
	}
	isShort := fault == nil && -pastMostDigits < number && number < pastMostDigits
	if isShort && (isNumpy || isPlainSpelling(text, number)) {
		return Button{Number: number}, nil
	}
	return Button{Name: text}, nil
}

// isWrittenByNumpy takes a number, and reports whether it has one whole digit and an exponent like e+00.
func isWrittenByNumpy(number []byte) bool {
	mantissa, exponent, _ := bytes.Cut(bytes.TrimPrefix(number, []byte("-")), []byte("e"))
	hasPoint := len(mantissa) > len("3.") && mantissa[1] == '.' && clock.DigitCount(mantissa) == 1
	return hasPoint && len(exponent) == len("+00") && clock.DigitCount(exponent) == 0
}

// isPlainSpelling takes a whole number without an exponent, and reports whether it has only its digits and any decimals.
func isPlainSpelling(text []byte, number int64) bool {
	decimals, isPrefix := bytes.CutPrefix(text, strconv.AppendInt(make([]byte, 0, mostDigits+1), number, 10))
	hasDecimals := len(decimals) > 1 && decimals[0] == '.'
	return isPrefix && (len(decimals) == 0 || hasDecimals)
}

// Clone returns b with a name of its own.
func (b Button) Clone() Button { return Button{b.Number, bytes.Clone(b.Name)} }

func (b Button) String() string {
	if len(b.Name) == 0 {
		return strconv.FormatInt(b.Number, 10)
	}
	return string(b.Name)
}

// MarshalJSON writes a number or a string.
func (b Button) MarshalJSON() ([]byte, error) {
	if len(b.Name) == 0 {
		return strconv.AppendInt(nil, b.Number, 10), nil
	}
	return Text(b.Name).MarshalJSON()
}

// IsSameKey reports whether a release of one button would end a press of the other.
// It ignores case, since Shift may be let go before the key. It ignores quotes
// too, since many a Python logger has them only around a release's key.
func (b *Button) IsSameKey(other *Button) bool {
	mayHaveQuotes := len(b.Name)+len(other.Name) >= len("'a'")
	if mayHaveQuotes {
		b, other = new(b.unquoted()), new(other.unquoted())
	}
	if b.Number != other.Number {
		return false
	}
	return string(b.Name) == string(other.Name) || bytes.EqualFold(b.Name, other.Name)
}

// Key returns a text that two buttons share if IsSameKey holds for them, for use in a map.
func (b *Button) Key() string { return strings.Map(leastCase, b.unquoted().String()) }

// leastCase returns the lowest of the runes that differ from r only in case.
func leastCase(r rune) rune {
	least := r
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		least = min(least, other)
	}
	return least
}

// unquoted returns the key of a name such as 'a' or '1', and any other button as it is.
func (b Button) unquoted() Button {
	if len(b.Name) < len("'a'") {
		return b
	}
	last := len(b.Name) - 1
	isQuote := b.Name[0] == '\'' || b.Name[0] == '"'
	if !isQuote || b.Name[last] != b.Name[0] {
		return b
	}
	if number, ok := PlainNumber(b.Name[1:last]); ok {
		return Button{Number: number}
	}
	return Button{Name: b.Name[1:last]}
}

// MaxName is the most bytes in a button's name. Names are kept for every group, so they must be short.
const MaxName = 256
