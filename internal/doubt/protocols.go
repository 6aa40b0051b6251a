package doubt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
)

// This file knows the protocols that mark a release by a number.

// silentNotes knows that MIDI may end a note by striking it with no velocity.
func silentNotes(w *Watcher, columns []eventlog.Other) *Warning {
	for _, column := range columns {
		if !strings.EqualFold(column.Label, "velocity") {
			continue
		}
		c := choices{texts: []string{"0", "struck"}}
		for _, value := range w.texts(&w.first.Batch, column.Column) {
			choice := 1
			if string(value.Text) == "0" {
				choice = 0
			}
			c.ofRow = append(c.ofRow, choice)
		}
		if p := c.pair(w.first.Events, "0"); p.paired > 0 && p.doubled == 0 && 3*p.paired >= len(c.ofRow) {
			except := []string{condition(column, "0")}
			return &Warning{
				fmt.Sprintf("Releases were counted as pushes: a velocity of 0, as on line %d, ends a note. To count only presses, use %s.",
					w.first.Line(slices.Index(c.ofRow, 0)), spell("except", except)),
				problem.Suggestion{Except: except},
			}
		}
	}
	return nil
}

// linuxInput knows a raw copy of Linux's input events: a type, a code and a
// value, with rows of three zeros that end each report.
func linuxInput(w *Watcher, columns []eventlog.Other) *Warning {
	kind := slices.IndexFunc(columns, func(c eventlog.Other) bool { return strings.HasSuffix(strings.ToLower(c.Label), "type") })
	value := slices.IndexFunc(columns, func(c eventlog.Other) bool { return strings.EqualFold(c.Label, "value") })
	if kind < 0 || value < 0 {
		return nil
	}
	for i, e := range w.first.Events {
		isZero := func(column int) bool { return string(w.first.Rows.Value(columns[column].Column, i).Text) == "0" }
		if isButtonZero(e.Button) && isZero(kind) && isZero(value) && i > 0 && e.Time == w.first.Events[i-1].Time {
			where := []string{condition(columns[kind], "1"), condition(columns[value], "1")}
			return &Warning{
				fmt.Sprintf("Releases and other events were counted as pushes: line %d is how Linux ends a report of input. To count only presses, use %s.",
					w.first.Line(i), spell("where", where)),
				problem.Suggestion{Where: where},
			}
		}
	}
	return nil
}
