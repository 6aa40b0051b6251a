package survey

import (
	"cmp"
	"slices"

	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/words"
)

// These keep a description to about a line of a terminal for each value, and a screen for each column.
const (
	mostDescribed    = 10
	longestDescribed = 100
)

// Describe returns the head's columns as people are shown them, before any filter.
func Describe(roles *columns.Roles) (described []problem.Description) {
	for _, column := range roles.All() {
		described = append(described, describe(roles, column))
	}
	return described
}

func describe(roles *columns.Roles, column columns.Column) problem.Description {
	var filled []string
	readValues(roles.Head, column, roles.Head.All(nil), func(distinct []string) bool {
		filled = without(distinct, "")
		return len(filled) <= mostDescribed
	})
	description := problem.Description{
		Name:   push.Text(cmp.Or(column.Option, column.Label)),
		Role:   roles.RoleOf(column),
		Values: []push.Text{},
		More:   len(filled) > mostDescribed,
		Number: column.Index + 1,
	}
	for _, value := range filled[:min(len(filled), mostDescribed)] {
		description.Values = append(description.Values, push.Text(problem.Abridge(value, longestDescribed)))
	}
	return description
}

// mostShortlisted leaves room on a terminal of 24 lines for the refusal, and for what to type next.
const mostShortlisted = 16

// Shortlist returns the columns to choose from, if a refusal's advice is to name one.
// Where there are too many, it keeps those that vary and are named like a button, a time or a duration.
func Shortlist(roles *columns.Roles, refusal *problem.Problem) problem.Shortlist {
	namesColumn := slices.ContainsFunc([]option.Name{option.Button, option.Time}, refusal.IsAbout)
	if refusal.Code != problem.MissingColumn && !namesColumn || refusal.IsAbout(option.Events) {
		return problem.Shortlist{}
	}
	all, described := roles.All(), Describe(roles)
	worthOf := func(i int) (worth int) {
		name := all[i].Words.Unjoined()
		if name.HintsAtButtons() || name.HasAny(words.LikelyTime, words.Duration) {
			worth++
		}
		return worth + 2*min(len(described[i].Values), 2)
	}
	places := make([]int, len(all))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(a, b int) int { return worthOf(b) - worthOf(a) })
	list := problem.Shortlist{HasMore: len(all) > mostShortlisted}
	for _, i := range slices.Sorted(slices.Values(places[:min(len(places), mostShortlisted)])) {
		list.Columns = append(list.Columns, described[i])
	}
	return list
}

// ReleaseValues returns the values that the head has in the column of the release option.
func ReleaseValues(roles *columns.Roles) []string {
	return readValues(roles.Head, roles.Releases.Column, roles.Head.All(nil), nil).filled()
}
