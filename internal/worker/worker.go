// Package worker turns jobs and uploads into outcomes, returned or stored in S3.
//
// Bad input is an outcome, and is never retried. An error is returned only
// where a retry may help or a person must look, so that AWS retries the event
// and in the end keeps it in a dead-letter queue.
package worker

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/longpush/longpush/internal/solve"
)

// DetailType marks the EventBridge events that carry a job.
const DetailType = "Longest Push Requested"

// The errors say nothing of an event's content, since the runtime logs them.
var (
	errUnknownEvent = errors.New(`the event is of no known kind: expected a job {"events":[…]}, an array of events, ` +
		`an EventBridge event of type "` + DetailType + `", SQS messages or an S3 notification`)
	errNowhereToStore = errors.New("the outcome can't be stored: " + idRule)
)

// Worker is a lambda.Handler. It is safe for concurrent use.
type Worker struct {
	ResultsBucket string
	S3            func() (*s3.Client, error) // called only when S3 is needed
	Log           *slog.Logger
}

// invocation is one call of the Worker.
type invocation struct {
	*Worker
	budget budget
}

// Invoke handles an event of any of the worker's triggers.
func (w *Worker) Invoke(ctx context.Context, payload []byte) ([]byte, error) {
	in := invocation{w, newBudget(ctx)}
	ctx, cancel := context.WithDeadline(ctx, in.budget.workEnds)
	defer cancel()

	event := decodeEnvelope(payload)
	switch {
	case event.isJob:
		return in.direct(ctx, event)
	case event.broken:
	case event.detailType == DetailType:
		return acknowledge(in.storeJob(ctx, decodeEnvelope(event.detail), event.id))
	case event.isFrom("aws:sqs"):
		return json.Marshal(in.messages(ctx, event.records))
	case event.isNotification():
		return acknowledge(in.notification(ctx, event))
	}
	return nil, errUnknownEvent
}

func acknowledge(err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return []byte("null"), nil
}

// logOutcome writes a job's or upload's one line, with none of the log's text.
func (in invocation) logOutcome(ctx context.Context, kind string, which slog.Attr, outcome solve.Outcome, began time.Time) {
	code, count := "ok", 0
	if outcome.Error != nil {
		code = string(outcome.Error.Code)
	} else {
		count = outcome.Count
	}
	in.Log.LogAttrs(ctx, slog.LevelInfo, kind, which,
		slog.String("code", code), slog.Int("count", count), slog.Int64("micros", time.Since(began).Microseconds()))
}
