package doubt

import (
	"slices"
	"strconv"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/words"
)

// This file doubts that the columns in use hold the button, and all of the time.

var timeFirst = problem.Suggestion{Time: "1", Button: "2"}

// timeComesFirst knows pairs whose buttons are Unix times. With one key, the
// second column never falls, so nothing refuses them.
func timeComesFirst(e *Evidence) *Warning {
	events := e.First
	if !e.Asked.ByPlace || len(events) < 3 || events[0].Time != events[2].Time {
		return nil
	}
	first, last := events[0].Button.Number, lastOf(events).Button.Number
	if first < earlyUnixTime || last-first > first/1000 {
		return nil
	}
	for i := 1; i < len(events); i++ {
		if events[i].Button.Number <= events[i-1].Button.Number+1 { // buttons that count up are an example's
			return nil
		}
	}
	return Warn("The buttons rise like Unix times, while the times stand still.").advise("If the time comes first", timeFirst)
}

// timeStandsStill knows a column that holds when a session began, in each of its rows.
func timeStandsStill(e *Evidence) *Warning {
	first := e.First[0].Time
	moves := func(event Event) bool { return event.Time != first }
	if e.Asked.ByPlace && e.Noted.Kind == push.Number || len(e.First) < 2 || slices.ContainsFunc(e.First, moves) {
		return nil
	}
	rising := e.Profile().Rising
	neverChanges := e.Noted.LastTime == first
	mayBeTie := len(e.First) == 2 && e.Noted.Kind == push.Number && len(rising) == 0
	staysForASession := len(e.First) >= 10 && len(rising) > 0
	if mayBeTie || !neverChanges && !staysForASession {
		return nil
	}
	warning := Warn("From line %d on, the time in the column %s does not change, so it may say when the session began.",
		e.First[0].Line, problem.Quote(e.Time.Label))
	switch len(rising) {
	case 0:
		return warning
	case 1:
		return warning.advise("To take the column that rises", problem.Suggestion{Time: rising[0].Option})
	}
	warning.Text += " The columns that rise are " + list(rising) + ": name one with the time option."
	return warning
}

func list(columns []Column) string {
	var labels []string
	for _, column := range columns {
		labels = append(labels, column.Label)
	}
	return problem.List(labels)
}

// unusedButton knows a log that has a mouse's button beside a keyboard's key, and 0 there for every key.
func unusedButton(e *Evidence) *Warning {
	isOther := func(event Event) bool { return !isZero(event.Button) }
	if e.Asked.Button || !isZero(e.Answer.Winner.Button) || slices.ContainsFunc(e.First, isOther) {
		return nil
	}
	for _, column := range e.Others {
		name := column.name()
		isKey := name.HasAny("key keycode") && name.HasOnly("key keycode code name")
		if isKey && len(slices.Compact(column.in(e.First))) > 1 {
			return Warn("From line %d on the button is always 0, while the column %s varies.", e.First[0].Line, problem.Quote(column.Label)).
				advise("If that holds the keys", problem.Suggestion{Button: column.Option})
		}
	}
	return nil
}

func isZero(b push.Button) bool { return b.Number == 0 && len(b.Name) == 0 }

// datesLeftOut knows a column of dates by its values, where its name is not a date's.
func datesLeftOut(e *Evidence) *Warning {
	// Each group may well have a day of its own.
	if e.Noted.Kind != push.TimeOfDay || e.Noted.HasDates || e.Asked.Groups || len(e.Last) == 0 {
		return nil
	}
	for _, column := range e.Others {
		first, last := e.ends(column)
		if first != last && isDate(first) && isDate(last) {
			return Warn("The column %s has another date on line %d than on line %d, but the times were read as those of one day. "+
				"To count the days, rename it to date.", problem.Quote(column.Label), lastOf(e.Last).Line, e.First[0].Line)
		}
	}
	return nil
}

// ends returns a column's text in the first event and in the last, which must have been kept.
func (e *Evidence) ends(column Column) (first, last string) {
	return e.First[0].Cells[column.Cell], lastOf(e.Last).Cells[column.Cell]
}

func isDate(text string) bool {
	_, _, err := new(push.Calendar).Read([]byte(text))
	return err == nil
}

// fractionsLeftOut knows a time that is split into seconds and their parts, as in tv_sec and tv_usec.
func fractionsLeftOut(e *Evidence) *Warning {
	if len(e.Others) == 0 || !e.isInWholeSeconds() {
		return nil
	}
	for _, column := range e.Others {
		name := column.name()
		isFraction := name.HasAny(words.Fraction) && name.HasOnly(words.Fraction, "tv time timestamp stamp event input")
		if isFraction && e.risesWithinSeconds(column) {
			return Warn("From line %d on, the column %s seems to hold fractions of the seconds, but only whole seconds were read. "+
				"Join the two columns into one.", e.First[0].Line, problem.Quote(column.Label))
		}
	}
	return nil
}

func (e *Evidence) isInWholeSeconds() bool {
	if slices.ContainsFunc(e.First, func(event Event) bool { return event.Time.Fraction != 0 }) {
		return false
	}
	return e.Noted.Kind != push.Number || isUnixTime(e.First[0].Time.Whole) || e.Time.name().HasAny("s sec secs second seconds")
}

// risesWithinSeconds reports whether a column's numbers fall only when the time moves on, and do so then.
func (e *Evidence) risesWithinSeconds(column Column) (hasFallen bool) {
	var last int64
	for i, text := range column.in(e.First) {
		part, err := strconv.ParseInt(text, 10, 64)
		falls := part < last
		isSameSecond := i > 0 && e.First[i].Time == e.First[i-1].Time
		if err != nil || falls && isSameSecond {
			return false
		}
		last = part
		hasFallen = hasFallen || falls
	}
	return hasFallen
}
