package survey

import (
	"bytes"
	"cmp"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/push"
)

// ticks is how the time moves over the whole log. Once it has moved and shown fine digits, nothing more counts.
type ticks struct {
	kind        push.Kind
	line        int // of the first event
	count, ties int
	firstTies   int // before the time first moved
	hasMoved    bool
	isFine      bool // some time is not round

	last []push.Time // in each group
}

// Observe takes the log's next events, once they have their groups.
func (p *Plan) Observe(events []eventlog.Event, kind push.Kind) {
	t := &p.ticks
	t.kind = kind
	for i := 0; i < len(events) && (!t.hasMoved || !t.isFine); i++ {
		e := &events[i]
		if int(e.Group) == len(t.last) {
			t.last = append(t.last, e.Time)
		}
		isTie := !e.StartsRun && e.Time == t.last[e.Group]
		t.hasMoved = t.hasMoved || !e.StartsRun && !isTie
		if isTie {
			t.ties++
		}
		if !t.hasMoved {
			t.firstTies = t.ties
		}
		t.isFine = t.isFine || !isRound(e.Time, kind)
		t.line = cmp.Or(t.line, e.Line)
		t.last[e.Group] = e.Time
		t.count++
	}
}

// isRound knows what a spreadsheet leaves of a time: six digits of a Unix time, or a date-time's minutes.
func isRound(t push.Time, kind push.Kind) bool {
	if kind != push.Number {
		return t.Fraction == 0 && t.Whole%60 == 0
	}
	seconds := t.Whole
	for seconds > 1e10 && seconds%1000 == 0 { // from a finer unit
		seconds /= 1000
	}
	return t.Fraction == 0 && isUnixTime(seconds) && seconds%1e4 == 0
}

func (s *survey) watchTicks() { s.plan.reviews = append(s.plan.reviews, s.reviewTicks) }

// reviewTicks refuses times that were rounded, and a column that holds when a session began in each of its rows.
func (s *survey) reviewTicks() {
	const tiesInSession = 99
	t := &s.plan.ticks
	hasExponents := len(s.rows) > 1 && bytes.Contains(s.cell(s.columns.Time, 0), []byte("E+"))
	if !t.isFine && (hasExponents || t.hasMoved && 4*t.ties >= t.count) {
		s.refuse(t.line, "the times look rounded, as a spreadsheet saves them; use the original file")
	}
	isPuzzle := t.kind == push.Number && (s.goesByPlace() || len(s.others) == 0 && s.isInPuzzle())
	if t.firstTies == 0 || t.hasMoved && t.firstTies < tiesInSession || isPuzzle {
		return
	}
	rising := profilesOf(s.head, s.columns).that(func(p *profile) bool { return p.Role == "" && p.couldBeTime() && !p.name.HasAny(ends) })
	if mayBeChance := t.hasMoved || t.ties == 1 && t.kind == push.Number; !mayBeChance || len(rising) > 0 {
		refusal := s.refuse(t.line, "the time in the column %s stands still, so it may say when the session began; "+
			"name the column of the presses' times with the time option", s.time)
		rising.offer(refusal, "time")
	}
}
