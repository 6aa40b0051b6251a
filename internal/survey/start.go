package survey

import (
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/push"
)

// This file decides whether the first push is counted from 0, as in the puzzle.

// gapsToFirst is how many times the head's longest gap a wait for the first press may be.
// A clock that is further on than that ran before the log began, as a machine's uptime does.
const gapsToFirst = 10

// movesInRecording is how often the time must move in a table without names.
// People type an example of the puzzle with fewer rows.
const movesInRecording = 10

// StartsAtFirst reports whether start=first is applied to a log of numbers, unless an option says where it starts.
// It takes the log's first time, since the head may have had none.
func (p *Plan) StartsAtFirst(first clock.Time) bool {
	return p.Roles.Asked.Auto && (first.Whole >= clock.EarliestUnixTime || p.isFarFromZero)
}

// DoubtsFirstPush reports whether a first push from 0 may be only the wait for the first press.
// In a log that looks like the puzzle's, it is meant.
func (p *Plan) DoubtsFirstPush() bool {
	return !p.IsInPuzzle && !p.Roles.GoByPlace() && !p.Roles.ArePairs
}

// findUnixTime needs only the first time, so every question can say where the log starts.
func findUnixTime(s *survey) error {
	first, spelling := s.firstTime()
	s.plan.isFarFromZero = spelling.Kind == clock.Number && first.Whole >= clock.EarliestUnixTime
	return nil
}

// findStart compares the first time with the gaps that follow it.
func findStart(s *survey) error {
	if len(s.rows) == 0 || s.plan.isFarFromZero || s.spelling().Kind != clock.Number {
		return nil // That settles it, so the other times need not be read.
	}
	s.plan.IsInPuzzle = s.roles.Head.IsAll && !s.roles.HasReleaseRows() && s.isInPuzzle()
	if s.plan.IsInPuzzle {
		return nil
	}
	times, presses := s.times(), s.presses()
	gaps := gapsBetween(times, presses)
	if len(gaps) == 0 || s.mayBeTypedPuzzle(gaps) {
		return nil
	}
	longest := slices.MaxFunc(gaps, clock.Time.Compare)
	s.plan.isFarFromZero = longest.Times(gapsToFirst).Less(times[presses[0]])
	return nil
}

// mayBeTypedPuzzle reports whether the log is two columns without names, whose time moves too seldom to be a recording's.
func (s *survey) mayBeTypedPuzzle(gaps []clock.Time) bool {
	if !s.roles.GoByPlace() || len(s.others) > 0 {
		return false
	}
	moves := slices.DeleteFunc(slices.Clone(gaps), clock.Time.IsZero)
	return len(moves) < movesInRecording
}

func (s *sample) isInPuzzle() bool {
	for i, time := range s.times() {
		if button := s.button(i); !button.IsInPuzzle() || !push.IsPuzzleTime(time) {
			return false
		}
	}
	return len(s.rows) <= push.PuzzleEvents
}

// gapsBetween returns the times from each press to the next. A lone press has none.
func gapsBetween(times []clock.Time, presses []int) (gaps []clock.Time) {
	for i := 1; i < len(presses) && presses[i] < len(times); i++ {
		gaps = append(gaps, times[presses[i]].Sub(times[presses[i-1]]))
	}
	return gaps
}
