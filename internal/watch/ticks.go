package watch

import (
	"bytes"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/survey"
)

// This file refuses times that move too seldom to be those of presses.

const (
	// groupsToJudge is how many groups' times are followed. Each costs memory, and so many show how the log was written.
	groupsToJudge = 4096
	// eventsForEachTie bounds the ties that round times may have by chance: with one in four events, they were rounded.
	eventsForEachTie = 4
	// tiesInSession is how many events must tie before the time first moves, for
	// it to be a session's. No hand presses so many at once.
	tiesInSession = 99
)

// ticks is how the time moves over the whole log.
type ticks struct {
	firstLine int
	// hasExponent is true if the first time is written like 1.65582E+12, as a spreadsheet shortens it.
	hasExponent bool

	count, ties int
	// firstTies counts the ties before the time first moved.
	firstTies int
	hasMoved  bool
	// isFine is true once a time has had more digits than rounding leaves.
	isFine bool

	// latest holds each group's last time.
	latest []clock.Time
}

// see takes the log's next events. Once the time has moved and shown fine digits, nothing more counts.
func (t *ticks) see(b *eventlog.Batch, roles *columns.Roles, kind clock.Kind) {
	if b.Position == 0 {
		first := &b.Events[0]
		text := b.Rows.Value(roles.Time.Address, int(first.Row)).Text
		t.firstLine = first.Line
		t.hasExponent = bytes.Contains(text, []byte("E+")) || bytes.Contains(text, []byte("e+"))
	}
	for i := range b.Events {
		if t.hasMoved && t.isFine {
			return
		}
		if e := &b.Events[i]; e.Group < groupsToJudge {
			t.add(e, kind)
		}
	}
}

func (t *ticks) add(e *eventlog.Event, kind clock.Kind) {
	if int(e.Group) == len(t.latest) {
		t.latest = append(t.latest, e.Time)
	}
	switch {
	case e.StartsRun:
	case e.Time != t.latest[e.Group]:
		t.hasMoved = true
	default:
		t.ties++
	}
	if !t.hasMoved {
		t.firstTies = t.ties
	}
	if !isRound(e.Time, kind) {
		t.isFine = true
	}
	t.latest[e.Group] = e.Time
	t.count++
}

// isRound reports whether a time is what a spreadsheet leaves of one: a clock reading's minutes, or six digits of a Unix time.
func isRound(t clock.Time, kind clock.Kind) bool {
	if t.Fraction != 0 {
		return false
	}
	if kind != clock.Number {
		return t.Whole%60 == 0
	}
	// Unix time has ten digits in seconds, and three more in each finer unit.
	const pastTenDigits, lastFourDigits = 1e10, 1e4
	seconds := t.Whole
	for seconds > pastTenDigits && seconds%1000 == 0 {
		seconds /= 1000
	}
	return clock.IsUnixSeconds(seconds) && seconds%lastFourDigits == 0
}

func (t *ticks) lookRounded(kind clock.Kind) bool {
	if t.hasExponent && t.standStill() {
		return true
	}
	if t.isFine || t.count < 2 {
		return false
	}
	if t.hasExponent {
		return true
	}
	// A clock reading that never moves is likelier a session's start, even on the minute.
	mayBeSession := kind != clock.Number && !t.hasMoved
	return eventsForEachTie*t.ties >= t.count && !mayBeSession
}

func (t *ticks) standStill() bool {
	if t.hasMoved {
		return t.firstTies >= tiesInSession
	}
	return t.firstTies > 0
}

// checkTicks refuses times that were rounded, and a column that holds in each row when its session began.
func checkTicks(w *Watcher, _ End) *problem.Problem {
	t, roles := &w.ticks, w.plan.Roles
	areNumbers := w.log.Kind() == clock.Number
	if t.lookRounded(w.log.Kind()) {
		return ambiguous(t.firstLine, "the times look rounded, as a spreadsheet saves them").
			Advise("use the original file")
	}
	if !t.standStill() {
		return nil
	}
	if areNumbers && w.looksLikePuzzle() {
		return nil
	}
	refusal := ambiguous(t.firstLine, "the time in the column %s stands still, so it may say when the session began", roles.Time).
		AdviseOn(option.Time, "name the column of the presses' times with the time option")
	hasOtherTime := survey.OfferMovingTimes(roles, refusal)
	isOneChord := t.ties == 1 && areNumbers
	mayBeChance := t.hasMoved || isOneChord
	if mayBeChance && !hasOtherTime {
		return nil
	}
	return refusal
}

// looksLikePuzzle reports whether the log is only buttons and times, as the puzzle has them. It may tie as it likes.
func (w *Watcher) looksLikePuzzle() bool {
	if w.plan.Roles.GoByPlace() {
		return true
	}
	return w.plan.IsInPuzzle && len(w.plan.Roles.All()) == 2
}
