package eventlog

import (
	"cmp"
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
}

// values are an option's values. Numbers match by value, since a spreadsheet may save 1 as 1.0.
type values struct {
	texts   []string
	numbers []moment
}

// moment is a number or a clock reading.
type moment struct {
	time push.Time
	kind push.Kind
}

func (v *values) add(text string) {
	v.texts = append(v.texts, text)
	if time, kind, err := push.ParseTime([]byte(text)); err == nil {
		v.numbers = append(v.numbers, moment{time, kind})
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
	if !rows.StartsLikeNumber(text) {
		return false
	}
	time, kind, err := push.ParseTime(text)
	return err == nil && slices.Contains(v.numbers, moment{time, kind})
}

func (f *filter) passes(cell *rows.Value) bool {
	isWanted := len(f.wanted.texts) == 0 || f.wanted.has(cell)
	return isWanted && (len(f.unwanted.texts) == 0 || !f.unwanted.has(cell))
}

// newFilters returns a filter for each column of where and except, and one that wants the rows that are releases.
func newFilters(c *Columns) (filters []filter, releases *filter) {
	var firstGiven []*givenColumn // of each filter
	find := func(given *givenColumn) int {
		return slices.IndexFunc(firstGiven, func(other *givenColumn) bool {
			isSameInTable := c.input.Layout.Form != rows.JSON && other.Index == given.Index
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
		filterOf(given).wanted.add(c.asked.Where[i].Value)
	}
	if c.asked.HasReleaseRows() {
		given := c.of("release")[0]
		releases = &filter{column: &given.Column}
		releases.wanted.add(c.asked.ReleaseRows.Value)
		if find(given) >= 0 { // where picks the presses, and must let the releases pass
			filterOf(given).wanted.add(c.asked.ReleaseRows.Value)
		}
	}
	for i, given := range c.of("except") {
		filterOf(given).unwanted.add(c.asked.Except[i].Value)
	}
	return filters, releases
}

// isLeftOut reports whether the filters are sure to leave out a row of any width.
func (r *Reader) isLeftOut(b *rows.Batch, i int) bool {
	return !b.Rows[i].HasBreak && slices.ContainsFunc(r.filters, func(f filter) bool {
		cell := b.Value(*f.column, i)
		return !f.passes(&cell) && !r.mayHaveMoved(&f, b, i)
	})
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

// applyFilters drops the picked rows that do not count.
func (r *Reader) applyFilters(b *rows.Batch) (fault *problem.Problem) {
	for i := range r.filters {
		fault = cmp.Or(r.applyFilter(&r.filters[i], b), fault)
	}
	return fault
}

func (r *Reader) applyFilter(f *filter, b *rows.Batch) (fault *problem.Problem) {
	r.otherCells = b.Values(f.column, r.picked, r.otherCells)
	cells := r.otherCells[:len(r.picked)]
	kept := r.picked[:0]
	for i, row := range r.picked {
		if cells[i].Kind == rows.Twice {
			fault = MemberTwice(f.column.Name).OnLine(b.Rows[row].Line)
			break
		}
		if f.passes(&cells[i]) {
			kept = append(kept, row)
		}
	}
	r.Skipped += len(r.picked) - len(kept)
	r.picked = kept
	return fault
}
