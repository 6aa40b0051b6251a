package survey

import (
	"bytes"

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
	timesRise := true
	for i, time := range s.times() {
		button, _ := push.ParseButton(s.button(i))
		step := button.Number - lastButton
		isNextTime := i == 0 || step == 0 || 1 < step && step < lastButton/1000 // buttons that count up are an example's
		if button.Number < earlyUnixTime || !isNextTime {
			return
		}
		timesRise = timesRise && lastTime.Less(time)
		lastButton = button.Number
		lastTime = time
	}
	if timesRise || s.isSameButton(0, len(s.rows)-1) {
		return
	}
	s.refuse(s.line(0), "the first column rises like Unix time, so the time seems to come first; give time=1 and button=2").
		Suggesting(problem.Use("time", "1").With("button", "2"))
}

func isUnixTime(seconds int64) bool { return earlyUnixTime <= seconds && seconds < lateUnixTime }

// refuseFractions knows a time that is split into seconds and their parts, as in tv_sec and tv_usec.
func (s *survey) refuseFractions() {
	const detail = "the column %s seems to hold fractions of the seconds in %s, which would not be counted; join the two into one"
	for _, f := range s.others {
		isFraction := f.name.HasAny(words.Fraction) && f.name.HasOnly(words.Fraction, "tv time timestamp stamp event input")
		if isFraction && s.holdsFractions(f.Column, false) {
			s.refuse(s.line(0), detail, f, s.time)
		}
	}
	// A logger writes 08:00:00,050, which a table parts at the comma.
	next := s.head.Layout.Column(s.columns.Time.Index + 1)
	if s.spelling.Kind != push.Number && !s.columns.HaveNames() && s.head.Layout.Form == rows.Table && s.holdsFractions(next, true) {
		s.refuse(s.line(0), detail, s.columns.Used(next), s.time)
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
	isDate := func(text string) bool {
		_, _, err := new(push.Calendar).Read([]byte(text))
		return err == nil
	}
	for _, f := range s.others {
		if !isDate(string(s.cell(f.Column, 0))) {
			continue
		}
		tally := &eventlog.Tally{Field: f.Field, Most: 2}
		s.plan.watch(tally, func() {
			if hasSecondValue(tally) && isDate(tally.Values[1]) && !s.plan.HasGroups() {
				s.refuse(tally.Lines[1], "the column %s has another date here, which would not be counted; rename that column to date",
					f)
			}
		})
	}
}
