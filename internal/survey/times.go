package survey

import (
	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file detects a time's column that does not hold the times, or not all of each.

// smallStep is how many times larger than the step to the next a Unix time is. In seconds, that step is under three weeks.
const smallStep = 1000

// refuseTimeFirst detects rows without names whose buttons rise like Unix times, while their times do not rise.
func refuseTimeFirst(s *survey) error {
	if !s.roles.GoByPlace() || len(s.rows) < 2 || !s.buttonsRiseLikeUnixTime() {
		return nil
	}
	times := s.times()
	rises, moves := len(times) > 0 && !times[0].IsZero(), false
	for i := 1; i < len(times); i++ {
		rises = rises && times[i-1].Less(times[i])
		moves = moves || times[i-1] != times[i]
	}
	if rises || len(times) == 0 {
		return nil
	}
	// One large button is only that. But a head in which neither column moves may be one moment of a busy log.
	isOneButton := len(s.buttonValues().distinct) == 1
	if isOneButton && (moves || s.roles.Head.IsAll) {
		return nil
	}
	return ambiguous(s.line(0), "the first column rises like Unix time, so the time seems to come first").
		AdviseOn(option.Button, "give time=1 and button=2").
		Suggesting(problem.NewOptions(option.Time, "1").With(option.Button, "2"))
}

func (s *sample) buttonsRiseLikeUnixTime() bool {
	var latest int64
	for i := range s.rows {
		number, _ := clock.ParseWhole(s.cell(s.roles.Button, i)) // As a button, a time of 16 digits would be a name.
		if number < clock.EarliestUnixTime {
			return false
		}
		// Buttons that count up by 1 are an example's, and no clock's.
		step := number - latest
		isSmallStep := 1 < step && step < latest/smallStep
		if i > 0 && step != 0 && !isSmallStep {
			return false
		}
		latest = number
	}
	return true
}

// findCompactTimes takes numbers such as 20310506105958 for date-times if all are
// valid as such. A count of ticks soon has one that is not.
func findCompactTimes(s *survey) error {
	if len(s.rows) == 0 || s.roles.ArePairs || s.roles.Asked.IsDuration {
		return nil
	}
	parser := clock.NewParser(s.roles.Head.Layout.Separator, true)
	for i := range s.rows {
		text := s.cell(s.roles.Time, i)
		if _, spelling, _ := parser.Parse(text); spelling.Kind != clock.DateTime || clock.DigitCount(text) <= len("2031") {
			return nil
		}
	}
	s.roles.HasCompactTimes = true
	return nil
}

// refuseGuessedTime detects a time that was found by the start of its name alone, beside another column that rises.
func refuseGuessedTime(s *survey) error {
	if len(s.rows) < 2 || !s.roles.IsTimeAGuess() {
		return nil
	}
	others := movingTimes(s.roles)
	if len(others) == 0 {
		return nil
	}
	refusal := ambiguous(s.line(0), "the name of the column %s only starts like a time's, and %s could be the time too",
		s.roles.Time, problem.List(others.labels()))
	return refusal.AdviseOn(option.Time, "name the column of the presses' times with the time option").
		Offering(option.Time, append(others.options(), s.roles.Time.Option)...)
}

// refuseFractions detects a time that is split into seconds and their fractions, as in tv_sec and tv_usec.
func refuseFractions(s *survey) error {
	if s.roles.Asked.IsDuration {
		return nil
	}
	refuse := func(column columns.Column) error {
		return ambiguous(s.line(0), "the column %s seems to hold fractions of the seconds in %s, which would not be counted",
			column, s.roles.Time).
			Advise("join the two into one")
	}
	for _, column := range s.others {
		if !column.Words.NamesFractions() {
			continue
		}
		// Milliseconds that never fall may as well be those that have passed since the start.
		if fits, falls := s.fitsAsFractions(column, wholeCell); fits && falls {
			return refuse(column)
		}
	}

	// A logger writes 08:00:00,050, which a table splits at the comma.
	isBareTable := s.roles.Head.Layout.Form == rows.Table && !s.roles.HaveNames()
	next := s.roles.At(s.roles.Time.Index + 1)
	if !isBareTable || !next.Exists() || s.spelling().Kind == clock.Number {
		return nil
	}
	digitsOf := threeDigits
	if next.Is(s.roles.Button) {
		digitsOf = threeDigitsBeforeText // Three digits alone may well be the button.
	}
	if fits, _ := s.fitsAsFractions(next, digitsOf); fits {
		return refuse(next)
	}
	return nil
}

// These return the digits of a fraction in a cell, or nothing.

func wholeCell(cell []byte) []byte { return cell }

func threeDigits(cell []byte) []byte {
	if digits := clock.DigitCount(cell); digits == len("050") {
		return cell[:digits]
	}
	return nil
}

func threeDigitsBeforeText(cell []byte) []byte {
	if len(cell) == len("050") {
		return nil
	}
	return threeDigits(cell)
}

// fitsAsFractions reports whether the times are whole seconds and a column's numbers
// fall only when those move on, and whether they ever do fall.
func (s *sample) fitsAsFractions(column columns.Column, digitsOf func(cell []byte) []byte) (fits, falls bool) {
	areSeconds := s.spelling().Kind != clock.Number || s.roles.Time.Words.HasAny(words.Seconds)
	times := s.times()
	var latest int64
	for i, time := range times {
		fraction, isNumber := clock.WholeNumber(digitsOf(s.cell(column, i)))
		isWholeSecond := time.Fraction == 0 && (areSeconds || clock.IsUnixSeconds(time.Whole))
		if !isNumber || !isWholeSecond {
			return false, false
		}
		if fraction < latest {
			if time == times[i-1] {
				return false, false
			}
			falls = true
		}
		latest = fraction
	}
	return len(times) > 0, falls
}

// watchDates lists the columns of dates that stand beside times of day, and are not named so that they would be counted.
func watchDates(s *survey) error {
	if s.spelling().Kind != clock.TimeOfDay || s.roles.Asked.IsDuration || s.roles.Date().Exists() {
		return nil
	}
	if asked := &s.roles.Asked; asked.ColumnsOf(option.By) != nil || asked.ColumnsOf(option.Restart) != nil {
		return nil // Each group may well have a day of its own.
	}
	for _, column := range s.others {
		if _, _, err := new(clock.Calendar).Read(s.cell(column, 0)); err == nil {
			s.plan.Watchlist.Dates = append(s.plan.Watchlist.Dates, column)
		}
		if len(s.plan.Watchlist.Dates) == mostWatched {
			break
		}
	}
	return nil
}
