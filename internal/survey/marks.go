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
func (c *column) repeats() []string {
	if !c.marksRepeats() {
		if len(words.Presses(c.values)) == 0 {
			return nil
		}
		return words.Having(c.values, repeatWords)
	}
	isUnmarked := func(value string) bool { return value == "" || words.IsFalse(value) }
	isCount := func(value string) bool { return value != "0" && value != "1" && push.IsNumber([]byte(value)) }
	if !slices.ContainsFunc(c.values, isUnmarked) || slices.ContainsFunc(c.values, isCount) {
		return nil
	}
	return without(c.values, func(value string) bool { return !words.IsTrue(value) })
}

// findRepeats applies except to the rows that a held key sent.
func (s *survey) findRepeats() {
	for _, c := range s.stateColumns() {
		marks := c.repeats()
		if len(marks) == 0 {
			continue
		}
		isMarked := func(i int) bool { return slices.Contains(marks, c.at(i)) }
		switch options := c.picking("except", marks...); {
		case s.followTheirButton(isMarked):
			s.plan.apply(options)
			s.keep(func(i int) bool { return !isMarked(i) })
			return
		case !s.plan.Selection.HasReleaseRows(): // else those show the repeats
			refusal := ambiguous(s.line(c.first(marks[0])), "the column %s marks repeats, but not of the button before; "+
				"give %s if they are a held key's, or else auto=false", c, options)
			refusal.Choices = []problem.Options{options, problem.Use("auto", "false")}
			s.refuse(refusal)
		}
	}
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

// watchMarks watches the column of releases to the log's end or, if there is none, any that may get marks.
func (s *survey) watchMarks() {
	switch {
	case s.head.IsAll:
	case s.marks != nil && !s.marks.isNamedByUser():
		s.watchStates(s.marks, s.plan.Selection.Release().Value)
	case !s.plan.Selection.HasReleaseRows() && !s.columns.ReleaseTime.Exists():
		for _, f := range s.withLateMembers("type", "event", "action", "state", "pressed", "repeat") {
			c := s.statesOf(f)
			isNamedSo := f.marksRepeats() || f.name.HasAny(stateNames)
			if c != nil && !f.isNamedByUser() && (isNamedSo || words.Presses(c.values) != nil) {
				s.watchStates(c, "")
			}
		}
	}
}

// watchStates refuses a value that first comes after the head, if it would have changed what was applied.
func (s *survey) watchStates(head *column, release string) {
	tally := &eventlog.Tally{Field: head.Field, Most: 2 * mostStates}
	s.plan.watch(tally, func() {
		isInHead := func(value string) bool { return slices.Contains(head.values, value) }
		whole := &column{field: head.field, values: slices.Concat(head.values, without(tally.Values, isInHead))}
		for i, value := range tally.Values {
			if suggestion, matters := whole.optionsFor(value, head, release); matters && !isInHead(value) {
				s.refuse(ambiguous(tally.Lines[i], "the column %s first has %s here, too late to tell how such rows count; "+
					"name the releases with release, and the presses with where or except",
					head, problem.Quote(value)).Suggesting(suggestion))
			}
		}
	})
}

// optionsFor reports whether the head's plan misreads a value of the whole column, and what is sure to mend that.
func (c *column) optionsFor(value string, head *column, release string) (_ problem.Options, isMisread bool) {
	releases, areSure := c.releases()
	if slices.Contains(releases, value) && (areSure || words.Presses(c.values) != nil) {
		if options, isSettled := c.releaseOptions(value); isSettled && len(releases) == 1 {
			return options, true
		}
		return nil, true
	}
	saysYesAndNo := slices.ContainsFunc(c.values, words.IsTrue) && slices.ContainsFunc(c.values, words.IsFalse)
	if len(head.values) == 0 && saysYesAndNo && releases == nil && !c.marksRepeats() { // they may take turns
		return nil, true
	}
	if release == "" {
		return c.picking("except", value), slices.Contains(c.repeats(), value)
	}
	applied, _ := head.pressesFor(release)
	needed, isSettled := c.pressesFor(release)
	isPress := func(presses []string) bool { return presses == nil || slices.Contains(presses, value) }
	return nil, !isSettled || isPress(applied) != isPress(needed)
}
