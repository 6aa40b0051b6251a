package eventlog

import (
	"bytes"
	"fmt"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// shape is what a row must look like for its cells to be in their columns.
type shape struct {
	width     int  // of a table
	lastUsed  int  // the highest index of a column in use
	byNumber  bool // an option gives a column by number
	lastWidth int  // of the latest row of a table that was not blank

	// The button's column, once it has seen so many of the batch's picked rows.
	button     rows.Column
	buttonSeen int
}

// pickRows puts in play the rows of b that may be events, up to the first whose shape is wrong.
func (r *Reader) pickRows(b *rows.Batch) *problem.Problem {
	usual, usualWidth := rows.Cells, int32(r.shape.width)
	if r.Layout().Form == rows.JSON {
		if usual, usualWidth = rows.Array, 2; r.Columns.pairsErr != nil || r.shape.byNumber {
			usualWidth = -1
		}
	}
	isUsual := func(i int) bool {
		row := &b.Rows[i]
		if row.Shape == rows.Object {
			return r.objects.isSettled && i >= r.objects.before && row.Width > 1
		}
		return row.Shape == usual && row.Width == usualWidth && !row.HasBreak
	}
	if b.IsGrid() && isUsual(0) {
		for len(r.everyRow) < len(b.Rows) {
			r.everyRow = append(r.everyRow, int32(len(r.everyRow)))
		}
		r.picked, r.shape.lastWidth = append(r.picked[:0], r.everyRow[:len(b.Rows)]...), r.shape.width
		return nil
	}
	r.picked, r.shape.button, r.shape.buttonSeen = r.picked[:0], r.Columns.Button, 0
	for i, row := range b.Rows {
		if isUsual(i) {
			r.shape.lastWidth = r.shape.width
		} else if inPlay, refusal := r.checkShape(b, i); refusal != nil {
			return refusal.OnLine(row.Line)
		} else if !inPlay {
			continue
		}
		r.picked = append(r.picked, int32(i))
	}
	return nil
}

func (r *Reader) checkShape(b *rows.Batch, i int) (inPlay bool, _ *problem.Problem) {
	switch b.Rows[i].Shape {
	case rows.Object:
		// One with a single member matters only if that is the button, which then lacks its time.
		if inPlay = r.objects.isSettled && i >= r.objects.before && b.IndexOf(&r.Columns.Button, i) != absent; !inPlay {
			r.Skipped++
		}
		return inPlay, nil
	case rows.Array:
		return true, r.checkArray(b, i)
	default:
		return true, r.checkCells(b, i)
	}
}

func (r *Reader) checkArray(b *rows.Batch, i int) *problem.Problem {
	width := int(b.Rows[i].Width)
	if !r.shape.byNumber && width != 2 {
		refusal := invalidEvent(fmt.Sprintf("an event needs exactly two values, [button, time], but this one has %d", width))
		if isFirst := r.count == 0 && (i == 0 || b == &r.objects.held); width > 2 && isFirst {
			refusal.Detail += "; give the button and time options their numbers, from 1, or if each array is a column, send records: one array for each event"
			refusal.Suggest = r.guessInArrays(b, width)
		}
		return refusal
	}
	return r.Columns.pairsErr
}

// guessInArrays may read on, which voids b.
func (r *Reader) guessInArrays(b *rows.Batch, width int) problem.Suggestion {
	return r.config.guessColumns(make(header, width), found{button: absent, time: absent}, r.lookAhead(b))
}

// checkCells refuses a table's row whose cells may have shifted or swallowed others.
func (r *Reader) checkCells(b *rows.Batch, i int) *problem.Problem {
	const quoteIt = "; quote any key or number that contains the separator"
	row, s, separator := &b.Rows[i], &r.shape, r.Layout().Separator
	width, lastWidth := int(row.Width), s.lastWidth
	if s.lastWidth = width; width < s.width && !row.HasBreak && separator != ' ' && isPlainTime(b.Raw(i, r.Columns.Time.Index)) {
		return nil
	}
	hasBreak := func(text []byte) bool { return bytes.ContainsAny(text, "\r\n") }
	button := func() []byte { return r.peekButton(b, i) }
	switch {
	case row.HasBreak && (len(button()) > 1 && hasBreak(button()) || hasBreak(b.Raw(i, r.Columns.Time.Index))):
		return rows.StrayQuote()
	case width > s.width && !b.IsBlankFrom(i, s.width):
		return invalidEvent(fmt.Sprintf("the row has %d cells where %d are expected, as with a thousands separator or a bare %q", width, s.width, separator) + quoteIt)
	case width > max(s.width, lastWidth) && (len(button()) == 0 || separator == ',' && isThousandsGroup(b.Raw(i, r.Columns.Time.Index+1))):
		// The extra cell is empty, but it may have been pushed out by another.
		return invalidEvent(fmt.Sprintf("the row has more cells than those above it, as with a thousands separator or a bare %q", separator) + quoteIt)
	case width < s.width && separator == ' ' && s.width > 2:
		return invalidEvent("the row " + quoteRow(b, i, separator) + " is short, and spaces can't show which value is missing; use commas or tabs")
	case width <= s.lastUsed:
		if _, isTime := spellingOf(b.Value(r.Columns.Time, i).Text, separator); !isTime {
			return invalidEvent("the row " + quoteRow(b, i, separator) + " is short and has no time; remove any title, comment or code fence below the header")
		}
	}
	return nil
}

// peekButton returns the button of the row after those picked. They show whether a lone space is padding or the key.
func (r *Reader) peekButton(b *rows.Batch, i int) []byte {
	s := &r.shape
	r.buttons, s.buttonSeen = b.Values(&s.button, r.picked[s.buttonSeen:], r.buttons), len(r.picked)
	return b.Value(s.button, i).Text
}

func isPlainTime(text []byte) bool {
	_, ok := push.WholeNumber(text)
	return ok
}

// isThousandsGroup reports whether text could be the end of 1,234 or 1,234.5.
func isThousandsGroup(text []byte) bool {
	whole, _, _ := bytes.Cut(text, []byte("."))
	return len(whole) == 3 && digitCount(whole) == 3
}

// digitCount returns how many digits text starts with.
func digitCount(text []byte) (count int) {
	for count < len(text) && text[count]-'0' <= 9 {
		count++
	}
	return count
}

// quoteRow shows a table's row by its cells, since a batch may not keep the padding between them.
func quoteRow(b *rows.Batch, i int, separator byte) string {
	cells := make([][]byte, b.Rows[i].Width)
	for column := range cells {
		cells[column] = b.Raw(i, column)
	}
	return problem.Quote(bytes.Join(cells, []byte{separator}))
}
