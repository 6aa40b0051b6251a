package survey

import (
	"slices"
	"unicode/utf8"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/evidence"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/words"
)

// This file detects releases in the names of buttons, as in A_released, "a up" and -a. No option reads those, so it only asks.

// refuseReleasesInNames takes the word or the sign off each name, and tests what is left like a column of states.
func refuseReleasesInNames(s *survey) error {
	button := s.roles.Button
	if s.roles.HasWhereOn(button) || s.roles.HasReleaseRows() {
		return nil
	}
	s.plan.Watchlist.ButtonNames = !s.roles.Head.IsAll && button.Words.HasAny(words.State)
	if !s.mayHaveActionsInNames() {
		return nil
	}
	buttons := s.buttonValues()
	releases, areBare := words.ReleasesWithPresses(buttons.distinct)
	if releases == nil || areBare && !bareReleasesPair(s, releases) {
		releases = weakReleasesInNames(s)
	}
	if releases == nil {
		return nil
	}
	refusal := ReleaseInName(releases[0], s.line(buttons.first(releases[0])))
	if s.roles.Head.IsAll {
		refusal.Choices = []problem.Options{button.Picking(option.Except, releases...), s.neither(buttons)}
	} else {
		// Other buttons may come after the head, and a list of these would miss them.
		refusal.Choices = []problem.Options{s.asItStands()}
	}
	return refusal
}

// ReleaseInName is the refusal of a button whose name says that it is a release.
func ReleaseInName(button string, line int) *problem.Problem {
	return ambiguous(line, "the button %s seems to be a release, which would count as a press", problem.Quote(button)).
		AdviseOn(option.Except, "leave such rows out with except")
}

// mayHaveActionsInNames is false if every button is digits or one character, which is quicker to see than their words are.
func (s *sample) mayHaveActionsInNames() bool {
	isTooPlain := func(raw []byte) bool {
		return len(raw) <= 1 || !slices.ContainsFunc(raw, func(c byte) bool { return c < '0' || c > '9' })
	}
	return !s.roles.Head.AllAreWritten(s.roles.Button.Address, s.rows, isTooPlain)
}

// pairsForEachFault is how well a bare "Release" must follow "Press". They are as likely to be two buttons of a machine.
const pairsForEachFault = 2

func bareReleasesPair(s *survey, releases []string) bool {
	r := reading{column: s.buttonValues(), releases: releases, wording: weakWords}
	isNoPress := func(button string) bool { return !words.HasSurePress(button) }
	r.presses = slices.DeleteFunc(without(r.column.distinct, releases...), isNoPress)
	count := r.test(s.evidence().AsOneKey())
	return count.Pairs > 0 && count.Pairs >= pairsForEachFault*count.Faults
}

// weakReleasesInNames returns the buttons that have "up" or a minus in their names, if the evidence shows them to be releases.
func weakReleasesInNames(s *survey) []string {
	r := reading{column: s.buttonValues(), wording: noWords}
	for _, button := range r.column.distinct {
		action, ok := words.WeakActionIn(button)
		switch {
		case !ok:
		case action.IsRelease:
			r.releases = append(r.releases, button)
			// No key is called "a up" or -65, though one may be called "Channel Up".
			if utf8.RuneCountInString(action.Key) == 1 || clock.IsNumber([]byte(action.Key)) {
				r.wording = weakWords
			}
		default:
			r.presses = append(r.presses, button)
		}
	}
	if r.releases == nil || r.presses == nil {
		return nil
	}
	log := s.asEvidence(func(button string) string {
		action, _ := words.WeakActionIn(button)
		return action.Key
	})
	if !namesMayPair(r.test(log), r.wording) {
		return nil
	}
	return r.releases
}

// namesMayPair asks of names what is asked of a column. It does not take them all for one key,
// since a direction that follows its opposite, as Left Up may follow Right Down, is then a pair.
func namesMayPair(count evidence.Count, wording wording) bool {
	if wording == noWords {
		return count.Score() >= scoreBeyondChance
	}
	return count.Pairs > 0 && count.Pairs >= count.Faults
}
