package survey

import (
	"bytes"
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/rows"
)

// values is what a column holds in some of the head's rows.
type values struct {
	columns.Column
	// distinct holds the values that differ, in the order in which they come. A null is empty.
	distinct []string
	// ofRow holds each row's index in distinct.
	ofRow []int32
	// hasMissing is true if a cell is null or absent, which no option's value would match.
	hasMissing bool
}

// readValues reads a column. Each time it meets a new value, it asks goesOn, and returns nil if that says no.
func readValues(head *rows.Head, column columns.Column, picked []int32, goesOn func(distinct []string) bool) *values {
	// In a study's files a participant's column has one value, and only that need be read.
	if len(picked) > 1 && head.HasOneValue(column.Address, picked) {
		v := readValues(head, column, picked[:1], goesOn)
		if v != nil {
			v.ofRow = make([]int32, len(picked))
		}
		return v
	}
	var distinct dictionary
	var ofRow []int32
	hasMissing := false
	for _, cell := range head.Each(column.Address, picked) {
		if cell.Kind == rows.Null || cell.Kind == rows.Absent {
			cell.Text = nil
			hasMissing = true
		}
		index, isNew := distinct.add(cell.Text)
		if isNew && goesOn != nil && !goesOn(distinct.texts) {
			return nil
		}
		ofRow = append(ofRow, int32(index))
	}
	return &values{Column: column, distinct: distinct.texts, ofRow: ofRow, hasMissing: hasMissing}
}

// dictionary numbers texts in the order in which they come.
type dictionary struct {
	texts []string
	// indexOf is nil while there are so few texts that a search is quicker than making a map.
	indexOf map[string]int
}

func (d *dictionary) add(text []byte) (index int, isNew bool) {
	if d.indexOf == nil && len(d.texts) > MostStates {
		d.indexOf = map[string]int{}
		for i, known := range d.texts {
			d.indexOf[known] = i
		}
	}
	if index := d.find(text); index >= 0 {
		return index, false
	}
	index = len(d.texts)
	d.texts = append(d.texts, string(text))
	if d.indexOf != nil {
		d.indexOf[d.texts[index]] = index
	}
	return index, true
}

// find returns a text's index, or -1.
func (d *dictionary) find(text []byte) int {
	if d.indexOf == nil {
		return slices.IndexFunc(d.texts, func(known string) bool { return known == string(text) })
	}
	if index, isKnown := d.indexOf[string(text)]; isKnown {
		return index
	}
	return -1
}

func (v *values) at(i int) string { return v.distinct[v.ofRow[i]] }

// first returns the first row that has a value.
func (v *values) first(value string) int {
	return slices.Index(v.ofRow, int32(slices.Index(v.distinct, value)))
}

// filled returns the distinct values that are not empty.
func (v *values) filled() []string { return without(v.distinct, "") }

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

// countStretches counts the stretches of rows that have one value in a column.
func countStretches(head *rows.Head, column columns.Column, picked []int32) (stretches int) {
	var latest []byte
	for i, cell := range head.Each(column.Address, picked) {
		if i == 0 || !bytes.Equal(cell.Text, latest) {
			stretches++
		}
		latest = cell.Text
	}
	return stretches
}

func isEmpty(value string) bool { return value == "" }

// without returns a copy of texts that lacks some.
func without(texts []string, dropped ...string) []string {
	return slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return slices.Contains(dropped, text) })
}

// commonest returns up to a number of the values, in the order in which they come, that have most rows.
// Where it must choose, it leaves out the blank, since a column that is mostly blank says nothing of most rows.
func (v *values) commonest(most int) []string {
	if len(v.distinct) <= most {
		return v.distinct
	}
	counts := make([]int, len(v.distinct))
	for _, index := range v.ofRow {
		counts[index]++
	}
	rowsOf := func(value string) int { return counts[slices.Index(v.distinct, value)] }
	byRows := slices.SortedStableFunc(slices.Values(v.filled()), func(a, b string) int { return rowsOf(b) - rowsOf(a) })
	return without(v.filled(), byRows[most:]...)
}

// areMostly reports whether some values fill three rows in four.
func (v *values) areMostly(some []string) bool {
	return 4*v.count(func(value string) bool { return slices.Contains(some, value) }) >= 3*len(v.ofRow)
}

// zero returns the 0 in a column of numbers, as a list of one. It returns nil if there is none, or the column has other text.
func (v *values) zero() (zero []string) {
	for _, value := range v.distinct {
		number, kind, fault := clock.Parse([]byte(value))
		switch {
		case value == "":
		case fault != nil || kind != clock.Number:
			return nil
		case number.IsZero():
			zero = []string{value}
		}
	}
	return zero
}
