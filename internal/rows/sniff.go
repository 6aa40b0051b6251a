package rows

import (
	"bytes"
	"slices"

	"github.com/longpush/longpush/internal/problem"
)

// separators are in the order tried. Commas follow semicolons, since they are
// also decimal marks. Bars and spaces are last resorts, since titles and keys have them.
var (
	separators                      = []byte("\t;,| ")
	usualSeparators, rareSeparators = separators[:3], separators[3:]
)

// Sniff tells how an input is laid out. If head.CanGrow, it may ask for a
// longer head, with errPartial. A table that lacks the Judge's columns still
// gets its likeliest layout, so that the caller can say what it has instead.
func Sniff(head Head, judge Judge) (Layout, error) {
	offset, isJSON, err := findJSON(head)
	if isJSON || err != nil {
		return Layout{Form: JSON, offset: offset, Line: head.Line + countLineBreaks(head.Text[:offset])}, err
	}
	s := sniffer{Head: head, judge: judge, lineSplitter: lineSplitter{head: head.Text}}
	header, isSettled := s.collectLines()
	switch {
	case !isSettled && head.CanGrow:
		return Layout{}, errPartial
	case len(s.lines) == 0 && !head.IsAll:
		return Layout{}, unitTooLong().OnLine(head.Line)
	case len(s.lines) == 0:
		return Layout{Separator: ',', offset: len(head.Text), Line: head.Line, Width: 2}, nil
	case isMultipart(s.lines):
		return Layout{}, problem.New(problem.Syntax,
			"the body is a multipart form; send the file itself as the body, as curl --data-binary @FILE does").OnLine(head.Line)
	case header.fit >= LooseFit:
		return s.withHeader(header)
	}
	if layout, ok := s.asPairs(usualSeparators, Forward); ok {
		return layout, nil
	}
	if stamp, ok := findStamp(s.lines[0].text); ok && s.isStamped(stamp) {
		return Layout{Form: Stamped, stamp: stamp, Width: 2, IsReversed: true, offset: s.lines[0].from, Line: s.lines[0].number}, nil
	}
	if layout, ok := s.asPairs(usualSeparators, Backward); ok {
		return layout, nil
	}
	if header := s.findRareHeader(); header.fit >= LooseFit {
		return s.withHeader(header)
	}
	if layout, ok := s.asPairs(rareSeparators, Forward|Backward); ok {
		return layout, nil
	}
	return s.lastResort()
}

type sniffer struct {
	Head
	lineSplitter
	judge Judge
	lines []headLine // those that a header may be among
}

// candidate is a line as a header.
type candidate struct {
	index     int // in sniffer.lines
	separator byte
	fit       Fit
}

// collectLines goes as far as a header that fits exactly, and returns the best
// that it met. One that starts with # is the header only if no other is, as in
// "#,key,time". It reports whether more lines would change nothing.
func (s *sniffer) collectLines() (header candidate, isSettled bool) {
	titles := 0
	for line := range s.Head.lines {
		s.lines = append(s.lines, line)
		found := s.rate(len(s.lines)-1, usualSeparators)
		hasHeader := header.fit >= LooseFit && !s.lines[header.index].isComment()
		switch {
		case found.fit == IsData && line.isComment() && s.cells[0].to-s.cells[0].from > 1:
			found.fit = NoFit
		case found.fit == IsData && hasHeader:
			return header, true
		case found.fit > header.fit, found.fit == header.fit && found.fit >= LooseFit && !hasHeader:
			header = found
		}
		if line.isComment() && len(s.lines) < maxComments && found.fit != IsData {
			continue
		}
		if titles++; found.fit >= ExactFit || titles == maxTitles || hasHeader && len(s.lines)-header.index > maxBelowLoose {
			return header, true
		}
	}
	return header, false
}

// rate finds the separator with which a line fits best. Among equals it takes
// the one that gives most columns, since a name may hold another separator.
func (s *sniffer) rate(index int, separators []byte) candidate {
	best, widest, line := candidate{index: index}, 0, s.lines[index]
	for _, separator := range separators {
		if bytes.IndexByte(s.Text[line.from:line.upTo], separator) < 0 {
			continue
		}
		cells := s.valuesOf(line, separator)
		fit := s.judge.Header(cells, separator)
		if fit == IsData && best.fit < LooseFit {
			return candidate{index, separator, fit}
		}
		if fit != IsData && (fit > best.fit || fit == best.fit && len(cells) > widest) {
			best, widest = candidate{index, separator, fit}, len(cells)
		}
	}
	return best
}

// findRareHeader asks more of a header, since any title has spaces: the line below must be as wide.
func (s *sniffer) findRareHeader() (header candidate) {
	for separator := range slices.Chunk(rareSeparators, 1) { // bars first, since spaces may pad them
		for i := 0; i < len(s.lines) && header.fit < ExactFit; i++ {
			found := s.rate(i, separator)
			if found.fit > header.fit && found.fit >= LooseFit && !s.lines[i].isComment() && s.isAsWideAsNext(i, found.separator) {
				header = found
			}
		}
	}
	return header
}

func (s *sniffer) isAsWideAsNext(index int, separator byte) bool {
	width := len(s.valuesOf(s.lines[index], separator))
	return index+1 == len(s.lines) || len(s.valuesOf(s.lines[index+1], separator)) == width
}

func (s *sniffer) withHeader(header candidate) (Layout, error) {
	line := s.lines[header.index]
	if header.fit == IsData {
		return s.withoutHeader(line, header.separator), nil
	}
	layout := Layout{Separator: header.separator, HeaderLine: line.number}
	width := len(s.valuesOf(line, header.separator))
	for _, title := range s.lines[:header.index] {
		if !title.isComment() {
			cells := s.valuesOf(title, header.separator)
			layout.Titles = append(layout.Titles, Title{title.number, bytes.Clone(title.text), CloneAll(cells[:min(len(cells), width)])})
		}
	}
	if layout.Header = CloneAll(s.valuesOf(line, header.separator)); s.err != nil {
		return Layout{}, onLine(s.err, line.number)
	}
	for _, c := range s.cells {
		layout.padded = append(layout.padded, c.syntax == paddedQuoted || c.syntax == bare && byteAt(s.Text, int(c.from)) == ' ')
	}
	layout.Width, layout.offset, layout.Line = len(layout.Header), s.end+lineEndSize(s.Text[s.end:]), line.number+s.breaks+1
	return layout, nil
}

func (s *sniffer) withoutHeader(first headLine, separator byte) Layout {
	return Layout{Separator: separator, Width: len(s.valuesOf(first, separator)), offset: first.from, Line: first.number}
}

// asPairs returns the layout in which the rows are two cells with no header.
func (s *sniffer) asPairs(separators []byte, allowed Reading) (Layout, bool) {
	for _, separator := range separators {
		reading := s.readPair(s.lines[0], separator)
		if reading&Backward != 0 && s.mostReadOnlyBackward(separator) {
			reading = Backward
		} else {
			reading &^= Backward
		}
		if reading&allowed != 0 {
			return Layout{Separator: separator, Width: 2, IsReversed: reading == Backward, Line: s.Line}, true
		}
	}
	return Layout{}, false
}

func (s *sniffer) readPair(line headLine, separator byte) Reading {
	cells := s.valuesOf(line, separator)
	if s.err != nil && separator == '\t' {
		s.bareQuotes = true
		cells = s.valuesOf(line, separator)
		s.bareQuotes = false
	}
	if s.err != nil || len(cells) < 2 || slices.ContainsFunc(cells[2:], func(cell []byte) bool { return len(bytes.TrimSpace(cell)) > 0 }) {
		return 0
	}
	// In "1,<tab>2" the tab is padding.
	if left := s.cells[0]; left.syntax == bare && left.to-left.from > 1 && (s.Text[left.to-1] == ',' || s.Text[left.to-1] == ';') {
		return 0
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
	lines, count := s.lines[:min(len(s.lines), enough)], 0
	for _, line := range lines {
		if s.readPair(line, separator)&(Forward|Backward) == Backward {
			count++
		}
	}
	return 2*count > len(lines)
}

// isStamped reports whether the first line has a time where stamp puts it, and
// is not a table's row.
func (s *sniffer) isStamped(stamp stamp) bool {
	line := s.lines[0].text
	cells := stamp.cells(nil, line, 0, len(line))
	if len(cells) != 2 {
		return false
	}
	clock, message := line[cells[0].from:cells[0].to], line[cells[1].from:]
	hasMoreCells := len(stamp.divider) == 1 && len(message) > len("','") && bytes.ContainsAny(message[1:], ",;\t")
	needsMoreCells := s.rate(0, rareSeparators).fit == IsData && s.judge.Header([][]byte{clock, message}, 0) != IsData
	return s.judge.Pair(clock, []byte("key"), 0)&Backward != 0 && !hasMoreCells && !needsMoreCells
}

// findJSON reports whether JSON starts the head. It passes over the label that
// the puzzle's statement prints: "Input: events =".
func findJSON(head Head) (offset int, found bool, err error) {
	const lookahead = 256
	offset = skipPadding(head.Text, 0, 0)
	if len(head.Text) < offset+lookahead && head.CanGrow {
		return 0, false, errPartial
	}
	text := head.Text[offset:min(offset+lookahead, len(head.Text))]
	value, _ := cutPrefixFold(text, "input:")
	if rest, labelled := cutPrefixFold(bytes.TrimLeft(value, whiteSpace), "events"); labelled {
		if rest, labelled = bytes.CutPrefix(bytes.TrimLeft(rest, " \t"), []byte("=")); labelled {
			value = rest
		}
	}
	value = bytes.TrimLeft(value, whiteSpace)
	if !opensJSON(value) {
		return 0, false, nil
	}
	return offset + len(text) - len(value), true, nil
}

// opensJSON looks past an opening bracket, which may also be a key ("[,5",
// "[Shift],5") or begin a title or a clock reading ("[2020-06-20] rig 2").
func opensJSON(text []byte) bool {
	opening := byteAt(text, 0)
	if opening != '[' && opening != '{' {
		return false
	}
	rest := bytes.TrimLeft(text[1:], whiteSpace)
	switch first := byteAt(rest, 0); {
	case len(rest) == 0 || first == '"':
		return true
	case opening == '{':
		return first == '}'
	case first == '[' || first == '{' || first == ']':
		return true
	}
	// A pair's first value is followed by a comma.
	end := bytes.IndexAny(rest, ",]:"+whiteSpace)
	if end < 0 {
		return text[1] != '\t'
	}
	value, after := rest[:end], bytes.TrimLeft(rest[end:], " ")
	isValue := string(value) == "null" || string(value) == "true" || string(value) == "false" || StartsLikeNumber(value)
	return isValue && byteAt(after, 0) == ','
}
