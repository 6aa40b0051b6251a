package solve

import (
	"errors"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// Result is the answer for a log. Outcome.Encode writes its JSON.
type Result struct {
	Button   push.Button
	Duration push.Time
	Position int
	Count    int
	Skipped  int
	Breaks   int
	Group    Label
	Clock    string
	Top      []Ranked
	Steps    []Step
	Warnings []string
	Suggest  problem.Suggestion
	Groups   []*Group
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
	Button   push.Button
	Time     push.Time
	Duration push.Time
	Leader   *push.Button // nil while all pushes have been breaks
	Group    Label
	IsBreak  bool
}

// Outcome is a result or a refusal, for entry points that have no status
// line to tell the two apart.
type Outcome struct {
	*Result
	Error *problem.Problem
}

// OutcomeOf takes what Solve returned. It leaves as an error only a failure
// to read, which is no fault of the log.
func OutcomeOf(result *Result, err error) (Outcome, error) {
	if refusal, ok := errors.AsType[*problem.Problem](err); ok {
		return Outcome{Error: refusal}, nil
	}
	return Outcome{Result: result}, err
}
