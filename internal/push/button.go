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

// ParseButton reads UTF-8 text as a number if it spells one, else as a name.
// An error's text completes a sentence that begins with the button.
func ParseButton(text []byte) (Button, *clock.Fault) {
	if len(text) == 0 {
		return Button{}, emptyButton
	}
	if !clock.IsNumber(bytes.TrimSpace(text)) {
		return Button{Name: text}, nil
	}
	number, err := clock.ParseWhole(bytes.TrimSpace(text))
	if number < 0 {
		return Button{}, &clock.Fault{Fact: "is negative", Advice: "numbers go from 0 up"}
	}
	return Button{Number: number}, err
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
	if number, ok := clock.WholeNumber(b.Name[1:last]); ok {
		return Button{Number: number}
	}
	return Button{Name: b.Name[1:last]}
}

// MaxName is the most bytes in a button's name. Names are kept for every group, so they must be short.
const MaxName = 256
