package solve

import (
	"context"
	"io"
)

// Tuning is tuning, for the tests outside the package.
type Tuning struct {
	Window, Batch int
	NoSifting     bool
}

// SolveTuned is Solve, and also returns how many events took the fast path.
func SolveTuned(log io.Reader, options Options, t Tuning) (*Result, int, error) {
	s := solver{Options: options, tuning: tuning{t.Window, t.Batch, t.NoSifting}}
	result, err := s.solve(context.Background(), log)
	return result, s.sifted, err
}
