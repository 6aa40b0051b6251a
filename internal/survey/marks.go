package survey

import (
	"slices"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/words"
)

// This file finds the rows that are marked as a held key's repeats, and any mark that first comes after the head.

const repeatWords words.List = "repeat repeated autorepeat isrepeat"

func (f *field) marksRepeats() bool {
	return f.name.HasAny(repeatWords) && f.name.HasOnly(repeatWords, "is auto key event")
}

// repeats returns the values that mark a repeat: a yes in a column named so, or the word beside one for a press.
func (c *states) repeats() []string {
	if !c.marksRepeats() {
		if len(words.Presses(c.values)) == 0 {
			return nil
		}
		return words.Having(c.values, repeatWords)
	}
	isUnmarked := func(value string) bool { return value == "" || value == "null" || words.IsFalse(value) }
	isCount := func(value string) bool { return value != "0" && value != "1" && push.IsNumber([]byte(value)) }
	if !slices.ContainsFunc(c.values, isUnmarked) || slices.ContainsFunc(c.values, isCount) {
		return nil
	}
	return without(c.values, func(value string) bool { return !words.IsTrue(value) })
}

// findRepeats applies except to the rows that a held key sent.
func (s *survey) findRepeats() *problem.Problem {
	for _, f := range s.others {
		if f.isNamedByUser() || !f.marksRepeats() && !f.name.HasAny(stateNames) {
			continue
		}
		column := s.statesOf(f)
		if column == nil {
			continue
		}
		marks := column.repeats()
		if len(marks) == 0 {
			continue
		}
		isMarked := func(i int) bool { return slices.Contains(marks, column.at(i)) }
		switch options := column.picking("except", marks...); {
		case s.followTheirButton(isMarked):
			s.plan.apply(options)
			s.keep(func(i int) bool { return !isMarked(i) })
		case !s.plan.Selection.HasReleaseRows(): // else those show the repeats
			refusal := ambiguous(s.line(column.first(marks[0])), "the column %s marks repeats, but not of the button before; "+
				"give %s if they are a held key's, or else auto=false", problem.Quote(f.Label), options)
			refusal.Choices = []problem.Options{options, problem.Use("auto", "false")}
			return refusal
		}
	}
	return nil
}

// followTheirButton reports whether most marked rows have the button of the row before.
func (s *survey) followTheirButton(isMarked func(i int) bool) bool {
	var p pairing
	for i := 1; i < len(s.rows); i++ {
		switch {
		case !isMarked(i):
		case s.isSameButton(i-1, i):
			p.paired++
		default:
			p.missed++
		}
	}
	return p.outnumbers(3)
}

// watchMarks refuses a log in which a mark that would have been applied first comes after the head.
func (s *survey) watchMarks() {
	if s.head.IsAll {
		return
	}
	applied := s.plan.applied
	hasReleases := s.plan.Selection.HasReleaseRows() || s.columns.ReleaseTime.Exists()
	for _, f := range s.withLateMembers("type", "event", "action", "state", "pressed", "repeat") {
		holdsReleases := s.marks != nil && s.marks.field == f
		if f.isNamedByUser() || hasReleases && !holdsReleases {
			continue
		}
		head := s.marks
		if !holdsReleases {
			head = s.statesOf(f)
		}
		if head == nil {
			continue
		}
		if !holdsReleases && !f.marksRepeats() && !f.name.HasAny(stateNames) && len(words.Presses(head.values)) == 0 {
			continue
		}
		tally := &eventlog.Tally{Field: f.Field, Most: 2 * mostStates}
		s.plan.watch(tally, func() *problem.Problem { return refuseLateMark(head, tally, applied) })
	}
}

func refuseLateMark(head *states, tally *eventlog.Tally, applied problem.Options) *problem.Problem {
	values := slices.Concat(head.values, tally.Values)
	slices.Sort(values)
	whole := &states{field: head.field, values: slices.Compact(values)}
	releases, areSure := whole.releases()
	picks := func(option string) bool {
		return slices.ContainsFunc(head.picking(option, head.values...), func(o problem.Option) bool { return slices.Contains(applied, o) })
	}
	for i, value := range tally.Values {
		if slices.Contains(head.values, value) {
			continue
		}
		refusal := ambiguous(tally.Lines[i], "the column %s first has %s here, too late to tell how such rows count; "+
			"name the releases with release, and the presses with where or except", problem.Quote(head.Label), problem.Quote(value))
		isPress := len(words.Presses([]string{value})) > 0
		presses, isSettled := whole.pressesFor(value)
		switch {
		case slices.Contains(releases, value) && (areSure || len(words.Presses(whole.values)) > 0):
			if isSettled && len(releases) == 1 {
				refusal.Suggest = append(whole.picking("release", value), whole.picking("where", presses...)...)
			}
			return refusal
		case picks("release") && (isPress || !picks("where")):
			return refusal
		case !picks("release") && slices.Contains(whole.repeats(), value):
			return refusal.Suggesting(whole.picking("except", value))
		}
	}
	return nil
}
