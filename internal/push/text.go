package push

import (
	"fmt"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Text is a user's text, whose JSON is safe to show in a page or a terminal.
type Text string

// MarshalJSON returns t.JSON().
func (t Text) MarshalJSON() ([]byte, error) { return t.JSON(), nil }

// JSON escapes markup as encoding/json does, and every character that does not print too.
func (t Text) JSON() []byte {
	out := append(make([]byte, 0, len(t)+len(`""`)), '"')
	for _, r := range t {
		isMarkup := r == '<' || r == '>' || r == '&'
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case unicode.IsGraphic(r) && !isMarkup:
			out = utf8.AppendRune(out, r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
		}
	}
	return append(out, '"')
}
