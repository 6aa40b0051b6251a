package rows

import (
	"slices"

	"github.com/longpush/longpush/internal/swar"
)

// Grid is one column of a batch, as cells that are evenly spaced. It keeps its buffer from one Load to the next.
type Grid struct {
	batch    *Batch
	text     []byte
	cells    []cell // from the first row's on
	width    int
	gathered []cell // where the rows are not alike
}

// Load points g at a column of the picked rows.
func (g *Grid) Load(b *Batch, column *Column, picked []int32) {
	model := &b.Rows[0] // the row that index is for
	index := b.find(model, column)
	g.batch = b
	g.text = b.text
	if !b.IsRagged && model.has(index) {
		g.cells = b.cells[int(model.first)+index:]
		g.width = int(model.Width)
		return
	}
	g.gathered = slices.Grow(g.gathered[:0], len(b.Rows))[:len(b.Rows)]
	g.cells = g.gathered
	g.width = 1
	for _, i := range picked {
		row := &b.Rows[i]
		if !row.HasNamesOf(model) {
			model = row
			index = b.find(row, column)
		}
		switch {
		case row.has(index):
			g.cells[i] = b.cells[int(row.first)+index]
		case index == twoIndexes:
			g.cells[i] = cell{syntax: jsonTwice}
		case row.Shape == Cells:
			g.cells[i] = cell{syntax: bare}
		default:
			g.cells[i] = cell{syntax: jsonAbsent}
		}
	}
}

// Raw returns a row's cell as it stands, with any padding and escapes.
func (g *Grid) Raw(row int32) []byte {
	c := &g.cells[int(row)*g.width]
	return g.text[c.from:c.to]
}

// Value returns a row's value. column is the one that was loaded, and remembers its padding.
func (g *Grid) Value(column *Column, row int32) Value {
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
		mayNeedWork := len(raw) > 1 && (raw[0] <= ' ' || raw[len(raw)-1] <= ' ' || isNull(raw))
		if c.syntax > jsonString || mayNeedWork {
			return i
		}
		values[i].Text = raw
		values[i].Kind = Text
	}
	return len(picked)
}

// Print stands for a short cell of a column. Two cells with one Print have one value.
type Print uint64

// NoPrint is that of a cell which must be read to be known.
const NoPrint Print = 0

// Print returns that of a row's cell, which costs much less than its value.
func (g *Grid) Print(row int32) Print {
	c := g.cells[int(row)*g.width]
	size := uint(c.to - c.from)
	if size >= swar.Size || int(c.from)+swar.Size > len(g.text) || g.text[c.from] == ' ' {
		return NoPrint
	}
	bytes := swar.Load(g.text, int(c.from)) & (1<<(8*size&63) - 1)
	return Print(bytes<<8) | Print(size+1)<<4 | Print(c.syntax)
}
