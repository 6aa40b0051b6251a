package rows

import (
	"github.com/longpush/longpush/internal/swar"
)

// This file is the fast path for tables, and is where their time goes.

// splitPlain adds rows for as long as they are plain. It stops before any row that is not wholly
// at hand, that is blank, or that has padding before a quote, a control character outside
// quotes, or what may be a stray quote. splitCarefully reads those.
func (t *table) splitPlain(b *Batch, limit int) {
	text := t.page
	separator := t.splitter.separator
	rows := b.Rows[len(b.Rows):limit]
	cells := b.cells[:cap(b.cells)]
	used, line := len(b.cells), t.line
	count := 0
	for i := uint16(t.pos); count < len(rows); count++ {
		end, width := splitPlainRow(text, i, swar.Repeat(separator), cells[used:])
		breaks := 0
		if width < 0 {
			end, width, breaks = t.splitPastBreaks(cells[used:], -width)
		}
		// The last byte is left for splitCarefully, in case it is half a CRLF.
		if int(end) >= t.end-1 || !isLineBreak(text[end]) || width == 0 {
			break
		}
		// Most rows end in a letter or a digit, and so are not blank.
		last := text[end-1]
		mayBeBlank := last <= '"' || last == separator || end == i
		if mayBeBlank && isBlank(text[:], cells[used:used+width]) {
			break
		}
		if width != t.width {
			// In a table that may be unquoted, an odd width hints at a quote that is a key.
			if t.mayBeUnquoted() || used+t.width > len(cells) {
				break
			}
			b.IsRagged = true
			if width > t.width {
				b.stride = 0
			}
		}
		i = end + 1
		if text[end] == '\r' && text[i] == '\n' {
			i++
		}
		row := &rows[count]
		*row = Row{}
		row.Line = line
		row.first = int32(used)
		row.Width = int32(width)
		line++
		if breaks > 0 {
			row.HasBreak = true
			b.IsRagged = true
			line += breaks
		}
		used += width
		for ; width < t.width; width++ {
			cells[used] = cell{}
			used++
		}
		t.pos = int(i)
	}
	b.Rows = b.Rows[:len(b.Rows)+count]
	b.cells = cells[:used]
	t.line = line
	if count > 0 && int(b.Rows[0].Width) != t.width {
		b.IsRagged = true
	}
}

// splitPastBreaks goes on with a row whose last cell so far is quoted, and has a control character
// such as a line break. It returns what splitPlainRow does, and how many line breaks the row has.
// Such a cell is often long, so the standard library searches it.
func (t *table) splitPastBreaks(cells []cell, width int) (end uint16, _, breaks int) {
	text, separator := t.store[:t.end], t.splitter.separator
	for !t.hasBareQuotes {
		c := &cells[width-1]
		to := closingQuote(text, int(c.from))
		if to < 0 || text[c.from] == separator || text[to-1] == separator {
			break // A quote beside a separator may be the key, and not the cell's start or end.
		}
		c.to = uint32(to)
		c.syntax = escaped
		breaks += countLineBreaks(text[c.from:to])
		end = uint16(to + len(`"`))
		if t.page[end] != separator {
			return end, width, breaks
		}
		end, more := splitPlainRow(t.page, end+1, swar.Repeat(separator), cells[width:])
		if more == 0 {
			break
		}
		if more > 0 {
			return end, width + more, breaks
		}
		width -= more
	}
	return 0, 0, 0
}

// splitPlainRow returns the index after the last cell and the number of cells, which is 0 if
// the row is not plain, and negative if it stopped inside the quotes of that many. It has
// few enough variables for them all to stay in registers.
func splitPlainRow(text *page, i uint16, separators uint64, cells []cell) (end uint16, width int) {
	for k := range cells {
		c := &cells[k]
		if text[i] == '"' {
			c.from = uint32(i) + 1
			c.syntax = quoted
			for {
				i = nextStop(text, i+1, swar.Repeat('"'))
				if text[i] != '"' {
					return 0, -(k + 1)
				}
				i++
				if text[i] != '"' {
					break
				}
				c.syntax = escaped
			}
			c.to = uint32(i) - 1
		} else {
			if text[i] <= ' ' && mayBePadded(text, i, byte(separators)) {
				return 0, 0
			}
			c.from = uint32(i)
			c.syntax = bare
			i = nextStop(text, i, separators)
			c.to = uint32(i)
		}
		if text[i] != byte(separators) {
			return i, k + 1
		}
		i++
	}
	return 0, 0
}

// mayBePadded reports whether the cell at i may be a quoted one after spaces, or a run of spaces that separate.
func mayBePadded(text *page, i uint16, separator byte) bool {
	if separator == ' ' {
		return true
	}
	return text[i] == ' ' && (text[i+1] == '"' || text[i+1] == ' ')
}

// nextStop returns the index from i on of the byte in repeated, or of a control
// character up to CR. The zero after the window's text is one.
func nextStop(text *page, i uint16, repeated uint64) uint16 {
	for ; ; i += swar.Size {
		if stops := swar.EqualOrBelow(wordAt(text, i), repeated, '\r'+1); stops != 0 {
			return i + uint16(swar.First(stops))
		}
	}
}
