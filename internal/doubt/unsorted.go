package doubt

import (
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/words"
)

// This file names the cause of a time that goes back. Sorting mends only one
// of them, and hides the others.

// otherCauses are those that public logs have not shown.
const otherCauses = "rule out what sorting would hide: midnight without dates or with ambiguous ones, the end of summer time, " +
	"a counter that wraps, a thousands separator, a row of totals or one cut short, and a log that you need only reverse"

// Unsorted advises on the event at issue, whose time is before previous. Its Text completes a sentence.
func Unsorted(e *Evidence, previous push.Time) *Warning {
	first := e.First[0].Time
	now := lastOf(e.AtIssue).Time
	startsAgain := first.Less(previous) && (!first.Less(now) || previous.Sub(first).OverTenTimes(now.Sub(first)))
	if advice := newGroup(e); advice != nil {
		return advice
	}
	if advice := newMark(e); advice != nil && startsAgain {
		return advice
	}

	advice := Warn("sort the log by time, but first " + otherCauses)
	switch {
	case e.holdsDelays() && e.risesInButtons():
		return Warn("it is the first column that rises, so that may be the time; then use time=1 and button=2").suggesting(timeFirst)
	case e.holdsDelays():
		advice.Text = "the values go up and down, like delays or reaction times; do not sort the log, " +
			"but name a column of moments with the time option, or add the delays up"
		if startsAgain && e.countFalls() == 1 {
			advice.Text += "; if instead a new recording starts here, split the log"
		}
		advice.Text += "; else " + otherCauses
	case startsAgain:
		advice.Text = "if a new recording or participant starts here, split the log, or use by or restart; else " + advice.Text
	}
	return advice
}

func newGroup(e *Evidence) *Warning {
	for _, column := range e.groupColumns() {
		if column.changesAtEndOf(e.AtIssue) && (e.hadStoodStill(column) || e.risesWithin(column)) {
			return startsAgainWith(column)
		}
	}
	return nil
}

func startsAgainWith(column Column) *Warning {
	by := problem.Suggestion{By: []string{column.Option}}
	return Warn("the time seems to start again with each %s; do not sort the log, but use %s for an answer for each, "+
		"or restart with that column for one answer", problem.Quote(column.Label), spell(by)).suggesting(by)
}

// risesWithin reports whether a column parts the first events into runs that are each in order.
func (e *Evidence) risesWithin(column Column) bool {
	latest := map[string]push.Time{}
	for i, text := range column.in(e.First) {
		if last, seen := latest[text]; seen && e.First[i].Time.Less(last) {
			return false
		}
		latest[text] = e.First[i].Time
	}
	return len(latest) < len(e.First)
}

// newMark knows a column of any name that had one value until the time went back.
func newMark(e *Evidence) *Warning {
	if len(e.AtIssue) < 3 {
		return nil
	}
	var marks []Column
	for _, column := range e.Others {
		hadOther := func(event Event) bool {
			return event.Line < e.AtIssue[2].Line && event.Cells[column.Cell] != e.AtIssue[1].Cells[column.Cell]
		}
		if !column.IsGrouped && column.changesAtEndOf(e.AtIssue) && !slices.ContainsFunc(e.First, hadOther) {
			marks = append(marks, column)
		}
	}
	switch len(marks) {
	case 0:
		return nil
	case 1:
		return startsAgainWith(marks[0])
	}
	return Warn("the time seems to start again where %s change; do not sort the log, but use by or restart with one of those", list(marks))
}

// countFalls returns how many of the first times are before the one that they follow.
func (e *Evidence) countFalls() (falls int) {
	for i := 1; i < len(e.First); i++ {
		if e.First[i].Time.Less(e.First[i-1].Time) {
			falls++
		}
	}
	return falls
}

func (e *Evidence) holdsDelays() bool {
	return e.Noted.Kind == push.Number && (e.Time.name().HasAny(words.Duration, "rt") || e.hasNoTrend())
}

// hasNoTrend reports whether the first times go up and down around one level.
func (e *Evidence) hasNoTrend() bool {
	falls := e.countFalls()
	steps := len(e.First) - 1
	if steps < 2 || 4*falls < steps || falls == steps {
		return false
	}
	var times []push.Time
	for _, event := range e.First {
		times = append(times, event.Time)
	}
	early := slices.SortedFunc(slices.Values(times[:len(times)/2]), push.Time.Compare)
	lowestLate := slices.MinFunc(times[len(times)/2:], push.Time.Compare)
	if falls == 1 { // in so short a log, two rows may just be swapped
		endsLow := times[steps].Less(slices.MaxFunc(times, push.Time.Compare))
		return endsLow && !early[0].Less(lowestLate)
	}
	return !early[len(early)/2].Less(lowestLate)
}

// risesInButtons knows a table without a header that has the time first, and key codes second.
func (e *Evidence) risesInButtons() bool {
	for i := 1; i < len(e.First); i++ {
		step := e.First[i].Button.Number - e.First[i-1].Button.Number
		onlyCounts := i == 1 && step < 10 // as row numbers do, and an example's buttons
		if len(e.First[i].Button.Name) > 0 || step < 0 || onlyCounts {
			return false
		}
	}
	return e.Asked.ByPlace
}
