package worker

import (
	"context"
	"log/slog"
	"strings"

	"github.com/aws/aws-lambda-go/events"
)

// messages handles a batch, and lists the messages that SQS must deliver again.
func (in invocation) messages(ctx context.Context, batch []record) events.SQSEventResponse {
	failures := []events.SQSBatchItemFailure{}
	for _, message := range batch {
		// On a FIFO queue, nothing may overtake a message that failed.
		if len(failures) == 0 || !strings.HasSuffix(message.SourceARN, ".fifo") {
			err := in.message(ctx, message)
			if err == nil {
				continue
			}
			in.Log.LogAttrs(ctx, slog.LevelError, "message failed", slog.String("id", message.MessageID), slog.String("cause", err.Error()))
		}
		failures = append(failures, events.SQSBatchItemFailure{ItemIdentifier: message.MessageID})
	}
	return events.SQSEventResponse{BatchItemFailures: failures}
}

func (in invocation) message(ctx context.Context, message record) error {
	body := decodeEnvelope([]byte(message.Body))
	if body.isNotification() {
		return in.notification(ctx, body)
	}
	return in.storeJob(ctx, body, message.MessageID)
}
