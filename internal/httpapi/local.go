package httpapi

import (
	"context"
	"io"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/spool"
)

const (
	// turns is how many logs are solved at once, each of which may take solve.MostMemory.
	turns = 2
	// inMemory is how much of a body or an answer waits in memory.
	inMemory = 32 << 10
)

// Local is for a server that takes many requests at once. As API Gateway does,
// it receives a whole body before the work and sends the answer after it. So no
// turn ever waits for a caller, and a slow one costs only itself.
type Local struct {
	turns          *semaphore.Weighted
	wait, deadline time.Duration
}

// NewLocal lets a request wait its turn for a while, after which it is refused as busy.
// One that is not answered by the deadline, counted from when its body has arrived, is refused as too large.
func NewLocal(wait, deadline time.Duration) *Local {
	return &Local{semaphore.NewWeighted(turns), wait, deadline}
}

// inTurn calls work with the body once it has all arrived and there is a turn, or at once if l is nil.
// It returns the error of a body that does not arrive.
func (l *Local) inTurn(ctx context.Context, body io.Reader, work func(context.Context, io.Reader) (response, error)) (response, error) {
	if l == nil {
		return work(ctx, body)
	}
	received := spool.Buffer{InMemory: inMemory}
	defer received.Close()
	_, err := io.Copy(&received, body)
	if received.Err() != nil {
		return fail(received.Err()), nil
	}
	if err != nil {
		return response{}, err
	}

	ctx, stop := context.WithTimeout(ctx, l.deadline)
	defer stop()
	waiting, cancel := context.WithTimeout(ctx, l.wait)
	defer cancel()
	if !l.turns.TryAcquire(1) && l.turns.Acquire(waiting, 1) != nil {
		return refuse(problem.Busy.Because("the server is busy with other logs").Advise("try again in a moment")), nil
	}
	defer l.turns.Release(1)
	answer, err := work(ctx, received.Reader())
	if err != nil {
		return response{}, err
	}
	waitingAnswer := &spool.Buffer{InMemory: inMemory}
	if _, err := io.Copy(waitingAnswer, answer.body); err != nil {
		waitingAnswer.Close()
		return fail(err), nil
	}
	answer.body = waitingAnswer.Reader()
	answer.close = waitingAnswer.Close
	return answer, nil
}
