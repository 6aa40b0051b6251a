package worker

import (
	"context"
	"encoding/json"
	"log/slog"
	"strings"

	"github.com/aws/aws-lambda-go/events"
)

// messages handles a batch, and lists the messages that SQS must deliver again.
func (in invocation) messages(ctx context.Context, batch *envelope) ([]byte, error) {
	failures := []events.SQSBatchItemFailure{}
	err := batch.eachRecord(func(message *record) error {
		// On a FIFO queue, nothing may overtake a message that failed.
		mustWait := len(failures) > 0 && strings.HasSuffix(message.SourceARN, ".fifo")
		if mustWait || !in.message(ctx, message) {
			failures = append(failures, events.SQSBatchItemFailure{ItemIdentifier: message.MessageID})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return json.Marshal(events.SQSEventResponse{BatchItemFailures: failures})
}

func (in invocation) message(ctx context.Context, message *record) (isDone bool) {
	err := in.deliver(ctx, decodeEnvelope([]byte(message.Body)), message.MessageID)
	if err != nil {
		in.Log.LogAttrs(ctx, slog.LevelError, "message failed", slog.String("id", message.MessageID), slog.String("cause", err.Error()))
	}
	return err == nil
}
