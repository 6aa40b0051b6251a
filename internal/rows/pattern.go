package rows

import (
	"bytes"
	"encoding/binary"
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
	row Row
	// gaps holds the text before each value, and after the last.
	gaps []gap
	// leadLines and leadBytes measure what stands before the row's opening bracket.
	leadLines, leadBytes int
	// gapLines counts the line breaks in all the gaps.
	gapLines int
}

// gap is a range of the window, and its first bytes as words.
type gap struct {
	from, size   int
	words, masks [2]uint64
}

func newGap(text []byte, from, to int) gap {
	g := gap{from: from, size: to - from}
	for i := range g.words {
		g.masks[i] = swar.Bytes(0, g.size-i*swar.Size)
		g.words[i] = swar.Load(text, from+i*swar.Size) & g.masks[i]
	}
	return g
}

// gapWords is how many of a gap's bytes its words hold.
const gapWords = 2 * swar.Size

// startMatches compares the bytes that the gap's words hold.
func (g *gap) startMatches(next *[gapWords]byte) bool {
	return binary.LittleEndian.Uint64(next[:])&g.masks[0] == g.words[0] &&
		binary.LittleEndian.Uint64(next[swar.Size:])&g.masks[1] == g.words[1]
}

// mostPatterns is enough for a log of keys, clicks, moves and scrolls, each with members of its own.
const mostPatterns = 4

// patterns holds those of the latest few kinds of row, the latest first.
type patterns struct {
	known [mostPatterns]pattern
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

// learnPattern takes the row just read, whose lead-in began at start.
func (j *jsonRows) learnPattern(b *Batch, start place) {
	j.count++
	row := b.Rows[len(b.Rows)-1]
	isFirst := j.count == 1 // The first row has no comma or line break before it.
	isInWindow := start.offset >= j.base
	fillsBatch := row.Width > batchCells/2
	if isFirst || !isInWindow || fillsBatch {
		j.patterns.forget()
		return
	}
	j.patterns.count = min(j.patterns.count+1, len(j.patterns.known))
	p := j.patterns.promote(j.patterns.count - 1)
	*p = pattern{
		row:       row,
		gaps:      slices.Grow(p.gaps[:0], int(row.Width)+1),
		leadLines: row.Line - start.line,
		leadBytes: int(b.places[len(b.places)-1].Offset - start.offset),
		gapLines:  j.line - start.line,
	}
	from := int(start.offset - j.base)
	for _, c := range b.cellsOf(&row) {
		if c.syntax == jsonNested {
			// The scanner counts the lines inside each nested value as it reads that.
			p.gapLines -= countLineBreaks(j.store[c.from:c.to])
		}
		p.gaps = append(p.gaps, newGap(j.store, from, int(c.from)-c.quoteSize()))
		from = int(c.to) + c.quoteSize()
	}
	p.gaps = append(p.gaps, newGap(j.store, from, j.pos))
}

// matchPattern adds the row after pos, if it has a known pattern.
func (j *jsonRows) matchPattern(b *Batch) bool {
	start := j.position
	first := len(b.cells)
	for i := range j.patterns.count {
		p := &j.patterns.known[i]
		if j.match(b, p.gaps) && j.pos-start.pos <= maxUnit {
			row := p.row
			row.Line = start.line + p.leadLines
			row.first = int32(first)
			j.add(b, row, start.pos+p.leadBytes)
			j.line += p.gapLines
			j.patterns.promote(i)
			return true
		}
		j.position = start
		b.cells = b.cells[:first]
	}
	return false
}

// match adds the cells of the row after pos, and reports whether it has these
// gaps. The scanner reads any value that is not plain.
func (j *jsonRows) match(b *Batch, gaps []gap) bool {
	b.cells = slices.Grow(b.cells, len(gaps)-1)
	for {
		count, i := matchPlainValues(j.store, j.pos, gaps, b.cells[len(b.cells):][:len(gaps)-1])
		if i < 0 {
			return false
		}
		b.cells = b.cells[:len(b.cells)+count]
		gaps = gaps[count+1:]
		j.pos = i
		if len(gaps) == 0 {
			return true
		}
		j.depth++
		isValue := j.store[i] > ' ' && j.attempt(b, func() { b.cells = append(b.cells, j.value()) }) == nil
		j.depth--
		if !isValue {
			return false
		}
	}
}

// matchPlainValues fills cells up to a value that is not a plain string, number
// or boolean. It returns their count and where that value starts or the row
// ends, which is -1 if a gap does not match.
func matchPlainValues(text []byte, i int, gaps []gap, cells []cell) (count, _ int) {
	for ; ; count++ {
		g := &gaps[count]
		if !g.startMatches((*[gapWords]byte)(text[i:])) {
			return count, -1
		}
		if g.size > gapWords && !bytes.HasPrefix(text[i:], text[g.from:][:g.size]) {
			return count, -1
		}
		i += g.size
		if count == len(cells) {
			return count, i
		}
		c, from := &cells[count], i
		switch first := text[i]; {
		case first == '"':
			i = skipPlainString(text, from+1)
			if text[i] != '"' {
				return count, from
			}
			*c = cell{uint32(from + 1), uint32(i), jsonString}
			i++
		case '1' <= first && first <= '9':
			i = skipDigits(text, from)
			if text[i] == '.' && isDigit(text[i+1]) {
				i = skipDigits(text, i+1)
			}
			if text[i] == 'e' || text[i] == 'E' {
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
