package watch

import (
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/survey"
)

// This file asks about a log whose pushes took no time, or whose times may be durations.

// checkTookTime refuses several pushes of which none took any time, since the smallest button is then no answer.
func checkTookTime(w *Watcher, end End) *problem.Problem {
	standing := end.Overall
	if standing.Count < 2 || !standing.HasWinner() || !standing.Leader().Duration.IsZero() {
		return nil
	}
	refusal := ambiguous(standing.Leader().Line, "no push took any time")
	if eachRunHasOnePress := w.ticks.count > 0 && w.ticks.ties == 0 && !w.ticks.hasMoved; eachRunHasOnePress {
		refusal = ambiguous(refusal.Line, "no push took any time, since the log starts anew at every press")
		survey.OfferTimeAsDuration(w.plan.Roles, refusal)
	}
	refusal.Choices = append(refusal.Choices, w.plan.AsItStands())
	return refusal.AdviseOn(option.Auto, "check the columns in use, or give auto=false to take the log as it stands")
}

// checkNameOfTime asks about a column such as time_taken whose values are in order.
// Durations may be so too, by chance or by sorting.
func checkNameOfTime(w *Watcher, _ End) *problem.Problem {
	roles := w.plan.Roles
	if !roles.IsTimeAGuess() || !roles.Time.Words.Unjoined().HintsAtDurations() {
		return nil
	}
	refusal := ambiguous(w.ticks.firstLine, "the column %s is in order like times, but is named like durations", roles.Time)
	survey.OfferTimeAsDuration(roles, refusal)
	if refusal.Choices == nil {
		return nil // The values can't be durations.
	}
	return refusal.AdviseOn(option.Time, "if these say when each press came, give time").Offering(option.Time, roles.Time.Option)
}
