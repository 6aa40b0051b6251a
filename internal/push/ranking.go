package push

import (
	"sort"

	"github.com/longpush/longpush/internal/clock"
)

// Ranking keeps a number of the longest pushes, in constant space.
type Ranking struct {
	// kept holds the longest pushes, the longest first. Its capacity is how many to keep.
	kept []*Push
}

// NewRanking keeps size pushes, which may be none.
func NewRanking(size int) Ranking { return Ranking{kept: make([]*Push, 0, size)} }

// Top returns the pushes kept, the longest first. They are valid until the next Add.
func (r *Ranking) Top() []*Push { return r.kept }

// Add ranks the next pushes. It leaves out those that are longer than limit.
func (r *Ranking) Add(pushes []Push, limit clock.Time) {
	if cap(r.kept) == 0 {
		return
	}
	for i := range pushes {
		p := &pushes[i]
		hasPlace := !r.isFull() || p.beats(r.kept[len(r.kept)-1])
		if hasPlace && !p.IsBreak(limit) {
			r.keep(p)
		}
	}
}

func (r *Ranking) isFull() bool { return len(r.kept) == cap(r.kept) }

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
