package eventlog

import (
	"bytes"
	"errors"

	"github.com/longpush/longpush/internal/problem"
)

// row splits one row of a table into cells, by RFC 4180, except that any line
// end will do, cells may be padded, and a quote inside an unquoted cell is text.
type row struct {
	separator byte
	text      []byte // the row, without its line end
	cells     []cell
	size      int // bytes, with the line end
	breaks    int // line breaks inside quoted cells
	scratch   names
}

// cell is a range of row.text. A quoted cell's leaves out the quotes.
type cell struct {
	from, to int
	quoted   bool
}

var errPartialRow = errors.New("the row goes on past the bytes at hand")

// split reads the row that data starts with. Unless data is final, it may
// return errPartialRow. After an error, cells holds those before the fault.
func (r *row) split(data []byte, final bool) error {
	r.text, r.cells, r.breaks = data, r.cells[:0], 0
	end := -1
	for more := true; more; more = end < len(data) && data[end] == r.separator {
		if len(r.cells) == maxColumns {
			return tooManyColumns()
		}
		var err error
		if end, err = r.splitCell(data, end+1, final); err != nil {
			return err
		}
	}
	if !final && (end == len(data) || end == len(data)-1 && data[end] == '\r') {
		return errPartialRow
	}
	if end > maxUnit {
		return unitTooLong()
	}
	r.text, r.size = data[:end], end+lineEndSize(data[end:])
	return nil
}

// splitCell adds the cell at from, and returns where it ends.
func (r *row) splitCell(data []byte, from int, final bool) (end int, err error) {
	end = r.skipPadding(data, from)
	if end == len(data) || data[end] != '"' {
		for end < len(data) && !r.endsCell(data[end]) {
			end++
		}
		r.cells = append(r.cells, cell{from: from, to: end})
		return end, nil
	}
	from = end + 1
	to := closingQuote(data, from)
	if to < 0 && !final {
		return 0, errPartialRow
	}
	if to >= 0 {
		end = r.skipPadding(data, to+1)
	}
	if to < 0 || end < len(data) && !r.endsCell(data[end]) {
		return 0, problem.New(problem.Syntax, `a quote opens a cell but does not close at its end; write the key " as """"`)
	}
	r.cells = append(r.cells, cell{from: from, to: to, quoted: true})
	r.breaks += countLineBreaks(data[from:to])
	return end, nil
}

func (r *row) endsCell(c byte) bool { return c == r.separator || isLineBreak(c) }

func (r *row) skipPadding(data []byte, i int) int {
	for i < len(data) && isPadding(data[i]) && data[i] != r.separator {
		i++
	}
	return i
}

// closingQuote returns the index of the first quote from i on that is not doubled, or -1.
func closingQuote(data []byte, i int) int {
	for {
		ahead := bytes.IndexByte(data[i:], '"')
		if ahead < 0 {
			return -1
		}
		if i += ahead; i+1 == len(data) || data[i+1] != '"' {
			return i
		}
		i += 2
	}
}

// raw returns a column's cell as it stands, or nothing if the row is too short.
func (r *row) raw(column int) []byte {
	if column >= len(r.cells) {
		return nil
	}
	return r.text[r.cells[column].from:r.cells[column].to]
}

// trimmed returns a cell without its padding. Spaces inside quotes are not padding.
func (r *row) trimmed(column int) cell {
	if column >= len(r.cells) {
		return cell{}
	}
	c := r.cells[column]
	for !c.quoted && c.from < c.to && isPadding(r.text[c.from]) {
		c.from++
	}
	for !c.quoted && c.from < c.to && isPadding(r.text[c.to-1]) {
		c.to--
	}
	return c
}

// value returns what a cell says, in UTF-8.
func (r *row) value(column int) []byte {
	c := r.trimmed(column)
	text := r.text[c.from:c.to]
	if c.quoted && bytes.IndexByte(text, '"') >= 0 {
		text = bytes.ReplaceAll(text, []byte(`""`), []byte(`"`))
	}
	return cellToUTF8(text)
}

// values returns what the cells say, until the next call.
func (r *row) values() names {
	r.scratch = r.scratch[:0]
	for column := range r.cells {
		r.scratch = append(r.scratch, r.value(column))
	}
	return r.scratch
}

// blankFrom reports whether the cells from column on hold only white space.
func (r *row) blankFrom(column int) bool {
	for ; column < len(r.cells); column++ {
		for _, c := range r.raw(column) {
			if !isSpace(c) {
				return false
			}
		}
	}
	return true
}

func isPadding(c byte) bool { return c == ' ' || c == '\t' }

// lineEndSize returns the length of the line end that text starts with, if any.
func lineEndSize(text []byte) int {
	switch {
	case len(text) == 0 || !isLineBreak(text[0]):
		return 0
	case len(text) > 1 && text[0] == '\r' && text[1] == '\n':
		return 2
	}
	return 1
}

func countLineBreaks(text []byte) (breaks int) {
	for i, c := range text {
		if c == '\r' || c == '\n' && (i == 0 || text[i-1] != '\r') {
			breaks++
		}
	}
	return breaks
}
