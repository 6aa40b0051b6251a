package solve

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// Result is the answer for a log. Callers' programs depend on its JSON, which
// Outcome.Encode writes.
type Result struct {
	Button   push.Button        `json:"button"`
	Duration push.Time          `json:"duration"`
	Position int                `json:"position"`
	Count    int                `json:"count"`
	Skipped  int                `json:"skipped,omitempty"`
	Breaks   int                `json:"breaks,omitempty"`
	Group    Label              `json:"group,omitzero"`
	Clock    string             `json:"clock,omitempty"`
	Top      []Ranked           `json:"top,omitempty"`
	Steps    []Step             `json:"steps,omitempty"`
	Warnings []string           `json:"warnings,omitempty"`
	Suggest  problem.Suggestion `json:"suggest,omitzero"`
	Groups   []*Group           `json:"-"` // too many to hold as text, so Encode writes them one by one
}

// LabelOf returns the values of one of r.Groups.
func (r *Result) LabelOf(group *Group) Label { return Label{r.Group.names, group.key} }

// Ranked is one of the longest pushes.
type Ranked struct {
	push.Push
	Group Label
}

// Step is one push, and the answer once it is counted.
type Step struct {
	Button   push.Button  `json:"button"`
	Time     push.Time    `json:"time"`
	Duration push.Time    `json:"duration"`
	Leader   *push.Button `json:"leader,omitempty"`
	Group    Label        `json:"group,omitzero"`
	IsBreak  bool         `json:"break,omitempty"`
}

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
	Value json.RawMessage
}

// Encode writes the outcome as a JSON object, with more members at its end.
func (o Outcome) Encode(w io.Writer, more ...Member) error {
	text, err := json.Marshal(o)
	if err != nil {
		return err
	}
	text = text[:len(text)-len("}")]
	if o.Result != nil && len(o.Groups) > 0 {
		if err := o.encodeGroups(w, text); err != nil {
			return err
		}
		text = text[:0]
	}
	for _, member := range more {
		text = append(appendName(append(text, ','), member.Name), member.Value...)
	}
	_, err = w.Write(append(text, '}'))
	return err
}

// encodeGroups writes text, and then the groups as a member.
func (r *Result) encodeGroups(w io.Writer, text []byte) error {
	out := bufio.NewWriter(w)
	text = append(text, `,"groups":[`...)
	for i, group := range r.Groups {
		if i > 0 {
			text = append(text[:0], ',')
		}
		text = r.LabelOf(group).appendJSON(append(text, `{"group":`...))
		if group.HasLeader() {
			text = appendPush(append(text, ','), &group.Leader)
		}
		if text = appendCount(text, "count", group.Count); group.Breaks > 0 {
			text = appendCount(text, "breaks", group.Breaks)
		}
		text = append(text, '}')
		if _, err := out.Write(text); err != nil {
			return err
		}
	}
	_ = out.WriteByte(']') // Flush returns its error
	return out.Flush()
}

// MarshalJSON writes a push's members, and its group if it has one.
func (r Ranked) MarshalJSON() ([]byte, error) {
	text := appendPush([]byte("{"), &r.Push)
	if !r.Group.IsZero() {
		text = r.Group.appendJSON(append(text, `,"group":`...))
	}
	return append(text, '}'), nil
}

// MarshalJSON writes an object with a member for each column.
func (l Label) MarshalJSON() ([]byte, error) { return l.appendJSON(nil), nil }

func (l Label) appendJSON(text []byte) []byte {
	rest, opening := l.key, byte('{')
	for _, name := range l.names {
		var value string
		value, rest, _ = strings.Cut(rest, valueEnd)
		text, opening = push.AppendJSONString(appendName(append(text, opening), name), value), ','
	}
	return append(text, '}')
}

func appendPush(text []byte, p *push.Push) []byte {
	text = p.Button.AppendJSON(append(text, `"button":`...))
	text = p.Duration.AppendJSON(append(text, `,"duration":`...))
	text = appendCount(text, "position", p.Position)
	text = p.Time.AppendJSON(append(text, `,"time":`...))
	return appendCount(text, "line", p.Line)
}

func appendCount(text []byte, name string, count int) []byte {
	return strconv.AppendInt(appendName(append(text, ','), name), int64(count), 10)
}

func appendName(text []byte, name string) []byte {
	return append(push.AppendJSONString(text, name), ':')
}
