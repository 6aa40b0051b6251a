package eventlog

import (
	"bytes"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// readReleases notes where the buttons of b came up.
func (p *parser) readReleases(b *Batch) {
	b.ReleaseTimes = b.ReleaseTimes[:0]
	switch {
	case p.releases != nil:
		p.markReleases(b)
	case p.roles.ReleaseTime.Exists():
		p.readReleaseTimes(b)
	}
}

func (p *parser) markReleases(b *Batch) {
	s := p.releases
	column := &s.Address
	p.grid.Load(b.Rows, column, b.picked)
	for i, cell := range p.grid.Fingerprints(b.picked[:len(b.Events)]) {
		e := &b.Events[i]
		isRelease, isKnown := s.recall(cell)
		if !isKnown {
			isRelease = s.Has(new(p.grid.Value(column, e.Row)))
			s.remember(cell, isRelease)
		}
		e.IsRelease = isRelease
	}
}

func (p *parser) readReleaseTimes(b *Batch) {
	p.cells = b.Values(&p.roles.ReleaseTime.Address, p.cells)
	for i, cell := range p.cells {
		time, refusal := p.readReleaseTime(b.Rows, cell, b.Events[i].Line)
		if refusal != nil {
			b.EndAt(i, refusal)
			return
		}
		b.ReleaseTimes = append(b.ReleaseTimes, time)
	}
}

func (p *parser) readReleaseTime(b *rows.Batch, cell rows.Value, line int) (clock.Time, *problem.Problem) {
	if cell.Kind == rows.Text && p.mayReadPlain(b) && p.times.first.Kind == clock.Number {
		if time, ok := p.times.numbers.Read(cell.Text); ok {
			return time, nil
		}
	}
	text := bytes.TrimSpace(cell.Text)
	if cell.Kind != rows.Twice && saysNeverReleased(text) {
		return noTime, nil
	}
	if cell.Kind != rows.Text {
		return noTime, p.unreadable("release", &p.roles.ReleaseTime, cell)
	}
	time, _, refusal := p.times.read("release", text, line)
	if refusal != nil && !p.roles.MayBeTime(cell) {
		refusal.AdviseOn(option.Release, "if the column marks releases, give release as column=value")
	}
	return time, refusal
}

// saysNeverReleased reports whether a release's time is how programs write that there was none: empty, NA or -1.
func saysNeverReleased(text []byte) bool {
	if len(text) == 0 || words.IsNoResponse(text) {
		return true
	}
	return text[0] == '-' && clock.IsNumber(text)
}
