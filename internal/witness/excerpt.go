package witness

import (
	"github.com/longpush/longpush/internal/doubt"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/rows"
)

// excerpt is a few events, copied with their rows so that they outlive their batch.
type excerpt struct {
	events []eventlog.Event
	rows   rows.Batch // one for each event
	names  []byte     // that the events' buttons point into
}

func (x *excerpt) reset() {
	x.events = x.events[:0]
	x.names = x.names[:0]
	x.rows.Reset()
}

func (x *excerpt) add(b *eventlog.Batch, i int) {
	x.addEvent(b.Events[i], b.Rows, int(b.Events[i].Row))
}

func (x *excerpt) addFrom(other *excerpt, i int) { x.addEvent(other.events[i], &other.rows, i) }

func (x *excerpt) addEvent(e eventlog.Event, from *rows.Batch, row int) {
	if from == nil {
		x.rows.AppendEmpty()
	} else {
		x.rows.AppendShortened(from, row)
	}
	start := len(x.names)
	x.names = append(x.names, e.Button.Name...)
	e.Button.Name = x.names[start:]
	x.events = append(x.events, e)
}

func (x *excerpt) hasText(i int) bool {
	return x.rows.Rows[i].Width > 2 || len(x.events[i].Button.Name) > 0
}

// asEvidence returns the events with their texts in some columns.
func (x *excerpt) asEvidence(fields []eventlog.Field) []doubt.Event {
	events := make([]doubt.Event, len(x.events))
	cells := make([]string, len(events)*len(fields))
	for i, e := range x.events {
		events[i] = doubt.Event{
			Press:     e.Press,
			Cells:     cells[i*len(fields):][:len(fields)],
			BlankLine: e.BlankLine,
			Group:     e.Group,
			StartsRun: e.StartsRun,
		}
	}
	for cell, field := range fields {
		for i, value := range x.rows.AllValues(field.Column) {
			events[i].Cells[cell] = string(value.Text)
		}
	}
	return events
}
