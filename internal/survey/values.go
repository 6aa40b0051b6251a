package survey

import (
	"slices"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/rows"
)

// values is what a column holds in some of the head's rows.
type values struct {
	eventlog.Column
	// distinct holds the values that differ, in the order in which they come. A null is empty.
	distinct []string
	// ofRow holds each row's index in distinct.
	ofRow []int32
	// hasMissing is true if a cell is null or absent, which no option's value would match.
	hasMissing bool
}

// readValues reads a column. Each time it meets a new value, it asks goesOn, and returns nil if that says no.
func readValues(head *rows.Head, column eventlog.Column, picked []int32, goesOn func(distinct []string) bool) *values {
	v := &values{Column: column}
	indexOf := map[string]int32{}
	var index int32
	for i, cell := range head.Each(column.Column, picked) {
		if cell.Kind == rows.Null || cell.Kind == rows.Absent {
			cell.Text = nil
			v.hasMissing = true
		}
		isKnown := i > 0 && v.distinct[index] == string(cell.Text)
		if !isKnown {
			index, isKnown = indexOf[string(cell.Text)]
		}
		if !isKnown {
			index = int32(len(v.distinct))
			v.distinct = append(v.distinct, string(cell.Text))
			if goesOn != nil && !goesOn(v.distinct) {
				return nil
			}
			indexOf[v.distinct[index]] = index
		}
		v.ofRow = append(v.ofRow, index)
	}
	return v
}

func (v *values) at(i int) string { return v.distinct[v.ofRow[i]] }

// first returns the first row that has a value.
func (v *values) first(value string) int {
	return slices.Index(v.ofRow, int32(slices.Index(v.distinct, value)))
}

// filled returns the distinct values that are not empty.
func (v *values) filled() []string { return without(v.distinct, "") }

// stretches counts the stretches of rows that have one value.
func (v *values) stretches() int { return len(slices.Compact(slices.Clone(v.ofRow))) }

// count returns how many rows have a value that fits.
func (v *values) count(fits func(value string) bool) (count int) {
	doesFit := make([]bool, len(v.distinct))
	for i, value := range v.distinct {
		doesFit[i] = fits(value)
	}
	for _, index := range v.ofRow {
		if doesFit[index] {
			count++
		}
	}
	return count
}

func isEmpty(value string) bool { return value == "" }

// without returns a copy of texts that lacks some.
func without(texts []string, dropped ...string) []string {
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return slices.Contains(dropped, text) })
}
