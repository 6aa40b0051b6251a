package rows

import (
	"bytes"
	"cmp"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/swar"
)

// jsonScanner checks JSON's grammar (RFC 8259), and knows nothing of rows.
type jsonScanner struct {
	*window
	depth int
	// fault is the first that was met. It ends every loop, and voids what is scanned after it.
	fault error

	// While pinned, the window does not move, so cells stay valid, and reaching its end is the fault
	// errPartial. Otherwise the window fills as needed, and a cell lasts until the next is looked for.
	pinned bool
	// token is where the value that is being scanned starts.
	token int

	// spaceFrom and spaceTo are the offsets of the latest white space.
	spaceFrom, spaceTo int64
}

func (s *jsonScanner) fail(fault error) { s.fault = cmp.Or(s.fault, fault) }

// more makes more text available, unless the window is pinned.
func (s *jsonScanner) more() bool {
	if s.pinned && s.err == nil {
		s.fail(errPartial)
	}
	if s.pinned || s.fault != nil {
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
		if !isPadding(c) && !isLineBreak(c) {
			s.spaceTo = s.here().offset
			return c
		}
		if startsLineBreak(previous, c) {
			s.line++
		}
		previous = c
	}
}

func (s *jsonScanner) atEnd() bool { return s.next() == 0 && s.pos == s.end }

// value checks the next value, with all that is nested in it.
func (s *jsonScanner) value() cell {
	c := s.next()
	s.token = s.pos
	from := s.pos
	written := jsonNested
	switch {
	case s.accept('"'):
		return s.restOfString()
	case c == '[':
		s.list(']', func() { s.value() })
	case c == '{':
		s.list('}', func() {
			s.name()
			s.memberValue()
		})
	case c == 't' && s.literal("true"), c == 'f' && s.literal("false"):
		written = jsonBoolean
	case c == 'n' && s.literal("null"):
		written = jsonNull
	default:
		written = jsonNumber
		s.number()
	}
	return cell{uint32(from), uint32(s.pos), written}
}

// list reads from the opening bracket at pos to the closing one, and calls item to read each item.
func (s *jsonScanner) list(closing byte, item func()) {
	s.depth++
	if s.depth > maxDepth {
		s.fail(problem.TooLarge.Because("the JSON is nested over %d levels deep", maxDepth).Advise("flatten it"))
	}
	s.pos++
	if s.next() != closing && s.fault == nil {
		item()
	}
	s.restOfList(closing, item)
	s.depth--
}

// restOfList reads what follows a list's first item.
func (s *jsonScanner) restOfList(closing byte, item func()) {
	for s.fault == nil && s.next() == ',' {
		s.pos++
		item()
	}
	if s.fault == nil && !s.accept(closing) {
		s.unexpected("a comma or " + string(closing))
	}
}

// expect passes over white space and a mark.
func (s *jsonScanner) expect(mark byte, want string) {
	s.next()
	s.token = s.pos
	if !s.accept(mark) {
		s.unexpected(want)
	}
}

func (s *jsonScanner) name() cell {
	s.expect('"', "a name in double quotes")
	return s.restOfString()
}

// memberValue reads what follows a name.
func (s *jsonScanner) memberValue() cell {
	s.expect(':', "a colon")
	return s.value()
}

// literal passes over a word, and reports whether it was there.
func (s *jsonScanner) literal(word string) bool {
	found := bytes.HasPrefix(s.ahead(len(word)), []byte(word))
	if found {
		s.pos += len(word)
	}
	return found
}

func (s *jsonScanner) number() {
	s.accept('-')
	if !s.accept('0') {
		s.digits("a value")
	}
	if s.accept('.') {
		s.digits("a digit")
	}
	if s.accept('e') || s.accept('E') {
		if !s.accept('+') {
			s.accept('-')
		}
		s.digits("a digit")
	}
}

func (s *jsonScanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.pos++
	return true
}

func (s *jsonScanner) digits(want string) {
	if !isDigit(s.peek()) {
		s.unexpected(want)
	}
	for isDigit(s.peek()) {
		s.pos = skipDigits(s.store, s.pos)
	}
}

func skipDigits(text []byte, i int) int {
	for ; ; i += swar.Size {
		if others := swar.NonDigits(swar.Load(text, i)); others != 0 {
			return i + swar.First(others)
		}
	}
}

// restOfString reads the string whose opening quote is at token.
func (s *jsonScanner) restOfString() cell {
	for written := jsonString; s.fault == nil; {
		s.pos = skipPlainString(s.store, s.pos)
		switch c := s.peek(); {
		case c == '"':
			s.pos++
			return cell{uint32(s.token + 1), uint32(s.pos - 1), written}
		case c == '\\':
			_, size := unescape(s.ahead(len(`\u0000`)))
			if size == 0 {
				s.unexpected(`an escape such as \n or \u00e9`)
			}
			s.pos += size
			written = jsonEscaped
		case c < ' ':
			s.unexpected("the string's closing quote")
		}
	}
	return cell{}
}

// skipPlainString returns the index from i on of a quote, a backslash or a control character.
func skipPlainString(text []byte, i int) int {
	for ; ; i += swar.Size {
		if stops := swar.StringStops(swar.Load(text, i)); stops != 0 {
			return i + swar.First(stops)
		}
	}
}

// unexpected fails for want of something. It places the refusal right after the last token, where that is missing.
func (s *jsonScanner) unexpected(want string) {
	const shownBytes = 12
	s.token = s.pos
	found, _ := problem.Shorten(s.ahead(shownBytes+1), shownBytes)
	var refusal *problem.Problem
	switch {
	case s.fault != nil:
		return
	case len(found) == 0:
		refusal = problem.Syntax.Because("the JSON is cut short: expected %s", want).Advise("send the whole log")
	case found[0] == '(':
		refusal = tuples()
	default:
		refusal = problem.Syntax.Because("the JSON is broken: expected %s, but found %s", want, problem.Quote(found)).
			Advise("mend it at that place")
	}
	refusal.Place = &problem.Place{Offset: s.here().offset}
	if refusal.Place.Offset == s.spaceTo {
		refusal.Place.Offset = s.spaceFrom
	}
	s.fault = refusal.OnLine(s.line)
}

func tuples() *problem.Problem {
	return problem.Syntax.Because("the events are in round brackets, like Python's tuples").
		Advise("send JSON, which has square brackets: json.dumps(events) writes it")
}
