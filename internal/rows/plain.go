package rows

import (
	"github.com/longpush/longpush/internal/swar"
)

// This file is the fast path for tables, and is where their time goes.

// splitPlain adds rows for as long as they are plain. It stops before any row
// that is not wholly at hand, that has padding before a quote or a control
// character in a cell, or that may be blank. splitCarefully reads those.
func (t *table) splitPlain(b *Batch, limit int) {
	text := t.page
	separator := t.splitter.separator
	rows := b.Rows[len(b.Rows):limit]
	cells := b.cells[:cap(b.cells)]
	used := len(b.cells)
	count := 0
	for i := uint16(t.pos); count < len(rows); count++ {
		isLetterOrDigit := text[i] > '/' && text[i] != separator
		if !isLetterOrDigit && mayBeBlank(text, int(i), separator) {
			break
		}
		end, width := splitPlainRow(text, i, swar.Repeat(separator), cells[used:])
		// The last byte is left for splitCarefully, in case it is half a CRLF.
		if int(end) >= t.end-1 || !isLineBreak(text[end]) {
			break
		}
		if width != t.width {
			// In a table that may be unquoted, an odd width hints at a quote that is a key.
			if width == 0 || t.mayBeUnquoted() {
				break
			}
			b.IsRagged = true
		}
		i = end + 1
		if text[end] == '\r' && text[i] == '\n' {
			i++
		}
		row := &rows[count]
		*row = Row{}
		row.Line = t.line + count
		row.first = int32(used)
		row.Width = int32(width)
		used += width
		t.pos = int(i)
	}
	b.Rows = b.Rows[:len(b.Rows)+count]
	b.cells = cells[:used]
	t.line += count
	if count > 0 && int(b.Rows[0].Width) != t.width {
		b.IsRagged = true
	}
}

// mayBeBlank reports whether a row has only quotes, separators and padding.
func mayBeBlank(text *page, i int, separator byte) bool {
	for text[i] == '"' || text[i] == separator || isPadding(text[i]) {
		i++
	}
	return isLineBreak(text[i])
}

// splitPlainRow returns the index after the last cell and the number of cells,
// which is 0 if the row is not plain. It has few enough variables for them all to stay in registers.
func splitPlainRow(text *page, i uint16, separators uint64, cells []cell) (end uint16, width int) {
	for k := range cells {
		c := &cells[k]
		if text[i] == '"' {
			c.from = uint32(i) + 1
			c.syntax = quoted
			for {
				i = nextStop(text, i+1, swar.Repeat('"'))
				if text[i] != '"' {
					return 0, 0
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
