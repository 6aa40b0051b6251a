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
	Label   string // its name, or its number if it has none
	Option  string // what to give an option so that it means this column, if anything does
	Role    problem.Role
	GivenTo []string // the options that name it, but for button and time
}

// String quotes the label, for a sentence.
func (f Field) String() string { return problem.Quote(f.Label) }

// Having returns what to give where, except or release so that it means the field's rows with a value.
func (f Field) Having(value string) string { return f.Option + "=" + value }

// Is reports whether a column in use reads this field.
func (f *Field) Is(used rows.Column) bool {
	if f.Index == absent {
		return rows.SameName([]byte(f.Name), used.Name)
	}
	return f.Index == used.Index
}

// Fields returns the columns that the head has, up to mostFields.
func (c *Columns) Fields() []Field {
	b := &c.head.Batch
	byPlace := header(c.head.Layout.Header)
	var byName, scratch header
	for i := 0; i < len(b.Rows) && c.head.Layout.Header == nil; i++ {
		switch row := &b.Rows[i]; {
		case i > 0 && row.HasNamesOf(&b.Rows[i-1]):
		case isObject(*row):
			scratch = b.Names(scratch[:0], i)
			byName = byName.with(scratch)
		case int(row.Width) > len(byPlace):
			byPlace = make(header, min(row.Width, mostFields))
		}
	}
	fields := make([]Field, 0, min(len(byPlace)+len(byName), mostFields))
	for index := range min(len(byPlace), mostFields) {
		option := byPlace.option(index)
		field := Field{Column: c.head.Layout.Column(index), Label: cmp.Or(byPlace.name(index), option), Option: option}
		fields = append(fields, c.withUses(field))
	}
	for index := range min(len(byName), mostFields-len(fields)) {
		fields = append(fields, c.Member(byName.name(index)))
	}
	return fields
}

// Member returns the field of objects that has a name. It has no Option if
// that has an equals sign, since members have no fixed numbers.
func (c *Columns) Member(name string) Field {
	field := Field{Column: member(name), Label: name}
	if !strings.Contains(name, "=") {
		field.Option = name
	}
	return c.withUses(field)
}

// Used returns the button's or the time's column as a Field.
func (c *Columns) Used(column rows.Column) Field {
	if column.Name != "" || column.Index == absent {
		return Field{Column: column, Label: column.Name, Option: column.Name}
	}
	option := c.shownNames().option(column.Index)
	return Field{Column: column, Label: cmp.Or(c.shownNames().name(column.Index), option), Option: option}
}

func (c *Columns) withUses(f Field) Field {
	for _, given := range c.given {
		if f.Is(given.Column) {
			f.GivenTo = append(f.GivenTo, given.use.Option)
		}
	}
	switch {
	case f.Is(c.Button):
		f.Role = problem.ButtonRole
	case f.Is(c.Time):
		f.Role = problem.TimeRole
	case f.Is(c.ReleaseTime), slices.Contains(f.GivenTo, "release"):
		f.Role = problem.ReleaseRole
	}
	return f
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
