package doubt

import (
	"fmt"
	"slices"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// This file names the cause of a time that goes back. Sorting mends only one
// of them, and hides the others.

// fall is a time that is before the one that it follows.
type fall struct {
	*eventlog.Batch // the event, after up to two before it
	from, to        push.Time
}

// Fall advises on the event b.Events[i], whose time is before previous. It
// reads on to complete its sample, so b and the log are spent after it.
func (w *Watcher) Fall(b *eventlog.Batch, i int, previous push.Time) *Warning {
	w.keepWinner(b, i)
	f := fall{&w.winner.Batch, previous, b.Events[i].Time}
	upToFall := b.First(i + 1)
	w.clocks.watch(&upToFall)
	w.points.watch(w, &upToFall)
	w.sample(&upToFall, 0)
	w.sampleFrom(b, i)
	for _, cause := range []func(*Watcher, fall) *Warning{
		newGroup, cutClock, thousands, rowOfTotals, unreadDate, pastMidnight, wrapped,
		newMark, wrongColumn, delays, newestFirst, summerTimeEnds, newRecording,
	} {
		if advice := cause(w, f); advice != nil {
			return advice
		}
	}
	return &Warning{Text: "sort the log by time"}
}

// sampleFrom completes the sample from the fall on. One of pairs would be too short to show a trend.
func (w *Watcher) sampleFrom(b *eventlog.Batch, fall int) {
	const pairsAroundFall = 16
	w.pairsWanted = pairsAroundFall
	w.sample(b, max(fall, len(w.first.Events)-b.Position))
	for !w.HasSample() {
		next, err := w.log.Next()
		if err != nil {
			return
		}
		w.sample(next, 0)
	}
}

func newGroup(w *Watcher, f fall) *Warning {
	for _, column := range w.groupColumns(f.Batch) {
		if w.changes(f.Batch, column.Column) && (w.hadStoodStill(f.Batch, column.Column) || w.risesWithin(column.Column)) {
			return restartsWith(column)
		}
	}
	return nil
}

func restartsWith(column eventlog.Other) *Warning {
	by := []string{column.Option}
	return &Warning{
		fmt.Sprintf("the time seems to start again with each %s; do not sort the log, but use %s", problem.Quote(column.Label), spell("by", by)),
		problem.Suggestion{By: by},
	}
}

// risesWithin reports whether a column parts the first events into runs that are each in order.
func (w *Watcher) risesWithin(column rows.Column) bool {
	latest := map[string]push.Time{}
	for i, value := range w.texts(&w.first.Batch, column) {
		if last, seen := latest[string(value.Text)]; seen && w.first.Events[i].Time.Less(last) {
			return false
		}
		latest[string(value.Text)] = w.first.Events[i].Time
	}
	return len(latest) < len(w.first.Events)
}

func cutClock(w *Watcher, _ fall) *Warning {
	if w.clocks.line == 0 {
		return nil
	}
	return &Warning{Text: fmt.Sprintf("of the first time and the one on line %d, only one has %s, as if a row was cut short; mend or delete it", w.clocks.line, w.clocks.difference)}
}

func thousands(w *Watcher, _ fall) *Warning {
	if w.points.line == 0 {
		return nil
	}
	return &Warning{Text: "if a point is a thousands separator here, remove it, and else sort the log by time"}
}

func rowOfTotals(w *Watcher, f fall) *Warning {
	column, label := w.totalsLabel(f.Batch)
	if label == nil {
		return nil
	}
	return &Warning{"the row seems to hold totals; leave it out with except", problem.Suggestion{Except: []string{condition(column, string(label))}}}
}

func unreadDate(w *Watcher, f fall) *Warning {
	if line := w.log.UnreadDateLine; line == 0 || line > f.Line(len(f.Events)-1) {
		return nil
	}
	return &Warning{Text: fmt.Sprintf("the date changes on line %d, but is ambiguous or no date, so the days could not be counted; "+
		"write the dates with the year first, like 2020-06-20", w.log.UnreadDateLine)}
}

func pastMidnight(w *Watcher, f fall) *Warning {
	const hour = 3600
	if back := f.from.Sub(f.to).Whole; w.log.Kind() != push.TimeOfDay || back < 11*hour || back >= 24*hour { // twelve hours is noon without a PM
		return nil
	}
	return &Warning{Text: "the log seems to pass midnight, or noon without AM and PM; do not sort it, but add dates with the year first"}
}

// summerTimeEnds knows a local clock that goes back by an hour, in the night.
func summerTimeEnds(w *Watcher, f fall) *Warning {
	const minute, hour, day = 60, 3600, 86400
	back := f.from.Sub(f.to).Whole
	if w.log.Kind() == push.Number || w.clocks.first.Zone || back < 50*minute || back > hour || f.to.Whole%day > 4*hour {
		return nil
	}
	return &Warning{Text: "the clock seems to have been set back, as when summer time ends; do not sort the log, but give each time its zone, like +01:00"}
}

func wrapped(w *Watcher, f fall) *Warning {
	for _, bits := range []int{16, 24, 31, 32} {
		limit := int64(1) << bits
		if margin := limit / 16; w.log.Kind() == push.Number && f.from.Fraction == 0 && limit-margin < f.from.Whole && f.from.Whole < limit && f.to.Whole < margin {
			return &Warning{Text: fmt.Sprintf("a counter of %d bits seems to have wrapped around; do not sort the log, but add %d to the times from here on", bits, limit)}
		}
	}
	return nil
}

// countFalls returns how many of the first times are before the one that they follow.
func (w *Watcher) countFalls() (falls int) {
	for i := 1; i < len(w.first.Events); i++ {
		if w.first.Events[i].Time.Less(w.first.Events[i-1].Time) {
			falls++
		}
	}
	return falls
}

// wrongColumn knows a table without a header that has the time first, and key codes second.
func wrongColumn(w *Watcher, _ fall) *Warning {
	events := w.first.Events
	if !w.goesByPlace() || len(events) < 3 || 5*w.countFalls() < len(events) {
		return nil
	}
	for i := 1; i < len(events); i++ {
		// Buttons that only count up are row numbers, or an example's.
		if step := events[i].Button.Number - events[i-1].Button.Number; len(events[i].Button.Name) > 0 || step < 0 || i == 1 && step < 10 {
			return nil
		}
	}
	return &Warning{"it is the first column that rises, so that may be the time; then use time=1 and button=2", eventlog.TimeFirst()}
}

// hasNoTrend reports whether the first times go up and down around one level.
func (w *Watcher) hasNoTrend() bool {
	var times []push.Time
	for _, e := range w.first.Events {
		times = append(times, e.Time)
	}
	falls, steps := w.countFalls(), len(times)-1
	if steps < 2 || 4*falls < steps || falls == steps {
		return false
	}
	early, late := times[:len(times)/2], times[len(times)/2:]
	slices.SortFunc(early, push.Time.Compare)
	lowestLate := slices.MinFunc(late, push.Time.Compare)
	if falls == 1 { // in so short a log, two rows may just be swapped
		return !early[0].Less(lowestLate) && times[steps].Less(slices.MaxFunc(times, push.Time.Compare))
	}
	return !early[len(early)/2].Less(lowestLate)
}

func delays(w *Watcher, f fall) *Warning {
	isNamedSo := eventlog.SplitName([]byte(w.log.Used(w.log.Columns.Time).Label)).HasAny(eventlog.DurationWords + " rt")
	if w.log.Kind() != push.Number || !isNamedSo && !w.hasNoTrend() {
		return nil
	}
	advice := "the values go up and down, like delays or reaction times; do not sort the log, " +
		"but name a column of moments with the time option, or add the delays up"
	if w.countFalls() == 1 && w.startsAgain(f) {
		advice += "; if instead a new recording starts here, split the log"
	}
	return &Warning{Text: advice}
}

func newestFirst(w *Watcher, _ fall) *Warning {
	if steps := len(w.first.Events) - 1; steps < 2 || 8*w.countFalls() < 7*steps {
		return nil
	}
	return &Warning{Text: "the log seems to have the newest event first; reverse it"}
}

// startsAgain reports whether the time goes back to about where the log began.
func (w *Watcher) startsAgain(f fall) bool {
	first := w.first.Events[0].Time
	return first.Less(f.from) && (!first.Less(f.to) || f.from.Sub(first).OverTenTimes(f.to.Sub(first)))
}

func newRecording(w *Watcher, f fall) *Warning {
	if !w.startsAgain(f) {
		return nil
	}
	return &Warning{Text: "if a new recording or participant starts here, do not sort the log, but split it, or use by; else sort it by time"}
}

// newMark knows a column of any name that had one value until the time started again.
func newMark(w *Watcher, f fall) *Warning {
	if !w.startsAgain(f) || len(f.Events) < 3 {
		return nil
	}
	var marks []eventlog.Other
	var labels []string
	for _, column := range w.log.OtherColumns(f.Batch) {
		if !w.changes(f.Batch, column.Column) || w.isGroupedBy(column) {
			continue
		}
		before, hadOneValue := w.texts(f.Batch, column.Column)[1], true
		for i, value := range w.texts(&w.first.Batch, column.Column) {
			hadOneValue = hadOneValue && (isSame(value, before) || w.first.Line(i) >= f.Line(2))
		}
		if hadOneValue {
			marks, labels = append(marks, column), append(labels, column.Label)
		}
	}
	switch len(marks) {
	case 0:
		return nil
	case 1:
		return restartsWith(marks[0])
	}
	return &Warning{Text: "the time seems to start again where " + problem.List(labels) + " change; do not sort the log, but use by with one of those"}
}
