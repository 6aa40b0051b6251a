package doubt

import (
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/words"
)

// This file doubts that every press is a new one: a held key repeats.

// MarksRepeats reports whether a column of a name says which rows a held key sent.
func MarksRepeats(name words.Name) bool {
	const marks = "repeat repeated autorepeat isrepeat"
	return name.HasAny(marks) && name.HasOnly(marks, "is auto key event")
}

func repeats(e *Evidence) *Warning {
	if e.Asked.ReleaseRows { // those show the repeats, which were left out
		return nil
	}
	for _, column := range e.Others {
		marked := slices.IndexFunc(column.Values, func(v Value) bool { return words.IsTrue(v.Text) })
		if marked < 0 || !MarksRepeats(column.name()) {
			continue
		}
		if column.IsFiltered {
			return nil
		}
		if mark := column.Values[marked]; marksSomeRows(column, mark.Text) {
			return Warn("A held key's repeats were counted as pushes: the column %s marks one on line %d.", problem.Quote(column.Label), mark.Line).
				advise("To leave them out", problem.Suggestion{Except: []string{column.condition(mark.Text)}})
		}
	}
	return unmarkedRepeats(e)
}

// marksSomeRows leaves out a column that marks all rows, and one in which 1 is a count.
func marksSomeRows(column Column, mark string) bool {
	isUnmarked := func(v Value) bool { return v.Text == "" || words.IsFalse(v.Text) }
	isCount := func(v Value) bool { return v.Text != "0" && v.Text != "1" && push.IsNumber([]byte(v.Text)) }
	return slices.ContainsFunc(column.Values, isUnmarked) && (mark != "1" || !slices.ContainsFunc(column.Values, isCount))
}

func unmarkedRepeats(e *Evidence) *Warning {
	const presses = 7 // the first, and then five steady gaps after the wait
	for i := 0; i+presses <= len(e.First); i++ {
		if !isHeldKey(e.First[i : i+presses]) {
			continue
		}
		warning := Warn("A held key's repeats seem to have been counted as pushes: from line %d on, one key comes at a keyboard's own pace.",
			e.First[i+1].Line)
		if release := e.Profile().Release; strings.Contains(release.Release, "=") {
			return warning.advise("To leave them out", release)
		}
		warning.Text += " No column marks them, so the gap after such a key counts from its last repeat."
		return warning
	}
	return nil
}

// isHeldKey knows a keyboard's own rhythm: one key, a wait, and then that key at a steady pace that no finger keeps.
func isHeldKey(events []Event) bool {
	gapBefore := func(i int) float64 { return approximately(events[i].Time.Sub(events[i-1].Time)) }
	wait, pace := gapBefore(1), gapBefore(2)
	for i := 1; i < len(events); i++ {
		isSteady := i == 1 || 0.6*pace < gapBefore(i) && gapBefore(i) < 1.6*pace
		if !isSteady || !events[i].Button.IsSameKey(&events[0].Button) {
			return false
		}
	}
	for _, millisecond := range [...]float64{1e-3, 1, 1e3, 1e6} { // in each common unit
		isKeyboardsWait := 240*millisecond < wait && wait < 700*millisecond
		if isKeyboardsWait && 24*millisecond < pace && pace < 50*millisecond {
			return true
		}
	}
	return false
}

func approximately(t push.Time) float64 { return float64(t.Whole) + float64(t.Fraction)/1e18 }
