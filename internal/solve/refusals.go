package solve

import (
	"errors"
	"fmt"
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/measure"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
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
	if !s.log.HasEvents() {
		survey.SuggestColumns(&s.roles, refusal)
	}
	// So far the position counts events, of which some make no push.
	if refusal.Position != nil && s.standings != nil {
		refusal.Position = new(min(*refusal.Position, s.standings.overall.Count))
	}
	if s.describe {
		refusal.Columns = survey.Describe(&s.roles)
	}
	refusal.Suggest = s.acceptable(refusal.Suggest)
	refusal.Choices = slices.DeleteFunc(refusal.Choices, func(choice problem.Options) bool {
		return len(s.acceptable(choice)) < len(choice)
	})
	return refusal
}

// explainUnsorted says why a time may have gone back, since sorting the log is seldom the mend.
func (s *solver) explainUnsorted(event *eventlog.Event, unsorted *measure.Unsorted) *problem.Problem {
	earlier := "the previous one"
	advice := "times must be in order"
	var suggestion problem.Options
	switch {
	case unsorted.IsBeforeStart:
		earlier = "start"
		advice = "give an earlier start, or start=first"
	case event.Inside.Boundary > 0:
		boundary := s.plan.Boundaries[event.Inside.Boundary-1]
		suggestion = problem.NewOptions(option.By, boundary.Option)
		if len(s.groups.By) > 0 {
			suggestion = problem.NewOptions(option.Restart, boundary.Option)
		}
		advice = fmt.Sprintf("it seems to start again with each %s, so do not sort the log, but give %s", boundary, suggestion)
	case s.log.Kind() != clock.Number:
		advice += ", and need dates and zones to pass midnight or the end of summer time"
	case s.roles.Time.Words.HasAny(words.Duration, words.ReactionTime):
		advice = "the values seem to be delays, so do not sort the log, but name a column of moments with the time option"
	}
	if s.Has(option.By) && !unsorted.IsBeforeStart {
		earlier += " of its group"
	}
	fact := fmt.Sprintf("the time %s is before %s, %s", event.Time, earlier, unsorted.Previous)
	if s.log.Kind() != clock.Number {
		fact = fmt.Sprintf("the time is %s seconds before %s", unsorted.Previous.Sub(event.Time), earlier)
	}
	refusal := problem.Unsorted.Because("%s; %s", fact, advice).Suggesting(suggestion)
	refusal.Cause = advice
	return refusal
}
