package solve

import (
	"github.com/longpush/longpush/internal/measure"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/survey"
)

// Result is the answer for a log. Callers' programs depend on its JSON, which Encode writes.
type Result struct {
	Button   push.Button      `json:"button"`
	Duration push.Time        `json:"duration"`
	Position int              `json:"position"`
	Count    int              `json:"count"`
	Skipped  int              `json:"skipped,omitempty"`
	Breaks   int              `json:"breaks,omitempty"`
	Unpaired int              `json:"unpaired,omitempty"`
	Group    Label            `json:"group,omitzero"`
	Clock    string           `json:"clock,omitempty"`
	Top      []Ranked         `json:"top,omitempty"`
	Steps    []Step           `json:"steps,omitempty"`
	Applied  problem.Options  `json:"applied,omitempty"`
	Warnings []Warning        `json:"warnings,omitempty"`
	Suggest  problem.Options  `json:"suggest,omitempty"`
	Columns  []problem.Column `json:"columns,omitempty"`

	keys     []measure.Key
	rankings []*push.Ranking // one for each key, or none without by
	order    []int32         // of the groups that have pushes
}

// Longest is a push that leads a group or is among the top.
type Longest struct {
	Button   push.Button `json:"button"`
	Duration push.Time   `json:"duration"`
	Position int         `json:"position"`
	Time     push.Time   `json:"time"`
	Line     int         `json:"line"`
}

func longestOf(p *push.Push) Longest {
	return Longest{Button: p.Button, Duration: p.Duration, Position: p.Position, Time: p.Time, Line: p.Line}
}

// Ranked is one of the longest pushes.
type Ranked struct {
	Longest
	Group Label `json:"group,omitzero"`
}

// Step is one push, and the answer once it is counted.
type Step struct {
	Button   push.Button  `json:"button"`
	Time     push.Time    `json:"time"`
	Duration push.Time    `json:"duration"`
	Leader   *push.Button `json:"leader,omitempty"` // nil while all pushes have been breaks
	Group    Label        `json:"group,omitzero"`
	IsBreak  bool         `json:"break,omitempty"`
}

// Group is the answer for the pushes that share their values in the columns of by.
type Group struct {
	Label    Label `json:"group"`
	*Longest       // nil if it has only breaks
	Count    int   `json:"count"`
	Breaks   int   `json:"breaks,omitempty"`
}

// Groups yields the groups, in the order of their first pushes. A refusal's nil has none.
func (r *Result) Groups(yield func(Group) bool) {
	if r == nil {
		return
	}
	for _, i := range r.order {
		ranking := r.rankings[i]
		group := Group{Label: Label{names: r.Group.names, key: r.keys[i]}, Count: ranking.Count, Breaks: ranking.Breaks}
		if ranking.HasWinner() {
			group.Longest = new(longestOf(ranking.Leader()))
		}
		if !yield(group) {
			return
		}
	}
}

// Label is a group's values, under the names given in by.
type Label struct {
	names []string
	key   measure.Key
}

// Values returns the values, in the order of by.
func (l Label) Values() []string {
	if len(l.names) == 0 {
		return nil
	}
	return l.key.Values()
}

func (s *solver) result() *Result {
	overall := &s.standings.overall
	winner := overall.Leader()
	result := &Result{
		Button:   winner.Button,
		Duration: winner.Duration,
		Position: winner.Position,
		Count:    overall.Count,
		Skipped:  s.log.Skipped + s.leftOut.Skipped,
		Breaks:   overall.Breaks,
		Unpaired: s.leftOut.Unpaired,
		Group:    s.standings.labelOf(winner),
		Steps:    s.standings.steps,
		Applied:  s.plan.Applied(),
		Warnings: s.warnings(),
	}
	if s.Has("by") {
		result.keys = s.groups.Keys
		result.rankings = s.standings.ofGroups
		result.order = s.standings.order
	}
	for _, word := range s.log.NoResponses {
		result.Applied = result.Applied.With("except", s.log.Columns.Used(s.log.Columns.Button).Having(word))
	}
	for _, p := range overall.Top()[:min(s.top, len(overall.Top()))] {
		result.Top = append(result.Top, Ranked{Longest: longestOf(p), Group: s.standings.labelOf(p)})
	}
	if showsTimes := s.explain || s.top > 0 || s.Has("by"); showsTimes {
		result.Clock = [...]string{push.DateTime: "date-time", push.TimeOfDay: "time-of-day"}[s.log.Kind()]
	}
	for _, warning := range result.Warnings {
		result.Suggest = append(result.Suggest, s.acceptable(warning.suggest)...)
	}
	if s.describe {
		result.Columns = survey.Describe(s.head, &s.plan.Selection)
	}
	return result
}
