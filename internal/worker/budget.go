package worker

import (
	"context"
	"time"
)

// budget divides an invocation's time. Lambda's deadline has no margin: at it
// the process is stopped, with nothing stored and nothing reported.
type budget struct {
	total     time.Duration
	readsEnd  time.Time     // It leaves time to store an outcome.
	workEnds  time.Time     // It leaves time to report a failure.
	readStall time.Duration // One read of an upload may bring nothing for so long.

	// storeStall is the same for an outcome. AWS advises trying a small request again after 2 s.
	storeStall time.Duration
}

func newBudget(ctx context.Context) budget {
	deadline, ok := ctx.Deadline()
	if !ok {
		deadline = time.Now().Add(24 * time.Hour)
	}
	total := time.Until(deadline)
	margin := min(total/4, 5*time.Second)
	return budget{
		total:     total,
		readsEnd:  deadline.Add(-margin),
		workEnds:  deadline.Add(-margin / 10),
		readStall: min(total/4, 10*time.Second),

		storeStall: min(total/16, 2*time.Second),
	}
}

// isFresh reports whether work that began then had nearly all of the time, so
// that a retry would do no better.
func (b budget) isFresh(began time.Time) bool {
	return b.workEnds.Sub(began) > b.total*9/10
}
