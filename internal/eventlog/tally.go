package eventlog

import (
	"slices"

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

// countIn adds the values of the picked rows.
func (r *Reader) countIn(t *Tally, b *rows.Batch) {
	isFull := func() bool { return len(t.Values) == t.Most }
	hasNothingNew := t.Index == absent && (t.WithoutButton || slices.Contains(t.Values, "")) && !b.HasMember(t.Name)
	if isFull() || hasNothingNew {
		return
	}
	c := &r.Columns
	r.otherCells = b.Values(&t.Column, r.picked, r.otherCells)
	r.otherGrid.Load(b, &c.Button, r.picked)
	for i, cell := range r.otherCells {
		if cell.Kind == rows.Null {
			cell.Text = nil
		}
		isKnown := slices.ContainsFunc(t.Values, func(value string) bool { return value == string(cell.Text) })
		if isKnown || len(cell.Text) > MaxName || t.WithoutButton && !c.IsButton(cell) {
			continue
		}
		row := r.picked[i]
		hasButton := c.IsButton(r.otherGrid.Value(new(c.Button), row))
		if hasButton != t.WithoutButton && !isFull() && hasDigit(b.Value(c.Time, int(row)).Text) {
			t.Values = append(t.Values, string(cell.Text))
			t.Lines = append(t.Lines, b.Rows[row].Line)
		}
	}
}
