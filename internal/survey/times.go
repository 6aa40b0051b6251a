package survey

import (
	"bytes"
	"slices"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file refuses a column that does not hold the times, or not all of each.

func (s *survey) timeLabel() string { return problem.Quote(s.columns.Used(s.columns.Time).Label) }

// refuseTimeFirst knows pairs whose buttons rise like Unix times, while their times do not.
func (s *survey) refuseTimeFirst() *problem.Problem {
	if !s.goesByPlace() || len(s.rows) < 2 {
		return nil
	}
	var lastButton int64
	var lastTime push.Time
	timesRise := true
	for i, time := range s.times() {
		button, _ := push.ParseButton(s.button(i))
		step := button.Number - lastButton
		isNextTime := i == 0 || step == 0 || 1 < step && step < lastButton/1000 // buttons that count up are an example's
		if button.Number < earlyUnixTime || !isNextTime {
			return nil
		}
		timesRise = timesRise && lastTime.Less(time)
		lastButton = button.Number
		lastTime = time
	}
	if timesRise || s.isSameButton(0, len(s.rows)-1) {
		return nil
	}
	return ambiguous(s.line(0), "the first column rises like Unix time, so the time seems to come first; give time=1 and button=2").
		Suggesting(problem.Use("time", "1").With("button", "2"))
}

// refuseRoundedTimes knows what a spreadsheet leaves of a time: six digits of a Unix time, or a date-time's minutes.
func (s *survey) refuseRoundedTimes() *problem.Problem {
	var last push.Time
	count, ties := 0, 0
	for i, time := range s.times() {
		if !isRound(time, s.kind) {
			return nil
		}
		if i > 0 && time == last {
			ties++
		}
		last = time
		count++
	}
	first := s.cell(s.columns.Time, 0)
	standsStill := ties == count-1
	oftenTie := count > 2 && 4*ties >= count && !standsStill
	hasExponent := count > 1 && bytes.Contains(first, []byte("E+"))
	if !oftenTie && !hasExponent {
		return nil
	}
	return ambiguous(s.line(0), "the times look rounded, like %s, as a spreadsheet saves them; use the original file", problem.Quote(first))
}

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

func isUnixTime(seconds int64) bool { return earlyUnixTime <= seconds && seconds < lateUnixTime }

// refuseFractions knows a time that is split into seconds and their parts, as in tv_sec and tv_usec.
func (s *survey) refuseFractions() *problem.Problem {
	const detail = "the column %s seems to hold fractions of the seconds in %s, which would not be counted; join the two into one"
	for _, f := range s.others {
		isFraction := f.name.HasAny(words.Fraction) && f.name.HasOnly(words.Fraction, "tv time timestamp stamp event input")
		if isFraction && s.holdsFractions(f.Column, false) {
			return ambiguous(s.line(0), detail, problem.Quote(f.Label), s.timeLabel())
		}
	}
	// A logger writes 08:00:00,050, which a table parts at the comma.
	next := s.head.Layout.Column(s.columns.Time.Index + 1)
	if s.kind != push.Number && !s.columns.HaveNames() && s.head.Layout.Form == rows.Table && s.holdsFractions(next, true) {
		return ambiguous(s.line(0), detail, problem.Quote(s.columns.Used(next).Label), s.timeLabel())
	}
	return nil
}

// holdsFractions reports whether the times are whole seconds, and a column's numbers fall only when those move on.
// A column without a name must show that by three digits. One with a name must have fallen.
func (s *survey) holdsFractions(column rows.Column, isUnnamed bool) (holds bool) {
	var lastPart int64
	var lastTime push.Time
	isNamedSeconds := words.Split(s.columns.Used(s.columns.Time).Label).HasAny("s sec secs second seconds")
	for i, time := range s.times() {
		text := s.cell(column, i)
		rest := bytes.TrimLeft(text, "0123456789")
		digits := text[:len(text)-len(rest)]
		part, isNumber := push.WholeNumber(digits)
		fits := len(rest) == 0
		if isUnnamed { // three digits alone may well be the button
			fits = len(digits) == len("050") && (len(rest) > 0 || column.Index != s.columns.Button.Index)
		}
		isSeconds := time.Fraction == 0 && (s.kind != push.Number || isUnixTime(time.Whole) || isNamedSeconds)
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

// refuseStillTime knows a column that holds when a session began, in each of its rows.
func (s *survey) refuseStillTime() *problem.Problem {
	const tiesInSession = 99
	ties, moves := s.tiesUntilMove()
	if ties == 0 || moves && ties < tiesInSession {
		return nil
	}
	if s.kind == push.Number && (s.goesByPlace() || len(s.others) == 0 && s.isInPuzzle()) {
		return nil
	}
	rising := s.risingColumns()
	refusal := ambiguous(s.line(0), "the time in the column %s stands still, so it may say when the session began; "+
		"name the column of the presses' times with the time option", s.timeLabel())
	rising.offer(refusal, "time")
	switch {
	case len(rising) > 0:
		return refusal
	case moves || ties == 1 && s.kind == push.Number: // two presses may tie
	case s.head.IsAll:
		return refusal
	default:
		tally := &eventlog.Tally{Field: s.columns.Used(s.columns.Time), Most: 2}
		s.plan.watch(tally, func() *problem.Problem {
			if len(tally.Values) > 1 {
				return nil
			}
			return refusal
		})
	}
	return nil
}

// tiesUntilMove counts the times that equal the one before in their group, until one does not.
func (s *survey) tiesUntilMove() (ties int, moves bool) {
	grouped := without(s.others, func(f *field) bool {
		isApplied := slices.ContainsFunc(s.plan.groups, func(g group) bool { return g.Option == f.Option })
		return !isApplied && !f.isGroupedByUser()
	})
	var date rows.Column
	if s.kind == push.TimeOfDay {
		date = s.columns.Date()
	}
	var last push.Time
	for i, time := range s.times() {
		changesGroup := func(f *field) bool { return !s.isSame(f.Column, i-1, i) }
		switch {
		case i == 0 || slices.ContainsFunc(grouped, changesGroup):
		case time == last && (s.kind != push.TimeOfDay || s.isSame(date, i-1, i)):
			ties++
		default:
			return ties, true
		}
		last = time
	}
	return ties, false
}

// watchDates refuses times of day beside a column of dates that changes, and is not named like one.
func (s *survey) watchDates() {
	// Each group may well have a day of its own.
	hasGroups := len(s.asked.By)+len(s.asked.Restart) > 0
	if len(s.rows) == 0 || s.kind != push.TimeOfDay || s.columns.Date().Exists() || hasGroups {
		return
	}
	isDate := func(text string) bool {
		_, _, err := new(push.Calendar).Read([]byte(text))
		return err == nil
	}
	plan := s.plan
	for _, f := range s.others {
		if !isDate(string(s.cell(f.Column, 0))) {
			continue
		}
		tally := &eventlog.Tally{Field: f.Field, Most: 2}
		plan.watch(tally, func() *problem.Problem {
			if len(tally.Values) < 2 || !isDate(tally.Values[1]) || plan.HasGroups() {
				return nil
			}
			return ambiguous(tally.Lines[1], "the column %s has another date here, which would not be counted; rename that column to date",
				problem.Quote(f.Label))
		})
	}
}
