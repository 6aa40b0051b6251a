package solve

import (
	"context"
	"io"

	"github.com/longpush/longpush/internal/rows"
)

// Tuning is the sizes of the buffers. It changes no result, and lets tests reach every edge.
type Tuning struct {
	Window, Batch int
	WantsCare     bool
}

// SolveTuned is Solve with other sizes of buffer.
func SolveTuned(log io.Reader, options Options, t Tuning) (*Result, error) {
	return solveWith(context.Background(), log, options, rows.Config{Window: t.Window, Batch: t.Batch, WantsCare: t.WantsCare})
}
