package rows

import (
	"strconv"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// appendUnescaped appends a string's content. Half a surrogate pair comes out
// as a byte that is not UTF-8, where encoding/json would put a valid character.
func appendUnescaped(text, raw []byte) []byte {
	for len(raw) > 0 {
		r, size := unescape(raw)
		switch {
		case size == 0:
			text = append(text, raw[0])
			size = 1
		case !utf16.IsSurrogate(r):
			text = utf8.AppendRune(text, r)
		default:
			low, lowSize := unescape(raw[size:])
			r = utf16.DecodeRune(r, low)
			if r == unicode.ReplacementChar {
				text = append(text, 0xff)
			} else {
				text = utf8.AppendRune(text, r)
				size += lowSize
			}
		}
		raw = raw[size:]
	}
	return text
}

var escapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// unescape decodes the escape that text starts with. If there is none, size is 0.
func unescape(text []byte) (r rune, size int) {
	switch {
	case len(text) < 2 || text[0] != '\\':
	case escapes[text[1]] != 0:
		return rune(escapes[text[1]]), 2
	case len(text) >= len(`\u0000`) && text[1] == 'u':
		if unit, err := strconv.ParseUint(string(text[2:6]), 16, 16); err == nil {
			return rune(unit), len(`\u0000`)
		}
	}
	return 0, 0
}
