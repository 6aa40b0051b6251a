package solve

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// Outcome is a result or a refusal, for entry points that have no status
// line to tell the two apart.
type Outcome struct {
	*Result
	Error *problem.Problem `json:"error,omitempty"`
}

// OutcomeOf takes what Solve returned. It leaves as an error only a failure
// to read, which is no fault of the log.
func OutcomeOf(result *Result, err error) (Outcome, error) {
	if refusal, ok := errors.AsType[*problem.Problem](err); ok {
		return Outcome{Error: refusal}, nil
	}
	return Outcome{Result: result}, err
}

func (o Outcome) result() *Result { return o.Result }

// Encode writes as JSON an Outcome, or a struct that embeds one and adds members. It
// marshals a group at a time, since all of them at once may be too much to hold.
func Encode(w io.Writer, outcome interface{ result() *Result }) error {
	out := bufio.NewWriter(w)          // It keeps its first error for Flush.
	object, _ := json.Marshal(outcome) // None of its members can fail.
	_, _ = out.Write(bytes.TrimSuffix(object, []byte("}")))
	before, after := `,"groups":[`, "}"
	for group := range outcome.result().Groups {
		text, _ := json.Marshal(group)
		_, _ = out.WriteString(before)
		_, _ = out.Write(text)
		before, after = ",", "]}"
	}
	_, _ = out.WriteString(after)
	return out.Flush()
}

// MarshalJSON writes an object whose members are in the order of by, which a map would not keep.
func (l Label) MarshalJSON() ([]byte, error) {
	object := []byte("{")
	for i, value := range l.Values() {
		if i > 0 {
			object = append(object, ',')
		}
		object = append(object, push.Text(l.names[i]).JSON()...)
		object = append(object, ':')
		object = append(object, push.Text(value).JSON()...)
	}
	return append(object, '}'), nil
}
