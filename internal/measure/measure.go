// Package measure turns events into pushes. Groups first says which run each
// event is in. A Measure then takes the gaps between presses, or the holds.
package measure

import (
	"slices"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/push"
)

// Measure is a way to turn the events of one log into pushes.
type Measure interface {
	// Pushes returns the pushes that the events of b end, up to any that is unsorted or that it
	// ends b at. They reuse into, and are valid as long as b.
	Pushes(b *eventlog.Batch, into []push.Push) ([]push.Push, *Unsorted)

	// Finish returns what made no push, after the last batch.
	Finish() LeftOut
}

// LeftOut is the events that made no push.
type LeftOut struct {
	Skipped      int // repeats, and releases where those end no push
	Unpaired     int // presses without their release, and releases without their press
	UnpairedLine int // the earliest of those
	Releases     int // how many rows were releases, paired or not
}

func (l *LeftOut) addUnpaired(line int) {
	if l.Unpaired == 0 || line < l.UnpairedLine {
		l.UnpairedLine = line
	}
	l.Unpaired++
}

// Unsorted is a press whose time is before the one that it follows.
type Unsorted struct {
	Event    int       // its index in the batch
	Previous push.Time // of the press before it in its run, or else the start

	IsBeforeStart bool
}

// Start is when each run of presses began.
type Start struct {
	AtFirst bool // with its first press
	Time    push.Time
}

// Of returns the start of the run that a press is the first of.
func (s Start) Of(first *push.Press) push.Time {
	if s.AtFirst {
		return first.Time
	}
	return s.Time
}

// setPush fills p field by field, which is quicker than copying a whole Push.
func setPush(p *push.Push, press *push.Press, duration push.Time, position int, group int32) {
	p.Press = press
	p.Duration = duration
	p.Position = position
	p.Group = group
}

// room returns a buffer with a push for each event of b.
func room(into []push.Push, b *eventlog.Batch) []push.Push {
	return slices.Grow(into[:0], len(b.Events))[:len(b.Events)]
}
