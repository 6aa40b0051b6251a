// Package columns resolves the user's options to a log's columns.
//
// In go a log's head and a [Selection], and out come the [Roles]: which column is the
// button, which the time, and which rows count. Start reading at [Roles.Find].
package columns

import (
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
)

// mostColumns is how many of a log's columns are listed and judged. Each costs a pass over
// the head, and the widest real exports, those of E-Prime and Gorilla, have about 200.
const mostColumns = 256

// Roles says which of a log's columns are in use, and for what. Find fills it from the user's
// options, and the survey may add to it. It is valid as long as its head is.
type Roles struct {
	Head *rows.Head
	// Asked is what the columns were found by.
	Asked Selection

	// With the duration option, Time holds the durations.
	Button, Time Column
	// ReleaseTime exists only for hold.
	ReleaseTime Column
	// Releases picks the rows that are releases. Without such rows it has no values.
	Releases Filter
	// NewPresses picks the rows that the log flags as no repeat. Without such a flag it has no values.
	NewPresses Filter
	// Filters holds those of where and except.
	Filters     []Filter
	By, Restart []GroupColumn

	// AreByNumber is true if an option gives a column by its number.
	AreByNumber bool
	// ArePairs is true of JSON pairs, which programs send. They are taken as they are.
	ArePairs bool
	// HasCompactTimes is true if times such as 20310506105958 are date-times.
	HasCompactTimes bool
	// ArraysRefusal says why the arrays in JSON lack the columns. It counts only once an array comes.
	ArraysRefusal *problem.Problem

	// header is the table's header, or what stands in for one.
	header   *header
	members  members
	attempts attempts
	// scratch holds the names of the row that is being looked at.
	scratch [][]byte
}

// At returns the column at an index of a table's rows.
func (r *Roles) At(index int) Column {
	if index >= len(r.header.names) {
		return None
	}
	return r.columnAt(index, r.shownHeader())
}

// All returns the columns that the head has, up to mostColumns.
func (r *Roles) All() []Column {
	byPlace, byName := r.header, newHeader(nil)
	if r.Head.Layout.Header == nil {
		byPlace, byName = headersOfRows(&r.Head.Batch)
	}
	all := make([]Column, 0, min(len(byPlace.names)+len(byName.names), mostColumns))
	for index := range min(len(byPlace.names), mostColumns) {
		all = append(all, r.columnAt(index, byPlace))
	}
	for index := range min(len(byName.names), mostColumns-len(all)) {
		all = append(all, Member(byName.name(index)))
	}
	return all
}

// headersOfRows returns an empty name for each cell of the widest row, and the names of all the objects' members.
func headersOfRows(b *rows.Batch) (byPlace, byName *header) {
	width := 0
	byName = newHeader(nil)
	var names [][]byte
	for i := range b.Rows {
		switch row := &b.Rows[i]; {
		case i > 0 && row.HasNamesOf(&b.Rows[i-1]):
		case isObject(*row):
			names = b.Names(names[:0], i)
			byName.addNew(names)
		default:
			width = max(width, int(row.Width))
		}
	}
	return newHeader(make([][]byte, min(width, mostColumns))), byName
}

// Marking returns the columns that say of an event whether it is a release, and which group it is in.
func (r *Roles) Marking() (marking []*Column) {
	if r.Releases.Exists() {
		marking = append(marking, &r.Releases.Column)
	}
	for _, groups := range [...][]GroupColumn{r.By, r.Restart} {
		for i := range groups {
			marking = append(marking, &groups[i].Column)
		}
	}
	return marking
}

// RoleOf returns what a column is used for, or nothing.
func (r *Roles) RoleOf(column Column) problem.Role {
	switch {
	case column.Is(r.Button):
		return problem.ButtonRole
	case column.Is(r.Time):
		if r.Asked.IsDuration {
			return problem.DurationRole
		}
		return problem.TimeRole
	case column.Is(r.ReleaseTime), column.Is(r.Releases.Column):
		return problem.ReleaseRole
	}
	return ""
}

// HasWhereOn reports whether a where picks rows by a column.
func (r *Roles) HasWhereOn(column Column) bool {
	return slices.ContainsFunc(r.Filters, func(f Filter) bool { return !f.Excludes && f.Is(column) })
}

// IsLeftToUser reports whether the user's own options pick rows or make groups by a column, so that no rule may use it.
func (r *Roles) IsLeftToUser(column Column) bool {
	picks := func(f Filter) bool { return !f.IsApplied && !f.Excludes && f.Is(column) }
	groups := func(group GroupColumn) bool { return !group.IsApplied && group.Is(column) }
	if picks(r.Releases) || slices.ContainsFunc(r.Filters, picks) {
		return true
	}
	return slices.ContainsFunc(r.By, groups) || slices.ContainsFunc(r.Restart, groups)
}

// PicksGroups reports whether a filter is a where on a column of by.
func (r *Roles) PicksGroups(f Filter) bool {
	return !f.Excludes && slices.ContainsFunc(r.By, func(group GroupColumn) bool { return f.Is(group.Column) })
}

// GroupsBy reports whether a column is one of by or restart.
func (r *Roles) GroupsBy(column Column) bool {
	isColumn := func(group GroupColumn) bool { return group.Is(column) }
	return slices.ContainsFunc(r.By, isColumn) || slices.ContainsFunc(r.Restart, isColumn)
}

// Date returns the column of dates that may go with times of day.
func (r *Roles) Date() Column {
	date := r.At(r.header.date())
	if listed := r.members.listed; listed != nil {
		date.Name = listed.name(listed.date())
	}
	return date
}

// HasReleaseRows reports whether some rows are releases.
func (r *Roles) HasReleaseRows() bool { return len(r.Releases.Values) > 0 }

// HasReleases reports whether the log says when its buttons came up, by rows or by a column of times.
func (r *Roles) HasReleases() bool { return r.HasReleaseRows() || r.ReleaseTime.Exists() }

// LackOnlyButton reports whether the time was found by its name, and the button was not.
func (r *Roles) LackOnlyButton() bool {
	if r.Head.Layout.Form == rows.JSON {
		return r.Time.Name != "" && r.Button.Name == ""
	}
	return r.Head.Layout.Header != nil && r.Time.Exists() && !r.Button.Exists()
}

// HaveNames reports whether a header or objects say which column is which.
func (r *Roles) HaveNames() bool { return r.Head.Layout.Header != nil || r.Time.Name != "" }

// GoByPlace reports whether neither a name nor an option says which column is which.
func (r *Roles) GoByPlace() bool {
	return !r.HaveNames() && r.Asked.Button == "" && r.Asked.Time == ""
}

// AreOpenToDoubt reports whether longpush may decide what the log means, and refuse it where it can't.
func (r *Roles) AreOpenToDoubt() bool { return r.Asked.Auto && !r.ArePairs }

// HeaderMayBeData reports whether the header has the very numbers that the options give, and a time.
func (r *Roles) HeaderMayBeData() bool {
	layout := &r.Head.Layout
	if layout.Header == nil || !isNumbered(r.Asked.Time) || r.header.index(r.Asked.Time) == absent {
		return false
	}
	return r.Asked.hasTimeByNumber(layout.Header, layout.Separator)
}
