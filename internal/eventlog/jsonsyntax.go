package eventlog

import (
	"fmt"
	"strconv"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/longpush/longpush/internal/problem"
)

// jsonScanner checks JSON's grammar (RFC 8259) and knows nothing of logs.
type jsonScanner struct {
	*reader
	depth int

	// While pinned, the window keeps all from mark on, so tokens stay readable.
	// Otherwise a token lasts until the next is looked for.
	pinned bool
}

type tokenKind uint8

const (
	noToken tokenKind = iota
	numberToken
	stringToken
	escapedToken // a string with a backslash in it
	booleanToken
	nullToken
	containerToken
)

// token is a JSON value. A string's span leaves out the quotes.
type token struct {
	span
	kind tokenKind
}

func (t token) isString() bool { return t.kind == stringToken || t.kind == escapedToken }

// next passes over white space and returns the byte after it, or 0 at the end.
func (s *jsonScanner) next() byte {
	for previous := byte(0); ; s.pos++ {
		if !s.pinned {
			s.mark = s.pos
		}
		c := s.peek()
		if c > ' ' || !isSpace(c) {
			return c
		}
		if c == '\r' || c == '\n' && previous != '\r' {
			s.line++
		}
		previous = c
	}
}

func (s *jsonScanner) atEnd() bool { return s.next() == 0 && s.pos == len(s.buf) }

// value checks the next value, with all that is nested in it.
func (s *jsonScanner) value() (token, error) {
	c := s.next()
	from, kind := s.offset(), containerToken
	var err error
	switch c {
	case '"':
		return s.quoted()
	case '[':
		err = s.list(']', s.skipValue)
	case '{':
		err = s.object(func(token) error { return s.skipMember() })
	case 't':
		kind, err = booleanToken, s.literal("true")
	case 'f':
		kind, err = booleanToken, s.literal("false")
	case 'n':
		kind, err = nullToken, s.literal("null")
	default:
		kind, err = numberToken, s.number()
	}
	return token{span{from, s.offset()}, kind}, err
}

// list reads from the opening bracket at pos to the closing one, and calls
// item to read each item.
func (s *jsonScanner) list(closing byte, item func() error) error {
	if s.depth++; s.depth > maxDepth {
		return problem.New(problem.TooLarge, fmt.Sprintf("the JSON is nested over %d levels deep; flatten it", maxDepth))
	}
	s.pos++
	for more := s.next() != closing; more; {
		if err := item(); err != nil {
			return err
		}
		c := s.next()
		if more = c == ','; more {
			s.pos++
		} else if c != closing {
			return s.unexpected("a comma or " + string(closing))
		}
	}
	s.pos++
	s.depth--
	return nil
}

// object calls member after each name, to read the colon and the value.
func (s *jsonScanner) object(member func(name token) error) error {
	return s.list('}', func() error {
		if s.next() != '"' {
			return s.unexpected("a name in double quotes")
		}
		name, err := s.quoted()
		if err != nil {
			return err
		}
		return member(name)
	})
}

func (s *jsonScanner) colon() error {
	if s.next() != ':' {
		return s.unexpected("a colon")
	}
	s.pos++
	return nil
}

func (s *jsonScanner) skipMember() error {
	if err := s.colon(); err != nil {
		return err
	}
	return s.skipValue()
}

func (s *jsonScanner) skipValue() error {
	_, err := s.value()
	return err
}

func (s *jsonScanner) literal(word string) error {
	if !s.startsWith(word) {
		return s.unexpected("a value")
	}
	s.pos += len(word)
	return nil
}

func (s *jsonScanner) number() error {
	s.accept('-')
	if !s.accept('0') && !s.digits() {
		return s.unexpected("a value")
	}
	if s.accept('.') && !s.digits() {
		return s.unexpected("a digit")
	}
	if s.accept('e') || s.accept('E') {
		if !s.accept('+') {
			s.accept('-')
		}
		if !s.digits() {
			return s.unexpected("a digit")
		}
	}
	return nil
}

func (s *jsonScanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.pos++
	return true
}

func (s *jsonScanner) digits() (found bool) {
	for isDigit(s.peek()) {
		s.pos++
		found = true
	}
	return found
}

// quoted reads the string whose opening quote is at pos.
func (s *jsonScanner) quoted() (token, error) {
	s.pos++
	from, kind := s.offset(), stringToken
	for {
		switch c := s.peek(); {
		case c == '"':
			s.pos++
			return token{span{from, s.offset() - 1}, kind}, nil
		case c == '\\':
			_, size := unescape(s.ahead(len(`\u0000`)))
			if size == 0 {
				return token{}, s.unexpected(`an escape such as \n or \u00e9`)
			}
			s.pos += size
			kind = escapedToken
		case c < ' ':
			return token{}, s.unexpected("the string's closing quote")
		default:
			s.pos++
		}
	}
}

// text returns a token's content. Half a surrogate pair comes out as a byte
// that is not UTF-8, where encoding/json would put a valid character.
func (s *jsonScanner) text(t token) []byte {
	raw := s.bytes(t.span)
	if t.kind != escapedToken {
		return raw
	}
	text := make([]byte, 0, len(raw))
	for len(raw) > 0 {
		r, size := unescape(raw)
		switch {
		case size == 0:
			text, size = append(text, raw[0]), 1
		case !utf16.IsSurrogate(r):
			text = utf8.AppendRune(text, r)
		default:
			low, lowSize := unescape(raw[size:])
			if r = utf16.DecodeRune(r, low); r == unicode.ReplacementChar {
				text = append(text, 0xff)
			} else {
				text, size = utf8.AppendRune(text, r), size+lowSize
			}
		}
		raw = raw[size:]
	}
	return text
}

var escapes = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// unescape decodes the escape that text starts with; size is 0 if there is none.
func unescape(text []byte) (r rune, size int) {
	switch {
	case len(text) < 2 || text[0] != '\\':
	case escapes[text[1]] != 0:
		return rune(escapes[text[1]]), 2
	case len(text) >= 6 && text[1] == 'u':
		if unit, err := strconv.ParseUint(string(text[2:6]), 16, 16); err == nil {
			return rune(unit), 6
		}
	}
	return 0, 0
}

func (s *jsonScanner) unexpected(want string) error {
	const shown = 12
	s.mark = s.pos
	detail := "the JSON is cut short: expected " + want + "; send the whole log"
	if found := s.ahead(shown); len(found) > 0 {
		detail = fmt.Sprintf("the JSON is broken after %d bytes: expected %s, but found %s",
			s.offset(), want, problem.Quote(found[:min(len(found), shown)]))
	}
	return problem.New(problem.Syntax, detail).OnLine(s.line)
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || isLineBreak(c) }

func isLineBreak(c byte) bool { return c == '\n' || c == '\r' }

func isDigit(c byte) bool { return c-'0' <= 9 }
