package rows

import (
	"slices"
	"unicode/utf8"

	"github.com/longpush/longpush/internal/problem"
)

// batchCells keeps a batch in cache. A single row may have more.
const batchCells = 4096

// Shape is how a row's cells are told apart.
type Shape uint8

// These are the shapes.
const (
	Cells  Shape = iota // The cells of a table's row go by position.
	Array               // The values of an array go by position.
	Object              // The members of an object go by name.
)

// Row is where a row's cells are in its batch.
type Row struct {
	// Line is where the row starts, from 1.
	Line int
	// first and names are indexes in Batch.cells and Batch.names. Objects with the same names may share them.
	first, names int32
	// Width is how many cells the row has.
	Width int32
	Shape Shape
	// HasBreak is true if a quoted cell has a line break.
	HasBreak bool
	// MaySwallow is true if that cell looks like rows between two stray quotes.
	MaySwallow bool
}

// cell is a range of Batch.text, without any quotes around it.
type cell struct {
	from, to uint32
	syntax   syntax
}

func (c cell) size() int { return int(c.to - c.from) }

// quoteSize returns how many bytes of a JSON value lie on each side of its cell.
func (c cell) quoteSize() int {
	if c.syntax == jsonString || c.syntax == jsonEscaped {
		return len(`"`)
	}
	return 0
}

// syntax is how a cell is written.
type syntax uint8

const (
	bare   syntax = iota // A table's cell without quotes may have padding.
	quoted               // A table's cell in quotes has nothing to undo.
	jsonNumber
	jsonString

	// The following take more than their text to read.

	escaped      // A table's cell in quotes may have doubled quotes or line breaks.
	paddedQuoted // An escaped cell has a space before its opening quote.
	jsonEscaped  // A string has a backslash in it.
	jsonBoolean
	jsonNull
	jsonNested

	// The following stand in for a member in a Grid.

	jsonAbsent
	jsonTwice
)

// Batch is some consecutive rows. The zero value is empty.
type Batch struct {
	Rows []Row
	// First is the first row's index among all of the log's.
	First int
	// IsRagged is true if the rows may differ in shape, width or names, or one has a line break.
	IsRagged bool
	// IsUTF8 is true if all the cells are.
	IsUTF8 bool
	// WantsCare is that of the Config.
	WantsCare bool

	// cells and names hold each row's side by side, in the order of the rows.
	cells, names []cell
	// stride is how far apart the rows' first cells are, or 0 if that varies. Empty
	// cells fill up a short row, which spares a Grid its copy.
	stride int
	// places holds where each row of JSON is in the whole text.
	places []problem.Place
	// grid is that of the column which was last asked for.
	grid Grid
	// text is a Reader's window, or the batch's own copy if it is appended to.
	text []byte
	// scratch holds the values that are not in text as they stand.
	scratch []byte
}

// reset empties the batch, and keeps its memory.
func (b *Batch) reset() {
	*b = Batch{
		Rows:      b.Rows[:0],
		cells:     b.cells[:0],
		names:     b.names[:0],
		places:    b.places[:0],
		grid:      Grid{gathered: b.grid.gathered},
		text:      b.text[:0],
		scratch:   b.scratch[:0],
		IsUTF8:    true,
		WantsCare: b.WantsCare,
	}
}

// hasGrown reports whether long rows have left the batch too large to keep.
func (b *Batch) hasGrown() bool {
	// An ordinary head has up to 32 cells in each row, and append may double its text.
	const keptCells, keptBytes = 32 * HeadRows, 2 * headBytes
	return cap(b.cells) > keptCells || cap(b.text)+cap(b.scratch) > keptBytes
}

// add takes a row whose cells are the batch's last.
func (b *Batch) add(row Row) {
	b.Rows = append(b.Rows, row)
	if row.HasBreak || !row.HasNamesOf(&b.Rows[0]) {
		b.IsRagged = true
	}
}

// addNames returns where an object's names are, sharing the first row's if they are the same.
func (b *Batch) addNames(text []byte, names []cell) int32 {
	isSame := func(a, b cell) bool { return string(text[a.from:a.to]) == string(text[b.from:b.to]) }
	followsObject := len(b.Rows) > 0 && b.Rows[0].Shape == Object
	hasFirstNames := followsObject && slices.EqualFunc(b.namesOf(&b.Rows[0]), names, isSame)
	if hasFirstNames || len(names) == 0 {
		return 0
	}
	b.names = append(b.names, names...)
	return int32(len(b.names) - len(names))
}

// seal points the rows that were just split, which end at text[end], at their text.
func (b *Batch) seal(text []byte, end int) {
	b.text = text
	if len(b.cells) > 0 {
		b.IsUTF8 = utf8.Valid(text[b.cells[0].from:end])
	}
}

// appendAll copies the rows of a batch that was just split, and which end at its text[end].
func (b *Batch) appendAll(other *Batch, end int) {
	from := uint32(end)
	for _, cells := range [][]cell{other.cells, other.names} {
		if len(cells) > 0 {
			from = min(from, cells[0].from)
		}
	}
	b.Rows = append(b.Rows, other.Rows...)
	added := b.Rows[len(b.Rows)-len(other.Rows):]
	for i := range added {
		added[i].first += int32(len(b.cells))
		added[i].names += int32(len(b.names))
	}
	if other.IsRagged || !added[0].HasNamesOf(&b.Rows[0]) {
		b.IsRagged = true
	}
	shift := uint32(len(b.text)) - from
	b.cells = appendShifted(b.cells, other.cells, shift)
	b.names = appendShifted(b.names, other.names, shift)
	b.places = append(b.places, other.places...)
	b.text = append(b.text, other.text[from:end]...)
	b.IsUTF8 = b.IsUTF8 && other.IsUTF8
}

func appendShifted(into, cells []cell, shift uint32) []cell {
	into = slices.Grow(into, len(cells))[:len(into)+len(cells)]
	added := into[len(into)-len(cells):][:len(cells)]
	for i, c := range cells {
		added[i] = cell{c.from + shift, c.to + shift, c.syntax}
	}
	return into
}

// view returns some of the rows as a batch, which shares b's memory.
func (b *Batch) view(from, to int) Batch {
	part := *b
	part.Rows = b.Rows[from:to]
	part.First = from
	part.scratch = nil
	if len(b.places) > 0 {
		part.places = b.places[from:to]
	}
	return part
}

func (b *Batch) cellsOf(row *Row) []cell { return b.cells[row.first : row.first+row.Width] }

func (b *Batch) namesOf(row *Row) []cell { return b.names[row.names : row.names+row.Width] }

func (b *Batch) raw(c cell) []byte { return b.text[c.from:c.to] }

// HasColumn reports whether any row is wide enough for an index.
func (b *Batch) HasColumn(index int) bool {
	if !b.IsRagged {
		return b.Rows[0].has(index)
	}
	return slices.ContainsFunc(b.Rows, func(row Row) bool { return row.has(index) })
}

// Text returns a row from its first value to its last.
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
		for _, written := range text[c.from:c.to] {
			if !isPadding(written) && !isLineBreak(written) {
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
