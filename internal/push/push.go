// Package push holds the rule: what a button and a time are, and how pushes
// rank. Nothing else says who wins. It does no I/O.
package push

// Press is a button going down.
type Press struct {
	Button Button
	Time   Time
	Line   int
	Before Before
}

// Before is what lies between a press and the one before it, besides time.
type Before struct {
	BlankLine int // of a row that has a time but no button, or 0
	Part      int // which column has changed of those that name a part of a study, from 1, or 0
}

// CopyFrom makes p a copy of other. It reuses the memory of p's name, which p must own.
func (p *Press) CopyFrom(other *Press) {
	p.Button.Number = other.Button.Number
	p.Button.Name = append(p.Button.Name[:0], other.Button.Name...)
	p.Time = other.Time
	p.Line = other.Line
	p.Before = other.Before
}

// Push is how long a press took: the gap before it, or the time for which it was held.
type Push struct {
	*Press
	Duration Time
	Position int   // among all pushes, from 0
	Group    int32 // the index of its group, or 0 without groups
}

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
