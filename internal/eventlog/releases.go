package eventlog

import (
	"bytes"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// readReleases notes where the buttons of b came up.
func (r *Reader) readReleases(b *Batch) {
	b.ReleaseTimes = b.ReleaseTimes[:0]
	switch {
	case r.releases != nil:
		r.otherCells = b.Values(&r.releases.Column, r.otherCells)
		for i := range r.otherCells {
			b.Events[i].IsRelease = r.releases.has(&r.otherCells[i])
		}
	case r.Columns.ReleaseTime.Exists():
		r.readReleaseTimes(b)
	}
}

func (r *Reader) readReleaseTimes(b *Batch) {
	r.otherCells = b.Values(&r.Columns.ReleaseTime, r.otherCells)
	for i, cell := range r.otherCells {
		time, refusal := r.readReleaseTime(cell, b.Events[i].Line)
		if refusal != nil {
			b.EndAt(i, refusal)
			return
		}
		b.ReleaseTimes = append(b.ReleaseTimes, time)
	}
}

func (r *Reader) readReleaseTime(cell rows.Value, line int) (push.Time, *problem.Problem) {
	if cell.Kind == rows.Text && r.times.isPlain() && r.Kind() == push.Number {
		if time, ok := r.times.numbers.Read(cell.Text); ok {
			return time, nil
		}
	}
	text := bytes.TrimSpace(cell.Text)
	isNegative := len(text) > 1 && text[0] == '-' && push.IsNumber(text)
	switch {
	case len(text) == 0 && cell.Kind != rows.Twice || words.IsNoResponse(text) || isNegative:
		return NoTime, nil
	case cell.Kind != rows.Text:
		return NoTime, unreadable("release", &r.Columns.ReleaseTime, cell)
	}
	time, _, refusal := r.times.read("release", text, line)
	if refusal != nil && !hasDigit(text) {
		refusal.Detail += "; if the column marks releases, give release as column=value"
	}
	return time, refusal
}
