package watch

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/survey"
)

// This file refuses a log that has no push to win, and says why it has none.

func checkWinner(w *Watcher, end End) *problem.Problem {
	roles := w.plan.Roles
	switch {
	case end.Overall.HasWinner():
		return nil
	case !w.log.HasEvents():
		return explainNoEvents(roles, &w.log.Findings)
	case roles.Asked.Hold && !roles.HasReleases():
		return survey.NeedsRelease(roles)
	case end.Overall.Count > 0:
		return problem.NoEvents.Because("every push that took any time is longer than max, %s", end.Max).
			AdviseOn(option.Max, "give a larger one, in the log's unit")
	case roles.HasReleaseRows():
		return problem.NoEvents.Because("no press has a release, or no row is a press: %s", ReleaseSought(roles)).
			AdviseOn(option.Release, "give release the column=value that marks a release")
	}
	return problem.NoEvents.Because("in every row the release is empty or before the press").
		AdviseOn(option.Release, "give the release option a column of moments, not of durations")
}

func explainNoEvents(roles *columns.Roles, found *eventlog.Findings) *problem.Problem {
	hasValues := slices.ContainsFunc(roles.Head.Rows, func(row rows.Row) bool { return row.Width > 0 })
	switch {
	case found.Skipped == 0, !hasValues:
		return problem.NoEvents.Because("the log has no events").Advise("send at least one, such as [[1,2]]")
	case len(found.NoResponses) > 0:
		return problem.NoEvents.Because("the only buttons are %s, which is how programs write that none was pressed",
			problem.List(found.NoResponses)).
			AdviseOn(option.Auto, "give auto=false to count such rows")
	case len(roles.Filters) > 0:
		return problem.NoEvents.Because("no row has a button and passes where and except").
			AdviseOn(filterOption(roles.Filters[0]), "check their values, in which case matters")
	}
	return problem.NoEvents.Because("no row has a button").
		AdviseOn(option.Button, "if this is the wrong column, use the button option")
}

// checkReleases refuses a release that no row had, if its column tells rows apart by other values.
func checkReleases(w *Watcher, end End) *problem.Problem {
	roles := w.plan.Roles
	if !roles.HasReleaseRows() || end.LeftOut.Releases > 0 {
		return nil
	}
	values := survey.ReleaseValues(roles)
	if len(values) < 2 || slices.Contains(values, roles.Releases.Values[0]) {
		return nil
	}
	return problem.MissingColumn.Because("no row is a release: %s", ReleaseSought(roles)).
		AdviseOn(option.Release, "give one of those")
}

// ReleaseSought says what the release option looks for, and what its column has instead.
func ReleaseSought(roles *columns.Roles) string {
	values := cmp.Or(problem.List(survey.ReleaseValues(roles)), "nothing")
	return fmt.Sprintf("release looks for %s in the column %s, which has %s",
		problem.Quote(roles.Releases.Values[0]), roles.Releases.Column, values)
}

func filterOption(filter columns.Filter) option.Name {
	if filter.Excludes {
		return option.Except
	}
	return option.Where
}
