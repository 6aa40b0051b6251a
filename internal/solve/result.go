package solve

import (
	"github.com/longpush/longpush/internal/doubt"
	"github.com/longpush/longpush/internal/measure"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// Result is the answer for a log. Callers' programs depend on its JSON, which Outcome.Encode writes.
type Result struct {
	Button   push.Button        `json:"button"`
	Duration push.Time          `json:"duration"`
	Position int                `json:"position"`
	Count    int                `json:"count"`
	Skipped  int                `json:"skipped,omitempty"`
	Breaks   int                `json:"breaks,omitempty"`
	Unpaired int                `json:"unpaired,omitempty"`
	Group    Label              `json:"group,omitzero"`
	Clock    string             `json:"clock,omitempty"`
	Top      []Ranked           `json:"top,omitempty"`
	Steps    []Step             `json:"steps,omitempty"`
	Warnings []doubt.Warning    `json:"warnings,omitempty"`
	Suggest  problem.Suggestion `json:"suggest,omitzero"`
	Columns  []problem.Column   `json:"columns,omitempty"`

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

// GroupCount returns how many groups there are, or 0 without by.
func (r *Result) GroupCount() int { return len(r.order) }

// Groups yields the groups, in the order of their first pushes.
func (r *Result) Groups(yield func(Group) bool) {
	for _, i := range r.order {
		ranking := r.rankings[i]
		group := Group{Label: Label{names: r.Group.names, key: r.keys[i]}, Count: ranking.Count, Breaks: ranking.Breaks}
		if leader := ranking.Leader(); leader != nil {
			group.Longest = new(longestOf(leader))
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

func (s *solver) result() (*Result, error) {
	var leftOut measure.LeftOut
	if s.measure != nil {
		leftOut = s.measure.Finish()
	}
	overall := &s.standings.overall
	winner := overall.Leader()
	if winner == nil {
		return nil, s.noPushes(leftOut)
	}
	warnings, refusal := s.doubt(leftOut)
	if refusal != nil {
		return nil, refusal
	}
	result := &Result{
		Button:   winner.Button,
		Duration: winner.Duration,
		Position: winner.Position,
		Count:    overall.Count,
		Skipped:  s.log.Skipped + leftOut.Skipped,
		Breaks:   overall.Breaks,
		Unpaired: leftOut.Unpaired,
		Group:    s.standings.labelOf(winner),
		Steps:    s.standings.steps,
		Warnings: warnings,
		keys:     s.groups.Keys,
		rankings: s.standings.ofGroups,
		order:    s.standings.order,
	}
	for _, p := range overall.Top()[:min(s.top, len(overall.Top()))] {
		result.Top = append(result.Top, Ranked{Longest: longestOf(p), Group: s.standings.labelOf(p)})
	}
	if showsTimes := s.explain || s.top > 0 || s.Has("by"); showsTimes {
		result.Clock = [...]string{push.DateTime: "date-time", push.TimeOfDay: "time-of-day"}[s.log.Kind()]
	}
	var suggestions []problem.Suggestion
	for _, warning := range warnings {
		suggestions = append(suggestions, warning.Suggest)
	}
	result.Suggest = s.vet(suggestions...)
	if s.describe {
		result.Columns = s.log.Columns.Describe()
	}
	return result, nil
}

// doubt returns the warnings about the answer, or a refusal if it is sure to be wrong.
func (s *solver) doubt(leftOut measure.LeftOut) (warnings []doubt.Warning, _ *problem.Problem) {
	if s.selection.HasReleaseRows() && leftOut.Releases == 0 {
		warning, refusal := s.checkReleasesFound()
		if refusal != nil {
			return nil, refusal
		}
		warnings = append(warnings, *warning)
	}
	evidence := s.witness.Evidence()
	evidence.Answer = doubt.Answer{
		Winner:       s.standings.overall.Leader(),
		Count:        s.standings.overall.Count,
		FromZero:     !s.Has("start") && !s.strict && !s.startsAtFirst() && !s.standings.firstIsBreak,
		Unpaired:     leftOut.Unpaired,
		UnpairedLine: leftOut.UnpairedLine,
	}
	if refusal := doubt.Refusal(evidence); refusal != nil {
		return nil, refusal
	}
	warnings = append(warnings, doubt.Warnings(evidence)...)
	if len(s.ignored) > 0 {
		warnings = append(warnings, *doubt.Warn(`Beside "events", the document has %s, which was ignored. If you meant an option, %s.`,
			problem.List(s.ignored), s.whereOptionsGo()))
	}
	return warnings, nil
}
