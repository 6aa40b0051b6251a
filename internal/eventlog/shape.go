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
	s.awaitsWidth = c.head.Layout.Form == rows.Table && c.head.Layout.Header == nil && c.AreByNumber
	if c.arraysErr != nil {
		s.width = -1
	}
	return s
}

// pickRows picks the rows of b that may be events, up to the first whose shape is wrong.
func (r *Reader) pickRows(b *rows.Batch) {
	s := &r.shapes
	firstObject := r.Columns.firstObjectIn(b)
	isRegular := func(i int) bool {
		row := &b.Rows[i]
		if isObject(*row) {
			return i >= firstObject && row.Width > 1
		}
		return row.Shape == s.shape && int(row.Width) == s.width && !row.HasBreak
	}
	if !b.IsRagged && isRegular(0) && !s.awaitsWidth {
		r.picked = b.All(r.picked)
		s.lastWidth = s.width
		return
	}

	r.picked = r.picked[:0]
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
		case i < firstObject || b.Lacks(&r.Columns.Button, i):
			// An object with a single member matters only if that is the button, which then lacks its time.
			r.Skipped++
			continue
		}
		if refusal != nil {
			r.batch.refuseRow(i, refusal)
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
	if r.Columns.AreByNumber || width == 2 {
		return r.Columns.arraysErr
	}
	return invalidEvent("an event is [button, time], but this one has %d values; if all do, give button and time their numbers, from 1", width)
}

// checkCells refuses a table's row whose cells may have shifted or swallowed others.
func (r *Reader) checkCells(b *rows.Batch, i int) *problem.Problem {
	s := &r.shapes
	row := &b.Rows[i]
	width := int(row.Width)
	separator := r.Columns.head.Layout.Separator
	time := b.Raw(i, r.Columns.Time.Index)
	button := b.Raw(i, r.Columns.Button.Index)
	isEnter := len(button) == 1 || string(button) == "\r\n"
	_, otherHeader := r.Columns.checkHeader(b, i)
	switch {
	case otherHeader != nil:
		return otherHeader
	case row.HasBreak && (hasLineBreak(time) || hasLineBreak(button) && !isEnter):
		return rows.StrayQuote()
	case width > s.width && !b.IsBlankFrom(i, s.width), width > max(s.width, s.lastWidth) && r.mayHaveShifted(b, i):
		return invalidEvent("the row has %d cells where %d are expected, as with a thousands separator or a bare %q; "+
			"quote any key or number that contains the separator", width, s.width, separator)
	case width < s.width && separator == ' ' && s.width > 2:
		return invalidEvent("the row %s is short, and spaces can't show which value is missing; use commas or tabs",
			problem.Quote(b.Text(i)))
	case width <= s.lastUsed && !isTime(b.Value(r.Columns.Time, i).Text, separator):
		return invalidEvent("the row %s is short and has no time; remove any title, comment or code fence below the header",
			problem.Quote(b.Text(i)))
	}
	return nil
}

func hasLineBreak(text []byte) bool { return bytes.ContainsAny(text, "\r\n") }

// mayHaveShifted reports whether a row's extra cell, which is empty, may have been pushed out by another.
func (r *Reader) mayHaveShifted(b *rows.Batch, i int) bool {
	afterTime, _, _ := bytes.Cut(b.Raw(i, r.Columns.Time.Index+1), []byte("."))
	endsThousands := len(afterTime) == len("234") && digitCount(afterTime) == len(afterTime)
	button := b.Value(r.Columns.Button, i)
	if string(b.Raw(i, r.Columns.Button.Index)) == " " { // the space key or padding, as the rows before it show
		r.buttons = b.Values(new(r.Columns.Button), append(r.picked, int32(i)), r.buttons)
		button = r.buttons[len(r.picked)]
	}
	return len(button.Text) == 0 || endsThousands && r.Columns.head.Layout.Separator == ','
}
