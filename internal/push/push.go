// Package push holds the rule of the puzzle: what a button is, and which of two
// pushes wins. Nothing else says who wins.
//
// Pushes go into a [Standing], and the longest comes out. A [Ranking] lists several.
// Start reading at Push.beats in push.go, and then at [Standing.Add].
package push

import "github.com/longpush/longpush/internal/clock"

// Press is a button going down.
type Press struct {
	Button Button
	Time   clock.Time
	Line   int
	Inside Inside
}

// Inside is what lies inside a press's push, besides time. A winner that has any of it is asked about or warned of.
type Inside struct {
	// BlankLine is the line of the first row in a gap that has a time but no button, or 0.
	BlankLine int
	// NoResponse says which of the log's words for no response that row has. It counts from 1, and 0 is none.
	NoResponse uint8
	// Boundary says which column has changed, of those that name a trial or the like. It counts from 1, and 0 is none.
	Boundary uint8
	// HasRepeats is true if a press was taken for a held key's repeat.
	HasRepeats bool
	// MayHideRelease is true of a hold whose repeats did not come as a held key's do.
	MayHideRelease bool
}

// CopyFrom makes p a copy of other. It reuses the memory of p's name, which p must own.
func (p *Press) CopyFrom(other *Press) {
	p.Button.Number = other.Button.Number
	p.Button.Name = append(p.Button.Name[:0], other.Button.Name...)
	p.Time = other.Time
	p.Line = other.Line
	p.Inside = other.Inside
}

// Push is how long a press took: the gap before it, or the time for which it was held.
type Push struct {
	*Press
	Duration clock.Time
	Position int   // Position counts all of the log's pushes, from 0.
	Group    int32 // Group is the index of the push's group, or 0 without groups.
}

// IsBreak reports whether a push is too long to win.
func (p *Push) IsBreak(limit clock.Time) bool { return limit.Less(p.Duration) }

// beats is the rule, for a push that came after earlier: the longest wins, then
// the smallest button, with numbers before names, and then the earliest.
func (p *Push) beats(earlier *Push) bool {
	switch {
	case p.Duration != earlier.Duration:
		return earlier.Duration.Less(p.Duration)
	case len(p.Button.Name) == 0 && len(earlier.Button.Name) == 0:
		return p.Button.Number < earlier.Button.Number
	}
	return string(p.Button.Name) < string(earlier.Button.Name)
}

// copyFrom makes p a copy of other that outlives other's batch. It reuses p's Press.
func (p *Push) copyFrom(other *Push) {
	press := p.Press
	press.CopyFrom(other.Press)
	*p = *other
	p.Press = press
}
