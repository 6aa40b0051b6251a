package eventlog

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
)

// mostFields is how many columns are looked at, where each costs a search of the row.
const mostFields = 256

// Field is any column of a log, with the names that people know it by.
type Field struct {
	rows.Column
	Label  string // its name, or its number if it has none
	Option string // what to give an option so that it means this column, if anything does
	Role   problem.Role
}

// is reports whether a column in use reads this field.
func (f *Field) is(used rows.Column) bool {
	if f.Index == absent {
		return rows.SameName([]byte(f.Name), used.Name)
	}
	return f.Index == used.Index
}

// IsSame reports whether two fields are one column.
func (f *Field) IsSame(other Field) bool { return f.is(other.Column) }

// IsGivenAs reports whether an option's column is this one, by its name or its number.
func (f *Field) IsGivenAs(column string) bool {
	return strings.EqualFold(column, f.Label) || f.Index != absent && number(column) == f.Index
}

// Fields returns the columns that the rows of some batches have, up to mostFields.
func (c *Columns) Fields(batches ...*rows.Batch) []Field {
	byPlace := header(c.input.Layout.Header)
	var byName, scratch header
	for _, b := range batches {
		for i, row := range b.Rows {
			switch {
			case c.input.Layout.Header != nil:
			case isObject(row):
				scratch = b.Names(scratch[:0], i)
				byName = byName.with(scratch)
			case int(row.Width) > len(byPlace):
				byPlace = make(header, min(row.Width, mostFields))
			}
		}
	}
	var fields []Field
	for index := range min(len(byPlace), mostFields) {
		option := byPlace.option(index)
		fields = append(fields, Field{Column: c.input.Layout.Column(index), Label: cmp.Or(byPlace.name(index), option), Option: option})
	}
	for index := range min(len(byName), mostFields-len(fields)) {
		fields = append(fields, memberField(byName.name(index)))
	}
	for i := range fields {
		fields[i].Role = c.roleOf(&fields[i])
	}
	return fields
}

// Used returns the button's or the time's column as a Field.
func (c *Columns) Used(column rows.Column) Field {
	if column.Name != "" {
		return memberField(column.Name)
	}
	return Field{Column: column, Label: c.names.name(column.Index), Option: c.names.option(column.Index)}
}

// memberField has no Option if its name has an equals sign, since members have no fixed numbers.
func memberField(name string) Field {
	field := Field{Column: member(name), Label: name}
	if !strings.Contains(name, "=") {
		field.Option = name
	}
	return field
}

// with adds the names that h lacks, up to mostFields.
func (h header) with(names header) header {
	for i, name := range names[:min(len(names), mostFields)] {
		isInPlace := i < len(h) && bytes.Equal(h[i], name)
		if len(h) < mostFields && !isInPlace && names.name(i) != "" && h.index(names.name(i)) == absent {
			h = append(h, name)
		}
	}
	return h
}

func (c *Columns) roleOf(f *Field) problem.Role {
	isRelease := func(given *givenColumn) bool { return given.name == "release" && f.is(given.Column) }
	switch {
	case f.is(c.Button):
		return problem.ButtonRole
	case f.is(c.Time):
		return problem.TimeRole
	case f.is(c.ReleaseTime), slices.ContainsFunc(c.given, isRelease):
		return problem.ReleaseRole
	}
	return ""
}
