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
	wanted []wanted
	// numberOf reads a whole number, by which cells match too, since a spreadsheet may save 1 as 1.0.
	numberOf   func(rows.Value) (int64, bool)
	hasNumbers bool
}

// wanted is one of a filter's values.
type wanted struct {
	text     string
	number   int64
	isNumber bool
	isMet    bool
}

// MatcherOf puts a filter to work. The releases pass a where on their column too.
func (r *Roles) MatcherOf(f *Filter) *Matcher {
	m := &Matcher{Filter: f, numberOf: wholeNumberIn}
	if f.Is(r.Button) {
		m.numberOf = r.numberOfButton
	}
	texts := f.Values
	if !f.Excludes && f.Is(r.Releases.Column) {
		texts = slices.Concat(f.Values, r.Releases.Values)
	}
	for _, text := range texts {
		number, isNumber := m.numberOf(rows.Value{Text: []byte(text)})
		m.wanted = append(m.wanted, wanted{text: withoutPadding(text), number: number, isNumber: isNumber})
		m.hasNumbers = m.hasNumbers || isNumber
	}
	return m
}

// wholeNumberIn takes a decimal comma too, in a table with any separator.
func wholeNumberIn(cell rows.Value) (int64, bool) {
	number, fault := clock.ParseWhole(clock.WithDecimalPoint(nil, bytes.TrimSpace(cell.Text), ';'))
	return number, fault == nil
}

func (r *Roles) numberOfButton(cell rows.Value) (int64, bool) {
	button, fault := r.ButtonOf(cell)
	return button.Number, fault == nil && button.Name == nil
}

// Has reports whether a cell is one of the filter's values. Padding does not count, even inside quotes.
func (m *Matcher) Has(cell *rows.Value) (has bool) {
	if cell.Kind == rows.Absent {
		return false
	}
	text := bytes.TrimSpace(cell.Text)
	if len(text) == 0 {
		text = cell.Text
	}
	number, isNumber := int64(0), false
	if m.hasNumbers {
		number, isNumber = m.numberOf(*cell)
	}
	for i := range m.wanted {
		w := &m.wanted[i]
		isSameNumber := isNumber && w.isNumber && w.number == number
		if isSameNumber || w.text == string(text) {
			w.isMet = true
			has = true
		}
	}
	return has
}

// Passes reports whether the filter keeps a row with that cell.
func (m *Matcher) Passes(cell *rows.Value) bool { return m.Has(cell) != m.Excludes }

// Unmet returns the values that no cell has had so far.
func (m *Matcher) Unmet() (values []string) {
	for _, w := range m.wanted {
		if !w.isMet {
			values = append(values, w.text)
		}
	}
	return values
}
