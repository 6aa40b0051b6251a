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
	ticks        ticks
	applied      problem.Options
	groupOption  string // by or restart
	groups       []*eventlog.Tally
	reviews      []func()
	refusal      error
}

func hasSecondValue(tally *eventlog.Tally) bool { return len(tally.Values) > 1 }

// MayHaveGroups reports whether the log is read in groups that the user did not ask for.
func (p *Plan) MayHaveGroups() bool { return len(p.groups) > 0 }

// HasGroups reports whether a second of those has come so far.
func (p *Plan) HasGroups() bool { return slices.ContainsFunc(p.groups, hasSecondValue) }

// Applied returns the options that the survey gave, once the log has been read.
// It leaves out a column of groups that had one value, and so changed nothing.
func (p *Plan) Applied() problem.Options {
	applied := p.applied
	if p.StartsAtFirst {
		applied = applied.With("start", "first")
	}
	for _, group := range p.groups {
		if hasSecondValue(group) {
			applied = applied.With(p.groupOption, group.Option)
		}
	}
	return applied
}

// Review refuses a log that has been read, if that has shown the plan to be wrong for it.
func (p *Plan) Review() error {
	for _, review := range p.reviews {
		review()
	}
	return p.refusal
}

// apply takes options of the form column=value.
func (p *Plan) apply(options problem.Options) {
	for _, option := range options {
		p.use(option.Name, option.Value)
	}
	p.applied = append(p.applied, options...)
}

func (p *Plan) use(option, value string) {
	use := eventlog.ParseUse(option, value)
	use.IsApplied = true
	p.Selection.Uses = append(slices.Clip(p.Selection.Uses), use)
}

// watch has a tally counted, and reviewed at the log's end.
func (p *Plan) watch(tally *eventlog.Tally, review func()) {
	p.Tallies = append(p.Tallies, tally)
	p.reviews = append(p.reviews, review)
}
