package rows

import (
	"slices"

	"github.com/longpush/longpush/internal/swar"
)

// This file is the fast path to a column.

// Grid is a column whose cells are evenly spaced.
type Grid struct {
	text  []byte
	cells []cell // from the first row's on
	width int
}

// Grid returns any column as one, until the next call. A row that lacks the column, or has it twice, has an empty cell.
func (b *Batch) Grid(column *Column) Grid {
	if g, ok := b.regular(b.find(&b.Rows[0], column)); ok {
		return g
	}
	b.gathered = slices.Grow(b.gathered[:0], len(b.Rows))[:len(b.Rows)]
	var index int
	var isTwice bool
	for i := range b.Rows {
		row := &b.Rows[i]
		if i == 0 || !row.HasNamesOf(&b.Rows[i-1]) {
			index, isTwice = b.find(row, column)
		}
		b.gathered[i] = cell{}
		if row.has(index) && !isTwice {
			b.gathered[i] = b.cells[int(row.first)+index]
		}
	}
	return Grid{b.text, b.gathered, 1}
}

// regular reports false unless every row has the column once, in the same place.
// It takes what find returned for the first row.
func (b *Batch) regular(index int, isTwice bool) (Grid, bool) {
	model := &b.Rows[0]
	if !b.IsGrid() || isTwice || !model.has(index) {
		return Grid{}, false
	}
	return Grid{b.text, b.cells[int(model.first)+index:], int(model.Width)}, true
}

// Raw returns a row's cell as it stands, with any padding and escapes.
func (g *Grid) Raw(row int32) []byte {
	c := &g.cells[int(row)*g.width]
	return g.text[c.from:c.to]
}

// plainValues takes values for as long as they are their cells' text, and
// returns how many it took. It makes no call, so its loop stays in registers.
func (g Grid) plainValues(picked []int32, values []Value) int {
	values = values[:len(picked)]
	for i, row := range picked {
		c := g.cells[int(row)*g.width]
		raw := g.text[c.from:c.to:c.to]
		if !isPlain(c.syntax, raw) {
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

// Prints returns a column's Print in each of the picked rows, which costs much less than its value. It reuses into.
func (b *Batch) Prints(column *Column, picked []int32, into []Print) []Print {
	prints := slices.Grow(into[:0], len(picked))[:len(picked)]
	g, isGrid := b.regular(b.find(&b.Rows[0], column))
	if !isGrid || column.padded {
		clear(prints)
		return prints
	}
	for i, row := range picked {
		c := g.cells[int(row)*g.width]
		size := uint(c.to - c.from)
		prints[i] = NoPrint
		if size < swar.Size && int(c.from)+swar.Size <= len(g.text) && g.text[c.from] != ' ' {
			bytes := swar.Load(g.text, int(c.from)) & (1<<(8*size&63) - 1)
			prints[i] = Print(bytes<<8) | Print(size+1)<<4 | Print(c.syntax)
		}
	}
	return prints
}
