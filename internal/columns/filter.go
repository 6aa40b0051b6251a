package columns

import (
	"bytes"
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/rows"
)

// Filter picks the rows that have one of some values in a column.
type Filter struct {
	Column
	Values []string

	// Excludes is true for except, which leaves those rows out.
	Excludes bool
	// IsApplied is true if the user did not give the filter.
	IsApplied bool
}

// Matcher is a Filter at work.
type Matcher struct {
	*Filter
	texts []string
	// numbers holds the texts that are whole numbers. They match by value, since a spreadsheet may save 1 as 1.0.
	numbers []int64
}

// MatcherOf puts a filter to work. The releases pass a where on their column too.
func (r *Roles) MatcherOf(f *Filter) *Matcher {
	m := &Matcher{Filter: f, texts: f.Values}
	if !f.Excludes && f.Is(r.Releases.Column) {
		m.texts = slices.Concat(f.Values, r.Releases.Values)
	}
	for _, text := range m.texts {
		if number, ok := wholeNumberIn([]byte(text)); ok {
			m.numbers = append(m.numbers, number)
		}
	}
	return m
}

// Has reports whether a cell is one of the filter'm values.
func (m *Matcher) Has(cell *rows.Value) bool {
	if slices.ContainsFunc(m.texts, func(text string) bool { return text == string(cell.Text) }) {
		return cell.Kind != rows.Absent
	}
	if len(m.numbers) == 0 {
		return false
	}
	number, ok := wholeNumberIn(cell.Text)
	return ok && slices.Contains(m.numbers, number)
}

// Passes reports whether the filter keeps a row with that cell.
func (m *Matcher) Passes(cell *rows.Value) bool { return m.Has(cell) != m.Excludes }

// wholeNumberIn takes a decimal comma too, in a table with any separator.
func wholeNumberIn(text []byte) (int64, bool) {
	number, err := clock.ParseWhole(clock.WithDecimalPoint(nil, bytes.TrimSpace(text), ';'))
	return number, err == nil
}
