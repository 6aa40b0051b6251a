package watch

import (
	"maps"
	"slices"

	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// This file asks whether a log has repeats, where its answer hangs on presses that were only taken for some.

func checkRepeats(w *Watcher, end End) *problem.Problem {
	if end.AreRepeatsSettled {
		return nil
	}
	refusal := doubtWinners(end)
	if refusal == nil && !w.plan.Roles.Asked.Hold {
		refusal = doubtWaits(end)
	}
	if refusal == nil {
		return nil
	}
	return refusal.AdviseOn(option.Repeats, "give repeats=true if a held key repeated, or repeats=false if a release was lost").
		Offering(option.Repeats, "true", "false")
}

// doubtWinners finds a hold whose own repeats are in doubt, or a gap with a repeat inside it where no key is known to repeat.
func doubtWinners(end End) *problem.Problem {
	for _, standing := range append([]*push.Standing{end.Overall}, end.OfGroups...) {
		winner := standing.Leader()
		if winner == nil {
			continue
		}
		if winner.Inside.MayHideRelease || winner.Inside.HasRepeats && !end.LeftOut.Repeats.HaveSpedUp {
			return ambiguous(winner.Line, "during the longest push, that of %s here, a key is pressed again with no release between",
				problem.Quote(winner.Button.String()))
		}
	}
	return nil
}

// doubtWaits finds a repeat whose wait would be the longest gap, if it were a press.
func doubtWaits(end End) *problem.Problem {
	if end.LeftOut.Repeats.HaveSpedUp {
		return nil
	}
	waits := end.LeftOut.Repeats.LongestWaits
	for _, group := range slices.Sorted(maps.Keys(waits)) {
		standing := end.Overall
		if end.OfGroups != nil {
			standing = end.OfGroups[group]
		}
		if winner := standing.Leader(); winner != nil && winner.Duration.Less(waits[group].Duration) {
			return ambiguous(waits[group].Line, "a key is pressed again here with no release between, and that would be the longest push")
		}
	}
	return nil
}
