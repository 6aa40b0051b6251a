package survey

import (
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// This file decides whether the first push is counted from 0, as in the puzzle.

// Unix times in seconds, from 2001 to 2096.
const earlyUnixTime, lateUnixTime = 1e9, 4e9

// Begin takes the log's first time. If the head had no event, that alone shows whether it is Unix time.
func (p *Plan) Begin(first push.Time, kind push.Kind) {
	p.StartsAtFirst = p.StartsAtFirst || p.missedEvents && kind == push.Number && first.Whole >= earlyUnixTime
}

// PairsToSee is how many rows OfPairs needs.
const PairsToSee = 1

// OfPairs returns the plan for a log that starts as the puzzle's do, with a pair of small numbers.
// No rule has a say in that, so the rest of its head need not be split. For any other log it returns nil.
func OfPairs(start *rows.Head, asked Request) *Plan {
	isPair := len(start.Rows) > 0 && start.Rows[0].Shape == rows.Array && start.Rows[0].Width == 2
	if !isPair || asked.Button != "" || asked.Time != "" || asked.Hold || asked.Uses != nil {
		return nil
	}
	for column := range 2 {
		if number, ok := push.WholeNumber(start.Raw(0, column)); !ok || number >= earlyUnixTime {
			return nil
		}
	}
	return &Plan{Selection: asked.Selection}
}

// findStart applies start=first to a clock that ran long before the log began, as Unix time and uptime did.
func (s *survey) findStart() {
	if s.asked.KeepsStart || s.spelling.Kind != push.Number {
		return
	}
	if len(s.rows) == 0 {
		s.plan.missedEvents = s.asked.Auto
		s.plan.DoubtsFirstPush = !s.goesByPlace()
		return
	}
	firstText := s.cell(s.columns.Time, 0)
	lastText := s.cell(s.columns.Time, len(s.rows)-1)
	isLone := len(s.rows) == 1
	if isLone && !s.head.IsAll {
		lastText = s.head.Value(s.columns.Time, len(s.head.Rows)-1).Text
	}
	first, _, _ := s.columns.ParseTime(firstText)
	last, _, hasLast := s.columns.ParseTime(lastText)

	areBarePairs := s.goesByPlace() && len(s.others) == 0
	isPuzzle := first.Whole < earlyUnixTime && (areBarePairs || isLone && s.head.IsAll) || s.isInPuzzle()
	s.plan.DoubtsFirstPush = !isPuzzle && !s.goesByPlace()
	isFarFromZero := hasLast && !last.Less(first) && last.Sub(first).Less(first.Tenth())
	s.plan.StartsAtFirst = s.asked.Auto && !isPuzzle && isFarFromZero
}

func (s *survey) isInPuzzle() bool {
	if !s.head.IsAll || s.plan.Selection.HasReleaseRows() {
		return false
	}
	for i, time := range s.times() {
		if !time.IsInPuzzle() || !s.button(i).IsInPuzzle() {
			return false
		}
	}
	return true
}
