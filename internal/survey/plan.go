package survey

import (
	"slices"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
)

// Plan is how to read a log.
type Plan struct {
	Selection       eventlog.Selection // the user's, with what was applied
	StartsAtFirst   bool               // start=first was applied
	DoubtsFirstPush bool               // it is no puzzle, so a first push from 0 may be only a wait

	// Parts name a part of a study, the largest first, but not surely enough to apply.
	Parts []eventlog.Field
	// Tallies are to be counted as the log is read, for what the head can't settle.
	Tallies []*eventlog.Tally

	missedEvents bool // they all come after the head
	applied      problem.Options
	groups       []group
	reviews      []func() *problem.Problem
}

// group is an applied by or restart. It changes nothing, and is not reported, unless a second value comes.
type group struct {
	option string
	*eventlog.Tally
}

func (g group) hasSecondValue() bool { return len(g.Values) > 1 }

// MayHaveGroups reports whether the log is read in groups that the user did not ask for.
func (p *Plan) MayHaveGroups() bool { return len(p.groups) > 0 }

// HasGroups reports whether a second of those has come so far.
func (p *Plan) HasGroups() bool { return slices.ContainsFunc(p.groups, group.hasSecondValue) }

// Applied returns the options that the survey gave, once the log has been read.
func (p *Plan) Applied() problem.Options {
	applied := p.applied
	for _, g := range p.groups {
		if g.hasSecondValue() {
			applied = applied.With(g.option, g.Option)
		}
	}
	return applied
}

// Review refuses a log that has been read, if the tallies show that the plan was wrong for it.
func (p *Plan) Review() *problem.Problem {
	for _, review := range p.reviews {
		if refusal := review(); refusal != nil {
			return refusal
		}
	}
	return nil
}

// apply takes options of the form column=value.
func (p *Plan) apply(options problem.Options) {
	for _, option := range options {
		condition, _ := eventlog.ParseCondition(option.Value)
		condition.IsApplied = true
		switch option.Name {
		case "release":
			p.Selection.ReleaseRows = condition
		case "where":
			p.Selection.Where = append(slices.Clip(p.Selection.Where), condition)
		case "except":
			p.Selection.Except = append(slices.Clip(p.Selection.Except), condition)
		}
	}
	p.applied = append(p.applied, options...)
}

// watch has a tally counted, and reviewed at the log's end.
func (p *Plan) watch(tally *eventlog.Tally, review func() *problem.Problem) {
	p.Tallies = append(p.Tallies, tally)
	p.reviews = append(p.reviews, review)
}
