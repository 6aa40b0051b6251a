package solve

import (
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// bounds holds a log to the puzzle's, for strict.
type bounds struct {
	presses []int // in each group
}

// check ends b before the first event that is out of bounds.
func (s *bounds) check(b *eventlog.Batch, kind push.Kind) {
	for i := range b.Events {
		if found := s.faultOf(&b.Events[i], kind); found != "" {
			b.EndAt(i, problem.New(problem.OutOfRange, found+", which the puzzle does not allow; leave out strict to accept it"))
			return
		}
	}
}

func (s *bounds) faultOf(e *eventlog.Event, kind push.Kind) string {
	if int(e.Group) == len(s.presses) {
		s.presses = append(s.presses, 0)
	}
	if !e.IsRelease {
		s.presses[e.Group]++
	}
	switch {
	case s.presses[e.Group] > push.PuzzleEvents:
		return "the log has over 1,000 events"
	case !e.Button.IsInPuzzle():
		return "the button " + problem.Quote(e.Button.String()) + " is not a whole number from 1 to 100,000"
	case kind != push.Number || !e.Time.IsInPuzzle():
		return "the time is not a whole number from 1 to 100,000"
	}
	return ""
}
