package rows

import (
	"bytes"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/swar"
)

// jsonScanner checks JSON's grammar (RFC 8259), and knows nothing of rows.
type jsonScanner struct {
	*window
	depth int

	// While pinned, the window does not move, so cells stay valid. Reaching its
	// end then sets starved, which voids all that was scanned. Otherwise the
	// window fills as needed, and a cell lasts until the next is looked for.
	pinned, starved bool
	token           int // where the value being scanned starts

	spaceFrom, spaceTo int64 // the offsets of the latest white space
}

// checkpoint is a scanner's state, for as long as the window does not move.
type checkpoint struct{ pos, line, depth int }

func (s *jsonScanner) save() checkpoint { return checkpoint{pos: s.pos, line: s.line, depth: s.depth} }

func (s *jsonScanner) restore(c checkpoint) {
	s.pos = c.pos
	s.line = c.line
	s.depth = c.depth
}

// whilePinned scans the text at hand, and returns errPartial if that is not enough.
func (s *jsonScanner) whilePinned(scan func() error) error {
	s.pinned = true
	err := scan()
	if s.starved {
		err = errPartial
	}
	s.pinned = false
	s.starved = false
	return err
}

// more makes more text available, unless the window is pinned.
func (s *jsonScanner) more() bool {
	if s.pinned {
		s.starved = s.err == nil
		return false
	}
	scanned := s.pos - s.token
	s.pos = s.token
	got := s.fill()
	s.token = s.pos
	s.pos += scanned
	return got
}

// peek returns the next byte, or 0 at the end.
func (s *jsonScanner) peek() byte {
	if s.pos == s.end {
		s.more()
	}
	return s.store[s.pos]
}

// ahead returns the text from pos on: at least n bytes, unless there are no more.
func (s *jsonScanner) ahead(n int) []byte {
	for s.end-s.pos < n {
		if !s.more() {
			break
		}
	}
	return s.rest()
}

// next passes over white space and returns the byte after it, or 0 at the end.
func (s *jsonScanner) next() byte {
	if c := s.store[s.pos]; c > ' ' {
		return c
	}
	return s.skipSpace()
}

func (s *jsonScanner) skipSpace() byte {
	if s.here().offset != s.spaceTo {
		s.spaceFrom = s.here().offset
	}
	for previous := byte(0); ; s.pos++ {
		c := s.store[s.pos]
		if s.pos == s.end {
			s.token = s.pos
			c = s.peek()
		}
		if c > ' ' || !isSpace(c) {
			s.spaceTo = s.here().offset
			return c
		}
		if c == '\r' || c == '\n' && previous != '\r' {
			s.line++
		}
		previous = c
	}
}

func (s *jsonScanner) atEnd() bool { return s.next() == 0 && s.pos == s.end }

// value checks the next value, with all that is nested in it.
func (s *jsonScanner) value() (cell, error) {
	c := s.next()
	s.token = s.pos
	from := s.pos
	written := jsonNested
	var err error
	switch c {
	case '"':
		return s.quoted()
	case '[':
		err = s.list(']', s.skipValue)
	case '{':
		err = s.object(func(cell) error { return s.skipMember() })
	case 't':
		written, err = jsonBoolean, s.literal("true")
	case 'f':
		written, err = jsonBoolean, s.literal("false")
	case 'n':
		written, err = jsonNull, s.literal("null")
	default:
		written, err = jsonNumber, s.number()
	}
	return cell{uint32(from), uint32(s.pos), written}, err
}

// list reads from the opening bracket at pos to the closing one, and calls
// item to read each item.
func (s *jsonScanner) list(closing byte, item func() error) error {
	s.depth++
	if s.depth > maxDepth {
		return problem.Newf(problem.TooLarge, "the JSON is nested over %d levels deep; flatten it", maxDepth)
	}
	s.pos++
	for more := s.next() != closing; more; {
		if err := item(); err != nil {
			return err
		}
		c := s.next()
		more = c == ','
		switch {
		case more:
			s.pos++
		case s.starved:
			return errPartial
		case c != closing:
			return s.unexpected("a comma or " + string(closing))
		}
	}
	s.pos++
	s.depth--
	return nil
}

// object calls member after each name, to read the colon and the value.
func (s *jsonScanner) object(member func(name cell) error) error {
	return s.list('}', func() error {
		name, err := s.name()
		if err != nil {
			return err
		}
		return member(name)
	})
}

func (s *jsonScanner) name() (cell, error) {
	if s.next() != '"' {
		return cell{}, s.unexpected("a name in double quotes")
	}
	s.token = s.pos
	return s.quoted()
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
	if !bytes.HasPrefix(s.ahead(len(word)), []byte(word)) {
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
	if s.peek()|0x20 == 'e' {
		s.pos++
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
		s.pos = skipDigits(s.store, s.pos)
		found = true
	}
	return found
}

func skipDigits(text []byte, i int) int {
	for ; ; i += swar.Size {
		if others := swar.NonDigits(swar.Load(text, i)); others != 0 {
			return i + swar.First(others)
		}
	}
}

// quoted reads the string whose opening quote is at token and pos.
func (s *jsonScanner) quoted() (cell, error) {
	s.pos++
	for written := jsonString; ; {
		s.pos = skipPlainString(s.store, s.pos)
		switch c := s.peek(); {
		case c == '"':
			s.pos++
			return cell{uint32(s.token + 1), uint32(s.pos - 1), written}, nil
		case c == '\\':
			_, size := unescape(s.ahead(len(`\u0000`)))
			if size == 0 {
				return cell{}, s.unexpected(`an escape such as \n or \u00e9`)
			}
			s.pos += size
			written = jsonEscaped
		case c < ' ':
			return cell{}, s.unexpected("the string's closing quote")
		}
	}
}

// skipPlainString returns the index from i on of a quote, a backslash or a control character.
func skipPlainString(text []byte, i int) int {
	for ; ; i += swar.Size {
		if stops := swar.StringStops(swar.Load(text, i)); stops != 0 {
			return i + swar.First(stops)
		}
	}
}

// unexpected places its refusal right after the last token, where want is missing.
func (s *jsonScanner) unexpected(want string) error {
	const shown = 12
	s.token = s.pos
	found := s.ahead(shown)
	var refusal *problem.Problem
	switch {
	case s.starved:
		return errPartial
	case len(found) == 0:
		refusal = problem.Newf(problem.Syntax, "the JSON is cut short: expected %s; send the whole log", want)
	case found[0] == '(':
		refusal = tuples()
	default:
		refusal = problem.Newf(problem.Syntax, "the JSON is broken: expected %s, but found %s",
			want, problem.Quote(found[:min(len(found), shown)]))
	}
	refusal.Place = &problem.Place{Offset: s.here().offset}
	if refusal.Place.Offset == s.spaceTo {
		refusal.Place.Offset = s.spaceFrom
	}
	return refusal.OnLine(s.line)
}

func tuples() *problem.Problem {
	return problem.New(problem.Syntax, "the events are in round brackets, like Python's tuples; "+
		"send JSON, which has square brackets: json.dumps(events) writes it")
}
