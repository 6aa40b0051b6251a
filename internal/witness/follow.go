package witness

import (
	"math"
	"slices"

	"github.com/longpush/longpush/internal/doubt"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file follows the columns that have few values past the first events,
// since a release or a repeat may first come after any number of other rows.

const (
	mostValues, longestValue = 32, 32

	// Of the columns whose names do not promise states, so many are followed, and so far.
	mostColumns    = 16
	followedEvents = 1000
)

type followedColumn struct {
	eventlog.Field
	until  int // the position of the first event that is not looked at
	values []doubt.Value
	latest int // the index in values of the last event's
}

// chooseFollowed takes the columns of the first event.
func (w *Witness) chooseFollowed() {
	if !w.first.hasText(0) && w.first.rows.Rows[0].Shape == rows.Array {
		return
	}
	var firstRow rows.Batch
	firstRow.Append(&w.first.rows, 0)
	fields := w.log.Columns.Fields(&firstRow)
	hasRepeats := func(field eventlog.Field) bool { return doubt.MarksRepeats(words.Split(field.Label)) }
	if firstRow.Rows[0].Shape == rows.Object && !slices.ContainsFunc(fields, hasRepeats) { // only the repeats may have the member
		fields = append(fields, w.log.Columns.Used(rows.Column{Name: "repeat"}))
	}
	for i, field := range fields {
		name := words.Split(field.Label)
		holdsStates := name.HasAny("type event action state status direction") && !w.isFiltered(&field) && field.Role != problem.ReleaseRole
		switch {
		case len(w.followed) == 2*mostColumns, field.Role == problem.TimeRole, field.Role == problem.ButtonRole && !w.first.hasText(0):
		case holdsStates || doubt.MarksRepeats(name):
			w.followed = append(w.followed, followedColumn{Field: field, until: math.MaxInt})
		case i < mostColumns:
			w.followed = append(w.followed, followedColumn{Field: field, until: followedEvents})
		}
	}
}

func (w *Witness) follow(b *eventlog.Batch) {
	for i := range w.followed {
		f := &w.followed[i]
		if b.Position >= f.until || b.Rows == nil {
			continue
		}
		if b.Rows.IsGrid() && b.Rows.IndexOf(&f.Column, 0) == rows.NoIndex {
			f.note(nil, b.Events[0].Line)
			continue
		}
		w.values = b.Values(&f.Column, w.values)
		for k := 0; k < len(w.values) && b.Position+k < f.until; k++ {
			text := w.values[k].Text
			if w.values[k].Kind == rows.Null {
				text = nil
			}
			isAsBefore := len(f.values) > 0 && f.values[f.latest].Text == string(text)
			if !isAsBefore && !b.Events[k].IsRelease {
				f.note(text, b.Events[k].Line)
			}
		}
	}
}

func (f *followedColumn) note(text []byte, line int) {
	for i := range f.values {
		if f.values[i].Text == string(text) {
			f.latest = i
			return
		}
	}
	switch {
	case len(text) > longestValue:
	case len(f.values) == mostValues:
		f.until = 0
	default:
		f.values = append(f.values, doubt.Value{Text: string(text), Line: line})
	}
}
