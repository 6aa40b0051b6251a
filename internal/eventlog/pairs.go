package eventlog

import (
	"slices"

	"github.com/longpush/longpush/internal/push"
)

const pairsInCache = 192

// readPairs fills b by the fast path for pairs of whole numbers, and reports whether it got any.
func (r *Reader) readPairs(b *Batch) bool {
	c := &r.Columns
	needsOnlyPairs := len(c.given)+len(r.tallies) == 0 && !c.asked.Hold && c.Button.Index == 0 && c.Time.Index == 1
	if !needsOnlyPairs || r.count == 0 || r.Kind() != push.Number || r.blanks.line != 0 {
		return false
	}
	r.pairs = slices.Grow(r.pairs, pairsInCache)
	pairs := r.input.Pairs(r.pairs[:pairsInCache])
	events := slices.Grow(b.Events, len(pairs.Rows))[:len(pairs.Rows)]
	for i, pair := range pairs.Rows {
		e := &events[i]
		e.reset(int32(i), pairs.Line+i*pairs.LinesEach)
		e.Button = push.Button{Number: pair.First}
		e.Time = push.Time{Whole: pair.Second}
	}
	b.Events = events
	b.Rows = nil
	return len(events) > 0
}
