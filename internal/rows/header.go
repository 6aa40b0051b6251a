package rows

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/longpush/longpush/internal/clock"
)

// This file finds a table's header among the opening's lines.

// These say how far a header is looked for.
const (
	// maxComments allows for a logger that writes its whole configuration above the rows.
	maxComments = 10_000
	// maxTitles allows for an export's preamble, which is a few dozen lines at most.
	maxTitles = 100
	// maxBelowLoose is how many lines are tried below one that fits only loosely, since that may yet be a title.
	maxBelowLoose = 8
)

// candidate is a line as a header.
type candidate struct {
	index     int // index is the line's place in sniffer.lines.
	separator byte
	fit       Fit
}

func (c candidate) isHeader() bool { return c.fit == LooseFit || c.fit == ExactFit }

// findHeader collects lines, and returns the one that fits best as a header. It stops at the first of these:
//   - a line with names that is only a row of a table above it, which it passes over;
//   - a row of data, by the user's numbers, below a header;
//   - a header that fits exactly, or a row of data, unless it is a comment;
//   - the last title that is allowed;
//   - the last line that is tried below a header that fits loosely;
//   - the end of the opening.
func (s *sniffer) findHeader() (best candidate) {
	titles := 0
	for line := range s.opening.lines {
		s.lines = append(s.lines, line)
		found := s.rate(len(s.lines)-1, commonSeparators)
		if found.isHeader() && found.index > 0 && s.isAmongRows(line) {
			return best
		}
		if found.fit == IsData && line.isComment() && s.cells[0].size() > len("#") {
			found.fit = NoFit // It is a comment, unless the # is a key on its own.
		}
		hasHeader := s.isSureHeader(best)
		if found.fit == IsData && hasHeader {
			return best
		}
		replacesComment := found.fit == best.fit && found.fit >= LooseFit && !hasHeader
		if found.fit > best.fit || replacesComment {
			best = found
		}
		if line.isComment() && found.fit != IsData && len(s.lines) < maxComments {
			continue
		}
		titles++
		if found.fit >= ExactFit || titles == maxTitles {
			return best
		}
		if hasHeader && len(s.lines)-best.index > maxBelowLoose {
			return best
		}
	}
	return best
}

// firstLineAsData returns the first line if the time stands in it where the user's numbers say. Such a table has no header,
// whatever names the text in its cells may have. Of the separators that would do, it takes one with which the next row
// has its time too, and then the one that gives most cells.
func (s *sniffer) firstLineAsData() (best candidate) {
	bestScore := 0
	for _, separator := range tableSeparators {
		cells, end := s.record(s.lines[0].from, separator)
		if !s.judge.HasTime(cells, separator) || s.judge.Header(cells, separator) != IsData {
			continue
		}
		score := len(cells)
		if next, _ := s.record(s.opening.after(end), separator); s.judge.HasTime(next, separator) {
			score += MaxColumns
		}
		if score > bestScore {
			best = candidate{separator: separator, fit: IsData}
			bestScore = score
		}
	}
	return best
}

// isSureHeader is false of a line that starts with #, such as "#,key,time". That is the header only if no other line is.
func (s *sniffer) isSureHeader(c candidate) bool {
	return c.fit >= LooseFit && !s.lines[c.index].isComment()
}

// rate is rateLine for one of the lines that have been collected.
func (s *sniffer) rate(index int, separators []byte) candidate {
	found := s.rateLine(s.lines[index], separators)
	found.index = index
	return found
}

// rateLine finds the separator with which a line fits best. Among equals it takes
// the one that gives most columns, since a name may hold another separator.
// It returns at once a separator that makes the line data, unless an earlier one has made it a header.
func (s *sniffer) rateLine(line openingLine, separators []byte) (best candidate) {
	widest := 0
	for _, separator := range separators {
		if bytes.IndexByte(s.opening.text[line.from:line.upTo], separator) < 0 {
			continue
		}
		cells := s.valuesOf(line, separator)
		found := candidate{separator: separator, fit: s.judge.Header(cells, separator)}
		if found.fit == IsData {
			if best.fit < LooseFit {
				return found
			}
			continue
		}
		if cmp.Or(cmp.Compare(found.fit, best.fit), cmp.Compare(len(cells), widest)) > 0 {
			best = found
			widest = len(cells)
		}
	}
	return best
}

// findRareHeader asks more of a header, since any title has spaces: the line below must be as wide.
// It tries bars first, since spaces may pad them. With each it stops at an exact fit, or at names inside a table's rows.
func (s *sniffer) findRareHeader() (best candidate) {
	for separator := range slices.Chunk(rareSeparators, 1) {
		for i := 0; i < len(s.lines) && best.fit < ExactFit; i++ {
			found := s.rate(i, separator)
			if found.fit <= best.fit || !s.isSureHeader(found) || !s.isAsWideAsNext(i, found.separator) {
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

// isAsWideAsNext reports whether a line's row has as many cells as the row below it, or has none below it.
func (s *sniffer) isAsWideAsNext(index int, separator byte) bool {
	return s.holdsEitherWay(separator, func() bool {
		width := len(s.valuesOf(s.lines[index], separator))
		next := index + 1
		for s.err == nil && next < len(s.lines) && s.lines[next].from < s.end {
			next++ // The line lies inside a quoted cell.
		}
		return next == len(s.lines) || len(s.rowAt(s.lines[next].from, separator)) == width
	})
}

// holdsEitherWay reports whether a test holds. Where spaces separate, it also tries two of them as an empty cell.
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
	next         int // next is the offset of the first row that is not yet read.
	headerWidths []int
	dataRows     []span
}

type span struct{ from, to int }

// dialect is a way to split a table.
type dialect struct {
	separator byte
	quirks
}

// isInRow reports whether a line lies in a row of data. It reads each row once, however many lines are asked about.
func (s *sniffer) isInRow(line openingLine, separator byte) bool {
	way := dialect{separator, s.quirks}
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
	if separator != ' ' && areNames(cells) {
		return true
	}
	return candidate{fit: s.judge.Header(cells, separator)}.isHeader()
}

// areNames reports whether no cell is a number, and none is empty but the first, as an index's name may be.
func areNames(cells [][]byte) bool {
	isEmpty := func(cell []byte) bool { return len(cell) == 0 }
	return !slices.ContainsFunc(cells, clock.StartsLikeNumber) && !slices.ContainsFunc(cells[1:], isEmpty)
}

// withHeader returns the layout of a table that starts at a line, which is its header unless it is data.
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
