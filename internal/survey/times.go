package survey

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file refuses a column that does not hold the times, or not all of each.

// refuseTimeFirst knows pairs whose buttons rise like Unix times, while their times do not.
func (s *survey) refuseTimeFirst() {
	if !s.goesByPlace() || len(s.rows) < 2 {
		return
	}
	var lastButton int64
	var lastTime push.Time
	timesRise, timesMove := true, false
	for i, time := range s.times() {
		button := s.button(i)
		step := button.Number - lastButton
		isNextTime := i == 0 || step == 0 || 1 < step && step < lastButton/1000 // buttons that count up are an example's
		if button.Number < earlyUnixTime || !isNextTime {
			return
		}
		timesRise = timesRise && lastTime.Less(time)
		timesMove = timesMove || i > 0 && time != lastTime
		lastButton = button.Number
		lastTime = time
	}
	isOneButton := s.isSameButton(0, len(s.rows)-1) && (s.head.IsAll || timesMove) // else the head shows too little
	if timesRise || isOneButton {
		return
	}
	s.refuse(ambiguous(s.line(0), "the first column rises like Unix time, so the time seems to come first; "+
		"give time=1 and button=2").Suggesting(problem.Use("time", "1").With("button", "2")))
}

func isUnixTime(seconds int64) bool { return earlyUnixTime <= seconds && seconds < lateUnixTime }

// refuseFractions knows a time that is split into seconds and their parts, as in tv_sec and tv_usec.
func (s *survey) refuseFractions() {
	const detail = "the column %s seems to hold fractions of the seconds in %s, which would not be counted; join the two into one"
	for _, f := range s.others {
		isFraction := f.name.HasAny(words.Fraction) && f.name.HasOnly(words.Fraction, "tv time timestamp stamp event input")
		if isFraction && s.holdsFractions(f.Column, false) {
			s.refuse(ambiguous(s.line(0), detail, f, s.time))
		}
	}
	// A logger writes 08:00:00,050, which a table parts at the comma.
	next := s.head.Layout.Column(s.columns.Time.Index + 1)
	isBareTable := s.head.Layout.Form == rows.Table && !s.columns.HaveNames()
	if isBareTable && s.spelling.Kind != push.Number && s.holdsFractions(next, true) {
		s.refuse(ambiguous(s.line(0), detail, s.columns.Used(next), s.time))
	}
}

// holdsFractions reports whether the times are whole seconds, and a column's numbers fall only when those move on.
// A column without a name must show that by three digits. One with a name must have fallen.
func (s *survey) holdsFractions(column rows.Column, isUnnamed bool) (holds bool) {
	var lastPart int64
	var lastTime push.Time
	isNamedSeconds := words.Split(s.time.Label).HasAny("s sec secs second seconds")
	for i, time := range s.times() {
		text := s.cell(column, i)
		rest := bytes.TrimLeft(text, "0123456789")
		digits := text[:len(text)-len(rest)]
		part, isNumber := push.WholeNumber(digits)
		fits := len(rest) == 0
		if isUnnamed { // three digits alone may well be the button
			fits = len(digits) == len("050") && (len(rest) > 0 || column.Index != s.columns.Button.Index)
		}
		isSeconds := time.Fraction == 0 && (s.spelling.Kind != push.Number || isUnixTime(time.Whole) || isNamedSeconds)
		falls := part < lastPart
		if !isNumber || !fits || !isSeconds || falls && time == lastTime {
			return false
		}
		holds = holds || falls || isUnnamed
		lastPart = part
		lastTime = time
	}
	return holds
}

// watchDates refuses times of day beside a column of dates that changes, and is not named like one.
func (s *survey) watchDates() {
	// Each group may well have a day of its own.
	hasGroups := s.asked.ColumnsOf("by") != nil || s.asked.ColumnsOf("restart") != nil
	if len(s.rows) == 0 || s.spelling.Kind != push.TimeOfDay || s.columns.Date().Exists() || hasGroups {
		return
	}
	for _, f := range s.others {
		if _, _, err := new(push.Calendar).Read(s.cell(f.Column, 0)); err != nil {
			continue
		}
		tally := &eventlog.Tally{Field: f.Field, Most: 3} // of which one may be empty
		s.plan.watch(tally, func() {
			dates := without(tally.Values, isEmpty)
			if len(dates) > 1 && !s.plan.HasGroups() {
				s.refuse(ambiguous(tally.Lines[slices.Index(tally.Values, dates[1])],
					"the column %s has another date here, which would not be counted; rename that column to date", f))
			}
		})
	}
}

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
	const enoughGroups = 4096 // to judge by; each costs memory
	t := &p.ticks
	t.kind = kind
	for i := 0; i < len(events) && (!t.hasMoved || !t.isFine); i++ {
		e := &events[i]
		if e.Group >= enoughGroups {
			continue
		}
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
		s.refuse(ambiguous(t.line, "the times look rounded, as a spreadsheet saves them; use the original file"))
	}
	isPuzzle := t.kind == push.Number && (s.goesByPlace() || len(s.others) == 0 && s.isInPuzzle())
	if t.firstTies == 0 || t.hasMoved && t.firstTies < tiesInSession || isPuzzle {
		return
	}
	rises := func(p *profile) bool { return p.Role == "" && p.couldBeTime() && !p.name.HasAny(ends) }
	rising := profilesOf(s.head, s.columns).that(rises)
	if mayBeChance := t.hasMoved || t.ties == 1 && t.kind == push.Number; !mayBeChance || len(rising) > 0 {
		refusal := ambiguous(t.line, "the time in the column %s stands still, so it may say when the session began; "+
			"name the column of the presses' times with the time option", s.time)
		rising.offer(refusal, "time")
		s.refuse(refusal)
	}
}
