package solve

import (
	"errors"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// Result is the answer for a log. Callers' programs depend on its JSON.
type Result struct {
	Button   push.Button `json:"button"`
	Duration push.Time   `json:"duration"`
	Position int         `json:"position"`
	Count    int         `json:"count"`
	Skipped  int         `json:"skipped,omitempty"`
	Steps    []Step      `json:"steps,omitempty"`
	Warnings []string    `json:"warnings,omitempty"`
}

// Step is one push, and the answer once it is counted.
type Step struct {
	Button   push.Button `json:"button"`
	Time     push.Time   `json:"time"`
	Duration push.Time   `json:"duration"`
	Leader   push.Button `json:"leader"`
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
