package eventlog

import (
	"bytes"
	"cmp"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
)

// shapes knows what a row must look like for its cells to be in their columns.
type shapes struct {
	// Rows by position that have this shape and width need no closer look.
	shape rows.Shape
	width int
	// Without a header, the width is that of the first row that counts.
	awaitsWidth bool

	lastUsed  int // the highest index of a column in use
	lastWidth int // of the latest row of a table

	// A lone space is the key or padding, as the rows before it show. button has seen so many of the picked ones.
	button     rows.Column
	buttonSeen int
}

func newShapes(c *Columns) shapes {
	s := shapes{shape: rows.Cells, width: c.head.Layout.Width, lastUsed: max(c.Button.Index, c.Time.Index)}
	for _, given := range c.given {
		s.lastUsed = max(s.lastUsed, given.Index)
	}
	if c.head.Layout.Form == rows.JSON {
		s.shape = rows.Array
		s.width = 2
	}
	s.awaitsWidth = c.head.Layout.Form == rows.Table && c.head.Layout.Header == nil && c.byNumber
	if c.arraysErr != nil {
		s.width = -1
	}
	return s
}

// pickRows picks the rows of b that may be events, up to the first whose shape is wrong.
func (r *Reader) pickRows(b *rows.Batch, isFirst bool) {
	s := &r.shapes
	firstObject := r.Columns.firstObjectIn(b, isFirst)
	isRegular := func(i int) bool {
		row := &b.Rows[i]
		if isObject(*row) {
			return i >= firstObject && row.Width > 1
		}
		return row.Shape == s.shape && int(row.Width) == s.width && !row.HasBreak
	}
	if b.IsGrid() && isRegular(0) && !s.awaitsWidth {
		r.picked = resized(r.picked, len(b.Rows))
		for i := range r.picked {
			r.picked[i] = int32(i)
		}
		s.lastWidth = s.width
		return
	}

	r.picked = r.picked[:0]
	s.button = r.Columns.Button
	s.buttonSeen = 0
	for i, row := range b.Rows {
		if s.awaitsWidth && !r.isLeftOut(b, i) {
			r.takeWidth(b, i)
		}
		var refusal *problem.Problem
		switch {
		case isRegular(i):
		case row.Shape == rows.Array:
			refusal = r.checkArray(int(row.Width))
		case row.Shape == rows.Cells && r.isLeftOut(b, i):
			s.lastWidth = int(row.Width)
			r.Skipped++
			if _, refusal = r.Columns.checkHeader(b, i); refusal == nil {
				continue
			}
		case row.Shape == rows.Cells:
			refusal = r.checkCells(b, i)
		case i < firstObject || b.IndexOf(&r.Columns.Button, i) == absent:
			// An object with a single member matters only if that is the button, which then lacks its time.
			r.Skipped++
			continue
		}
		if refusal != nil {
			r.refuse(b, i, refusal)
			return
		}
		if row.MaySwallow {
			r.SwallowingLine = cmp.Or(r.SwallowingLine, row.Line)
		}
		s.lastWidth = int(row.Width)
		r.picked = append(r.picked, int32(i))
	}
}

// takeWidth keeps the first row's width where that allows for row i too, or row i may have shifted.
func (r *Reader) takeWidth(b *rows.Batch, i int) {
	s := &r.shapes
	width := int(b.Rows[i].Width)
	isWider := width > s.width && !r.mayHaveShifted(b, i)
	isNarrowerInSpaces := r.Columns.head.Layout.Separator == ' ' && s.lastUsed < width && width < s.width
	if isWider || isNarrowerInSpaces {
		s.width = width
	}
	s.awaitsWidth = false
}

func (r *Reader) checkArray(width int) *problem.Problem {
	if r.Columns.byNumber || width == 2 {
		return r.Columns.arraysErr
	}
	return invalidEvent("an event needs exactly two values, [button, time], but this one has %d", width)
}

// checkCells refuses a table's row whose cells may have shifted or swallowed others.
func (r *Reader) checkCells(b *rows.Batch, i int) *problem.Problem {
	const quoteIt = "quote any key or number that contains the separator"
	s := &r.shapes
	row := &b.Rows[i]
	width := int(row.Width)
	separator := r.Columns.head.Layout.Separator
	time := b.Raw(i, r.Columns.Time.Index)
	_, otherHeader := r.Columns.checkHeader(b, i)
	switch {
	case otherHeader != nil:
		return otherHeader
	case row.HasBreak && (hasLineBreak(time) || r.buttonSwallowedRows(b, i)):
		return rows.StrayQuote()
	case width > s.width && !b.IsBlankFrom(i, s.width):
		return invalidEvent("the row has %d cells where %d are expected, as with a thousands separator or a bare %q; %s",
			width, s.width, separator, quoteIt)
	case width > max(s.width, s.lastWidth) && r.mayHaveShifted(b, i):
		return invalidEvent("the row has more cells than those above it, as with a thousands separator or a bare %q; %s",
			separator, quoteIt)
	case width < s.width && separator == ' ' && s.width > 2:
		return invalidEvent("the row %s is short, and spaces can't show which value is missing; use commas or tabs",
			quoteRow(b, i, separator))
	case width <= s.lastUsed && !isTime(b.Value(r.Columns.Time, i).Text, separator):
		return invalidEvent("the row %s is short and has no time; remove any title, comment or code fence below the header",
			quoteRow(b, i, separator))
	}
	return nil
}

func hasLineBreak(text []byte) bool { return bytes.ContainsAny(text, "\r\n") }

// buttonSwallowedRows leaves out a line break that is all of the cell, and so the Enter key.
func (r *Reader) buttonSwallowedRows(b *rows.Batch, i int) bool {
	button := r.buttonOf(b, i)
	return len(button) > 1 && hasLineBreak(button)
}

// mayHaveShifted reports whether a row's extra cell, which is empty, may have been pushed out by another.
func (r *Reader) mayHaveShifted(b *rows.Batch, i int) bool {
	afterTime, _, _ := bytes.Cut(b.Raw(i, r.Columns.Time.Index+1), []byte("."))
	endsThousands := len(afterTime) == len("234") && digitCount(afterTime) == len(afterTime)
	return len(r.buttonOf(b, i)) == 0 || endsThousands && r.Columns.head.Layout.Separator == ','
}

// buttonOf returns the button of the row after those picked.
func (r *Reader) buttonOf(b *rows.Batch, i int) []byte {
	s := &r.shapes
	r.buttons = b.Values(&s.button, r.picked[s.buttonSeen:], r.buttons)
	s.buttonSeen = len(r.picked)
	return b.Value(s.button, i).Text
}

// quoteRow shows a table's row by its cells, since a batch may not keep the padding between them.
func quoteRow(b *rows.Batch, i int, separator byte) string {
	cells := make([][]byte, b.Rows[i].Width)
	for column := range cells {
		cells[column] = b.Raw(i, column)
	}
	return problem.Quote(bytes.Join(cells, []byte{separator}))
}
