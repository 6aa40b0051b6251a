package push

import (
	"sort"

	"github.com/longpush/longpush/internal/clock"
)

// Ranking counts pushes and keeps a number of the longest, in constant space.
// It is small, since a log may have one for each of many groups.
type Ranking struct {
	// Count counts all the pushes, and Breaks those among them that are too long to win.
	Count, Breaks int

	limit clock.Time
	// kept holds the longest pushes, the longest first. Its capacity is how many to keep.
	kept []*Push
}

// NewRanking keeps size pushes, and takes one that is longer than limit for a break.
func NewRanking(size int, limit clock.Time) Ranking {
	return Ranking{limit: limit, kept: make([]*Push, 0, size)}
}

// Limit returns the duration past which a push is a break.
func (r *Ranking) Limit() clock.Time { return r.limit }

// IsBreak reports whether a push is too long to win.
func (r *Ranking) IsBreak(p *Push) bool { return r.limit.Less(p.Duration) }

// Top returns the pushes kept, the longest first. They are valid until the next Add.
func (r *Ranking) Top() []*Push { return r.kept }

// HasWinner reports whether a push can win. If all pushes that took any time
// are breaks, one of 0 is no answer, since it is only where the log starts.
func (r *Ranking) HasWinner() bool {
	if len(r.kept) == 0 {
		return false
	}
	return r.Breaks == 0 || !r.kept[0].Duration.IsZero()
}

// Leader returns the answer so far, or nil. It is valid until the next Add.
func (r *Ranking) Leader() *Push {
	if len(r.kept) == 0 {
		return nil
	}
	return r.kept[0]
}

// Add ranks the next pushes.
func (r *Ranking) Add(pushes []Push) {
	r.Count += len(pushes)
	floor := r.floor()
	for i := range pushes {
		p := &pushes[i]
		switch {
		case p.Duration.Less(floor):
		case r.IsBreak(p):
			r.Breaks++
		case !r.isFull() || p.beats(r.kept[len(r.kept)-1]):
			r.keep(p)
			floor = r.floor()
		}
	}
}

func (r *Ranking) isFull() bool { return len(r.kept) == cap(r.kept) }

// floor returns the duration below which a push changes nothing.
func (r *Ranking) floor() clock.Time {
	if !r.isFull() {
		return clock.Time{}
	}
	return r.kept[len(r.kept)-1].Duration
}

// keep puts a copy of p in its place, and drops the lowest if there is no room.
func (r *Ranking) keep(p *Push) {
	if !r.isFull() {
		r.kept = append(r.kept, &Push{Press: new(Press)})
	}
	last := len(r.kept) - 1
	spare := r.kept[last]
	spare.copyFrom(p)
	rank := sort.Search(last, func(i int) bool { return p.beats(r.kept[i]) })
	copy(r.kept[rank+1:], r.kept[rank:])
	r.kept[rank] = spare
}
