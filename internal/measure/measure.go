// Package measure turns events into pushes.
//
// In goes a batch of events. [Groups] first says which run each is in, and a
// [Measure] then gives their pushes: the gaps between presses, the holds, or the durations given.
// Start reading at [Gaps], which is the puzzle's own measure.
package measure

import (
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/push"
)

// Measure is a way to turn the events of one log into pushes.
type Measure interface {
	// Pushes returns the pushes that the events of b end. It stops at an event that is
	// unsorted, and may end b at a fault. The pushes reuse into, and are valid as long as b.
	Pushes(b *eventlog.Batch, into []push.Push) ([]push.Push, *Unsorted)

	// Finish returns what made no push, after the last batch.
	Finish() LeftOut
}

// Unsorted is a press whose time is before the one that it follows.
type Unsorted struct {
	// Event is the press's index in its batch.
	Event int
	// Previous is the time of the press before it in its run. If IsBeforeStart, it is the start.
	Previous      clock.Time
	IsBeforeStart bool
}

// Start is when each run of presses began: at its first press, or else at Time.
type Start struct {
	AtFirst bool
	Time    clock.Time
}

// Of returns the start of the run that a press is the first of.
func (s Start) Of(first *push.Press) clock.Time {
	if s.AtFirst {
		return first.Time
	}
	return s.Time
}

// setPush fills p field by field, which is quicker than copying a whole Push.
func setPush(p *push.Push, press *push.Press, duration clock.Time, position int, group int32) {
	p.Press = press
	p.Duration = duration
	p.Position = position
	p.Group = group
}

// room returns a buffer with a push for each event of b.
func room(into []push.Push, b *eventlog.Batch) []push.Push {
	return slices.Grow(into[:0], len(b.Events))[:len(b.Events)]
}
