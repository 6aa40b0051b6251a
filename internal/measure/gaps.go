package measure

import (
	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/push"
)

// Gaps is the puzzle's measure, for a log that has only presses: a push lasts from the press before to its own.
type Gaps struct {
	Start Start

	// latest holds the time of each group's last press.
	latest []clock.Time
}

// Pushes gives one push for each event.
func (g *Gaps) Pushes(b *eventlog.Batch, into []push.Push) ([]push.Push, *Unsorted) {
	events := b.Events
	pushes := room(into, b)[:len(events)]
	for from := 0; from < len(events); {
		first := &events[from]
		if int(first.Group) == len(g.latest) {
			g.latest = append(g.latest, clock.Time{})
		}
		if first.StartsRun {
			g.latest[first.Group] = g.Start.Of(&first.Press)
		}
		count := gapsInRun(events[from:], &g.latest[first.Group], b.Position+from, pushes[from:])
		if count == 0 {
			return pushes[:from], &Unsorted{Event: from, Previous: g.latest[first.Group], IsBeforeStart: first.StartsRun}
		}
		from += count
	}
	return pushes, nil
}

// gapsInRun makes pushes for as long as the events are in order and in the first one's run, and returns how many.
func gapsInRun(events []eventlog.Event, latest *clock.Time, position int, pushes []push.Push) (count int) {
	group, previous := events[0].Group, *latest
	pushes = pushes[:len(events)]
	for ; count < len(events); count++ {
		e := &events[count]
		gap := e.Time.Sub(previous)
		if gap.Whole < 0 || e.Group != group {
			break
		}
		if e.StartsRun && count > 0 {
			break
		}
		previous = e.Time
		setPush(&pushes[count], &e.Press, gap, position+count, group)
	}
	*latest = previous
	return count
}

// Finish has nothing to report.
func (*Gaps) Finish() LeftOut { return LeftOut{} }
