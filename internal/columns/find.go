package columns

import (
	"cmp"
	"slices"

	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file fills the roles: from the user's options, and from what the survey applies.

// Find resolves the user's options against a log's head. If it refuses them,
// r still holds the columns that it found, so that they can be described.
func (r *Roles) Find(head *rows.Head, asked Selection) error {
	*r = Roles{Head: head, Asked: asked, AreByNumber: asked.widthByNumber() > 0, ArePairs: StartsWithPair(head)}
	if head.Layout.Header == nil {
		r.header = r.standInHeader()
	} else {
		r.header = newHeader(head.Layout.Header)
	}
	found := asked.find(r.header, true)
	shown := r.shownHeader()
	r.Button = r.columnAt(found.button, shown)
	r.Time = r.columnAt(found.time, shown)
	r.ReleaseTime = r.columnAt(found.releaseTime, shown)
	r.Releases.Column = None
	for _, use := range asked.Uses {
		r.addUse(use)
	}

	refusal := r.check(r.header, found, shown)
	if head.Layout.Form == rows.JSON {
		r.ArraysRefusal = refusal
		refusal = nil
		r.findMembers()
	}
	switch {
	case asked.Events != "" && !head.InDocument:
		return noSuchMember(asked.Events, head)
	case refusal == nil:
		return nil
	case head.Layout.Header == nil && len(head.Rows) == 0 && head.Fault != nil:
		return head.Fault // The first row can't even be split, which is the better reason.
	}
	return refusal.OnLine(cmp.Or(head.Layout.HeaderLine, head.Layout.Line))
}

// StartsWithPair reports whether a log's first row is a JSON array of two values.
func StartsWithPair(head *rows.Head) bool {
	return len(head.Rows) > 0 && head.Rows[0].Shape == rows.Array && head.Rows[0].Width == 2
}

// pairHeader is made once, since the puzzle's own requests are too small to pay for it. Nothing changes it.
var pairHeader = &header{
	names: [][]byte{[]byte("button"), []byte("time")},
	words: []words.Name{{"button"}, {"time"}},
}

// standInHeader names the columns of arrays, and of a table without a header.
func (r *Roles) standInHeader() *header {
	layout := &r.Head.Layout
	width := layout.Width
	if layout.Form == rows.JSON {
		width = min(r.Asked.widthByNumber(), rows.MaxColumns)
	}
	if width <= 2 && !layout.IsReversed {
		return pairHeader
	}
	names := make([][]byte, max(width, 2))
	if width > 2 && !r.AreByNumber {
		return newHeader(names)
	}
	names[0], names[1] = []byte("button"), []byte("time")
	if layout.IsReversed {
		slices.Reverse(names[:2])
	}
	return newHeader(names)
}

// shownHeader returns the names to show to the user. One who gives numbers is not shown names that the log lacks.
func (r *Roles) shownHeader() *header {
	if r.Head.Layout.Header == nil && r.AreByNumber {
		return newHeader(make([][]byte, len(r.header.names)))
	}
	return r.header
}

// columnAt returns a column of a table or of arrays.
func (r *Roles) columnAt(index int, shown *header) Column {
	if index == absent {
		return None
	}
	name := shown.name(index)
	given := shown.option(index, name)
	return Column{
		Address: r.Head.Layout.Address(index),
		Label:   cmp.Or(name, given),
		Option:  given,
		Words:   shown.wordsAt(index),
	}
}

// addUse resolves one of the user's options. Its column keeps the user's spelling.
func (r *Roles) addUse(use Use) {
	column := Column{Address: r.Head.Layout.Address(r.header.given(use.Column)), Label: use.Column, Option: use.Column}
	if r.Head.Layout.Form == rows.JSON {
		column.Name = use.Column
	}
	switch use.Option {
	case option.By:
		r.By = append(r.By, GroupColumn{Column: column})
	case option.Restart:
		r.Restart = append(r.Restart, GroupColumn{Column: column})
	case option.Release:
		r.Releases.Column = column
		if use.HasValue {
			r.Releases.Values = []string{use.Value}
		}
	default:
		r.addFilter(Filter{Column: column, Values: []string{use.Value}, Excludes: use.Option == option.Except})
	}
}

// addFilter joins the values of one option on one column, since they are alternatives.
func (r *Roles) addFilter(added Filter) {
	i := slices.IndexFunc(r.Filters, func(f Filter) bool {
		return f.Is(added.Column) && f.Excludes == added.Excludes && f.IsApplied == added.IsApplied
	})
	if i < 0 {
		r.Filters = append(r.Filters, added)
		return
	}
	r.Filters[i].Values = append(r.Filters[i].Values, added.Values...)
}

// Apply adds a release, where or except that the user did not give, and returns it as options.
func (r *Roles) Apply(name option.Name, column Column, values ...string) problem.Options {
	filter := Filter{Column: column, Values: slices.Clip(values), Excludes: name == option.Except, IsApplied: true}
	switch {
	case len(values) == 0:
	case name == option.Release:
		r.Releases = filter
	default:
		r.addFilter(filter)
	}
	return column.Picking(name, values...)
}
