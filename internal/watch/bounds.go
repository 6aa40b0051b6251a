package watch

import (
	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// Bounds holds a log to the puzzle's bounds, for the strict option. The zero value is ready for a log.
type Bounds struct {
	// presses counts those of each group, since each is a puzzle of its own.
	presses []int
}

// Check ends b before the first event that is out of bounds. The events must have their groups.
func (s *Bounds) Check(b *eventlog.Batch, kind clock.Kind) {
	for i, e := range b.Events {
		if int(e.Group) == len(s.presses) {
			s.presses = append(s.presses, 0)
		}
		if !e.IsRelease {
			s.presses[e.Group]++
		}
		var found string
		switch {
		case s.presses[e.Group] > push.PuzzleEvents:
			found = "the log has over 1,000 events"
		case !e.Button.IsInPuzzle():
			found = "the button " + problem.Quote(e.Button.String()) + " is not a whole number from 1 to 100,000"
		case kind != clock.Number || !push.IsPuzzleTime(e.Time):
			found = "the time is not a whole number from 1 to 100,000"
		default:
			continue
		}
		b.EndAt(i, problem.OutOfRange.Because("%s, which the puzzle does not allow", found).
			AdviseOn(option.Strict, "leave out strict to accept it"))
		return
	}
}
