package rows

import (
	"slices"

	"github.com/longpush/longpush/internal/swar"
)

// A program writes JSON, so a row usually has the bytes of an earlier one, but
// for its values. Such a row needs no parsing, and shares that one's names.
//
// A pattern runs from the end of one row to the end of the next, so the scanner
// is in the same state before and after it. Matching reports no error: the
// general scanner reads any row that does not match.

// pattern is an earlier row of the same batch, with holes for its values.
type pattern struct {
	row      Row
	gaps     []gap // before each value, and after the last
	leadIn   int   // line breaks before the row's opening bracket
	gapLines int   // line breaks in all gaps
}

// gap is a range of the window, and its first bytes as words.
type gap struct {
	from, size   int
	words, masks [2]uint64
}

// patterns are those of the latest few kinds of row, the latest first.
type patterns struct {
	known [4]pattern
	count int
}

func (p *patterns) forget() { p.count = 0 }

// promote moves a pattern to the front.
func (p *patterns) promote(i int) *pattern {
	for ; i > 0; i-- {
		p.known[i], p.known[i-1] = p.known[i-1], p.known[i]
	}
	return &p.known[0]
}

// place is a place in the whole text, which stays valid when the window moves.
type place struct {
	offset int64
	line   int
}

func (j *jsonRows) mark() place { return place{j.base + int64(j.pos), j.line} }

// learnPattern takes the row just read, whose lead-in began at start.
func (j *jsonRows) learnPattern(b *Batch, start place) {
	// The first row has no comma or line break before it, and a wide one fills its batch.
	if j.count++; j.count == 1 || start.offset < j.base || b.Rows[len(b.Rows)-1].Width > batchCells/2 {
		j.patterns.forget()
		return
	}
	j.patterns.count = min(j.patterns.count+1, len(j.patterns.known))
	p := j.patterns.promote(j.patterns.count - 1)
	p.row = b.Rows[len(b.Rows)-1]
	p.gaps, p.leadIn, p.gapLines = slices.Grow(p.gaps[:0], int(p.row.Width)+1), p.row.Line-start.line, j.line-start.line
	from := int(start.offset - j.base)
	addGap := func(to int) {
		g := gap{from: from, size: to - from}
		g.masks = [2]uint64{swar.Bytes(0, g.size), swar.Bytes(0, g.size-swar.Size)}
		g.words = [2]uint64{swar.Load(j.store, from) & g.masks[0], swar.Load(j.store, from+swar.Size) & g.masks[1]}
		p.gaps = append(p.gaps, g)
	}
	for _, c := range b.cellsOf(&p.row) {
		quotes := 0
		switch c.syntax {
		case jsonString, jsonEscaped:
			quotes = 1
		case jsonNested:
			p.gapLines -= countLineBreaks(j.store[c.from:c.to])
		}
		addGap(int(c.from) - quotes)
		from = int(c.to) + quotes
	}
	addGap(j.pos)
}

// matchPattern adds the row after pos, if it has a known pattern.
func (j *jsonRows) matchPattern(b *Batch) bool {
	pos, line, depth, cells := j.pos, j.line, j.depth, len(b.cells)
	for i := range j.patterns.count {
		if p := &j.patterns.known[i]; j.match(b, p.gaps) && j.pos-pos <= maxUnit {
			b.add(Row{Line: line + p.leadIn, first: int32(cells), names: p.row.names, Width: p.row.Width, Shape: p.row.Shape})
			j.line += p.gapLines
			j.patterns.promote(i)
			return true
		}
		j.pos, j.line, j.depth, b.cells = pos, line, depth, b.cells[:cells]
	}
	return false
}

func (j *jsonRows) match(b *Batch, gaps []gap) bool {
	b.cells = slices.Grow(b.cells, len(gaps)-1)
	for {
		count, i := matchPlainValues(j.store, j.pos, gaps, b.cells[len(b.cells):][:len(gaps)-1])
		if i < 0 {
			return false
		}
		if b.cells, gaps, j.pos = b.cells[:len(b.cells)+count], gaps[count+1:], i; len(gaps) == 0 {
			return true
		}
		if j.store[i] <= ' ' || !j.matchAnyValue(b) {
			return false
		}
	}
}

// matchPlainValues fills cells up to a value that is not a plain string, number
// or boolean. It returns their count and where that value starts or the row
// ends, which is -1 if a gap does not match.
func matchPlainValues(text []byte, i int, gaps []gap, cells []cell) (count, _ int) {
	for ; ; count++ {
		g, next := &gaps[count], (*[2 * swar.Size]byte)(text[i:])
		if swar.Load(next[:], 0)&g.masks[0] != g.words[0] || swar.Load(next[:], swar.Size)&g.masks[1] != g.words[1] ||
			g.size > len(next) && !g.restMatches(text, i) {
			return count, -1
		}
		if i += g.size; count == len(cells) {
			return count, i
		}
		c, from := &cells[count], i
		switch first := text[i]; {
		case first == '"':
			if i = skipPlainString(text, from+1); text[i] != '"' {
				return count, from
			}
			*c = cell{uint32(from + 1), uint32(i), jsonString}
			i++
		case '1' <= first && first <= '9':
			if i = skipDigits(text, from); text[i] == '.' && isDigit(text[i+1]) {
				i = skipDigits(text, i+1)
			}
			if text[i]|0x20 == 'e' {
				return count, from
			}
			*c = cell{uint32(from), uint32(i), jsonNumber}
		case string(text[i:i+len("true")]) == "true":
			i += len("true")
			*c = cell{uint32(from), uint32(i), jsonBoolean}
		case string(text[i:i+len("false")]) == "false":
			i += len("false")
			*c = cell{uint32(from), uint32(i), jsonBoolean}
		default:
			return count, from
		}
	}
}

// restMatches stops at the zero after the window's text at the latest, since no gap has one.
func (g *gap) restMatches(text []byte, i int) bool {
	k := 2 * swar.Size
	for k < g.size && text[i+k] == text[g.from+k] {
		k++
	}
	return k == g.size
}

func (j *jsonRows) matchAnyValue(b *Batch) bool {
	j.pinned = true
	j.depth++
	value, err := j.value()
	j.depth--
	matches := err == nil && !j.starved
	j.pinned, j.starved, b.cells = false, false, append(b.cells, value)
	return matches
}

func (j *jsonRows) frame() (frame, bool) {
	p := &j.patterns.known[0]
	if j.patterns.count == 0 || len(p.gaps) != 3 {
		return frame{}, false
	}
	text := func(g gap) []byte { return j.store[g.from : g.from+g.size] }
	return frame{text(p.gaps[0]), text(p.gaps[1]), text(p.gaps[2]), p.leadIn, p.gapLines}, true
}
