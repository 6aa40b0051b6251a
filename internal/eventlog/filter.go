package eventlog

import (
	"slices"

	"github.com/longpush/longpush/internal/push"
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

// sieve is a Filter at work.
type sieve struct {
	*Filter
	texts []string
	// numbers holds the texts that are whole numbers. They match by value, since a spreadsheet may save 1 as 1.0.
	numbers []int64

	// passed and failed remember the latest cells of each kind, since a column that is filtered has few values.
	passed, failed rows.RecentCells
}

// recall returns what remember was told of a cell, if that was lately.
func (s *sieve) recall(cell rows.Fingerprint) (passes, isKnown bool) {
	passes = s.passed.Has(cell)
	return passes, passes || s.failed.Has(cell)
}

func (s *sieve) remember(cell rows.Fingerprint, passes bool) {
	if passes {
		s.passed.Add(cell)
	} else {
		s.failed.Add(cell)
	}
}

// sieveOf puts a filter to work. The releases pass a where on their column too.
func (c *Columns) sieveOf(f *Filter) *sieve {
	s := &sieve{Filter: f, texts: f.Values}
	if !f.Excludes && f.Is(c.Releases.Column) {
		s.texts = slices.Concat(f.Values, c.Releases.Values)
	}
	for _, text := range s.texts {
		if number, ok := push.ParseWhole([]byte(text)); ok {
			s.numbers = append(s.numbers, number)
		}
	}
	return s
}

// has reports whether a cell is one of the filter's values.
func (s *sieve) has(cell *rows.Value) bool {
	if slices.ContainsFunc(s.texts, func(text string) bool { return text == string(cell.Text) }) {
		return cell.Kind != rows.Absent
	}
	if len(s.numbers) == 0 {
		return false
	}
	number, ok := push.ParseWhole(cell.Text)
	return ok && slices.Contains(s.numbers, number)
}

func (s *sieve) passes(cell *rows.Value) bool { return s.has(cell) != s.Excludes }
