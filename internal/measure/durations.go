package measure

import (
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/push"
)

// Durations measures a log in which each row says how long its push lasted. The events have that for their time.
type Durations struct{}

// Pushes gives one push for each event. They may come in any order.
func (Durations) Pushes(b *eventlog.Batch, into []push.Push) ([]push.Push, *Unsorted) {
	pushes := room(into, b)
	for i := range b.Events {
		e := &b.Events[i]
		setPush(&pushes[i], &e.Press, e.Time, b.Position+i, e.Group)
	}
	return pushes, nil
}

// Finish has nothing to report.
func (Durations) Finish() LeftOut { return LeftOut{} }
