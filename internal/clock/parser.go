package clock

import "bytes"

// Parser reads one column's times for a look at them, and refuses none.
// It remembers them, since one time may show which way another's date is written.
type Parser struct {
	separator byte
	reader    Reader
}

// NewParser takes a table's separator, which says whether a comma may be a decimal mark, and [Reader.TakesCompact].
func NewParser(separator byte, takesCompact bool) Parser {
	return Parser{separator, Reader{TakesCompact: takesCompact}}
}

// Parse reports false for text that is no time.
func (p *Parser) Parse(text []byte) (Time, Spelling, bool) {
	if whole, isWhole := WholeNumber(text); isWhole && !p.reader.TakesCompact {
		return Time{Whole: whole}, Spelling{}, true // Most times are, and need no more.
	}
	time, spelling, fault := p.reader.Read(WithDecimalPoint(nil, text, p.separator))
	return time, spelling, fault == nil
}

// SpellingOf reports whether a table's cell reads as a time on its own.
func SpellingOf(text []byte, separator byte) (Spelling, bool) {
	parser := Parser{separator: separator}
	_, spelling, ok := parser.Parse(text)
	return spelling, ok
}

// IsTime is SpellingOf without the spelling.
func IsTime(text []byte, separator byte) bool {
	_, ok := SpellingOf(text, separator)
	return ok
}

// WithDecimalPoint turns 1,5 into 1.5 where separator allows a decimal comma,
// and leaves all other text as it is. It reuses scratch.
func WithDecimalPoint(scratch, text []byte, separator byte) []byte {
	if separator != ';' || !StartsLikeNumber(text) {
		return text
	}
	comma := bytes.IndexByte(text, ',')
	if comma < 0 {
		return text
	}
	scratch = append(scratch[:0], text...)
	scratch[comma] = '.'
	if !IsNumber(scratch) {
		return text
	}
	return scratch
}
