package eventlog

import (
	"bytes"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// dates is what a column of dates beside times of day has shown so far.
type dates struct {
	column   rows.Column
	calendar push.Calendar

	latest   []byte
	origin   int64 // the first date's midnight
	isPlaced bool  // the first date could be read
	offset   int64 // seconds from origin to the latest date's midnight
}

// addDates counts times of day from the first day's midnight, so that a log of one day keeps its values.
func (r *Reader) addDates(b *Batch) {
	if r.Kind() != push.TimeOfDay || r.times.first.Date != push.NoDate {
		return
	}
	d := &r.dates
	if b.Position == 0 {
		d.column = r.Columns.Date()
	}
	if !d.column.Exists() {
		return
	}
	r.otherCells = b.Values(&d.column, r.otherCells)
	for i, date := range r.otherCells {
		isNew := date.Kind == rows.Text && len(date.Text) > 0 && !bytes.Equal(date.Text, d.latest)
		if isNew && !d.turnTo(date.Text) {
			r.noteAmbiguity(b.Events[i].Line, "the date changes to %s, but the days between can't be counted; "+
				"write the dates with the year first, like 2020-06-20", problem.Quote(date.Text))
		}
		b.Events[i].Time.Whole += d.offset
		if i < len(b.ReleaseTimes) && b.ReleaseTimes[i] != NoTime {
			b.ReleaseTimes[i].Whole += d.offset
		}
	}
}

// turnTo reports whether the days up to a new date could be counted.
func (d *dates) turnTo(text []byte) bool {
	isFirst := d.latest == nil
	d.latest = append(d.latest[:0], text...)
	midnight, style, err := d.calendar.Read(text)
	isPlaced := err == nil && style != push.UnknownDate
	switch {
	case isFirst:
		d.origin = midnight
		d.isPlaced = isPlaced
	case isPlaced && d.isPlaced:
		d.offset = midnight - d.origin
	default:
		return false
	}
	return true
}
