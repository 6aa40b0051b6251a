package solve

import (
	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/measure"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/survey"
)

// Result is the answer for a log. Callers' programs depend on its JSON, which Encode writes.
type Result struct {
	Button       push.Button           `json:"button"`
	Duration     clock.Time            `json:"duration"`
	Position     int                   `json:"position"`
	Count        int                   `json:"count"`
	Skipped      int                   `json:"skipped,omitempty"`
	Breaks       int                   `json:"breaks,omitempty"`
	Unpaired     int                   `json:"unpaired,omitempty"`
	Group        Label                 `json:"group,omitzero"`
	Clock        string                `json:"clock,omitempty"`
	Top          []Ranked              `json:"top,omitempty"`
	Steps        []Step                `json:"steps,omitempty"`
	Applied      problem.Options       `json:"applied,omitempty"`
	Warnings     []string              `json:"warnings,omitempty"`
	WarningParts []problem.Message     `json:"warning_parts,omitempty"`
	Suggest      problem.Options       `json:"suggest,omitempty"`
	Columns      []problem.Description `json:"columns,omitempty"`

	// These are what Groups yields from, and are empty unless by was given. They mean the same as in standings.
	keys      []measure.Key
	standings []*push.Standing
	order     []int32

	hasTimes bool
}

// Warn adds a warning, as sentences and in its parts.
func (r *Result) Warn(warning problem.Message) {
	r.Warnings = append(r.Warnings, warning.Sentences())
	r.WarningParts = append(r.WarningParts, warning)
}

// Longest is a push that leads a group or is among the top.
type Longest struct {
	Button   push.Button `json:"button"`
	Duration clock.Time  `json:"duration"`
	Position int         `json:"position"`
	Time     *clock.Time `json:"time,omitempty"`
	Line     int         `json:"line"`
}

func (r *Result) longestOf(p *push.Push) Longest {
	return Longest{Button: p.Button, Duration: p.Duration, Position: p.Position, Time: timeOf(p, r.hasTimes), Line: p.Line}
}

// timeOf returns nil in a log of durations, whose pushes have no time.
func timeOf(p *push.Push, hasTimes bool) *clock.Time {
	if !hasTimes {
		return nil
	}
	return new(p.Time)
}

// Ranked is one of the longest pushes.
type Ranked struct {
	Longest
	Group Label `json:"group,omitzero"`
}

// Step is one push, and the answer once it is counted.
type Step struct {
	Button   push.Button  `json:"button"`
	Time     *clock.Time  `json:"time,omitempty"`
	Duration clock.Time   `json:"duration"`
	Leader   *push.Button `json:"leader,omitempty"` // Leader is nil while all pushes have been breaks.
	Group    Label        `json:"group,omitzero"`
	IsBreak  bool         `json:"break,omitempty"`
}

// Group is the answer for the pushes that share their values in the columns of by.
type Group struct {
	Label    Label `json:"group"`
	*Longest       // Longest is nil if the group has only breaks.
	Count    int   `json:"count"`
	Breaks   int   `json:"breaks,omitempty"`
}

// Groups yields the groups, in the order of their first pushes. A nil result, such as a refusal's, has none.
func (r *Result) Groups(yield func(Group) bool) {
	if r == nil {
		return
	}
	for _, i := range r.order {
		standing := r.standings[i]
		group := Group{Label: Label{names: r.Group.names, key: r.keys[i]}, Count: standing.Count, Breaks: standing.Breaks}
		if standing.HasWinner() {
			group.Longest = new(r.longestOf(standing.Leader()))
		}
		if !yield(group) {
			return
		}
	}
}

// Label is a group's values, under the names of the columns of by. The zero value is no group.
type Label struct {
	names []string
	key   measure.Key
}

// Names returns the columns, in the order of by.
func (l Label) Names() []string { return l.names }

// Values returns the values, in the same order.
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
		Skipped:  s.log.Findings.Skipped + s.leftOut.Skipped,
		Breaks:   overall.Breaks,
		Unpaired: s.leftOut.Unpaired,
		Group:    s.groupOf(winner),
		Clock:    s.clock(),
		Steps:    s.standings.steps,
		Applied:  s.applied(),
		hasTimes: !s.selection.IsDuration,
	}
	if s.Has(option.By) {
		result.keys = s.groups.Keys
		result.standings = s.standings.ofGroups
		result.order = s.standings.order
	}
	for _, p := range s.standings.top.Top() {
		result.Top = append(result.Top, Ranked{Longest: result.longestOf(p), Group: s.standings.labelOf(p)})
	}
	s.addWarnings(result)
	if s.describe {
		result.Columns = survey.Describe(&s.roles)
	}
	return result
}

// groupOf returns a push's values in the columns of by, whether those were given or applied.
func (s *solver) groupOf(p *push.Push) Label {
	if len(s.groups.By) == 0 {
		return Label{}
	}
	var names, values []string
	for i, value := range s.groups.Keys[p.Group].Values() {
		if column := s.groups.By[i]; !column.IsTentative {
			names = append(names, column.Option)
			values = append(values, value)
		}
	}
	return Label{names: names, key: measure.KeyOf(values)}
}

// clock says what the result's times are counted from, if it has any and they were clock readings.
func (s *solver) clock() string {
	listsPushes := s.explain || s.top > 0 || s.Has(option.By)
	if !listsPushes || s.selection.IsDuration {
		return ""
	}
	switch s.log.Kind() {
	case clock.DateTime:
		return "date-time"
	case clock.TimeOfDay:
		return "time-of-day"
	}
	return ""
}

// applied returns the options that longpush gave itself. A column of groups
// that stayed tentative changed nothing, and is left out.
func (s *solver) applied() problem.Options {
	applied := s.plan.Applied
	if s.isStartApplied {
		applied = applied.With(option.Start, "first")
	}
	applied = withGroups(applied, option.By, s.groups.By)
	applied = withGroups(applied, option.Restart, s.groups.Restart)
	for _, word := range s.log.Findings.NoResponses {
		applied = applied.With(option.Except, s.roles.Button.Having(word))
	}
	return applied
}

func withGroups(applied problem.Options, name option.Name, groups []measure.KeyColumn) problem.Options {
	for _, column := range groups {
		if column.IsApplied && !column.IsTentative {
			applied = applied.With(name, column.Option)
		}
	}
	return applied
}
