package measure

import (
	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/eventlog"
)

// A held key waits once, and then repeats about ten times as fast.
const (
	// speedUp is how many times as fast as it began a run of repeats must get.
	speedUp = 2
	// secondSpeedUp is how many times as fast as the second repeat the third may
	// come. Past that, the run began at the second press.
	secondSpeedUp = 5
)

// run follows the repeats of one press.
type run struct {
	firstWait, secondWait clock.Time
	// count stops at the last repeat that is told apart.
	count                            uint8
	wasInstant, hasSpedUp, beganLate bool
}

// add reports false for a row that was only written twice. More rows at one time show a coarse clock, and count.
func (r *run) add(wait clock.Time) bool {
	isCopy := wait.IsZero() && (!r.wasInstant || r.count == 0)
	r.wasInstant = wait.IsZero()
	if isCopy {
		return false
	}
	r.count = min(r.count+1, 4)
	switch r.count {
	case 1:
		r.firstWait = wait
	case 2:
		r.secondWait = wait
	case 3:
		r.beganLate = !wait.IsZero() && wait.Times(secondSpeedUp).Less(r.secondWait)
	}
	r.hasSpedUp = r.hasSpedUp || !r.firstWait.Less(wait.Times(speedUp))
	return true
}

// Repeats is what the presses that were taken for repeats were like. Each may instead be a new press after a lost release.
type Repeats struct {
	// HaveSpedUp is true if a run of them has, which shows that this log's keys do repeat.
	HaveSpedUp bool
	// LongestWaits holds each group's, up to that run.
	LongestWaits map[int32]Wait
}

// Wait is the time from a key's row to its repeat, and the line of that repeat.
type Wait struct {
	Duration clock.Time
	Line     int
}

// add takes a repeat of a keyboard's last key.
func (r *Repeats) add(k *keyboard, e *eventlog.Event) {
	wait := e.Time.Sub(k.latest)
	k.latest = e.Time
	if !k.run.add(wait) {
		return
	}
	k.inside.HasRepeats = true
	k.last.Inside.MayHideRelease = !k.run.hasSpedUp || k.run.beganLate
	r.HaveSpedUp = r.HaveSpedUp || k.run.hasSpedUp
	if r.HaveSpedUp || !r.LongestWaits[e.Group].Duration.Less(wait) {
		return
	}
	if r.LongestWaits == nil {
		r.LongestWaits = map[int32]Wait{}
	}
	r.LongestWaits[e.Group] = Wait{wait, e.Line}
}
