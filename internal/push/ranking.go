// Package push holds the rule: what a button and a time are, and how pushes
// rank. Nothing else says who wins. It does no I/O.
package push

import (
	"math"
	"slices"
	"sort"
)

// Push is the gap before a press.
type Push struct {
	Duration Time
	Button   Button
	Position int  // among all counted pushes, from 0
	Time     Time // of the press
	Line     int
	Group    int // the index of its group, where there are any
}

// beats is the rule, for a push that came after earlier: the longest wins, then
// the smallest button, with numbers before names, and then the earliest.
func (p *Push) beats(earlier *Push) bool {
	switch {
	case p.Duration != earlier.Duration:
		return earlier.Duration.Less(p.Duration)
	case len(p.Button.Name) == 0 && len(earlier.Button.Name) == 0:
		return p.Button.Number < earlier.Button.Number
	}
	return string(p.Button.Name) < string(earlier.Button.Name)
}

// become makes p a copy of other that owns its name.
func (p *Push) become(other *Push) {
	p.Duration, p.Position, p.Time, p.Line, p.Group = other.Duration, other.Position, other.Time, other.Line, other.Group
	p.Button.Number = other.Button.Number
	if p.Button.Name = p.Button.Name[:0]; len(other.Button.Name) == 1 {
		p.Button.Name = append(p.Button.Name, other.Button.Name[0]) // the usual key, without a call
	} else if len(other.Button.Name) > 1 {
		p.Button.Name = append(p.Button.Name, other.Button.Name...)
	}
}

// NoLimit is a limit that no push exceeds.
var NoLimit = Time{math.MaxInt64, unit}

// Tally counts pushes and keeps the longest. It is small, since a log may have
// one for each of many groups.
type Tally struct {
	Count  int // with the breaks
	Breaks int
	Leader Push // void unless HasLeader
}

// HasLeader reports whether any push so far was no break.
func (t *Tally) HasLeader() bool { return t.Count > t.Breaks }

// Outlasts reports whether the leader is longer than a duration, which is then no break either.
func (t *Tally) Outlasts(duration Time) bool { return duration.Less(t.Leader.Duration) }

// Dismiss counts a push that its duration alone keeps from the lead, and
// reports whether it did. Any other push must be given to Add. One that is
// longer than limit is a break.
func (t *Tally) Dismiss(duration, limit Time) bool {
	return dismiss(duration, t.Leader.Duration, limit, &t.Count, &t.Breaks)
}

func dismiss(duration, floor, limit Time, count, breaks *int) bool {
	if limit.Less(duration) {
		*breaks++
	} else if !duration.Less(floor) {
		return false
	}
	*count++
	return true
}

// Add counts a push that is no break, and reports whether it takes the lead.
func (t *Tally) Add(p *Push) (leads bool) {
	if leads = !t.HasLeader() || p.beats(&t.Leader); leads {
		t.Leader.become(p)
	}
	t.Count++
	return leads
}

// Ranking counts pushes and keeps a number of the longest, in constant space.
type Ranking struct {
	count, breaks int
	limit         Time
	floor         Time // a shorter push changes nothing

	// ranked slides along space, and holds the lowest first, so that a log whose
	// pushes grow ever longer moves nothing.
	pushes        []Push
	ranked, space []uint16 // indexes in pushes
}

// Reset readies r to keep size pushes, and to take one that is longer than
// limit for a break. It reuses r's memory.
func (r *Ranking) Reset(size int, limit Time) {
	pushes, space := slices.Grow(r.pushes[:0], size)[:size], slices.Grow(r.space[:0], 2*size)[:2*size]
	*r = Ranking{limit: limit, pushes: pushes, ranked: space[:0], space: space}
}

// Count returns how many pushes there were, with the breaks.
func (r *Ranking) Count() int { return r.count }

// Breaks returns how many pushes were longer than the limit.
func (r *Ranking) Breaks() int { return r.breaks }

// IsBreak reports whether a push of a duration is too long to win.
func (r *Ranking) IsBreak(duration Time) bool { return r.limit.Less(duration) }

// Leader returns the answer so far, or nil. It is valid until the next Add.
func (r *Ranking) Leader() *Push {
	if len(r.ranked) == 0 {
		return nil
	}
	return &r.pushes[r.ranked[len(r.ranked)-1]]
}

// Top returns copies of the pushes kept, the longest first.
func (r *Ranking) Top() []Push {
	top := make([]Push, len(r.ranked))
	for i, index := range r.ranked {
		top[len(top)-1-i].become(&r.pushes[index])
	}
	return top
}

// Dismiss counts a push that its duration alone keeps out of the ranking, and
// reports whether it did. Any other push must be given to Add.
func (r *Ranking) Dismiss(duration Time) bool {
	return dismiss(duration, r.floor, r.limit, &r.count, &r.breaks)
}

// Add counts a push that is no break, and reports whether it takes the lead.
func (r *Ranking) Add(p *Push) (leads bool) {
	r.count++
	ranked, slot := r.ranked, uint16(len(r.ranked))
	if len(ranked) == len(r.pushes) {
		if slot = ranked[0]; !p.beats(&r.pushes[slot]) {
			return false
		}
		ranked = ranked[1:]
	}
	if len(ranked) == cap(ranked) {
		ranked = r.space[:copy(r.space, ranked)]
	}
	others := len(ranked)
	ranked = ranked[:others+1]
	rank := others
	if leads = others == 0 || p.beats(&r.pushes[ranked[others-1]]); !leads {
		rank = sort.Search(others-1, func(i int) bool { return !p.beats(&r.pushes[ranked[i]]) })
		copy(ranked[rank+1:], ranked[rank:])
	}
	ranked[rank], r.ranked = slot, ranked
	r.pushes[slot].become(p)
	if len(ranked) == len(r.pushes) {
		r.floor = r.pushes[ranked[0]].Duration
	}
	return leads
}

// Bar says which pushes the ranking need not see, among those whose button and
// duration are whole numbers. They need only be counted, with AddUnseen.
type Bar struct {
	Floor     uint64 // a shorter push changes nothing
	TiesBelow uint64 // nor does one of just that length, unless its button is below this
	Limit     uint64 // a longer push is a break
}

// Bar returns the bar as it stands.
func (r *Ranking) Bar() Bar {
	bar := Bar{Floor: uint64(r.floor.Whole), TiesBelow: math.MaxUint64, Limit: uint64(r.limit.Whole)}
	if len(r.ranked) < len(r.pushes) {
		return bar
	}
	if lowest := &r.pushes[r.ranked[0]]; r.floor.Fraction > 0 {
		bar.TiesBelow = 0
	} else if len(lowest.Button.Name) == 0 {
		bar.TiesBelow = uint64(lowest.Button.Number)
	}
	return bar
}

// AddUnseen counts pushes that did not clear the Bar, of which some were breaks.
func (r *Ranking) AddUnseen(count, breaks int) {
	r.count += count
	r.breaks += breaks
}
