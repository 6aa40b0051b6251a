package solve

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/measure"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/survey"
	"github.com/longpush/longpush/internal/words"
)

// This file words the refusals that need more than one stage's knowledge.

// complete adds to a refusal what only the whole solver knows. Any other error stays as it is.
func (s *solver) complete(err error) error {
	refusal, ok := errors.AsType[*problem.Problem](err)
	if !ok {
		return err
	}
	if s.head != nil && !s.log.HasEvents() {
		survey.SuggestColumns(s.head, &s.selection, refusal)
	}
	if refusal.Position != nil && s.standings != nil { // the stages before the measure count events, of which some make no push
		refusal.Position = new(min(*refusal.Position, s.standings.overall.Count))
	}
	if s.describe && s.head != nil {
		refusal.Columns = survey.Describe(s.head, &s.selection)
	}
	refusal.Suggest = s.acceptable(refusal.Suggest)
	refusal.Choices = slices.DeleteFunc(refusal.Choices, func(choice problem.Options) bool {
		return len(s.acceptable(choice)) < len(choice)
	})
	return refusal
}

func (s *solver) explainUnsorted(event *eventlog.Event, unsorted *measure.Unsorted) *problem.Problem {
	hasGroups := s.Has("by") || s.plan.MayHaveGroups()
	earlier := "the previous one"
	advice := "times must be in order"
	var suggestion problem.Options
	switch {
	case unsorted.IsBeforeStart:
		earlier = "start"
		advice = "give an earlier start, or start=first"
	case event.Before.Part > 0:
		part := s.plan.Parts[event.Before.Part-1]
		suggestion = problem.Use("by", part.Option)
		if hasGroups {
			suggestion = problem.Use("restart", part.Option)
		}
		advice = fmt.Sprintf("it seems to start again with each %s, so do not sort the log, but give %s", part, suggestion)
	case s.log.Kind() != push.Number:
		advice += ", and need dates and zones to pass midnight or the end of summer time"
	case words.Split(s.log.Columns.Used(s.log.Columns.Time).Label).HasAny(words.Duration, "rt"):
		advice = "the values seem to be delays, so do not sort the log, but name a column of moments with the time option"
	}
	if s.Has("by") && !unsorted.IsBeforeStart {
		earlier += " of its group"
	}
	fact := fmt.Sprintf("the time %s is before %s, %s", event.Time, earlier, unsorted.Previous)
	if s.log.Kind() != push.Number {
		fact = fmt.Sprintf("the time is %s seconds before %s", unsorted.Previous.Sub(event.Time), earlier)
	}
	return problem.Unsorted.Because("%s; %s", fact, advice).Suggesting(suggestion)
}

// checkWinner refuses a log that has no push to win.
func (s *solver) checkWinner() error {
	noEvents := func(format string, args ...any) error { return problem.NoEvents.Because(format, args...) }
	skipped := s.log.Skipped
	switch overall := &s.standings.overall; {
	case overall.HasWinner():
		return nil
	case overall.Count > 0:
		return noEvents("all %d pushes that took any time are longer than max, %s; give a larger one, in the log's unit", overall.Breaks, s.max)
	case s.measure != nil && s.plan.Selection.HasReleaseRows():
		return noEvents("no press has a release, or no row is a press; %s", s.releaseChoices())
	case s.leftOut.Unpaired > 0:
		return noEvents("in all %d rows the release is empty or before the press; "+
			"give the release option a column of moments, not of durations", s.leftOut.Unpaired)
	case skipped > 0 && (s.Has("where") || s.Has("except")):
		return noEvents("none of the %d rows has a button and passes where and except; check their values, in which case matters", skipped)
	case skipped > 0:
		return noEvents("none of the %d rows has a button; if this is the wrong column, use the button option", skipped)
	}
	return noEvents("the log has no events; send at least one, such as [[1,2]]")
}

func (s *solver) hadNoRelease() bool {
	return s.plan.Selection.HasReleaseRows() && s.leftOut.Releases == 0
}

// checkReleases refuses a release that no row had, if its column tells rows apart by other values.
func (s *solver) checkReleases() error {
	if !s.hadNoRelease() {
		return nil
	}
	marks := survey.ReleaseMarks(s.head, &s.log.Columns)
	if len(marks) > 1 && !slices.Contains(marks, s.plan.Selection.Release().Value) {
		return problem.MissingColumn.Because("no row is a release: %s; give one of those", s.releaseChoices())
	}
	return nil
}

func (s *solver) releaseChoices() string {
	release := s.plan.Selection.Release()
	marks := cmp.Or(problem.List(survey.ReleaseMarks(s.head, &s.log.Columns)), "nothing")
	return fmt.Sprintf("release looks for %s in the column %s, which has %s", problem.Quote(release.Value), problem.Quote(release.Column), marks)
}
