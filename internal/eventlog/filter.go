package eventlog

import (
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// filter is all that where and except say of one column.
type filter struct {
	column           *rows.Column
	wanted, unwanted values

	// The latest cells that passed and that did not. Most columns that are filtered have few values.
	passed, failed [2]rows.Print
}

// values are an option's values. Whole numbers match by value, since a spreadsheet may save 1 as 1.0.
type values struct {
	texts   []string
	numbers []int64
}

func (v *values) add(text string) {
	v.texts = append(v.texts, text)
	if number, ok := push.ParseWhole([]byte(text)); ok {
		v.numbers = append(v.numbers, number)
	}
}

func (v *values) has(cell *rows.Value) bool {
	for _, text := range v.texts { //nolint:modernize // slices.Contains would copy the cell's text
		if text == string(cell.Text) {
			return cell.Kind != rows.Absent
		}
	}
	return len(v.numbers) > 0 && v.hasNumber(cell.Text)
}

func (v *values) hasNumber(text []byte) bool {
	number, ok := push.ParseWhole(text)
	return ok && slices.Contains(v.numbers, number)
}

func (f *filter) passes(cell *rows.Value) bool {
	isWanted := len(f.wanted.texts) == 0 || f.wanted.has(cell)
	return isWanted && (len(f.unwanted.texts) == 0 || !f.unwanted.has(cell))
}

// filters returns one for each column of where and except, of the conditions that were applied or of the others.
func (c *Columns) filters(applied bool) (filters []filter) {
	var firstGiven []*givenColumn // of each filter
	find := func(given *givenColumn) int {
		return slices.IndexFunc(firstGiven, func(other *givenColumn) bool {
			isSameInTable := c.head.Layout.Form != rows.JSON && other.Index == given.Index
			return isSameInTable || strings.EqualFold(other.column, given.column)
		})
	}
	filterOf := func(given *givenColumn) *filter {
		if find(given) < 0 {
			firstGiven = append(firstGiven, given)
			filters = append(filters, filter{column: &given.Column})
		}
		return &filters[find(given)]
	}
	for i, given := range c.of("where") {
		if condition := c.asked.Where[i]; condition.IsApplied == applied {
			filterOf(given).wanted.add(condition.Value)
		}
	}
	if c.asked.HasReleaseRows() && find(c.of("release")[0]) >= 0 { // where picks the presses, and must let the releases pass
		filterOf(c.of("release")[0]).wanted.add(c.asked.ReleaseRows.Value)
	}
	for i, given := range c.of("except") {
		if condition := c.asked.Except[i]; condition.IsApplied == applied {
			filterOf(given).unwanted.add(condition.Value)
		}
	}
	return filters
}

// releaseFilter returns one that wants the rows which are releases, or nil if none are.
func (c *Columns) releaseFilter() *filter {
	if !c.asked.HasReleaseRows() {
		return nil
	}
	releases := &filter{column: &c.of("release")[0].Column}
	releases.wanted.add(c.asked.ReleaseRows.Value)
	return releases
}

// isLeftOut reports whether the filters are sure to leave out a row of any width.
func (r *Reader) isLeftOut(b *rows.Batch, i int) bool {
	leavesOut := func(f filter) bool {
		cell := b.Value(*f.column, i)
		return !f.passes(&cell) && !r.mayHaveMoved(&f, b, i)
	}
	return !b.Rows[i].HasBreak && (slices.ContainsFunc(r.filters, leavesOut) || slices.ContainsFunc(r.appliedFilters, leavesOut))
}

// mayHaveMoved reports whether a value that the filter wants stands as far from
// its column as the row is too wide or too short.
func (r *Reader) mayHaveMoved(f *filter, b *rows.Batch, i int) bool {
	shift := int(b.Rows[i].Width) - r.shapes.width
	if f.column.Index == 0 || b.Rows[i].Shape != rows.Cells {
		return false
	}
	moved := b.Value(rows.Column{Index: f.column.Index + shift}, i)
	hasCause := r.Columns.Button.Index < f.column.Index || r.mayHaveShifted(b, i)
	mayBeChance := rows.StartsLikeNumber(moved.Text) && !hasCause
	return f.wanted.has(&moved) && !mayBeChance
}

// applyFilter drops the picked rows that do not pass.
func (r *Reader) applyFilter(f *filter, b *rows.Batch) {
	r.prints = b.Prints(f.column, r.picked, r.prints)
	picked := r.picked[:len(r.prints)]
	r.otherCells = r.otherCells[:0]
	kept, firstUnknown := 0, 0
	for i, cell := range r.prints {
		row := picked[i]
		passes := cell == f.passed[0] || cell == f.passed[1]
		if cell == rows.NoPrint || !passes && cell != f.failed[0] && cell != f.failed[1] {
			if len(r.otherCells) == 0 { // of the rows from here on, since those before have moved
				firstUnknown = i
				r.otherCells = b.Values(f.column, picked[i:], r.otherCells)
			}
			var refusal *problem.Problem
			if passes, refusal = r.judge(f, b, row, &r.otherCells[i-firstUnknown], cell); refusal != nil {
				r.refuse(b, int(row), refusal)
				break
			}
		}
		if passes {
			picked[kept] = row
			kept++
		}
	}
	r.Skipped += len(picked) - kept
	r.picked = picked[:kept]
}

// judge passes a row's cell through a filter, which then remembers its print.
func (r *Reader) judge(f *filter, b *rows.Batch, row int32, cell *rows.Value, seen rows.Print) (passes bool, _ *problem.Problem) {
	if cell.Kind == rows.Twice || cell.Kind == rows.Broken {
		return false, unreadable("value", f.column, *cell)
	}
	if f.passes(cell) {
		f.passed = [2]rows.Print{seen, f.passed[0]}
		return true, nil
	}
	isHeaderAgain, otherHeader := r.Columns.checkHeader(b, int(row))
	if !isHeaderAgain { // the next header may differ in other cells
		f.failed = [2]rows.Print{seen, f.failed[0]}
	}
	return false, otherHeader
}
