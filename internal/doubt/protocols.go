package doubt

import (
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/problem"
)

// This file knows the protocols that mark a release by a number.

// silentNotes knows that MIDI may end a note by striking it with no velocity.
func silentNotes(e *Evidence) *Warning {
	for _, column := range e.Others {
		if !strings.EqualFold(column.Label, "velocity") {
			continue
		}
		p := e.pair(column, "0")
		if p.paired > 0 && p.doubled == 0 && 3*p.paired >= len(e.First) {
			line := e.First[slices.Index(column.in(e.First), "0")].Line
			return Warn("Releases were counted as pushes: a velocity of 0, as on line %d, ends a note.", line).
				advise(onlyPresses, problem.Suggestion{Except: []string{column.condition("0")}})
		}
	}
	return nil
}

// linuxInput knows a raw copy of Linux's input events: a type, a code and a
// value, with rows of three zeros that end each report.
func linuxInput(e *Evidence) *Warning {
	kindAt := slices.IndexFunc(e.Others, func(c Column) bool { return strings.HasSuffix(strings.ToLower(c.Label), "type") })
	valueAt := slices.IndexFunc(e.Others, func(c Column) bool { return strings.EqualFold(c.Label, "value") })
	if kindAt < 0 || valueAt < 0 {
		return nil
	}
	kind, value := e.Others[kindAt], e.Others[valueAt]
	for i := 1; i < len(e.First); i++ {
		event := &e.First[i]
		isAllZeros := isZero(event.Button) && event.Cells[kind.Cell] == "0" && event.Cells[value.Cell] == "0"
		if isAllZeros && event.Time == e.First[i-1].Time {
			return Warn("Releases and other events were counted as pushes: line %d is how Linux ends a report of input.", event.Line).
				advise(onlyPresses, problem.Suggestion{Where: []string{kind.condition("1"), value.condition("1")}})
		}
	}
	return nil
}
