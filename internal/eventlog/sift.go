package eventlog

import (
	"slices"

	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
)

// sieve is a filter that remembers the latest cells of each kind, since a column that is filtered has few values.
type sieve struct {
	*columns.Matcher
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

// filters is the step that drops the rows which where and except leave out.
type filters struct {
	sharedLog
	given, applied []*sieve
}

func newFilters(log sharedLog) filters {
	f := filters{sharedLog: log}
	for i := range log.roles.Filters {
		sieve := &sieve{Matcher: log.roles.MatcherOf(&log.roles.Filters[i])}
		if sieve.IsApplied {
			f.applied = append(f.applied, sieve)
		} else {
			f.given = append(f.given, sieve)
		}
	}
	return f
}

// anyIs reports whether a test holds for one of the filters.
func (f *filters) anyIs(test func(*sieve) bool) bool {
	return slices.ContainsFunc(f.given, test) || slices.ContainsFunc(f.applied, test)
}

// sift drops the picked rows that do not pass all of some sieves. It returns those that
// an applied one dropped, in their order. They are valid until the next call.
func (f *filters) sift(b *Batch, sieves []*sieve) (dropped []int32) {
	f.dropped = f.dropped[:0]
	for _, s := range sieves {
		f.siftOne(b, s)
	}
	if len(sieves) > 1 {
		slices.Sort(f.dropped)
	}
	return f.dropped
}

func (f *filters) siftOne(b *Batch, s *sieve) {
	picked := b.picked
	grid := &f.grid
	grid.Load(b.Rows, &s.Address, picked)
	kept, dropped := 0, f.dropped
	for i, cell := range grid.Fingerprints(picked) {
		row := picked[i]
		passes, isKnown := s.recall(cell)
		if !isKnown {
			var refusal *problem.Problem
			passes, refusal = f.test(s, b.Rows, row, cell)
			if refusal != nil {
				b.refuseRow(int(row), refusal)
				break
			}
		}
		if passes {
			picked[kept] = row
			kept++
		} else if s.IsApplied {
			dropped = append(dropped, row)
		}
	}
	f.dropped = dropped
	f.findings.Skipped += len(picked) - kept
	b.picked = picked[:kept]
}

// test reads a row's cell in the grid and passes it through a sieve, which then remembers its fingerprint.
func (f *filters) test(s *sieve, b *rows.Batch, row int32, seen rows.Fingerprint) (passes bool, _ *problem.Problem) {
	cell := f.grid.Value(&s.Address, row)
	if cell.IsUnreadable() {
		return false, f.unreadable("value", &s.Column, cell)
	}
	passes = s.Passes(&cell)
	// A header's cell is not remembered, since the next header may have it too and differ in others.
	if passes || f.classify(b, int(row)) == columns.NoHeader {
		s.remember(seen, passes)
	}
	return passes, nil
}
