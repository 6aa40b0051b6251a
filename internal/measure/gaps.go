package measure

import (
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/push"
)

// Gaps measures from each press back to the one before, in a log that has only presses.
type Gaps struct {
	Start Start

	latest []push.Time // of each group's last press
}

// Pushes gives one push for each event.
func (g *Gaps) Pushes(b *eventlog.Batch, into []push.Push) ([]push.Push, error) {
	events := b.Events
	pushes := room(into, b)[:len(events)]
	for i := range events {
		e := &events[i]
		if e.StartsRun {
			g.startRun(e)
		}
		latest := &g.latest[e.Group]
		gap := e.Time.Sub(*latest)
		if gap.Whole < 0 {
			return pushes[:i], &UnsortedError{Event: i, Previous: *latest, IsBeforeStart: e.StartsRun}
		}
		*latest = e.Time
		setPush(&pushes[i], &e.Press, gap, b.Position+i, e.Group)
	}
	return pushes, nil
}

func (g *Gaps) startRun(first *eventlog.Event) {
	if int(first.Group) == len(g.latest) {
		g.latest = append(g.latest, push.Time{})
	}
	g.latest[first.Group] = g.Start.Of(&first.Press)
}

// KeysDown is always 0.
func (*Gaps) KeysDown() int { return 0 }

// Finish has nothing to report.
func (*Gaps) Finish() LeftOut { return LeftOut{} }
