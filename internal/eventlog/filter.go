package eventlog

import (
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// filter picks the rows that have one of some values in a column, or for except leaves them out.
type filter struct {
	*givenColumn
	texts   []string
	numbers []int64 // whole ones match by value, since a spreadsheet may save 1 as 1.0

	// The latest cells that passed and that did not. Most columns that are filtered have few values.
	passed, failed [2]rows.Print
}

// filters returns those of where and except, either as applied or as the user gave them.
func (c *Columns) filters(areApplied bool) (filters []*filter) {
	for _, given := range c.given {
		isFilter := given.use.Option == "where" || given.use.Option == "except"
		isTaken := slices.ContainsFunc(filters, func(f *filter) bool { return c.isAlternative(f.givenColumn, given) })
		if isFilter && !isTaken && given.use.IsApplied == areApplied {
			filters = append(filters, c.filterOf(given))
		}
	}
	return filters
}

// isAlternative reports whether a where lets the rows of another option pass: a where or a release on its column.
func (c *Columns) isAlternative(given, other *givenColumn) bool {
	isSameInTable := c.head.Layout.Form != rows.JSON && other.Index == given.Index
	isSameColumn := isSameInTable || strings.EqualFold(other.use.Column, given.use.Column)
	return given.use.Option == "where" && other.use.HasValue && other.use.Option != "except" && isSameColumn
}

func (c *Columns) filterOf(given *givenColumn) *filter {
	f := &filter{givenColumn: given}
	for _, other := range c.given {
		if other != given && !c.isAlternative(given, other) {
			continue
		}
		f.texts = append(f.texts, other.use.Value)
		if number, ok := push.ParseWhole([]byte(other.use.Value)); ok {
			f.numbers = append(f.numbers, number)
		}
	}
	return f
}

func (f *filter) has(cell *rows.Value) bool {
	if slices.ContainsFunc(f.texts, func(text string) bool { return text == string(cell.Text) }) {
		return cell.Kind != rows.Absent
	}
	if len(f.numbers) == 0 {
		return false
	}
	number, ok := push.ParseWhole(cell.Text)
	return ok && slices.Contains(f.numbers, number)
}

func (f *filter) passes(cell *rows.Value) bool { return f.has(cell) != (f.use.Option == "except") }

// isLeftOut reports whether the filters are sure to leave out a row of any width.
func (r *Reader) isLeftOut(b *rows.Batch, i int) bool {
	leavesOut := func(f *filter) bool { return !f.passes(new(b.Value(f.Column, i))) && !r.mayHaveMoved(f, b, i) }
	isFilteredOut := slices.ContainsFunc(r.filters, leavesOut) || slices.ContainsFunc(r.appliedFilters, leavesOut)
	return isFilteredOut && !b.Rows[i].HasBreak
}

// mayHaveMoved reports whether a value that the filter wants stands as far from
// its column as the row is too wide or too short.
func (r *Reader) mayHaveMoved(f *filter, b *rows.Batch, i int) bool {
	if f.Index == 0 || f.use.Option == "except" {
		return false
	}
	shift := int(b.Rows[i].Width) - r.shapes.width
	moved := b.Value(rows.Column{Index: f.Index + shift}, i)
	hasCause := r.Columns.Button.Index < f.Index || r.mayHaveShifted(b, i)
	mayBeChance := rows.StartsLikeNumber(moved.Text) && !hasCause
	return f.has(&moved) && !mayBeChance
}

// applyFilter drops the picked rows that do not pass.
func (r *Reader) applyFilter(f *filter, b *rows.Batch) {
	picked := r.picked
	grid := &r.otherGrid
	grid.Load(b, &f.Column, picked)
	kept := 0
	for _, row := range picked {
		cell := grid.Print(row)
		passes := cell == f.passed[0] || cell == f.passed[1]
		if cell == rows.NoPrint || !passes && cell != f.failed[0] && cell != f.failed[1] {
			var refusal *problem.Problem
			passes, refusal = r.judge(f, b, row, cell)
			if refusal != nil {
				r.batch.refuseRow(int(row), refusal)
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

// judge passes a row's cell in otherGrid through a filter, which then remembers its print.
func (r *Reader) judge(f *filter, b *rows.Batch, row int32, seen rows.Print) (passes bool, _ *problem.Problem) {
	cell := r.otherGrid.Value(&f.Column, row)
	if cell.IsUnreadable() {
		return false, unreadable("value", &f.Column, cell)
	}
	if f.passes(&cell) {
		f.passed = [2]rows.Print{seen, f.passed[0]}
		return true, nil
	}
	isHeaderAgain, otherHeader := r.Columns.checkHeader(b, int(row))
	if !isHeaderAgain { // the next header may differ in other cells
		f.failed = [2]rows.Print{seen, f.failed[0]}
	}
	return false, otherHeader
}
