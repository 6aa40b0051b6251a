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
	refusal.Choices = s.acceptableChoices(refusal.Choices)
	refusal.Shortlist = survey.Shortlist(&s.roles, refusal)
	return refusal
}

// acceptableChoices keeps the choices that can be given whole. The user's own start stands in place of a choice's.
func (s *solver) acceptableChoices(choices []problem.Options) (kept []problem.Options) {
	for _, choice := range choices {
		choice = slices.DeleteFunc(choice, func(one problem.Option) bool { return one.Name == option.Start && s.Has(option.Start) })
		if len(s.acceptable(choice)) == len(choice) {
			kept = append(kept, choice)
		}
	}
	return kept
}

// explainUnsorted says why a time may have gone back, since sorting the log is seldom the mend.
func (s *solver) explainUnsorted(event *eventlog.Event, unsorted *measure.Unsorted) *problem.Problem {
	refusal := problem.Unsorted.Because("%s", s.unsortedFact(event.Time, unsorted))
	switch {
	case unsorted.IsBeforeStart:
		refusal.AdviseOn(option.Start, "give an earlier start, or start=first")
	case event.Inside.Boundary > 0:
		name, boundary := option.By, s.plan.Boundaries[event.Inside.Boundary-1]
		if len(s.groups.By) > 0 {
			name = option.Restart
		}
		refusal.Suggest = problem.NewOptions(name, boundary.Option)
		refusal.Advise("it seems to start again with each %s, so do not sort the log", boundary).
			AdviseOn(name, "give %s", refusal.Suggest)
	case s.log.Kind() != clock.Number:
		refusal.Advise("times must be in order, and need dates and zones to pass midnight or the end of summer time")
	default:
		refusal.Advise("times must be in order")
		if survey.MayBeDurations(&s.roles) {
			survey.OfferTimeAsDuration(&s.roles, refusal)
		}
	}
	refusal.Cause = refusal.Advice[0].Text
	return refusal
}

func (s *solver) unsortedFact(time clock.Time, unsorted *measure.Unsorted) string {
	earlier := "the previous one"
	if unsorted.IsBeforeStart {
		earlier = "start"
	} else if s.Has(option.By) {
		earlier += " of its group"
	}
	if s.log.Kind() != clock.Number {
		return fmt.Sprintf("the time is %s seconds before %s", unsorted.Previous.Sub(time), earlier)
	}
	return fmt.Sprintf("the time %s is before %s, %s", time, earlier, unsorted.Previous)
}
