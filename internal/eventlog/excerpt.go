package eventlog

import (
	"slices"
	"strconv"
	"strings"

	"github.com/longpush/longpush/internal/rows"
)

// Excerpt is a few events, copied with their rows so that they outlive their batch.
type Excerpt struct {
	Batch
	rows  rows.Batch
	names []byte
}

// Reset empties the excerpt, and keeps its memory.
func (x *Excerpt) Reset() {
	x.Events, x.picked, x.names = x.Events[:0], x.picked[:0], x.names[:0]
	x.rows.Reset()
}

// Append copies an event.
func (x *Excerpt) Append(from *Batch, i int) {
	e := from.Events[i]
	x.rows.AppendGist(from.Rows, int(e.Row))
	x.names = append(x.names, e.Button.Name...)
	e.Row, e.Button.Name = int32(len(x.Events)), x.names[len(x.names)-len(e.Button.Name):]
	x.Events, x.picked, x.Rows = append(x.Events, e), append(x.picked, e.Row), &x.rows
}

// Size returns about how many bytes the excerpt holds.
func (x *Excerpt) Size() int { return x.rows.Size() }

// Other is a column that is neither the button nor the time.
type Other struct {
	rows.Column
	Label  string // its name, or its number if it has none
	Option string // what to give an option so that it means this column
}

// IsGivenAs reports whether an option's column is this one, by its name or its number.
func (o Other) IsGivenAs(column string) bool {
	return strings.EqualFold(column, o.Label) || column == strconv.Itoa(o.Index+1)
}

// OtherColumns returns the other columns that the events of b have, up to mostColumns.
func (r *Reader) OtherColumns(b *Batch) (others []Other) {
	if b.Rows.IsGrid() && b.Rows.Rows[0].Width == 2 && len(r.Layout().Header) <= 2 {
		return nil
	}
	names, byName := header(r.Layout().Header), false
	for i := 0; r.Layout().Header == nil && i < len(b.Events) && len(names) < mostColumns; i++ {
		switch row := &b.Rows.Rows[b.Events[i].Row]; {
		case row.Shape != rows.Object && !byName:
			names = append(names, make(header, max(min(int(row.Width), mostColumns)-len(names), 0))...)
		case row.Shape == rows.Object && row.Width > 2:
			if !byName {
				names, byName = nil, true
			}
			r.objects.names = b.Rows.Names(r.objects.names[:0], int(b.Events[i].Row))
			for k, name := range r.objects.names[:min(len(r.objects.names), mostColumns)] {
				isKnown := k < len(names) && string(names[k]) == string(name)
				if !isKnown && len(name) > 0 && !slices.ContainsFunc(names, func(known []byte) bool { return rows.SameName(known, string(name)) }) {
					names = append(names, name)
				}
			}
		}
	}
	names = names[:min(len(names), mostColumns)]
	for index := range names {
		other := Other{Column: r.Layout().Column(index), Label: names.name(index), Option: names.option(index)}
		isUsed := index == r.Columns.Button.Index || index == r.Columns.Time.Index
		if byName {
			other = member(other.Label)
			isUsed = rows.SameName(names[index], r.Columns.Button.Name) || rows.SameName(names[index], r.Columns.Time.Name)
		} else if other.Label == "" {
			other.Label = other.Option
		}
		if !isUsed {
			others = append(others, other)
		}
	}
	return others
}

// member has no Option if its name has an equals sign, since members have no fixed numbers.
func member(name string) Other {
	other := Other{Column: rows.Column{Index: absent, Name: name}, Label: name}
	if !strings.Contains(name, "=") {
		other.Option = name
	}
	return other
}

// Used returns the button's or the time's column, as OtherColumns would.
func (r *Reader) Used(column rows.Column) Other {
	names := header(r.Layout().Header)
	switch {
	case column.Name != "":
		used := member(column.Name)
		used.Index = column.Index
		return used
	case names == nil:
		names = r.standInHeader()
	}
	return Other{column, names.name(column.Index), names.option(column.Index)}
}
