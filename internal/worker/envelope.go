package worker

import (
	"cmp"
	"encoding/json"
	"io"
	"strings"

	"github.com/go-faster/jx"

	"github.com/longpush/longpush/internal/solve"
)

// kind is what a payload, or something that a payload carries, turns out to be.
type kind uint8

const (
	notAnEnvelope kind = iota // perhaps meant as a job
	job                       // with its log, or with the name of an upload
	bridgedJob                // an EventBridge event of our type
	snsMessage                // as SNS delivers it to a queue
	sqsBatch
	s3Notification
	otherEnvelope // of a service or a type that is not ours
)

// envelope is what the worker needs of such JSON. Its slices point into the
// payload, which the runtime reuses after the invocation.
type envelope struct {
	raw     []byte
	kind    kind
	hasMore bool // something follows the object, or it names two uploads
	broken  bool // not a whole JSON object or array; the rest holds what came before the fault

	// A job. An EventBridge event has an id too.
	hasLog      bool
	upload      jx.Raw
	id          string
	hasID       bool
	options     solve.Options
	optionsErr  error
	strayOption string // a member that is named like one

	detailType string
	detail     jx.Raw

	snsType, snsID string
	snsBody        jx.Raw

	isTestEvent bool
	records     jx.Raw // decoded one at a time, since a few bytes of JSON make a large record
	isEnvelope  bool   // it has a member that only AWS's envelopes have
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
	d := jx.DecodeBytes(payload)
	if d.Next() == jx.Array {
		return &envelope{raw: payload, kind: job, hasLog: true}
	}
	e := &envelope{raw: payload}
	e.broken = d.ObjBytes(func(d *jx.Decoder, name []byte) error {
		// Any case will do, as for "events": a Go struct without tags sends "ID".
		member := strings.ToLower(string(name))
		e.hasLog = e.hasLog || member == "events"
		value, err := d.Raw()
		if err == nil && value.Type() != jx.Null {
			e.take(member, value)
		}
		return err
	}) != nil
	isAtEnd := d.Skip() == io.EOF //nolint:errorlint // one that wraps it is from a value that is cut short
	e.hasMore = e.hasMore || !isAtEnd
	e.kind = e.tellKind()
	return e
}

func (e *envelope) take(member string, value jx.Raw) {
	switch member {
	case "id":
		e.id = stringOf(value)
		if e.hasID { // two ids leave an invalid one, as does one that is not a string
			e.id = ""
		}
		e.hasID = true
	case "upload":
		e.hasMore = e.hasMore || e.upload != nil
		e.upload = value
	case "options":
		e.optionsErr = cmp.Or(e.optionsErr, setOptions(&e.options, value))
	case "detail-type":
		e.detailType = stringOf(value)
		e.isEnvelope = true
	case "detail":
		e.detail = value
	case "type":
		e.snsType = stringOf(value)
	case "messageid":
		e.snsID = stringOf(value)
	case "message":
		e.snsBody = value
	case "event":
		e.isTestEvent = stringOf(value) == "s3:TestEvent"
	case "records":
		e.records = value
		e.isEnvelope = true
	case "topicarn", "requestcontext", "requestpayload", "eventsource", "specversion":
		e.isEnvelope = true
	default:
		if _, isOption := solve.FindOption(member); isOption {
			e.strayOption = member
		}
	}
}

func (e *envelope) tellKind() kind {
	switch {
	case e.hasLog:
		return job
	case e.broken:
		return notAnEnvelope
	case e.hasMore && (e.isEnvelope || e.isTestEvent || e.snsBody != nil):
		return otherEnvelope
	case e.detailType == DetailType:
		return bridgedJob
	case e.snsType == "Notification" && e.snsBody.Type() == jx.String:
		return snsMessage
	case e.isTestEvent || e.isFrom("aws:s3"):
		return s3Notification
	case e.isFrom("aws:sqs"):
		return sqsBatch
	case e.upload != nil || e.options.Has("events"):
		return job
	case e.isEnvelope:
		return otherEnvelope
	case e.optionsErr != nil: // events may be among those after the wrong one
		return job
	}
	return notAnEnvelope
}

// isBatch reports whether the payload is an array of jobs or of envelopes, as EventBridge Pipes sends.
func (e *envelope) isBatch() bool {
	d := jx.DecodeBytes(e.raw)
	items, err := d.ArrIter()
	if err != nil || !items.Next() || d.Next() != jx.Object {
		return false
	}
	first, err := d.Raw()
	return err == nil && decodeEnvelope(first).kind != notAnEnvelope
}

// stringOf returns a JSON string's text, and nothing for any other value.
func stringOf(value jx.Raw) string {
	text, _ := jx.DecodeBytes(value).Str()
	return text
}

// isFrom reports whether there are records, all from source.
func (e *envelope) isFrom(source string) (isFrom bool) {
	for r := range e.eachRecord {
		if r.Source != source {
			return false
		}
		isFrom = true
	}
	return isFrom
}

// eachRecord yields an empty record for one that can't be decoded.
func (e *envelope) eachRecord(yield func(*record) bool) {
	d := jx.DecodeBytes(e.records)
	items, err := d.ArrIter()
	for err == nil && items.Next() {
		text, _ := d.Raw() // decodeEnvelope has checked the syntax
		r := new(record)
		if json.Unmarshal(text, r) != nil {
			r = new(record)
		}
		if !yield(r) {
			return
		}
	}
}
