package survey

import (
	"cmp"

	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// These keep a description to about a line of a terminal for each value, and a screen for each column.
const (
	mostDescribed    = 10
	longestDescribed = 100
)

// Describe returns the head's columns as people are shown them, before any filter.
func Describe(roles *columns.Roles) (described []problem.Description) {
	first := firstRows(roles.Head)
	for _, column := range roles.All() {
		filled := readValues(roles.Head, column, first, nil).filled()
		description := problem.Description{
			Name:   push.Text(cmp.Or(column.Option, column.Label)),
			Role:   roles.RoleOf(column),
			Values: []push.Text{},
			More:   len(filled) > mostDescribed,
		}
		for _, value := range filled[:min(len(filled), mostDescribed)] {
			start, isCut := problem.Shorten(value, longestDescribed)
			if isCut {
				start += "…"
			}
			description.Values = append(description.Values, push.Text(start))
		}
		described = append(described, description)
	}
	return described
}

// ReleaseValues returns the values that the head has in the column of the release option.
func ReleaseValues(roles *columns.Roles) []string {
	return readValues(roles.Head, roles.Releases.Column, firstRows(roles.Head), nil).filled()
}

// firstRows leaves out the rows by which copies of the header have lengthened the head.
func firstRows(head *rows.Head) []int32 { return head.All(nil)[:min(len(head.Rows), rows.HeadRows)] }
