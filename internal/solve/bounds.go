package solve

import (
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// checkBounds holds a log to the puzzle's bounds, for strict. It ends b before the first event that is out of them.
func (s *solver) checkBounds(b *eventlog.Batch) {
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
		case s.log.Kind() != push.Number || !e.Time.IsInPuzzle():
			found = "the time is not a whole number from 1 to 100,000"
		default:
			continue
		}
		b.EndAt(i, problem.OutOfRange.Because("%s, which the puzzle does not allow; leave out strict to accept it", found))
		return
	}
}
