package eventlog

import (
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/words"
)

// This file finds where a log that was given no release option says that a button came up.

// SuggestRelease returns the release option that the first rows leave as the
// only choice, with any filter that it needs.
func (c *Columns) SuggestRelease() problem.Suggestion {
	others := c.candidates().that(func(p *Profile) bool { return !p.is(c.Button) && !p.is(c.Time) && p.Option != "" })
	marks := others.that(func(p *Profile) bool { return len(p.releaseValues()) > 0 })
	if len(marks) == 1 && len(marks[0].releaseValues()) == 1 {
		return c.suggestReleaseRows(marks[0])
	}
	times := others.that(func(p *Profile) bool {
		return p.holdsTimes() && p.name.HasAny(ends) && !p.name.HasAny(words.Duration) && c.mostlyFollowsTime(p)
	})
	if len(marks) == 0 && len(times) == 1 {
		return problem.Suggestion{Release: times[0].Option}
	}
	return problem.Suggestion{}
}

// suggestReleaseRows also leaves out the rows that are neither presses nor releases, such as a mouse's moves.
func (c *Columns) suggestReleaseRows(mark *Profile) problem.Suggestion {
	suggestion := problem.Suggestion{Release: mark.Option + "=" + mark.releaseValues()[0]}
	isFiltered := slices.ContainsFunc(c.of("where"), func(given *givenColumn) bool { return mark.is(given.Column) })
	if len(mark.values) <= 2 || isFiltered {
		return suggestion
	}
	presses := words.Presses(mark.values)
	if len(words.Having(mark.values, words.SureRelease)) > 0 { // a bare "down" is then a wheel's or an arrow's
		presses = words.Presses(slices.DeleteFunc(slices.Clone(mark.values), func(value string) bool {
			return strings.EqualFold(value, "down") && slices.ContainsFunc(mark.values, isUp)
		}))
	}
	if len(presses) != 1 {
		return problem.Suggestion{}
	}
	suggestion.Where = []string{mark.Option + "=" + presses[0]}
	return suggestion
}

func isUp(value string) bool { return strings.EqualFold(value, "up") }

// releaseValues returns the column's values that mean a release.
func (p *Profile) releaseValues() []string {
	const mostStates = 20
	if len(p.values) < 2 || len(p.values) > mostStates {
		return nil
	}
	if sure := words.Having(p.values, words.SureRelease); len(sure) > 0 {
		return sure
	}
	areArrows := slices.ContainsFunc(p.values, words.IsSide)
	if !areArrows && len(words.Presses(p.values)) > 0 {
		return words.Having(p.values, words.MaybeRelease)
	}
	return slices.DeleteFunc(slices.Clone(p.values), func(value string) bool {
		return len(p.values) > 2 || !p.name.MeansUpBy(value)
	})
}

// mostlyFollowsTime reports whether a column's times are mostly later than their rows' own.
func (c *Columns) mostlyFollowsTime(p *Profile) bool {
	sample := c.input.Sample()
	times := sample.AllValues(c.Time)
	var reader push.TimeReader
	later := 0
	for row, value := range sample.AllValues(p.Column) {
		press, _, pressErr := reader.Read(withDecimalPoint(nil, times[row].Text, ';'))
		release, _, releaseErr := reader.Read(withDecimalPoint(nil, value.Text, ';'))
		if pressErr == nil && releaseErr == nil && press.Less(release) {
			later++
		}
	}
	return 2*later > p.filled
}

// NeedsRelease is the refusal of hold on a log in which no releases were found.
func (c *Columns) NeedsRelease() *problem.Problem {
	refusal := problem.Newf(problem.MissingColumn, "hold needs to know when each button came up, and none of the columns %s "+
		"is named like a release's time; give the release option a column of such times, "+
		"or the column=value that marks the rows which are releases%s", c.candidates().list(), seeDescribe)
	return refusal.Suggesting(c.SuggestRelease())
}

// ReleaseMarks returns the first values of the column that holds or marks the releases.
func (c *Columns) ReleaseMarks() []string {
	column := c.ReleaseTime
	if c.asked.HasReleaseRows() {
		column = c.of("release")[0].Column
	}
	for _, p := range c.Profiles() {
		if p.is(column) {
			return p.values
		}
	}
	return nil
}
