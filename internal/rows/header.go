package rows

import (
	"bytes"
	"slices"
)

// This file finds a table's header among the opening's lines.

// How far a header is looked for.
const (
	maxComments   = 10_000
	maxTitles     = 100
	maxBelowLoose = 8 // lines below one that fits loosely, which may yet be a title
)

// candidate is a line as a header.
type candidate struct {
	index     int // in sniffer.lines
	separator byte
	fit       Fit
}

func (c candidate) isHeader() bool { return c.fit == LooseFit || c.fit == ExactFit }

// findHeader collects lines as far as a header that fits exactly, and returns
// the best that it met. One that starts with # is the header only if no other
// is, as in "#,key,time".
func (s *sniffer) findHeader() (best candidate) {
	titles := 0
	for line := range s.opening.lines {
		s.lines = append(s.lines, line)
		found := s.rate(len(s.lines)-1, commonSeparators)
		if found.isHeader() && found.index > 0 && s.isAmongRows(line) {
			return best
		}
		hasHeader := best.fit >= LooseFit && !s.lines[best.index].isComment()
		isAsGood := found.fit == best.fit && found.fit >= LooseFit
		switch {
		case found.fit == IsData && line.isComment() && s.cells[0].size() > len("#"):
			found.fit = NoFit
		case found.fit == IsData && hasHeader:
			return best
		case found.fit > best.fit, isAsGood && !hasHeader:
			best = found
		}
		if line.isComment() && len(s.lines) < maxComments && found.fit != IsData {
			continue
		}
		titles++
		isFarBelowHeader := hasHeader && len(s.lines)-best.index > maxBelowLoose
		if found.fit >= ExactFit || titles == maxTitles || isFarBelowHeader {
			return best
		}
	}
	return best
}

// rate finds the separator with which a line fits best. Among equals it takes
// the one that gives most columns, since a name may hold another separator.
func (s *sniffer) rate(index int, separators []byte) candidate {
	line := s.lines[index]
	best := candidate{index: index}
	widest := 0
	for _, separator := range separators {
		if bytes.IndexByte(s.opening.text[line.from:line.upTo], separator) < 0 {
			continue
		}
		cells := s.valuesOf(line, separator)
		found := candidate{index: index, separator: separator, fit: s.judge.Header(cells, separator)}
		isBetter := found.fit > best.fit || found.fit == best.fit && len(cells) > widest
		switch {
		case found.fit == IsData && best.fit < LooseFit:
			return found
		case found.fit != IsData && isBetter:
			best = found
			widest = len(cells)
		}
	}
	return best
}

// findRareHeader asks more of a header, since any title has spaces: the line below must be as wide.
func (s *sniffer) findRareHeader() (best candidate) {
	for separator := range slices.Chunk(rareSeparators, 1) { // bars first, since spaces may pad them
		for i := 0; i < len(s.lines) && best.fit < ExactFit; i++ {
			found := s.rate(i, separator)
			isBetter := found.fit > best.fit && found.fit >= LooseFit
			if !isBetter || s.lines[i].isComment() || !s.isAsWideAsNext(i, found.separator) {
				continue
			}
			if found.isHeader() && s.isAmongRows(s.lines[i]) {
				break
			}
			best = found
		}
	}
	return best
}

func (s *sniffer) isAsWideAsNext(index int, separator byte) bool {
	return index+1 == len(s.lines) || s.holdsEitherWay(separator, func() bool {
		width := len(s.valuesOf(s.lines[index], separator))
		return len(s.rowAt(s.lines[index+1].from, separator)) == width
	})
}

// holdsEitherWay also tries two spaces as an empty cell, where spaces separate.
func (s *sniffer) holdsEitherWay(separator byte, holds func() bool) bool {
	if holds() {
		return true
	}
	s.singleSpaces = true
	defer func() { s.singleSpaces = false }()
	return separator == ' ' && holds()
}

// isAmongRows reports whether a line is data, whatever names it seems to have:
// it lies in a row that has a time, below a header of that row's width.
func (s *sniffer) isAmongRows(line openingLine) bool {
	return slices.ContainsFunc(allSeparators, func(separator byte) bool {
		return s.holdsEitherWay(separator, func() bool { return s.isInRow(line, separator) })
	})
}

// tableSoFar is the opening's start, read as a table in one way.
type tableSoFar struct {
	next         int // the offset of the first row that is not yet read
	headerWidths []int
	dataRows     []span
}

type span struct{ from, to int }

type dialect struct {
	separator byte
	reading
}

// isInRow reads each row once, however many lines are asked about.
func (s *sniffer) isInRow(line openingLine, separator byte) bool {
	way := dialect{separator, s.reading}
	table := s.tables[way]
	for table.next <= line.from {
		cells, end := s.record(table.next, separator)
		isBelowHeader := slices.Contains(table.headerWidths, len(cells))
		switch {
		case isBelowHeader && s.judge.HasTime(cells, separator):
			table.dataRows = append(table.dataRows, span{table.next, end})
		case !isBelowHeader && s.mayBeHeader(cells, separator):
			table.headerWidths = append(table.headerWidths, len(cells))
		}
		table.next = s.opening.after(end)
	}
	s.tables[way] = table
	return slices.ContainsFunc(table.dataRows, func(row span) bool { return row.from <= line.from && line.from < row.to })
}

// mayBeHeader takes any names for a header, but not any words: a title has spaces too.
func (s *sniffer) mayBeHeader(cells [][]byte, separator byte) bool {
	if len(cells) < 2 || byteAt(cells[0], 0) == '#' {
		return false
	}
	isNoName := func(cell []byte) bool { return len(cell) == 0 || StartsLikeNumber(cell) }
	areNames := !slices.ContainsFunc(cells[1:], isNoName) && !StartsLikeNumber(cells[0]) // an index may have no name
	return areNames && separator != ' ' || candidate{fit: s.judge.Header(cells, separator)}.isHeader()
}

// preferData returns found, unless the table reads better from its first line
// on, with no header. The text in a row's cells may well mislead a look at one line.
func (s *sniffer) preferData(found candidate) candidate {
	const enough = 4096 // bytes
	first := slices.IndexFunc(s.lines, func(line openingLine) bool { return !line.isComment() })
	if first < 0 || first > found.index {
		first = found.index
	}
	upTo := s.lines[found.index].upTo + enough
	most := 0
	if found.fit >= LooseFit {
		most = s.countData(found, upTo)
	}
	for _, separator := range allSeparators {
		data := candidate{index: first, separator: separator, fit: IsData}
		if count := s.countData(data, upTo); count > most && separator != ' ' {
			found = data
			most = count
		}
	}
	return found
}

// countData counts the rows that need no header, from a candidate on to the first that does or ends past an offset.
func (s *sniffer) countData(from candidate, upTo int) (count int) {
	for next := s.lines[from.index].from; next < len(s.opening.text); count++ {
		cells, end := s.record(next, from.separator)
		isOwnHeader := count == 0 && from.isHeader()
		isData := s.judge.HasTime(cells, from.separator) && s.judge.Header(cells, from.separator) == IsData
		if end > upTo || !isOwnHeader && !isData {
			break
		}
		next = s.opening.after(end)
	}
	return count
}

func (s *sniffer) withHeader(header candidate) (*Layout, error) {
	line := s.lines[header.index]
	if header.fit == IsData {
		return s.withoutHeader(line, header.separator), nil
	}
	names := CloneAll(s.valuesOf(line, header.separator))
	if s.err != nil {
		return nil, onLine(s.err, line.number)
	}
	layout := &Layout{
		Separator:  header.separator,
		Width:      len(names),
		Line:       line.number + s.breaks + 1,
		Header:     names,
		HeaderLine: line.number,
		offset:     s.opening.after(s.end),
		isAligned:  bytes.Contains(line.text, []byte("  ")),
	}
	written := s.opening.text[line.from:layout.offset]
	for bytes.HasPrefix(s.opening.text[layout.offset+layout.repeats*len(written):], written) {
		layout.repeats++
	}
	for _, c := range s.cells {
		startsWithSpace := c.syntax == bare && byteAt(s.opening.text, int(c.from)) == ' '
		layout.padded = append(layout.padded, startsWithSpace || c.syntax == paddedQuoted)
	}
	for _, title := range s.lines[:header.index] {
		if !title.isComment() {
			s.addTitle(layout, title)
		}
	}
	return layout, nil
}

// withoutHeader takes a comment such as "#1,500" for a title, since it may be a row.
func (s *sniffer) withoutHeader(first openingLine, separator byte) *Layout {
	width := len(s.rowAt(first.from, separator))
	layout := &Layout{Separator: separator, Width: width, offset: first.from, Line: first.number, isAligned: true}
	for _, line := range s.lines {
		if line.from < first.from && line.isComment() && !bytes.Contains(line.text, []byte("# ")) {
			s.addTitle(layout, line)
		}
	}
	return layout
}

func (s *sniffer) addTitle(layout *Layout, line openingLine) {
	cells := s.valuesOf(line, layout.Separator)
	cells = CloneAll(cells[:min(len(cells), layout.Width)])
	layout.Titles = append(layout.Titles, Title{Line: line.number, Text: line.text, Cells: cells})
}

// CloneAll copies texts, so that they outlive the buffer that they point into.
func CloneAll(texts [][]byte) [][]byte {
	clones := slices.Clone(texts)
	for i, text := range clones {
		clones[i] = bytes.Clone(text)
	}
	return clones
}
