// Package worker turns jobs and uploads into outcomes, returned or stored in S3.
//
// Bad input is an outcome, and is never retried. An error is returned only
// where a retry may help or a person must look, so that AWS retries the event
// and in the end keeps it in a dead-letter queue.
//
// In goes the payload of any trigger. Start reading at [Worker.Invoke], which
// tells its kind; job.go and upload.go then solve it, and store.go stores the outcome.
package worker

import (
	"cmp"
	"context"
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
	errUnknownEvent = errors.New(`the event is of no known kind: expected a job {"events":[…]} or {"upload":"…"}, an array of events, ` +
		`an EventBridge event of type "` + DetailType + `", SQS messages or an S3 notification`)
	errBatch = errors.New("the event is an array of jobs or records, as EventBridge Pipes sends; " +
		"send each job on its own, or use JobQueueArn")
	errNowhereToStore = errors.New("the outcome can't be stored: " + idRule)
)

// Worker is a lambda.Handler. It is safe for concurrent use.
type Worker struct {
	InputBucket   string
	ResultsBucket string
	// S3 is called only when S3 is needed.
	S3  func() (*s3.Client, error)
	Log *slog.Logger
	// Gate, if not nil, bounds the memory of invocations that run at once.
	Gate *solve.Gate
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

	switch event := decodeEnvelope(payload); event.kind {
	case job:
		return in.direct(ctx, event)
	case sqsBatch:
		return in.messages(ctx, event)
	case notAnEnvelope:
		return nil, errUnknownEvent
	default:
		if err := in.deliver(ctx, event, ""); err != nil {
			return nil, err
		}
		return []byte("null"), nil
	}
}

// deliver unwraps an event that nobody waits for, and stores its outcome. A
// job without an id gets that of its innermost carrier, which its sender knows.
func (in invocation) deliver(ctx context.Context, event *envelope, carrierID string) error {
	const mostTopics = 3
	for range mostTopics {
		switch event.kind {
		case job, notAnEnvelope:
			return in.storeJob(ctx, event, carrierID)
		case bridgedJob:
			return in.storeJob(ctx, decodeEnvelope(event.members["detail"]), cmp.Or(event.text("id"), carrierID))
		case s3Notification:
			return in.notification(ctx, event)
		case snsMessage:
			carrierID = cmp.Or(event.text("messageid"), carrierID)
			event = decodeEnvelope([]byte(event.text("message")))
		default:
			return errUnknownEvent
		}
	}
	return errUnknownEvent
}

// logOutcome writes a job's or upload's one line, with none of the log's text.
func (in invocation) logOutcome(ctx context.Context, kind string, which slog.Attr, outcome solve.Outcome, began time.Time) {
	level, code, count := slog.LevelInfo, "ok", 0
	if outcome.Error != nil {
		level = slog.LevelWarn // Nobody waits for most outcomes, so this is where a refusal shows.
		code = string(outcome.Error.Code)
	} else {
		count = outcome.Count
	}
	in.Log.LogAttrs(ctx, level, kind, which,
		slog.String("code", code), slog.Int("count", count), slog.Int64("micros", time.Since(began).Microseconds()))
}
