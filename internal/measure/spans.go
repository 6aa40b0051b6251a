package measure

import (
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/push"
)

// Spans measures holds in a log whose rows each have a press and its release. They may come in any order.
type Spans struct {
	count   int
	leftOut LeftOut
}

// Pushes gives a push for each row whose release is not missing or before its press.
func (s *Spans) Pushes(b *eventlog.Batch, into []push.Push) ([]push.Push, *Unsorted) {
	pushes := room(into, b)
	count := 0
	// A log that lacks the column has no times. It is refused at its end.
	for i := range min(len(b.Events), len(b.ReleaseTimes)) {
		press := &b.Events[i].Press
		release := b.ReleaseTimes[i]
		if release.Less(press.Time) {
			s.leftOut.addUnpaired(press, false)
			continue
		}
		setPush(&pushes[count], press, release.Sub(press.Time), s.count+count, b.Events[i].Group)
		count++
	}
	s.count += count
	return pushes[:count], nil
}

// Finish reports the rows without a release.
func (s *Spans) Finish() LeftOut { return s.leftOut }
