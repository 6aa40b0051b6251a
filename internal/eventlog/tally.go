package eventlog

import (
	"github.com/longpush/longpush/internal/rows"
)

// Tally collects the first values that a column has in the whole log, in the
// rows that have a time and a button and pass the user's own filters.
type Tally struct {
	Field
	Most int // how many values to collect
	// WithoutButton looks instead at the rows that lack their button, and only for values that could be one.
	WithoutButton bool

	Values []string
	Lines  []int // on which each is first
}

func (t *Tally) has(text []byte) bool {
	for _, value := range t.Values { //nolint:modernize // slices.Contains would copy the text
		if value == string(text) {
			return true
		}
	}
	return false
}

// countIn adds the values of the picked rows.
func (r *Reader) countIn(t *Tally, b *rows.Batch) {
	isFull := func() bool { return len(t.Values) == t.Most }
	isLateMember := t.Index == absent && b.IsGrid() && b.Lacks(&t.Column, 0)
	if isFull() || isLateMember {
		return
	}
	r.otherCells = b.Values(&t.Column, r.picked, r.otherCells)
	r.buttons = r.buttons[:0]
	for i, cell := range r.otherCells {
		if cell.Kind == rows.Null {
			cell.Text = nil
		}
		if t.has(cell.Text) || len(cell.Text) > MaxName || t.WithoutButton && !r.Columns.IsButton(cell) {
			continue
		}
		if len(r.buttons) == 0 {
			r.buttons = b.Values(new(r.Columns.Button), r.picked, r.buttons)
			r.timeCells = b.Values(new(r.Columns.Time), r.picked, r.timeCells)
		}
		if r.Columns.IsButton(r.buttons[i]) != t.WithoutButton && hasDigit(r.timeCells[i].Text) && !isFull() {
			t.Values = append(t.Values, string(cell.Text))
			t.Lines = append(t.Lines, b.Rows[r.picked[i]].Line)
		}
	}
}
