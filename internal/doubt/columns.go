package doubt

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// This file doubts that the columns in use hold the button, and all of the time.

// goesByPlace reports whether nothing but their order says which column is which.
func (w *Watcher) goesByPlace() bool {
	return w.log.Layout().HeaderLine == 0 && w.log.Columns.Time.Name == "" && w.asked.Button+w.asked.Time == ""
}

// timeComesFirst knows pairs whose buttons are Unix times. With one key, the
// second column never falls, so nothing refuses them.
func timeComesFirst(w *Watcher, _ Answer) *Warning {
	events := w.first.Events
	first, last := events[0].Button.Number, events[len(events)-1].Button.Number
	if len(events) < 3 || first < earlyUnixTime || last-first > first/1000 || events[0].Time != events[2].Time || !w.goesByPlace() {
		return nil
	}
	for i := 1; i < len(events); i++ {
		if events[i].Button.Number <= events[i-1].Button.Number+1 { // buttons that count up are an example's
			return nil
		}
	}
	return &Warning{"The buttons rise like Unix times, while the times stand still. If the time comes first, use time=1 and button=2.", eventlog.TimeFirst()}
}

// unusedButton knows a log that has a mouse's button beside a keyboard's key, and 0 there for every key.
func unusedButton(w *Watcher, answer Answer) *Warning {
	if w.asked.Button != "" || !isButtonZero(answer.Winner.Button) || slices.ContainsFunc(w.first.Events, func(e eventlog.Event) bool { return !isButtonZero(e.Button) }) {
		return nil
	}
	for _, column := range w.log.OtherColumns(&w.first.Batch) {
		if name := eventlog.SplitName([]byte(column.Label)); !name.HasAny("key keycode") || !name.HasOnly("key keycode code name") {
			continue
		}
		keys := w.texts(&w.first.Batch, column.Column)
		if slices.ContainsFunc(keys, func(key rows.Value) bool { return !isSame(key, keys[0]) }) {
			return &Warning{
				fmt.Sprintf("From line %d on the button is always 0, while the column %s varies. If that holds the keys, use %s.",
					w.first.Line(0), problem.Quote(column.Label), spell("button", []string{column.Option})),
				problem.Suggestion{Button: column.Option},
			}
		}
	}
	return nil
}

func isButtonZero(b push.Button) bool { return b.Number == 0 && len(b.Name) == 0 }

// datesLeftOut knows a column of dates by its values, where its name is not a date's.
func datesLeftOut(w *Watcher, _ Answer) *Warning {
	// Each group may well have a day of its own.
	if w.log.Kind() != push.TimeOfDay || w.log.HasDates() || len(w.asked.By) > 0 || len(w.recent.Events) == 0 {
		return nil
	}
	for _, column := range w.log.OtherColumns(&w.first.Batch) {
		if first, last := w.ends(column.Column); !isSame(first, last) && isDate(first) && isDate(last) {
			return &Warning{Text: fmt.Sprintf("The column %s has another date on line %d than on line %d, but the times were read as those of one day. "+
				"To count the days, rename it to date.", problem.Quote(column.Label), w.recent.Line(len(w.recent.Events)-1), w.first.Line(0))}
		}
	}
	return nil
}

func isDate(value rows.Value) bool {
	_, _, err := new(push.Calendar).Read(value.Text)
	return err == nil
}

// fractionsLeftOut knows a time that is split into seconds and their parts, as in tv_sec and tv_usec.
func fractionsLeftOut(w *Watcher, _ Answer) *Warning {
	b := &w.first.Batch
	if !isWide(b, 0) || !w.isInWholeSeconds() {
		return nil
	}
	for _, column := range w.log.OtherColumns(b) {
		name := eventlog.SplitName([]byte(column.Label))
		if name.HasAny(eventlog.FractionWords) && name.HasOnly(eventlog.FractionWords+" tv time timestamp stamp event input") && w.risesWithinSeconds(column.Column) {
			return &Warning{Text: fmt.Sprintf("From line %d on, the column %s seems to hold fractions of the seconds, but only whole seconds were read. "+
				"Join the two columns into one.", b.Line(0), problem.Quote(column.Label))}
		}
	}
	return nil
}

func (w *Watcher) isInWholeSeconds() bool {
	for _, e := range w.first.Events {
		if e.Time.Fraction != 0 {
			return false
		}
	}
	first := w.first.Events[0].Time.Whole
	return w.log.Kind() != push.Number || earlyUnixTime <= first && first < lateUnixTime ||
		eventlog.SplitName([]byte(w.log.Used(w.log.Columns.Time).Label)).HasAny("s sec secs second seconds")
}

// risesWithinSeconds reports whether a column's numbers fall only when the time moves on, and do so then.
func (w *Watcher) risesWithinSeconds(column rows.Column) (hasFallen bool) {
	var last int64
	for i, value := range w.texts(&w.first.Batch, column) {
		part, err := strconv.ParseInt(string(value.Text), 10, 64)
		if err != nil || i > 0 && part < last && w.first.Events[i].Time == w.first.Events[i-1].Time {
			return false
		}
		last, hasFallen = part, hasFallen || part < last
	}
	return hasFallen
}
