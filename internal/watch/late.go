package watch

import (
	"cmp"
	"slices"

	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/measure"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/survey"
	"github.com/longpush/longpush/internal/words"
)

// This file refuses a log in which something that the plan depends on first comes after the head.
// A log is read only once, so by then it is too late to read it another way.

func checkLateStates(w *Watcher, _ End) *problem.Problem {
	for i, watched := range w.plan.Watchlist.States {
		tally := w.tallies.states[i]
		// A filtered tally lacks the values that its where picks, but the head has those.
		late := slices.DeleteFunc(slices.Clone(tally.values), func(value string) bool { return slices.Contains(watched.Known, value) })
		column := lateStates{watched, slices.Concat(watched.Known, late)}
		for _, value := range late {
			first := tally.firstOf(value)
			// A row that a release needs is a press, as the second of a double click is.
			if suggestion, isMisread := column.judge(value, w.plan.Roles); isMisread || first.precedesLoneRelease {
				refusal := ambiguous(first.line, "the column %s first has %s here, too late to tell how such rows count",
					watched.Column, problem.Quote(value)).
					AdviseOn(option.Release, "name the releases with release, and the presses with where or except")
				refusal.Choices = column.choicesFor(value, w.plan)
				return refusal.Suggesting(suggestion)
			}
		}
	}
	return nil
}

// lateStates is a watched column, and all the values that the whole log has in it.
type lateStates struct {
	survey.WatchedStates
	all []string
}

// judge reports whether the plan has misread the rows with a late value, and what is sure to mend that.
func (c lateStates) judge(value string, plan *columns.Roles) (_ problem.Options, isMisread bool) {
	states := words.StatesIn(c.Words, c.all)
	releases := states.Releases()
	if plan.HasReleaseRows() {
		// Without a where, the rows were counted as presses. With one they were left out, which is right for a blur or a paste.
		presses := states.PressesFor(plan.Releases.Values...)
		isMissedRelease := plan.Releases.IsApplied && slices.Contains(releases, value)
		return nil, !plan.HasWhereOn(c.Column) || isMissedRelease || slices.Contains(presses, value)
	}
	if presses := states.PressesFor(value); slices.Contains(releases, value) && presses != nil {
		return c.optionsFor(releases, presses), true
	}
	if slices.Contains(words.RepeatsIn(c.Words, c.all), value) {
		return c.Picking(option.Except, value), true
	}
	// If the head had no events at all, nothing has tested whether a yes and a no take turns.
	isUntested := len(c.Known) == 0 && releases == nil && !c.Words.FlagsRepeats()
	return nil, isUntested && words.HaveYesAndNo(c.all)
}

// choicesFor returns the choices to count a late value's rows as presses, and to leave them out.
// It returns none unless an applied where has left them out, and they are no releases.
func (c lateStates) choicesFor(value string, plan *survey.Plan) []problem.Options {
	if !plan.Roles.HasWhereOn(c.Column) || slices.Contains(words.StatesIn(c.Words, c.all).Releases(), value) {
		return nil
	}
	return []problem.Options{plan.Applied.With(option.Where, c.Having(value)), plan.Applied}
}

// optionsFor returns the options that read the column's releases, or none if it has several words for those.
func (c lateStates) optionsFor(releases, presses []string) problem.Options {
	if len(releases) > 1 {
		return nil
	}
	options := c.Picking(option.Release, releases...)
	if hasOthers := len(releases)+len(presses) < len(c.all); hasOthers {
		options = append(options, c.Picking(option.Where, presses...)...)
	}
	return options
}

func checkLateButtonNames(w *Watcher, _ End) *problem.Problem {
	tally := w.tallies.buttonNames
	if tally == nil {
		return nil
	}
	releases, _ := words.ReleasesWithPresses(tally.values)
	if releases == nil {
		return nil
	}
	return survey.ReleaseInName(releases[0], tally.firstOf(releases[0]).line)
}

// checkRivals refuses a log whose rows without a button have one in another column.
func checkRivals(w *Watcher, _ End) *problem.Problem {
	button := w.plan.Roles.Button
	for _, rival := range w.tallies.rivals {
		if len(rival.values) == 0 {
			continue
		}
		if !w.log.HasEvents() {
			return problem.NoEvents.Because("no row has a button in the column %s, but some have one in %s", button, rival.Column).
				AdviseOn(option.Button, "name that with the button option").Suggesting(problem.NewOptions(option.Button, rival.Option))
		}
		return ambiguous(rival.firsts[0].line, "the buttons are in two columns, %s and %s", button, rival.Column).
			AdviseOn(option.Button, "name the one to count with the button option").Offering(option.Button, button.Option, rival.Option)
	}
	return nil
}

// checkLateGroups refuses a second participant that comes after blanks have been taken for the first.
func checkLateGroups(_ *Watcher, end End) *problem.Problem {
	return cmp.Or(refuseLateName(option.By, end.Groups.By), refuseLateName(option.Restart, end.Groups.Restart))
}

func refuseLateName(name option.Name, groups []measure.KeyColumn) *problem.Problem {
	for _, column := range groups {
		if column.BlankLine == 0 || column.SecondNameLine == 0 {
			continue
		}
		suggestion := problem.NewOptions(name, column.Option)
		refusal := ambiguous(column.SecondNameLine, "the column %s first has a second name here, too late to tell whose the blank on line %d is",
			column.Column, column.BlankLine).
			AdviseOn(name, "fill that in, or give %s to keep the blanks apart", suggestion)
		return refusal.Suggesting(suggestion)
	}
	return nil
}

// checkLateParticipants asks about a column such as pid that first has a second value after the head.
func checkLateParticipants(w *Watcher, end End) *problem.Problem {
	if end.Groups.Exist() {
		return nil // The second value may well be that of another group.
	}
	for _, tally := range w.tallies.participants {
		if line := tally.second(); line != 0 {
			refusal := survey.UnsureParticipants(tally.Column, line)
			refusal.Choices = append(refusal.Choices, w.plan.AsItStands())
			return refusal
		}
	}
	return nil
}

// checkDates refuses times of day beside a column of dates that changes, and is not counted.
func checkDates(w *Watcher, end End) *problem.Problem {
	if end.Groups.Exist() {
		return nil // Each group may well have a day of its own.
	}
	for _, tally := range w.tallies.dates {
		if line := tally.second(); line != 0 {
			return ambiguous(line, "the column %s has another date here, which would not be counted", tally.Column).
				Advise("rename that column to date")
		}
	}
	return nil
}
