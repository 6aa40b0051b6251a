package rows

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/longpush/longpush/internal/problem"
)

// lastResort is for input that is neither JSON nor a table with the columns.
// Its guesses only choose the refusal, which it may leave to a later stage.
func (s *sniffer) lastResort() (Layout, error) {
	first := s.lines[0]
	text := bytes.TrimLeft(s.Text, whiteSpace)
	refuse := func(code problem.Code, detail string) (Layout, error) {
		return Layout{}, problem.New(code, detail).OnLine(first.number)
	}
	if isTuple(first.text) {
		return Layout{}, tuples().OnLine(first.number)
	}
	if s.CanGrow && len(s.Text) < defaultWindow/2 {
		return Layout{}, errPartial
	}
	if s.hasLaterHeader() {
		return refuse(problem.TooLarge, fmt.Sprintf(
			"there are too many lines above the header; the limit is %d titles or %d comments that start with #", maxTitles-1, maxComments))
	}
	if layout, ok := s.asPairs(usualSeparators, NearMiss); ok {
		return layout, nil
	}
	switch {
	case text[0] == '{' || text[0] == '[':
		return Layout{Form: JSON, Line: s.Line}, nil
	case bytes.HasPrefix(text, []byte(`"{`)) || bytes.HasPrefix(text, []byte(`"[`)):
		return refuse(problem.Syntax, "the log is one JSON string, as if encoded twice; send the JSON itself")
	case text[0] == '"' && closingQuote(text, 1) < 0:
		return Layout{Separator: ',', Width: 2, Line: s.Line}, nil // whose splitter finds out whether the quote ever closes
	case bytes.IndexByte(first.text, 0) >= 0:
		return refuse(problem.Syntax, "the log is not text; save a spreadsheet as CSV, and UTF-16 with a byte order mark")
	case slices.ContainsFunc(s.lines, func(line headLine) bool { return opensJSON(bytes.TrimSpace(line.text)) }):
		return refuse(problem.Syntax, problem.Quote(first.text)+" stands above JSON, which allows no comment, title or code fence; remove it")
	}
	if header := s.rate(0, rareSeparators); header.fit == ExactFit {
		return s.withHeader(header) // whose rows will say why they do not fit it
	}
	switch best, score := s.likeliestHeader(); {
	case score == 0:
		return refuse(problem.Syntax, "found "+problem.Quote(first.text)+
			", which starts neither JSON nor a table with commas, semicolons, tabs, bars or spaces; send one of those")
	case score > 1:
		return s.withHeader(best)
	case best.index > 0 || len(s.valuesOf(first, best.separator)) == 2:
		return refuse(problem.MissingColumn, "found no header, and without one every line must be a button and a time, unlike "+
			problem.Quote(first.text)+"; add a header such as button,time, or give both columns by number")
	default:
		return s.withoutHeader(first, best.separator), nil
	}
}

// likeliestHeader scores 0 for no table, 1 for a row of data, more for more
// names, and most for a line with a column that the judge knows.
func (s *sniffer) likeliestHeader() (best candidate, bestScore int) {
	for _, separators := range [][]byte{usualSeparators, rareSeparators} {
		for i, line := range s.lines {
			for _, separator := range separators {
				if line.isComment() || separator == ' ' && (!s.isAboveNumbers(i) || !s.isAsWideAsNext(i, separator)) {
					continue
				}
				if score := s.headerScore(s.valuesOf(line, separator), separator); score > bestScore {
					best, bestScore = candidate{index: i, separator: separator}, score
				}
			}
			// Below a header and a row of data, a line without numbers is a note.
			if bestScore > 1 && best.index == i-1 && s.isAboveNumbers(i-1) && s.isAsWideAsNext(i-1, best.separator) && s.isAsWideAsNext(i, best.separator) {
				return best, bestScore
			}
		}
		if bestScore > 0 {
			break
		}
	}
	return best, bestScore
}

// isAboveNumbers tells a table's line from prose.
func (s *sniffer) isAboveNumbers(index int) bool {
	return index+1 < len(s.lines) && bytes.ContainsAny(s.lines[index+1].text, "0123456789")
}

func (s *sniffer) headerScore(cells [][]byte, separator byte) int {
	if slices.ContainsFunc(cells, StartsLikeNumber) {
		return min(len(cells)-1, 1)
	}
	if len(cells) > 1 && s.judge.Header(cells, separator) == PartialFit {
		return MaxColumns + len(cells)
	}
	named := 0
	for _, cell := range cells {
		named += min(len(cell), 1)
	}
	if named < 2 {
		return 0
	}
	return named
}

// hasLaterHeader reports whether the search for a header gave up too soon.
func (s *sniffer) hasLaterHeader() bool {
	searched := len(s.lines)
	defer func() { s.lines = s.lines[:searched] }()
	if searched >= maxComments || !s.IsAll && !slices.ContainsFunc(s.lines, func(line headLine) bool { return !line.isComment() }) {
		return true
	}
	for line := range s.Head.lines {
		if line.number > s.lines[searched-1].number {
			if s.lines = append(s.lines[:searched], line); s.rate(searched, usualSeparators).fit == ExactFit {
				return true
			}
		}
	}
	return false
}

func isTuple(line []byte) bool {
	_, value, _ := bytes.Cut(line, []byte("="))
	for _, text := range [][]byte{line, value} {
		if text = bytes.TrimLeft(text, "[ "); byteAt(text, 0) == '(' && bytes.IndexByte(text, ')') > bytes.IndexByte(text, ',') {
			return bytes.IndexByte(text, ',') > 1
		}
	}
	return false
}

func isMultipart(lines []headLine) bool {
	if len(lines) < 2 || !bytes.HasPrefix(lines[0].text, []byte("--")) {
		return false
	}
	_, found := cutPrefixFold(lines[1].text, "content-")
	return found
}
