package rows

import (
	"bytes"
	"iter"
	"slices"
	"unicode/utf8"
)

// Kind is what a cell holds, whatever the form.
type Kind uint8

// These are the kinds.
const (
	Text    Kind = iota // A number is text too.
	Null                // A table writes it as null or NULL.
	Absent              // The object has no such member.
	Broken              // The text is not valid Unicode.
	Boolean             // Only JSON has this kind, and those below.
	Nested              // The value is an array or an object.
	Twice               // The object has the member twice.
)

// Value is what a cell says. Text points into the batch.
type Value struct {
	// Text has no quotes, escapes or padding. It is UTF-8, unless Kind is Broken.
	Text []byte
	Kind Kind
	// IsJSONNumber is true if the text stood in JSON without quotes.
	IsJSONNumber bool
}

// IsUnreadable reports whether the cell has no one text.
func (v Value) IsUnreadable() bool { return v.Kind == Broken || v.Kind == Twice }

// NoIndex is the Index of a column that only objects have.
const NoIndex = -1

// twoIndexes is where an object has a member that it has twice.
const twoIndexes = -2

// Address says where a column's cell is in each row.
type Address struct {
	Index int    // Index finds the cell in a table's row, or in an array.
	Name  string // Name finds it in an object.

	// padded is whether the column's last value had a space after its separator.
	// A lone space is then padding, and not the space key.
	padded bool
}

// IsPadded reports whether the column's last value had a space after its separator.
func (c Address) IsPadded() bool { return c.padded }

// Exists reports whether the column is one, and does not stand for none.
func (c Address) Exists() bool { return c.Index != NoIndex || c.Name != "" }

// Values returns a column's value in each of the picked rows. It reuses into.
func (b *Batch) Values(column *Address, picked []int32, into []Value) []Value {
	values := slices.Grow(into[:0], len(picked))[:len(picked)]
	if len(picked) == 0 {
		return values
	}
	g := &b.grid
	g.Load(b, column, picked)
	for done := 0; done < len(picked); done++ {
		if b.IsUTF8 && !column.padded && !b.WantsCare {
			done += g.plainValues(picked[done:], values[done:])
		}
		if done < len(picked) {
			values[done] = g.Value(column, picked[done])
		}
	}
	return values
}

func (row *Row) has(index int) bool { return uint(index) < uint(row.Width) }

// All picks every row. It reuses into.
func (b *Batch) All(into []int32) []int32 {
	picked := slices.Grow(into[:0], len(b.Rows))[:len(b.Rows)]
	for i := range picked {
		picked[i] = int32(i)
	}
	return picked
}

// Each yields a column's value in each of the picked rows. It takes a few at a time, so stopping early costs little.
func (b *Batch) Each(column Address, picked []int32) iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		// A caller that stops at all mostly stops within the first few.
		const atFirst, atMost = 4, 64
		values := make([]Value, 0, atMost)
		for done := 0; done < len(picked); done += len(values) {
			count := min(max(done, atFirst), atMost, len(picked)-done)
			values = b.Values(&column, picked[done:done+count], values)
			for i := range values {
				if !yield(done+i, values[i]) {
					return
				}
			}
		}
	}
}

// HasOneValue reports whether a column is sure to have the same value in all the picked rows. It reads none of them.
func (b *Batch) HasOneValue(column Address, picked []int32) bool {
	if len(picked) == 0 {
		return false
	}
	b.grid.Load(b, &column, picked)
	text, cells, width := b.text, b.grid.cells, b.grid.width
	first := fingerprintOf(cells[int(picked[0])*width], text)
	if first == noFingerprint {
		return false
	}
	for _, row := range picked {
		if fingerprintOf(cells[int(row)*width], text) != first {
			return false
		}
	}
	return true
}

// AllAreWritten reports whether a test holds for a column's cell in each of the picked rows, as that stands in the text.
// It is quicker than looking at their values.
func (b *Batch) AllAreWritten(column Address, picked []int32, test func(raw []byte) bool) bool {
	if len(picked) == 0 {
		return true
	}
	b.grid.Load(b, &column, picked)
	grid := b.grid
	for _, row := range picked {
		if !test(grid.Raw(row)) {
			return false
		}
	}
	return true
}

// Value returns a column's value in one row.
func (b *Batch) Value(column Address, i int) Value {
	row := &b.Rows[i]
	return b.value(b.cellAt(row, b.find(row, &column)), &column)
}

// cellAt takes an index that find returned. For a cell that the row lacks, it returns one that stands in.
func (b *Batch) cellAt(row *Row, index int) cell {
	switch {
	case row.has(index):
		return b.cells[int(row.first)+index]
	case index == twoIndexes:
		return cell{syntax: jsonTwice}
	case row.Shape == Cells:
		return cell{syntax: bare}
	}
	return cell{syntax: jsonAbsent}
}

// find returns which of a row's cells is a column's, or NoIndex or twoIndexes.
func (b *Batch) find(row *Row, column *Address) int {
	if row.Shape != Object {
		return column.Index
	}
	index := NoIndex
	if column.Name == "" {
		return index
	}
	for i, c := range b.namesOf(row) {
		if c.size() < len(column.Name) || !SameName(b.name(c), column.Name) {
			continue
		}
		if index != NoIndex {
			return twoIndexes
		}
		index = i
	}
	return index
}

// Lacks reports whether a row is an object without a column's member.
func (b *Batch) Lacks(column *Address, i int) bool { return b.find(&b.Rows[i], column) == NoIndex }

// HasMember reports whether any of the objects has a member.
func (b *Batch) HasMember(name string) bool {
	return slices.ContainsFunc(b.names, func(c cell) bool { return SameName(b.name(c), name) })
}

func (b *Batch) value(c cell, column *Address) Value {
	text := b.raw(c)
	switch c.syntax {
	case jsonBoolean:
		return Value{Text: text, Kind: Boolean}
	case jsonNull:
		return Value{Text: text, Kind: Null}
	case jsonAbsent:
		return Value{Text: text, Kind: Absent}
	case jsonTwice:
		return Value{Text: text, Kind: Twice}
	case jsonNested:
		return Value{Text: bytes.ToValidUTF8(text, []byte("\ufffd")), Kind: Nested}
	case jsonEscaped:
		from := len(b.scratch)
		b.scratch = appendUnescaped(b.scratch, text)
		text = b.scratch[from:]
	case jsonNumber:
		return Value{Text: text, IsJSONNumber: true}
	case jsonString:
	case bare:
		text = column.withoutPadding(text)
	default:
		text = b.unquoted(text)
		column.padded = c.syntax == paddedQuoted && column.Index > 0
	}
	isJSON := c.syntax == jsonString || c.syntax == jsonEscaped
	mayBeBroken := !b.IsUTF8 || c.syntax == jsonEscaped
	switch {
	case mayBeBroken && !utf8.Valid(text):
		return Value{Text: text, Kind: Broken}
	case !isJSON && isNull(text):
		return Value{Text: text, Kind: Null}
	}
	return Value{Text: text}
}

// withoutPadding trims a bare cell, but leaves a space or a tab that is all there is.
func (c *Address) withoutPadding(raw []byte) []byte {
	text := raw[skipPadding(raw, 0, 0):]
	if len(text) > 0 {
		for isPadding(text[len(text)-1]) {
			text = text[:len(text)-1]
		}
		c.padded = raw[0] == ' ' && c.Index > 0
		return text
	}
	if c.padded && byteAt(raw, 0) == ' ' {
		raw = raw[1:]
	}
	if len(raw) == 1 {
		return raw
	}
	return nil
}

func (b *Batch) unquoted(raw []byte) []byte {
	if string(raw) == "\r\n" {
		return raw[1:] // Enter is one key, whichever line ends the file was saved with.
	}
	if bytes.IndexByte(raw, '"') < 0 {
		return raw
	}
	from := len(b.scratch)
	for i := 0; i < len(raw); i++ {
		b.scratch = append(b.scratch, raw[i])
		if raw[i] == '"' {
			i++ // The next quote is its double.
		}
	}
	return b.scratch[from:]
}

// isNull reports whether a cell is how JavaScript and databases export a null.
func isNull(text []byte) bool { return string(text) == "null" || string(text) == "NULL" }
