package push

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Button is a name or, where Name is empty, a number.
type Button struct {
	Number int64
	Name   string
}

var (
	errEmptyButton      = errors.New("is empty; give a number or a name")
	errFractionalButton = errors.New("has a fraction; use a whole number or a name")
)

// ParseButton reads UTF-8 text as a number if it spells one, else as a name.
// An error's text completes a sentence that begins with the button.
func ParseButton(text []byte) (Button, error) {
	if len(text) == 0 {
		return Button{}, errEmptyButton
	}
	number, ok := scanDecimal(bytes.TrimSpace(text))
	if !ok {
		return Button{Name: string(text)}, nil
	}
	value, exact, err := number.value()
	if err == nil && (value.Fraction != 0 || !exact) {
		err = errFractionalButton
	}
	return Button{Number: value.Whole}, err
}

// Less orders buttons for a tie: numbers first, then names by their bytes.
func (b Button) Less(other Button) bool {
	if b.Name != other.Name {
		return b.Name < other.Name
	}
	return b.Number < other.Number
}

// String returns the button as it is safe to print.
func (b Button) String() string {
	if b.Name == "" {
		return strconv.FormatInt(b.Number, 10)
	}
	return Printable(b.Name)
}

// Printable returns text, quoted if a terminal might act on any of it.
func Printable(text string) string {
	for _, r := range text {
		if !unicode.IsGraphic(r) || r == utf8.RuneError {
			return strconv.Quote(text)
		}
	}
	return text
}

// MarshalJSON writes a number or a string. Unlike encoding/json it escapes
// every control character, since results are often printed on a terminal.
func (b Button) MarshalJSON() ([]byte, error) {
	if b.Name == "" {
		return strconv.AppendInt(nil, b.Number, 10), nil
	}
	out := []byte{'"'}
	for _, r := range b.Name {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case unicode.IsGraphic(r):
			out = utf8.AppendRune(out, r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
		}
	}
	return append(out, '"'), nil
}
