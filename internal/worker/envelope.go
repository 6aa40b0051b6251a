package worker

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/go-faster/jx"
)

// envelope is what the worker needs of a payload, an SQS body or an
// EventBridge detail, whichever kind that turns out to be. Its slices point
// into the payload, which the runtime reuses after the invocation.
type envelope struct {
	raw    []byte
	broken bool // not a whole JSON object or array; the rest holds what came before the fault

	// A job. An EventBridge event has an id too.
	isJob   bool
	id      string
	hasID   bool
	options []jx.Raw

	detailType string
	detail     jx.Raw

	isTestEvent bool
	records     []record
}

// record is an SQS message or an S3 event. The types of aws-lambda-go would
// take either for the other, and fail a whole batch over one key.
type record struct {
	Source    string `json:"eventSource"`
	SourceARN string `json:"eventSourceARN"`
	MessageID string `json:"messageId"`
	Body      string `json:"body"`

	Name string `json:"eventName"`
	S3   struct {
		Bucket struct {
			Name string `json:"name"`
		} `json:"bucket"`
		Object struct {
			Key       string `json:"key"`
			Size      int64  `json:"size"`
			Sequencer string `json:"sequencer"`
		} `json:"object"`
	} `json:"s3"`
}

func decodeEnvelope(payload []byte) *envelope {
	e := &envelope{raw: payload}
	d := jx.DecodeBytes(payload)
	if e.isJob = d.Next() == jx.Array; e.isJob {
		return e
	}
	e.broken = d.ObjBytes(func(d *jx.Decoder, name []byte) error {
		// Any case will do, as for "events": a Go struct without tags sends "ID".
		member := strings.ToLower(string(name))
		e.isJob = e.isJob || member == "events"
		value, err := d.Raw()
		if err != nil || value.Type() == jx.Null {
			return err
		}
		switch member {
		case "id":
			// Two ids, or one that is not a string, leave an invalid one.
			if e.id = stringOf(value); e.hasID {
				e.id = ""
			}
			e.hasID = true
		case "options":
			e.options = append(e.options, value)
		case "detail-type":
			e.detailType = stringOf(value)
		case "detail":
			e.detail = value
		case "event":
			e.isTestEvent = stringOf(value) == "s3:TestEvent"
		case "records":
			if json.Unmarshal(value, &e.records) != nil {
				e.records = nil // a job may have a member of this name
			}
		}
		return nil
	}) != nil
	return e
}

// stringOf returns a JSON string's text, and nothing for any other value.
func stringOf(value jx.Raw) string {
	text, _ := jx.DecodeBytes(value).Str()
	return text
}

// isFrom reports whether there are records, all from source.
func (e *envelope) isFrom(source string) bool {
	return len(e.records) > 0 && !slices.ContainsFunc(e.records, func(r record) bool { return r.Source != source })
}

func (e *envelope) isNotification() bool {
	return !e.isJob && !e.broken && (e.isTestEvent || e.isFrom("aws:s3"))
}
