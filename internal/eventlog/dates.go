package eventlog

import (
	"bytes"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/rows"
)

// dates is the step that adds a column of dates to times of day. It counts from
// the first day's midnight, so that a log of one day keeps its values.
type dates struct {
	column   columns.Column
	calendar clock.Calendar

	// latest is the latest date, as it was written.
	latest []byte
	// isPlaced is true if the first date could be read, and origin is then its midnight.
	isPlaced bool
	origin   int64
	// offset is the seconds from origin to the latest date's midnight.
	offset int64
}

func (d *dates) addTo(b *Batch, log sharedLog) {
	if b.Position == 0 {
		d.column = log.roles.Date()
	}
	if !d.column.Exists() {
		return
	}
	log.cells = b.Values(&d.column.Address, log.cells)
	for i, date := range log.cells {
		isNew := date.Kind == rows.Text && len(date.Text) > 0 && !bytes.Equal(date.Text, d.latest)
		if isNew && !d.turnTo(date.Text) {
			log.findings.UncountedDate.note(b.Events[i].Line, date.Text)
		}
		b.Events[i].Time.Whole += d.offset
		if i < len(b.ReleaseTimes) && b.ReleaseTimes[i] != noTime {
			b.ReleaseTimes[i].Whole += d.offset
		}
	}
}

// turnTo takes a new date, and reports whether the days up to it could be counted.
func (d *dates) turnTo(text []byte) bool {
	isFirst := d.latest == nil
	d.latest = append(d.latest[:0], text...)
	midnight, style, err := d.calendar.Read(text)
	isPlaced := err == nil && style != clock.UnknownDate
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
