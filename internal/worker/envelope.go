package worker

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/go-faster/jx"

	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/solve"
)

// kind is what a payload, or something that a payload carries, turns out to be.
type kind uint8

const (
	notAnEnvelope kind = iota // It may be meant as a job.
	job                       // It has its log, or the name of an upload.
	bridgedJob                // It is an EventBridge event of our type.
	snsMessage                // It is as SNS delivers a message to a queue.
	sqsBatch
	s3Notification
	otherEnvelope // It is of a service or a type that is not ours.
)

// These are the members that are read, in lower case. Only AWS's envelopes have those of the first list.
var (
	envelopeMembers = strings.Fields("records detail-type topicarn requestcontext requestpayload eventsource specversion")
	otherMembers    = strings.Fields("id upload detail type messageid message event")
)

// envelope is what the worker needs of such JSON. Its slices point into the
// payload, which the runtime reuses after the invocation.
type envelope struct {
	raw  []byte
	kind kind
	// members leaves out those that are null.
	members map[string]jx.Raw
	// hasMore is true if something follows the object, or it names two uploads.
	hasMore bool
	// broken is true unless raw is a whole JSON object or array. The other fields then hold what came before the fault.
	broken bool

	// The rest is only for a job.

	hasLog      bool
	options     solve.Options
	optionsErr  error
	strayOption string // It is a member that is named like an option.
}

func (e *envelope) has(member string) bool { return e.members[member] != nil }

// text returns a member's string, and nothing for any other value.
func (e *envelope) text(member string) string {
	text, _ := jx.DecodeBytes(e.members[member]).Str()
	return text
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
	e := &envelope{raw: payload, members: map[string]jx.Raw{}}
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
	isAtEnd := d.Skip() == io.EOF //nolint:errorlint // An error that wraps it is from a value that is cut short.
	e.hasMore = e.hasMore || !isAtEnd
	e.kind = e.tellKind()
	return e
}

func (e *envelope) take(member string, value jx.Raw) {
	switch _, isOption := option.Find(option.Name(member)); {
	case isOption:
		e.strayOption = member
	case member == "options":
		e.optionsErr = cmp.Or(e.optionsErr, setOptions(&e.options, value))
	case member == "id" && e.has(member):
		e.members[member] = jx.Raw(`""`) // Two ids leave an invalid one.
	case member == "upload" && e.has(member):
		e.hasMore = true
	case slices.Contains(envelopeMembers, member) || slices.Contains(otherMembers, member):
		e.members[member] = value
	}
}

func (e *envelope) tellKind() kind {
	isEnvelope := slices.ContainsFunc(envelopeMembers, e.has)
	isTestEvent := e.text("event") == "s3:TestEvent"
	mayBeForeign := isEnvelope || isTestEvent || e.has("message")
	switch {
	case e.hasLog:
		return job
	case e.broken:
		return notAnEnvelope
	case e.hasMore && mayBeForeign:
		return otherEnvelope
	case e.text("detail-type") == DetailType:
		return bridgedJob
	case e.text("type") == "Notification" && e.members["message"].Type() == jx.String:
		return snsMessage
	case isTestEvent || e.isFrom("aws:s3"):
		return s3Notification
	case e.isFrom("aws:sqs"):
		return sqsBatch
	case e.has("upload") || e.options.Has(option.Events):
		return job
	case isEnvelope:
		return otherEnvelope
	case e.optionsErr != nil: // The option events may be among those after the wrong one.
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

// eachRecord decodes one at a time, since a few bytes of JSON make a large record. One that can't be decoded is empty.
func (e *envelope) eachRecord(yield func(*record) bool) {
	d := jx.DecodeBytes(e.members["records"])
	items, err := d.ArrIter()
	for err == nil && items.Next() {
		text, _ := d.Raw() // The syntax was checked by decodeEnvelope.
		r := new(record)
		if json.Unmarshal(text, r) != nil {
			r = new(record)
		}
		if !yield(r) {
			return
		}
	}
}
