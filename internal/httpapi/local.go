package httpapi

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/longpush/longpush/internal/problem"
)

// A request's share of memory. One with groups may take 96 MiB, and any other 16.
const (
	allShares     = 10
	sharesOfGroup = 6
)

// Local bounds the work in progress in a server that takes many requests at once.
type Local struct {
	shares *semaphore.Weighted
	wait   time.Duration
}

// NewLocal lets a request wait its turn for a while. It is then refused as busy.
func NewLocal(wait time.Duration) *Local { return &Local{semaphore.NewWeighted(allShares), wait} }

// admit returns when the request may read its body. Call done when it has its answer.
func (l *Local) admit(ctx context.Context, hasGroups bool) (done func(), err error) {
	if l == nil {
		return func() {}, nil
	}
	shares := int64(1)
	if hasGroups {
		shares = sharesOfGroup
	}
	waiting, cancel := context.WithTimeout(ctx, l.wait)
	defer cancel()
	if l.shares.Acquire(waiting, shares) != nil {
		return nil, problem.New(problem.Busy, "the server is busy with other logs; try again in a moment")
	}
	return func() { l.shares.Release(shares) }, nil
}
