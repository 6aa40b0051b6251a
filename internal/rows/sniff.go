package rows

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/problem"
)

// This file tells an input's layout from its opening. The layouts are tried in this order, and the first that fits is taken.
// In the examples, a slash stands for a line break.
//
//	Input                          Layout                                   Found by
//	[[1,2],[2,5]]                  JSON                                     asJSON
//	{"key":"a","t":1}              JSON                                     asJSON
//	int a[][2] = {{1,2},{2,5}};    the puzzle's array, in other text        findPasted
//	My study / key;time / a;1      a table, from its header on              findHeader
//	a,x,1 with time=3              a table whose columns have numbers       firstLineAsData
//	a,1 / b,5                      a button and a time                      asPairs
//	10:00:00: 'a'                  a logger's lines                         asStampedLines
//	1.5,a / 2.5,b                  a time and a button                      asPairs
//	key time / a 1                 a table with bars or spaces              findRareHeader
//	a 1 / b 5                      pairs with a bar or a space              asPairs
//	what,when / a,1                a table that lacks the columns           lastResort

// These are the separators, in the order tried. Commas follow semicolons, since they are
// also decimal marks. Bars and spaces are last resorts, since titles and keys have them.
var (
	commonSeparators = []byte("\t;,")
	rareSeparators   = []byte("| ")
	allSeparators    = slices.Concat(commonSeparators, rareSeparators)
	// tableSeparators leaves out the space, at which any line splits.
	tableSeparators = []byte("\t;,|")
)

// lookahead is how many bytes show whether JSON starts. It allows for a deep indent after the first bracket.
const lookahead = 256

var startsMultipartForm = matcher(`^--.*\s+(?i)content-`)

// sniffer tries the ways in which an opening that is not plain JSON may be laid out.
type sniffer struct {
	lineSplitter
	judge Judge
	// lines holds those that a header may be among.
	lines []openingLine
	// tables holds how far the opening has been read as a table, in each way.
	tables map[dialect]tableSoFar
}

// sniff tells how an input is laid out. It returns JSON if the text starts so, an empty table if it is blank,
// a pasted array if there is one and the text around it is no log, and else what asTable finds.
// It refuses a multipart form, and a first line that is too long to look at.
func sniff(o *opening, judge Judge) (*Layout, error) {
	if layout := o.asJSON(); layout != nil {
		return layout, nil
	}
	s := sniffer{lineSplitter: lineSplitter{opening: o}, judge: judge, tables: map[dialect]tableSoFar{}}
	header := s.findHeader()
	switch {
	case len(s.lines) == 0 && !o.isAll:
		return nil, unitTooLong()
	case len(s.lines) == 0:
		return &Layout{Separator: ',', offset: len(o.text), Line: o.line, Width: 2}, nil
	case bytes.HasPrefix(o.text, []byte("--")) && startsMultipartForm(o.text):
		return nil, problem.Syntax.Because("the body is a multipart form").
			Advise("send the file itself as the body, as curl --data-binary @FILE does")
	}
	stamped := s.asStampedLines()
	if s.judge.NumbersButtonOrTime() && stamped == nil && !s.lines[0].isComment() {
		header = cmp.Or(s.firstLineAsData(), header)
	}
	if array, ok := findPasted(o.text); ok && !s.isLog(header, stamped != nil, array) {
		return o.pastedAt(array.offset), nil
	}
	return s.asTable(header, stamped)
}

// asJSON returns nil unless the opening starts with JSON.
func (o *opening) asJSON() *Layout {
	indent := skipPadding(o.text, 0, 0)
	start := o.text[indent:min(indent+lookahead, len(o.text))]
	if byteAt(start, 0) != '{' && opensPairs(mended(start)) {
		return o.pastedAt(indent)
	}
	if opensJSON(start) {
		return o.jsonAt(indent)
	}
	return nil
}

// asTable tries the layouts of lines, the surest first. header is the best that the common separators give.
// It goes through those and then the rare separators, and with each takes a header, or else pairs, or else a line
// that only a filter's number fits. A table that lacks the judge's columns still gets its likeliest layout, so
// that the caller can say what it has instead.
func (s *sniffer) asTable(header candidate, stamped *Layout) (*Layout, error) {
	if s.settles(header) {
		return s.withHeader(header)
	}
	if layout := cmp.Or(s.asPairs(commonSeparators, isForward), stamped, s.asPairs(commonSeparators, isBackward)); layout != nil {
		return layout, nil
	}
	if header.fit == IsData {
		return s.withHeader(header)
	}
	header = s.findRareHeader()
	if s.settles(header) {
		return s.withHeader(header)
	}
	if layout := s.asPairs(rareSeparators, isEitherWay); layout != nil {
		return layout, nil
	}
	if header.fit == IsData {
		return s.withHeader(header)
	}
	layout, err := s.lastResort()
	return layout, onLine(err, s.lines[0].number)
}

// settles reports whether a line decides the layout. A filter's number alone does not,
// since a filter must not change how the lines would be split without it.
func (s *sniffer) settles(line candidate) bool {
	if line.fit == IsData {
		return s.judge.NumbersButtonOrTime()
	}
	return line.isHeader()
}

// isLog reports whether a text that has the puzzle's array in it is a log all the same. It is if
// a row stands below its header, or right below the array. Stamped lines and a table with
// numbered columns are too, unless the array has the puzzle's label.
func (s *sniffer) isLog(header candidate, isStamped bool, array pastedArray) bool {
	if isStamped {
		return !array.isLabelled
	}
	if header.fit < LooseFit {
		header = s.findRareHeader()
	}
	if header.isHeader() {
		return s.hasRowBelow(header)
	}
	return header.fit == IsData && !array.isLabelled || s.isAboveBareRow(array.offset)
}

// isAboveBareRow reports whether the next line after an offset that is no comment has cells and
// a time. A line of code or of the array has marks that no such row has.
func (s *sniffer) isAboveBareRow(offset int) bool {
	below := slices.IndexFunc(s.lines, func(line openingLine) bool { return line.from > offset && !line.isComment() })
	if below < 0 || bytes.ContainsAny(s.lines[below].text, "[]{}()=") {
		return false
	}
	return slices.ContainsFunc(tableSeparators, func(separator byte) bool {
		cells := s.valuesOf(s.lines[below], separator)
		return len(cells) > 1 && s.judge.HasTime(cells, separator)
	})
}

// hasRowBelow reports whether the first other line below a header is a row of it.
func (s *sniffer) hasRowBelow(header candidate) bool {
	names := s.lines[header.index]
	for line := range s.opening.lines {
		if line.number <= names.number || bytes.Equal(line.text, names.text) {
			continue
		}
		width := len(s.rowAt(names.from, header.separator))
		cells, _ := s.record(line.from, header.separator)
		return len(cells) <= width+1 && s.judge.HasTime(cells, header.separator)
	}
	return false
}

func isForward(fit PairFit) bool   { return fit.Forward }
func isBackward(fit PairFit) bool  { return fit.Backward }
func isEitherWay(fit PairFit) bool { return fit.Forward || fit.Backward }
func isNearMiss(fit PairFit) bool  { return fit.IsNearMiss }

// asPairs returns the layout in which the rows are two cells with no header, or nil.
func (s *sniffer) asPairs(separators []byte, isAllowed func(PairFit) bool) *Layout {
	for _, separator := range separators {
		fit := s.fitAsPair(s.lines[0], separator)
		if fit.Backward && s.mostReadOnlyBackward(separator) {
			fit = PairFit{Backward: true}
		} else {
			fit.Backward = false
		}
		if isAllowed(fit) {
			return &Layout{Separator: separator, Width: 2, IsReversed: fit.Backward, Line: s.opening.line}
		}
	}
	return nil
}

// fitAsPair returns no fit for a line that has more or fewer than two filled cells.
func (s *sniffer) fitAsPair(line openingLine, separator byte) PairFit {
	cells := s.valuesOf(line, separator)
	if s.err != nil && separator == '\t' {
		s.bareQuotes = true
		cells = s.valuesOf(line, separator)
		s.bareQuotes = false
	}
	isFilled := func(cell []byte) bool { return len(bytes.TrimSpace(cell)) > 0 }
	if s.err != nil || len(cells) < 2 || slices.ContainsFunc(cells[2:], isFilled) {
		return PairFit{}
	}
	if s.endsInSeparator(s.cells[0]) {
		return PairFit{} // In "1,<tab>2" the tab is padding.
	}
	fit := s.judge.Pair(cells[0], cells[1], separator)
	if bytes.ContainsAny(line.text, "[{\x00") {
		fit.IsNearMiss = false // Broken JSON and binary files have refusals of their own.
	}
	return fit
}

func (s *sniffer) endsInSeparator(c cell) bool {
	return c.syntax == bare && c.size() > 1 && strings.IndexByte(",;", s.opening.text[c.to-1]) >= 0
}

// linesToTellOrder is how many lines vote on whether the time comes first, so
// that one mistyped row does not turn a table around.
const linesToTellOrder = 20

func (s *sniffer) mostReadOnlyBackward(separator byte) bool {
	lines := s.lines[:min(len(s.lines), linesToTellOrder)]
	count := 0
	for _, line := range lines {
		if fit := s.fitAsPair(line, separator); fit.Backward && !fit.Forward {
			count++
		}
	}
	return 2*count > len(lines)
}

// asStampedLines returns nil if the first line has no stamp, if that is no valid
// time, or if the message may be more cells of a table's row.
func (s *sniffer) asStampedLines() *Layout {
	first := s.lines[0]
	stamp, cells := findStamp(first.text)
	if len(cells) != 2 {
		return nil
	}
	clock := first.text[cells[0].from:cells[0].to]
	message := first.text[cells[1].from:]
	if isTime := s.judge.Pair(clock, []byte("key"), 0).Backward; !isTime {
		return nil
	}
	if stamp.maySeparateCells(message) || s.numbersMoreColumns(clock, message) {
		return nil
	}
	return &Layout{Form: Stamped, stamp: stamp, Width: 2, IsReversed: true, offset: first.from, Line: first.number}
}

// numbersMoreColumns reports whether the user's numbers fit the first line only if it is split at every space or bar.
func (s *sniffer) numbersMoreColumns(clock, message []byte) bool {
	if !s.judge.NumbersButtonOrTime() || s.rate(0, rareSeparators).fit != IsData {
		return false
	}
	return s.judge.Header([][]byte{clock, message}, 0) != IsData
}

func (o *opening) jsonAt(offset int) *Layout {
	return &Layout{Form: JSON, offset: offset, Line: o.line + countLineBreaks(o.text[:offset])}
}

// opensJSON reports whether text starts like JSON, or like JSON that is cut short. It looks past the
// opening bracket, which may also be a key ("[,5" or "[Shift],5") or begin a title or a clock reading
// ("[2020-06-20] rig 2"). A brace needs a name or its end after it. A bracket needs a string, an array,
// an object or its end, or else a bare value and a comma.
func opensJSON(text []byte) bool {
	if len(text) == 0 {
		return false
	}
	inside := bytes.TrimLeft(text[1:], whiteSpace)
	isNext := func(marks string) bool { return len(inside) == 0 || strings.IndexByte(marks, inside[0]) >= 0 }
	switch {
	case text[0] == '{':
		return isNext(`"}`)
	case text[0] != '[':
		return false
	case isNext(`"[{]`):
		return true
	}
	end := bytes.IndexAny(inside, ",]:"+whiteSpace)
	if end < 0 {
		return text[1] != '\t' // The first value is cut short, unless a tab makes it the time of the key [.
	}
	isBeforeComma := byteAt(bytes.TrimLeft(inside[end:], " "), 0) == ','
	return isBeforeComma && isBareJSONValue(inside[:end])
}

func isBareJSONValue(text []byte) bool {
	return clock.StartsLikeNumber(text) || slices.Contains([]string{"null", "true", "false"}, string(text))
}
