package rows

import (
	"slices"
	"unicode/utf8"
)

// batchCells keeps a batch in cache. A single row may have more.
const batchCells = 4096

// Shape is how a row's cells are told apart.
type Shape uint8

// The shapes.
const (
	Cells  Shape = iota // a row of a table, by position
	Array               // by position
	Object              // by name
)

// Row is where a row's cells are in its batch.
type Row struct {
	Line         int   // on which it starts, from 1
	first, names int32 // indexes in Batch.cells and Batch.names; objects with the same names may share them
	Width        int32 // how many cells it has
	Shape        Shape
	HasBreak     bool // a quoted cell has a line break
	MaySwallow   bool // that cell looks like rows between two stray quotes
	IsComment    bool // it starts with # or //, and is not the key #
}

// cell is a range of Batch.text, without any quotes around it.
type cell struct {
	from, to uint32
	syntax   syntax
}

func (c cell) size() int { return int(c.to - c.from) }

// syntax is how a cell is written.
type syntax uint8

const (
	bare   syntax = iota // in a table, perhaps with padding
	quoted               // in a table, with nothing to undo
	jsonNumber
	jsonString

	// These take more than their text to read.

	escaped      // quoted, and may have doubled quotes or line breaks
	paddedQuoted // escaped, with a space before its opening quote
	jsonEscaped  // a string with a backslash in it
	jsonBoolean
	jsonNull
	jsonNested
)

// Batch is some consecutive rows. The zero value is empty.
type Batch struct {
	Rows       []Row
	HasComment bool // one of the rows that were split IsComment

	cells, names []cell // each row's are side by side, in the order of the rows
	isRagged     bool
	text         []byte // a Reader's window, or the batch's own copy if it is appended to
	scratch      []byte // values that are not in text as they stand
	decoded      []byte // the text, if the window's was not UTF-8
	isUTF8       bool   // all of the cells are
}

// Reset empties the batch, and keeps its memory.
func (b *Batch) Reset() {
	*b = Batch{
		Rows:    b.Rows[:0],
		cells:   b.cells[:0],
		names:   b.names[:0],
		text:    b.text[:0],
		scratch: b.scratch[:0],
		decoded: b.decoded,
		isUTF8:  true,
	}
}

// hasGrown reports whether a long row has left the batch too large to keep.
func (b *Batch) hasGrown() bool {
	return cap(b.cells) > 2*batchCells || cap(b.scratch)+cap(b.decoded) > defaultWindow
}

// add takes a row whose cells are the batch's last.
func (b *Batch) add(row Row) {
	b.Rows = append(b.Rows, row)
	b.isRagged = b.isRagged || !row.HasNamesOf(&b.Rows[0]) || row.HasBreak
}

// IsGrid reports whether the rows are known to be alike in shape, width and
// names, and none HasBreak.
func (b *Batch) IsGrid() bool { return !b.isRagged }

// addNames returns where an object's names are, sharing the first row's if they are the same.
func (b *Batch) addNames(text []byte, names []cell) int32 {
	isSame := func(a, b cell) bool { return string(text[a.from:a.to]) == string(text[b.from:b.to]) }
	followsObject := len(b.Rows) > 0 && b.Rows[0].Shape == Object
	if len(names) == 0 || followsObject && slices.EqualFunc(b.namesOf(&b.Rows[0]), names, isSame) {
		return 0
	}
	b.names = append(b.names, names...)
	return int32(len(b.names) - len(names))
}

// seal points the rows that were just split, which end at text[end], at their text.
func (b *Batch) seal(text []byte, end int) {
	b.text = text
	if len(b.cells) > 0 {
		b.isUTF8 = utf8.Valid(text[b.cells[0].from:end])
	}
}

// Append copies a row of another batch. Only a batch that no Reader fills may be appended to.
func (b *Batch) Append(other *Batch, i int) { b.appendCut(other, other.Rows[i], maxUnit*utf8.UTFMax) }

// AppendShortened is Append for a row that is only looked at. It leaves out what is
// past a thousand cells, and past a few hundred bytes of a cell.
func (b *Batch) AppendShortened(other *Batch, i int) {
	const mostCells, longestCell = 1000, 300
	row := other.Rows[i]
	row.Width = min(row.Width, mostCells)
	b.appendCut(other, row, longestCell)
}

// AppendEmpty adds a row without cells, in place of one that was never split.
func (b *Batch) AppendEmpty() { b.add(Row{first: int32(len(b.cells))}) }

func (b *Batch) appendCut(other *Batch, row Row, longestCell uint32) {
	cells := other.cellsOf(&row)
	var names []cell
	if row.Shape == Object {
		names = other.namesOf(&row)
	}
	row.first = int32(len(b.cells))
	row.names = int32(len(b.names))
	b.isUTF8 = (b.isUTF8 || len(b.Rows) == 0) && other.isUTF8
	b.names = b.appendCells(b.names, other, names, longestCell)
	b.cells = b.appendCells(b.cells, other, cells, longestCell)
	b.add(row)
}

// appendCells copies the text of cells, and appends the copies to into.
func (b *Batch) appendCells(into []cell, other *Batch, cells []cell, longest uint32) []cell {
	into = slices.Grow(into, len(cells))
	if len(cells) == 0 {
		return into
	}
	from, to := cells[0].from, cells[len(cells)-1].to
	if to-from <= longest { // all at once
		shift := uint32(len(b.text)) - from
		b.text = append(b.text, other.text[from:to]...)
		for _, c := range cells {
			into = append(into, cell{c.from + shift, c.to + shift, c.syntax})
		}
		return into
	}
	for _, c := range cells {
		from := uint32(len(b.text))
		b.text = append(b.text, other.text[c.from:min(c.to, c.from+longest)]...)
		into = append(into, cell{from, uint32(len(b.text)), c.syntax})
	}
	return into
}

// Size returns about how many bytes were appended.
func (b *Batch) Size() int { return len(b.text) + 8*len(b.cells) }

func (b *Batch) cellsOf(row *Row) []cell { return b.cells[row.first : row.first+row.Width] }

func (b *Batch) namesOf(row *Row) []cell { return b.names[row.names : row.names+row.Width] }

func (b *Batch) raw(c cell) []byte { return b.text[c.from:c.to] }

// Text returns a row from its first value to its last. What stands between them may differ from the log.
func (b *Batch) Text(i int) []byte {
	cells := b.cellsOf(&b.Rows[i])
	if len(cells) == 0 {
		return nil
	}
	return b.text[cells[0].from:cells[len(cells)-1].to]
}

// Raw returns a cell as it stands, or nothing if the row is too short.
func (b *Batch) Raw(i, column int) []byte {
	if cells := b.cellsOf(&b.Rows[i]); column < len(cells) {
		return b.raw(cells[column])
	}
	return nil
}

// IsBlankFrom reports whether a row's cells from column on hold only white space.
func (b *Batch) IsBlankFrom(i, column int) bool {
	cells := b.cellsOf(&b.Rows[i])
	return isBlank(b.text, cells[min(column, len(cells)):])
}

func isBlank(text []byte, cells []cell) bool {
	for _, c := range cells {
		for _, char := range text[c.from:c.to] {
			if !isSpace(char) {
				return false
			}
		}
	}
	return true
}

// Names appends the names of an object's members.
func (b *Batch) Names(into [][]byte, i int) [][]byte {
	if row := &b.Rows[i]; row.Shape == Object {
		into = slices.Grow(into, int(row.Width))
		for _, name := range b.namesOf(row) {
			into = append(into, b.name(name))
		}
	}
	return into
}

// HasNamesOf reports whether two rows are known to have their columns in the same places.
func (row *Row) HasNamesOf(other *Row) bool {
	return row.names == other.names && row.Width == other.Width && row.Shape == other.Shape
}

func (b *Batch) name(c cell) []byte {
	if c.syntax == jsonString {
		return b.raw(c)
	}
	return appendUnescaped(nil, b.raw(c))
}
