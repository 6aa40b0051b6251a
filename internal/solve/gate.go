package solve

import (
	"context"

	"github.com/longpush/longpush/internal/measure"
)

// largeLog is how many groups and keys that are down make a log large. So many take about 4 MiB at most.
const largeLog = 4096

// Gate bounds the memory of a program that solves many logs at once. A log that turns out
// to be large waits in the middle of its reading, until few enough others are. The caller can't
// know beforehand which logs will be, since the survey may apply groups.
type Gate struct{ places chan struct{} }

// NewGate lets a number of logs be large at a time. Each may take MostMemory.
func NewGate(logs int) *Gate { return &Gate{make(chan struct{}, logs)} }

func (g *Gate) enter(ctx context.Context) error {
	select {
	case g.places <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (g *Gate) leave() { <-g.places }

// waitIfLarge enters the options' gate, if there is one and the log has just become large.
func (s *solver) waitIfLarge(ctx context.Context) error {
	if s.Gate == nil || s.isInGate {
		return nil
	}
	kept := len(s.groups.Keys)
	if pairing, ok := s.measure.(*measure.Pairing); ok {
		kept += pairing.KeysDown()
	}
	if kept <= largeLog {
		return nil
	}
	if err := s.Gate.enter(ctx); err != nil {
		return err
	}
	s.isInGate = true
	return nil
}
