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

// Member is what an entry point adds to an outcome's JSON.
type Member struct {
	Name  string
	Value any
}

// Encode writes the outcome as a JSON object, with more members at its end. It
// marshals a group at a time, since all of them at once may be too much to hold.
func (o Outcome) Encode(w io.Writer, more ...Member) error {
	out := bufio.NewWriter(w) // it keeps its first error for Flush
	object, err := json.Marshal(o)
	if err != nil {
		return err
	}
	_, _ = out.Write(bytes.TrimSuffix(object, []byte("}")))
	if o.Result != nil && o.GroupCount() > 0 {
		before := `,"groups":[`
		for group := range o.Groups {
			if err := writeValue(out, before, group); err != nil {
				return err
			}
			before = ","
		}
		_ = out.WriteByte(']')
	}
	for _, member := range more {
		if err := writeValue(out, `,"`+member.Name+`":`, member.Value); err != nil {
			return err
		}
	}
	_ = out.WriteByte('}')
	return out.Flush()
}

func writeValue(out *bufio.Writer, before string, value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	_, _ = out.WriteString(before)
	_, err = out.Write(text)
	return err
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
