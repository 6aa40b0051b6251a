package eventlog

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// readReleases notes where the buttons of b came up. If it meets a fault, b ends before it.
func (r *Reader) readReleases(b *Batch) *problem.Problem {
	b.ReleaseTimes = b.ReleaseTimes[:0]
	switch {
	case r.releases != nil:
		return r.markReleaseRows(b)
	case isFound(r.Columns.ReleaseTime):
		return r.readReleaseTimes(b)
	}
	return nil
}

func (r *Reader) markReleaseRows(b *Batch) *problem.Problem {
	r.otherCells = b.Values(r.releases.column, r.otherCells)
	events := b.Events[:len(r.otherCells)]
	for i := range r.otherCells {
		cell := &r.otherCells[i]
		if cell.Kind == rows.Twice {
			return b.EndAt(i, MemberTwice(r.releases.column.Name))
		}
		e := &events[i]
		e.IsRelease = r.releases.wanted.has(cell)
		if e.BlankLine != 0 || r.blankBeforeRelease != 0 {
			r.passBlankLineOn(e)
		}
	}
	return nil
}

// passBlankLineOn moves a release's BlankLine to the next press.
func (r *Reader) passBlankLineOn(e *Event) {
	e.BlankLine = cmp.Or(r.blankBeforeRelease, e.BlankLine)
	r.blankBeforeRelease = 0
	if e.IsRelease {
		r.blankBeforeRelease = e.BlankLine
	}
}

func (r *Reader) readReleaseTimes(b *Batch) *problem.Problem {
	r.otherCells = b.Values(&r.Columns.ReleaseTime, r.otherCells)
	for i, cell := range r.otherCells {
		time, refusal := r.readReleaseTime(cell, b.Events[i].Line)
		if refusal != nil {
			return b.EndAt(i, refusal)
		}
		b.ReleaseTimes = append(b.ReleaseTimes, time)
	}
	return nil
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
	case cell.Kind == rows.Twice:
		return NoTime, MemberTwice(r.Columns.ReleaseTime.Name)
	case len(text) == 0 || words.IsNoResponse(text) || isNegative:
		return NoTime, nil
	case cell.Kind != rows.Text:
		return NoTime, notText("release", cell)
	}
	time, _, refusal := r.times.read("release", text, line)
	if refusal != nil {
		refusal.Detail += r.offerMarks()
	}
	return time, refusal
}

// offerMarks is the advice for a column of release times that has none, and so may mark rows.
func (r *Reader) offerMarks() string {
	marks := r.Columns.ReleaseMarks()
	if len(marks) == 0 || slices.ContainsFunc(marks, func(mark string) bool { return rows.StartsLikeNumber([]byte(mark)) }) {
		return ""
	}
	return "; if the column tells releases from presses, give release as column=value, with one of " + problem.List(marks)
}
