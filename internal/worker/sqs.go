package worker

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/aws/aws-lambda-go/events"
)

// messages handles a batch, and lists the messages that SQS must deliver again.
func (in invocation) messages(ctx context.Context, batch *envelope) ([]byte, error) {
	failures := []events.SQSBatchItemFailure{}
	for message := range batch.eachRecord {
		// On a FIFO queue, nothing may overtake a message that failed.
		mustWait := len(failures) > 0 && strings.HasSuffix(message.SourceARN, ".fifo")
		if mustWait || !in.message(ctx, message) {
			failures = append(failures, events.SQSBatchItemFailure{ItemIdentifier: message.MessageID})
		}
	}
	return json.Marshal(events.SQSEventResponse{BatchItemFailures: failures})
}

func (in invocation) message(ctx context.Context, message *record) (isDone bool) {
	err := in.deliver(ctx, decodeEnvelope([]byte(message.Body)), message.MessageID)
	if err != nil {
		in.Log.ErrorContext(ctx, "message failed", "id", message.MessageID, "cause", err.Error())
	}
	return err == nil
}
