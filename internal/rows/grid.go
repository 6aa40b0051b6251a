package rows

import (
	"slices"

	"github.com/longpush/longpush/internal/swar"
)

// Grid is one column of a batch, as cells that are evenly spaced. It keeps its buffer from one Load to the next.
type Grid struct {
	batch *Batch
	text  []byte
	// A row's cell is cells[row*width].
	cells []cell
	width int
	// gathered holds a copy of the column's cells, where the rows are not alike.
	gathered     []cell
	fingerprints []Fingerprint
}

// Load points g at a column of the picked rows.
func (g *Grid) Load(b *Batch, column *Address, picked []int32) {
	g.batch = b
	g.text = b.text
	if 0 <= column.Index && column.Index < b.stride {
		g.cells = b.cells[column.Index:]
		g.width = b.stride
		return
	}
	if !b.IsRagged {
		first := &b.Rows[0]
		if index := b.find(first, column); first.has(index) {
			g.cells = b.cells[int(first.first)+index:]
			g.width = int(first.Width)
			return
		}
	}
	g.gather(column, picked)
}

// gather copies the column's cells side by side. It searches a row's names only if they differ from the last row's.
func (g *Grid) gather(column *Address, picked []int32) {
	b := g.batch
	g.gathered = slices.Grow(g.gathered[:0], len(b.Rows))[:len(b.Rows)]
	g.cells = g.gathered
	g.width = 1
	var searched *Row
	var index int
	for _, i := range picked {
		row := &b.Rows[i]
		if searched == nil || !row.HasNamesOf(searched) {
			searched = row
			index = b.find(row, column)
		}
		g.cells[i] = b.cellAt(row, index)
	}
}

// Raw returns a row's cell as it stands, with any padding and escapes.
func (g *Grid) Raw(row int32) []byte {
	c := &g.cells[int(row)*g.width]
	return g.text[c.from:c.to]
}

// Plain returns a row's cell if that is its value too, but for any padding or null in it. Otherwise it returns nothing.
func (g *Grid) Plain(row int32) []byte {
	c := &g.cells[int(row)*g.width]
	if c.syntax > jsonString {
		return nil
	}
	return g.text[c.from:c.to]
}

// Value returns a row's value. column is the one that was loaded, and remembers its padding.
func (g *Grid) Value(column *Address, row int32) Value {
	return g.batch.value(g.cells[int(row)*g.width], column)
}

// plainValues takes values for as long as they are their cells' text, and
// returns how many it took. It makes no call, so its loop stays in registers.
func (g *Grid) plainValues(picked []int32, values []Value) int {
	text, cells, width := g.text, g.cells, g.width
	values = values[:len(picked)]
	for i, row := range picked {
		c := cells[int(row)*width]
		raw := text[c.from:c.to:c.to]
		if c.syntax > jsonString {
			return i
		}
		if len(raw) > 1 {
			mayBePadded := raw[0] <= ' ' || raw[len(raw)-1] <= ' '
			if mayBePadded || isNull(raw) {
				return i
			}
		}
		values[i].Text = raw
		values[i].Kind = Text
		values[i].IsJSONNumber = c.syntax == jsonNumber
	}
	return len(picked)
}

// Fingerprint stands for a short cell of a column. Two cells with the same one have the same value.
type Fingerprint uint64

// noFingerprint is that of a cell which must be read to be known.
const noFingerprint Fingerprint = 0

// Fingerprints returns those of the picked rows' cells, which cost much less than their values.
// They are valid until the next call.
func (g *Grid) Fingerprints(picked []int32) []Fingerprint {
	g.fingerprints = slices.Grow(g.fingerprints[:0], len(picked))
	fingerprints := g.fingerprints[:len(picked)]
	text, cells, width := g.text, g.cells, g.width
	for i, row := range picked {
		fingerprints[i] = fingerprintOf(cells[int(row)*width], text)
	}
	return fingerprints
}

// fingerprintOf packs up to seven bytes of a cell's text, their number and the cell's syntax into one word.
func fingerprintOf(c cell, text []byte) Fingerprint {
	size := c.to - c.from
	if size >= swar.Size || int(c.from)+swar.Size > len(text) {
		return noFingerprint
	}
	word := swar.Load(text, int(c.from))
	if byte(word) == ' ' {
		return noFingerprint // Whether the space is padding, only the column knows.
	}
	word &= 1<<(8*size&63) - 1
	return Fingerprint(word<<8 | uint64(size+1)<<4 | uint64(c.syntax))
}

// RecentCells holds the fingerprints of the last two cells, which is enough for a press and its release.
type RecentCells [2]Fingerprint

// Has is false of a cell that has no fingerprint.
func (r *RecentCells) Has(cell Fingerprint) bool {
	return cell != noFingerprint && (cell == r[0] || cell == r[1])
}

// Add forgets the older of the two.
func (r *RecentCells) Add(cell Fingerprint) { *r = RecentCells{cell, r[0]} }
