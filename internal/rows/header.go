package rows

import (
	"bytes"
	"slices"
)

// This file finds a table's header among the head's lines.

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

// findHeader collects lines as far as a header that fits exactly, and returns
// the best that it met. One that starts with # is the header only if no other
// is, as in "#,key,time".
func (s *sniffer) findHeader() (best candidate) {
	titles := 0
	for line := range s.head.lines {
		s.lines = append(s.lines, line)
		found := s.rate(len(s.lines)-1, commonSeparators)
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
		if bytes.IndexByte(s.head.text[line.from:line.upTo], separator) < 0 {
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
			if isBetter && !s.lines[i].isComment() && s.isAsWideAsNext(i, found.separator) {
				best = found
			}
		}
	}
	return best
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
	names := CloneAll(s.valuesOf(line, header.separator))
	if s.err != nil {
		return Layout{}, onLine(s.err, line.number)
	}
	layout := Layout{
		Separator:  header.separator,
		Width:      len(names),
		Line:       line.number + s.breaks + 1,
		Header:     names,
		HeaderLine: line.number,
		offset:     s.end + lineEndSize(s.head.text[s.end:]),
	}
	for _, c := range s.cells {
		startsWithSpace := c.syntax == bare && byteAt(s.head.text, int(c.from)) == ' '
		layout.padded = append(layout.padded, startsWithSpace || c.syntax == paddedQuoted)
	}
	for _, title := range s.lines[:header.index] {
		if title.isComment() {
			continue
		}
		cells := s.valuesOf(title, header.separator)
		cells = CloneAll(cells[:min(len(cells), layout.Width)])
		layout.Titles = append(layout.Titles, Title{Line: title.number, Text: title.text, Cells: cells})
	}
	return layout, nil
}

func (s *sniffer) withoutHeader(first headLine, separator byte) Layout {
	return Layout{Separator: separator, Width: len(s.valuesOf(first, separator)), offset: first.from, Line: first.number}
}

// CloneAll copies texts, so that they outlive the buffer that they point into.
func CloneAll(texts [][]byte) [][]byte {
	clones := slices.Clone(texts)
	for i, text := range clones {
		clones[i] = bytes.Clone(text)
	}
	return clones
}
