package rows

import (
	"bytes"
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/problem"
)

// splitter splits one row of a table into cells, by RFC 4180, except that any
// line end will do, cells may be padded, and a quote inside an unquoted cell is
// text. Where the separator is a space, a run of spaces is one separator.
type splitter struct {
	separator byte
	quirks

	// cells holds the row's cells. After an error it holds those before the fault.
	cells []cell
	// end is where the row ends, before its line end.
	end int
	// breaks counts the line breaks inside quoted cells.
	breaks int
}

// quirks are the ways in which a table's writer may depart from the usual. The zero value has none.
type quirks struct {
	// bareQuotes takes a quote that is alone in its cell for text.
	bareQuotes bool
	// singleSpaces takes two spaces for an empty cell between them, as a CSV writer means them.
	singleSpaces bool
}

// split reads the row at text[from]. Unless text is final, it may return errPartial.
func (s *splitter) split(text []byte, from int, final bool) (err error) {
	s.cells = s.cells[:0]
	s.breaks = 0
	for next := from; ; next = s.end + 1 {
		if s.separator == ' ' && !s.singleSpaces {
			next = skipPadding(text, next, 0)
			isAtLineEnd := next == len(text) || isLineBreak(text[next])
			if isAtLineEnd && len(s.cells) > 0 {
				s.end = next
				break
			}
		}
		if len(s.cells) == MaxColumns {
			return tooManyColumns()
		}
		s.end, err = s.splitCell(text, next, final)
		if err != nil {
			return err
		}
		if s.end == len(text) || text[s.end] != s.separator {
			break
		}
	}
	if !final && isCutOff(text, s.end) {
		return errPartial
	}
	if s.end-from > maxUnit {
		return unitTooLong()
	}
	return nil
}

// splitCell adds the cell at start, and returns where it ends.
func (s *splitter) splitCell(text []byte, start int, final bool) (end int, err error) {
	end = skipPadding(text, start, s.separator)
	if !s.opensQuote(text, end) {
		end += bareLength(text[end:], s.separator)
		s.cells = append(s.cells, cell{uint32(start), uint32(end), bare})
		return end, nil
	}
	from := end + 1
	to := closingQuote(text, from)
	if to < 0 && !final {
		return 0, errPartial
	}
	if to >= 0 {
		end = skipPadding(text, to+1, s.separator)
	}
	if to < 0 || !s.endsCell(text, end) {
		return 0, problem.Syntax.Because("a quote opens a cell but does not close at its end").
			Advise(`write the key " as """"`)
	}
	written := escaped
	if text[start] == ' ' {
		written = paddedQuoted
	}
	s.cells = append(s.cells, cell{uint32(from), uint32(to), written})
	s.breaks += countLineBreaks(text[from:to])
	return end, nil
}

// bareLength returns the length of the cell without quotes that text starts with.
func bareLength(text []byte, separator byte) int {
	for i, c := range text {
		if c == separator || isLineBreak(c) {
			return i
		}
	}
	return len(text)
}

// opensQuote reports whether a quoted cell starts at text[i].
func (s *splitter) opensQuote(text []byte, i int) bool {
	if byteAt(text, i) != '"' {
		return false
	}
	return !s.bareQuotes || !s.endsCell(text, i+1)
}

func (s *splitter) endsCell(text []byte, i int) bool {
	return i == len(text) || text[i] == s.separator || isLineBreak(text[i])
}

// closingQuote returns the index of the first quote from i on that is not doubled, or -1.
func closingQuote(text []byte, i int) int {
	for {
		ahead := bytes.IndexByte(text[i:], '"')
		if ahead < 0 {
			return -1
		}
		i += ahead
		if byteAt(text, i+1) != '"' {
			return i
		}
		i += 2
	}
}

// swallowedRows reports whether the row just split, which starts at text[from],
// is several rows: a cell runs from a quote that stands alone to another, and
// its last line has a number where its first has one.
func (s *splitter) swallowedRows(text []byte, from int) bool {
	isBetweenLoneQuotes := func(c cell) bool {
		inside := text[c.from:c.to]
		if countLineBreaks(inside) == 0 {
			return false
		}
		touchesSeparator := inside[0] == s.separator || inside[len(inside)-1] == s.separator
		quotesStandAlone := s.endsCell(inside, 0) && s.endsCell(inside, len(inside)-1)
		return touchesSeparator && quotesStandAlone
	}
	if s.breaks == 0 || !slices.ContainsFunc(s.cells, isBetweenLoneQuotes) {
		return false
	}
	row := text[from:s.end]
	first := row[:lineLength(row)]
	last := row[bytes.LastIndexAny(row, "\r\n")+1:]
	separator := []byte{s.separator}
	for len(first) > 0 && len(last) > 0 {
		var above, below []byte
		above, first, _ = bytes.Cut(first, separator)
		below, last, _ = bytes.Cut(last, separator)
		if clock.StartsLikeNumber(bytes.TrimSpace(above)) && clock.StartsLikeNumber(bytes.TrimSpace(below)) {
			return true
		}
	}
	return false
}

// StrayQuote is the refusal of a row in which a quoted cell has swallowed others.
func StrayQuote() *problem.Problem {
	return problem.InvalidEvent.Because("a cell runs over several lines, as if a stray quote had swallowed rows").
		Advise(`write the key " as """"`)
}
