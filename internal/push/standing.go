package push

import "github.com/longpush/longpush/internal/clock"

// Standing counts pushes and keeps the longest. It is one small block of memory, since a log
// may have one for each of many groups. It must not be copied once it has pushes.
type Standing struct {
	// Count counts all the pushes, and Breaks those among them that are too long to win.
	Count, Breaks int

	// leader points to press, once there is one.
	leader Push
	press  Press
}

// Add counts the next pushes. One that is longer than limit is a break.
func (s *Standing) Add(pushes []Push, limit clock.Time) {
	s.Count += len(pushes)
	for i := range pushes {
		p := &pushes[i]
		switch {
		case p.Duration.Less(s.leader.Duration):
		case p.IsBreak(limit):
			s.Breaks++
		case s.Leader() == nil || p.beats(&s.leader):
			s.leader.Press = &s.press
			s.leader.copyFrom(p)
		}
	}
}

// Leader returns the answer so far, or nil. It is valid until the next Add.
func (s *Standing) Leader() *Push {
	if s.leader.Press == nil {
		return nil
	}
	return &s.leader
}

// HasWinner reports whether a push can win. If all pushes that took any time
// are breaks, one of 0 is no answer, since it is only where the log starts.
func (s *Standing) HasWinner() bool {
	if s.Leader() == nil {
		return false
	}
	return s.Breaks == 0 || !s.leader.Duration.IsZero()
}
