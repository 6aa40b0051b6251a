package rows

import (
	"bytes"
	"slices"
	"sync"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
)

// startsTuples reports whether a line starts like `events = [(1, 2)`.
var startsTuples = matcher(`^([^=]*=)?[\[ ]*\([^,)]+,.*\)`)

// startsLabelledObject reports whether a line starts like `Input: {"`.
var startsLabelledObject = matcher(`^[\w ]+[:=]\s*\[?\{"`)

// startsAssignedPairs finds the "events = " of a line that goes on like [1,2],[2,5].
var startsAssignedPairs = lazyPattern(`^([^=]*=\s*)\[\d+, ?\d+\], ?\[`)

// lastResort is for input that is neither JSON nor a table with the columns.
// Its guesses only choose the refusal. Where it returns a layout, a later stage has a better refusal: for a
// row that is nearly a pair, for broken JSON, for a quote that never closes, and for a table that lacks a column.
func (s *sniffer) lastResort() (*Layout, error) {
	first := s.lines[0]
	shown := problem.Quote(first.text)
	text := bytes.TrimLeft(s.opening.text, whiteSpace)
	if startsTuples(first.text) {
		return nil, tuples()
	}
	if startsLabelledObject(first.text) {
		return nil, problem.Syntax.Because("%s has text before its JSON", shown).Advise("remove that")
	}
	if found := startsAssignedPairs().FindSubmatch(first.text); found != nil {
		return nil, lacksOpeningBracket(place{s.opening.offset + int64(first.from+len(found[1])), first.number})
	}
	longPreamble := sync.OnceValue(s.refuseLongPreamble)
	if layout := s.asPairs(commonSeparators, isNearMiss); layout != nil && longPreamble() == nil {
		return layout, nil
	}
	startsJSON := func(line openingLine) bool { return opensJSON(bytes.TrimSpace(line.text)) }
	switch {
	case text[0] == '{' || text[0] == '[':
		return s.opening.jsonAt(0), nil
	case bytes.HasPrefix(text, []byte(`"{`)) || bytes.HasPrefix(text, []byte(`"[`)):
		return nil, problem.Syntax.Because("the log is one JSON string, as if encoded twice").
			Advise("send the JSON itself")
	case text[0] == '"' && closingQuote(text, 1) < 0:
		// The splitter will find out whether the quote ever closes.
		return &Layout{Separator: ',', Width: 2, Line: s.opening.line}, nil
	case bytes.IndexByte(first.text, 0) >= 0:
		return nil, problem.Syntax.Because("the log is not text").
			Advise("save a spreadsheet as CSV, and UTF-16 with a byte order mark")
	case slices.ContainsFunc(s.lines, startsJSON):
		return nil, problem.Syntax.Because("%s stands above JSON, which allows no comment, title or code fence", shown).
			Advise("remove it")
	}
	if refusal := longPreamble(); refusal != nil {
		return nil, refusal
	}
	hasCommonSeparator := bytes.ContainsAny(first.text, string(commonSeparators))
	if header := s.rate(0, rareSeparators); header.fit == ExactFit && !hasCommonSeparator {
		return s.withHeader(header) // Its rows will say why they do not fit it.
	}
	return s.asLikeliestTable()
}

// refuseLongPreamble names the limit, if that is why the header was not found.
func (s *sniffer) refuseLongPreamble() *problem.Problem {
	const advice = "remove what stands above the header"
	last := s.lines[len(s.lines)-1]
	if hasNumberedCell(last) {
		return nil // The search ended among rows.
	}
	hasRow := false
	for line := range s.opening.lines {
		if hasNumberedCell(line) {
			hasRow = true
		} else if line.from > last.from && s.rateLine(line, commonSeparators).isHeader() {
			return problem.Syntax.Because("over 99 titles or 10,000 comments stand above the header on line %d", line.number).
				Advise(advice)
		}
	}
	if !hasRow && !s.opening.isAll && !s.isAboveRow(0, ' ') {
		return problem.Syntax.Because("the first 1 MiB has no header and no row, and no more may stand above those").Advise(advice)
	}
	return nil
}

// hasNumberedCell reports whether a cell starts with a digit, as one does in
// nearly every row. That is quicker to see than its names are.
func hasNumberedCell(line openingLine) bool {
	if line.isComment() {
		return false
	}
	startsCell := true
	for _, c := range line.text {
		if startsCell && isDigit(c) {
			return true
		}
		isBeforeValue := startsCell && (c == '"' || c == ' ')
		startsCell = isBeforeValue || bytes.IndexByte(tableSeparators, c) >= 0
	}
	return false
}

// asLikeliestTable returns the layout of a table whose columns have no known names, with a header or without.
// It refuses lines that have one cell each, and pairs below a line that is neither a header nor a pair.
func (s *sniffer) asLikeliestTable() (*Layout, error) {
	first := s.lines[0]
	shown := problem.Quote(first.text)
	best, score := s.likeliestHeader()
	switch {
	case score == noTable && s.judge.HasTime([][]byte{bytes.TrimSpace(first.text)}, 0):
		return nil, problem.Syntax.Because("found %s, which is a time with no button", shown).
			Advise("put a button beside each time")
	case score == noTable:
		return nil, problem.Syntax.Because("found %s, which starts neither JSON nor a table with commas, semicolons, tabs, bars or spaces",
			shown).
			Advise("send one of those")
	case score > rowOfData:
		return s.withHeader(best)
	case best.index > 0, len(s.valuesOf(first, best.separator)) == 2:
		return nil, problem.MissingColumn.Because("found no header, and without one every line must be a button and a time, unlike %s", shown).
			AdviseOn(option.Button, "add a header such as button,time, or give both columns by number")
	}
	return s.withoutHeader(first, best.separator), nil
}

// These are the lowest scores of a line as a header. It gets more for more names, and most for a name that the judge knows.
const (
	noTable   = 0
	rowOfData = 1
)

// likeliestHeader returns the line with the highest score.
func (s *sniffer) likeliestHeader() (best candidate, bestScore int) {
	for _, separators := range [][]byte{commonSeparators, rareSeparators} {
		for i, line := range s.lines {
			for _, separator := range separators {
				mayBeProse := separator == ' ' && !s.isAboveRow(i, separator)
				if line.isComment() || mayBeProse {
					continue
				}
				if score := s.headerScore(s.valuesOf(line, separator), separator); score > bestScore {
					best = candidate{index: i, separator: separator}
					bestScore = score
				}
			}
			// Below a header and its rows, a line without numbers is a note.
			isBelowHeader := bestScore > rowOfData && best.index == i-1
			if isBelowHeader && s.isAboveRow(i-1, best.separator) && s.isAsWideAsNext(i, best.separator) {
				return best, bestScore
			}
		}
		if bestScore > noTable {
			break
		}
	}
	return best, bestScore
}

// isAboveRow tells a table's line from prose: the next is as wide, and has a number.
func (s *sniffer) isAboveRow(index int, separator byte) bool {
	if index+1 == len(s.lines) {
		return false
	}
	return bytes.ContainsAny(s.lines[index+1].text, "0123456789") && s.isAsWideAsNext(index, separator)
}

func (s *sniffer) headerScore(cells [][]byte, separator byte) int {
	if slices.ContainsFunc(cells, clock.StartsLikeNumber) {
		return min(len(cells)-1, rowOfData)
	}
	if len(cells) > 1 && s.judge.Header(cells, separator) == PartialFit {
		return MaxColumns + len(cells)
	}
	named := 0
	for _, cell := range cells {
		named += min(len(cell), 1)
	}
	if named < 2 {
		return noTable
	}
	return named
}
