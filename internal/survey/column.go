package survey

import (
	"slices"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// field is a column, and the words of its name.
type field struct {
	eventlog.Field
	name words.Name
}

// isNamedByUser reports whether an option picks or groups by the column, so that it must be left alone.
func (f *field) isNamedByUser() bool {
	return slices.ContainsFunc(f.GivenTo, func(option string) bool { return option != "except" })
}

// picking returns an option for each of some of the column's values.
func (f *field) picking(option string, values ...string) (options problem.Options) {
	for _, value := range values {
		options = options.With(option, f.Having(value))
	}
	return options
}

// column is what a field holds in some of the head's rows.
type column struct {
	*field
	values []string // those that differ, in order; a null is empty
	ofRow  []int    // each row's index in values
}

// readColumn returns nil as soon as the field has more than a number of values.
func readColumn(head *rows.Head, f *field, picked []int32, most int) *column {
	c := &column{field: f, ofRow: make([]int, 0, len(picked))}
	indexOf := map[string]int{}
	index := 0
	for i, cell := range head.Each(f.Column, picked) {
		if cell.Kind == rows.Null {
			cell.Text = nil
		}
		isKnown := i > 0 && c.values[index] == string(cell.Text)
		if !isKnown {
			index, isKnown = indexOf[string(cell.Text)]
		}
		if !isKnown {
			index = len(c.values)
			c.values = append(c.values, string(cell.Text))
			indexOf[c.values[index]] = index
		}
		if index == most {
			return nil
		}
		c.ofRow = append(c.ofRow, index)
	}
	return c
}

func (s *survey) valuesOf(f *field) *column { return readColumn(s.head, f, s.rows, len(s.rows)) }

func (c *column) at(i int) string { return c.values[c.ofRow[i]] }

// first returns the first row that has a value.
func (c *column) first(value string) int { return slices.Index(c.ofRow, slices.Index(c.values, value)) }

// runs counts the stretches of rows that have one value.
func (c *column) runs() int { return len(slices.Compact(slices.Clone(c.ofRow))) }

// count returns how many rows have a value that fits.
func (c *column) count(fits func(value string) bool) (count int) {
	for _, index := range c.ofRow {
		if fits(c.values[index]) {
			count++
		}
	}
	return count
}

func isEmpty(value string) bool { return value == "" }

// without is slices.DeleteFunc that leaves items as they are.
func without[Items ~[]Item, Item any](items Items, isDropped func(Item) bool) Items {
	return slices.DeleteFunc(slices.Clone(items), isDropped)
}
