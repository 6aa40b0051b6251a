package rows

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/problem"
)

// Separators, in the order tried. Commas follow semicolons, since they are also
// decimal marks. Bars and spaces are last resorts, since titles and keys have them.
var (
	commonSeparators = []byte("\t;,")
	rareSeparators   = []byte("| ")
	allSeparators    = slices.Concat(commonSeparators, rareSeparators)
)

// lookahead is how many bytes show whether JSON starts.
const lookahead = 256

var labelPattern = lazyPattern(`(?i)^\s*(input:\s*)?(events\s*=\s*)?`) // as in the puzzle's examples

var startsForm = matcher(`^--.*\s+(?i)content-`)

type sniffer struct {
	lineSplitter
	judge Judge
	lines []openingLine // those that a header may be among

	tables map[dialect]tableSoFar
}

// sniff tells how an input is laid out. A table that lacks the judge's columns
// still gets its likeliest layout, so that the caller can say what it has instead.
func sniff(o *opening, judge Judge) (*Layout, error) {
	indent := skipPadding(o.text, 0, 0)
	switch start := o.text[indent:min(indent+lookahead, len(o.text))]; {
	case bytes.HasPrefix(start, []byte(`{"`)): // as most requests do, which is quicker to see than by a pattern
		return o.jsonAt(indent), nil
	case opensPairs(mended(start)):
		return o.pastedAt(indent), nil
	case opensJSON(start):
		return o.jsonAt(indent), nil
	}
	s := sniffer{lineSplitter: lineSplitter{opening: o}, judge: judge, tables: map[dialect]tableSoFar{}}
	header := s.findHeader()
	switch {
	case len(s.lines) == 0 && !o.isAll:
		return nil, unitTooLong()
	case len(s.lines) == 0:
		return &Layout{Separator: ',', offset: len(o.text), Line: o.line, Width: 2}, nil
	case bytes.HasPrefix(o.text, []byte("--")) && startsForm(o.text):
		return nil, problem.Syntax.Because(
			"the body is a multipart form; send the file itself as the body, as curl --data-binary @FILE does")
	}
	stamped := s.asStampedLines()
	if offset, isLabelled, ok := findPuzzle(o.text); ok && !s.isLog(header, stamped != nil, isLabelled) {
		return o.pastedAt(offset), nil
	}
	if label := labelPattern().Find(o.text); len(label) > 0 && opensJSON(o.text[len(label):]) {
		return o.jsonAt(len(label)), nil
	}
	if best := s.preferData(header); header.fit >= LooseFit || best.fit == IsData && stamped == nil {
		return s.withHeader(best)
	}
	layout := cmp.Or(s.asPairs(commonSeparators, Forward), stamped, s.asPairs(commonSeparators, Backward))
	if layout != nil {
		return layout, nil
	}
	if header := s.findRareHeader(); header.fit >= LooseFit {
		return s.withHeader(header)
	}
	if layout := s.asPairs(rareSeparators, Forward|Backward); layout != nil {
		return layout, nil
	}
	layout, err := s.lastResort()
	return layout, onLine(err, s.lines[0].number)
}

// isLog reports whether a text that has the puzzle's array in it is a log all the same.
func (s *sniffer) isLog(header candidate, isStamped, isLabelled bool) bool {
	if isStamped {
		return !isLabelled
	}
	if header.fit < LooseFit {
		header = s.findRareHeader()
	}
	names := s.lines[header.index]
	for line := range s.opening.lines {
		if header.isHeader() && line.number > names.number && !bytes.Equal(line.text, names.text) {
			width := len(s.rowAt(names.from, header.separator))
			cells, _ := s.record(line.from, header.separator)
			return len(cells) <= width+1 && s.judge.HasTime(cells, header.separator)
		}
	}
	return header.fit == IsData && !isLabelled
}

// asPairs returns the layout in which the rows are two cells with no header, or nil.
func (s *sniffer) asPairs(separators []byte, allowed Reading) *Layout {
	for _, separator := range separators {
		reading := s.readPair(s.lines[0], separator)
		if reading&Backward != 0 && s.mostReadOnlyBackward(separator) {
			reading = Backward
		} else {
			reading &^= Backward
		}
		if reading&allowed != 0 {
			return &Layout{Separator: separator, Width: 2, IsReversed: reading == Backward, Line: s.opening.line}
		}
	}
	return nil
}

func (s *sniffer) readPair(line openingLine, separator byte) Reading {
	cells := s.valuesOf(line, separator)
	if s.err != nil && separator == '\t' {
		s.bareQuotes = true
		cells = s.valuesOf(line, separator)
		s.bareQuotes = false
	}
	isFilled := func(cell []byte) bool { return len(bytes.TrimSpace(cell)) > 0 }
	if s.err != nil || len(cells) < 2 || slices.ContainsFunc(cells[2:], isFilled) {
		return 0
	}
	if c := s.cells[0]; c.syntax == bare && c.size() > 1 && strings.IndexByte(",;", s.opening.text[c.to-1]) >= 0 {
		return 0 // in "1,<tab>2" the tab is padding
	}
	reading := s.judge.Pair(cells[0], cells[1], separator)
	if bytes.ContainsAny(line.text, "[{\x00") {
		reading &^= NearMiss
	}
	return reading
}

// mostReadOnlyBackward keeps one mistyped row from turning a table around.
func (s *sniffer) mostReadOnlyBackward(separator byte) bool {
	const enough = 20
	lines := s.lines[:min(len(s.lines), enough)]
	count := 0
	for _, line := range lines {
		if s.readPair(line, separator)&(Forward|Backward) == Backward {
			count++
		}
	}
	return 2*count > len(lines)
}

// asStampedLines returns nil unless the first line is a clock reading and a message, and is not a table's row.
func (s *sniffer) asStampedLines() *Layout {
	first := s.lines[0]
	stamp, cells := findStamp(first.text)
	if len(cells) != 2 {
		return nil
	}
	clock := first.text[cells[0].from:cells[0].to]
	message := first.text[cells[1].from:]
	isTime := s.judge.Pair(clock, []byte("key"), 0)&Backward != 0
	hasMoreCells := len(stamp.divider) == 1 && len(message) > len("','") && bytes.ContainsAny(message[1:], ",;|\t")
	needsMoreCells := s.rate(0, rareSeparators).fit == IsData && s.judge.Header([][]byte{clock, message}, 0) != IsData
	if !isTime || hasMoreCells || needsMoreCells {
		return nil
	}
	return &Layout{Form: Stamped, stamp: stamp, Width: 2, IsReversed: true, offset: first.from, Line: first.number}
}

func (o *opening) jsonAt(offset int) *Layout {
	return &Layout{Form: JSON, offset: offset, Line: o.line + countLineBreaks(o.text[:offset])}
}

// opensJSON looks past an opening bracket, which may also be a key ("[,5",
// "[Shift],5") or begin a title or a clock reading ("[2020-06-20] rig 2").
var opensJSON = matcher(`^(\{\s*(["}]|$)` + // an object
	`|\[\s*(["\[{\]]|$)` + // an array of strings or of rows
	`|\[\s*(null|true|false|[-+.]?\d[^,\]:\s]*) *,` + // a pair's first value
	`|\[([ \r\n]\s*)?[^,\]:\s]+$)`) // one that is cut short
