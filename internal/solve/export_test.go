package solve

import (
	"context"
	"io"
)

// Tuning is tuning, for the tests outside the package.
type Tuning struct{ Window, Batch int }

// SolveTuned is Solve with other sizes of buffer.
func SolveTuned(log io.Reader, options Options, t Tuning) (*Result, error) {
	buffers := pool.Get().(*stages)
	defer pool.Put(buffers)
	s := solver{Options: options, stages: buffers, tuning: tuning{t.Window, t.Batch}}
	return s.solve(context.Background(), log)
}
