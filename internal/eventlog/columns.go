package eventlog

import (
	"cmp"
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// mostColumns is how many of a log's columns are listed and judged. Each costs a pass over
// the head, and the widest real exports, those of E-Prime and Gorilla, have about 200.
const mostColumns = 256

// Columns says which of a log's columns are in use, and for what. [FindColumns] makes it from the
// user's options, and the survey may add to it. It is valid as long as its head is.
type Columns struct {
	Head *rows.Head
	// Asked is what the columns were found by.
	Asked Selection

	Button, Time Column
	// ReleaseTime exists only for hold.
	ReleaseTime Column
	// Releases picks the rows that are releases. Without such rows it has no values.
	Releases Filter
	// Filters holds those of where and except.
	Filters     []Filter
	By, Restart []GroupColumn

	// IsButtonApplied is true if Asked has a button that the user did not give.
	IsButtonApplied bool
	// AreByNumber is true if an option gives a column by its number.
	AreByNumber bool
	// ArePairs is true of JSON pairs, which programs send. They are taken as they are.
	ArePairs bool

	// header is the table's header, or what stands in for one.
	header *header
	// arraysRefusal says why the arrays in JSON lack the columns. It counts only once an array comes.
	arraysRefusal *problem.Problem
	members       members
}

// FindColumns resolves the user's options against a log's head. If it refuses
// them, it still returns the columns that it found, so that they can be described.
func FindColumns(head *rows.Head, asked Selection) (*Columns, error) {
	c := new(Columns)
	return c, c.Find(head, asked)
}

// Find is FindColumns into c, which spares an allocation.
func (c *Columns) Find(head *rows.Head, asked Selection) error {
	*c = Columns{Head: head, Asked: asked, AreByNumber: asked.widthByNumber() > 0, ArePairs: StartsWithPair(head)}
	if head.Layout.Header == nil {
		c.header = c.standInHeader()
	} else {
		c.header = newHeader(head.Layout.Header)
	}
	found := asked.find(c.header, true)
	shown := c.shownHeader()
	c.Button = c.columnAt(found.button, shown)
	c.Time = c.columnAt(found.time, shown)
	c.ReleaseTime = c.columnAt(found.releaseTime, shown)
	c.Releases.Column = NoColumn
	for _, use := range asked.Uses {
		c.addUse(use)
	}

	refusal := asked.check(c.header, found, shown)
	if head.Layout.Form == rows.JSON {
		c.arraysRefusal = refusal
		refusal = nil
		c.findMembers()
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
func (c *Columns) standInHeader() *header {
	layout := &c.Head.Layout
	width := layout.Width
	if layout.Form == rows.JSON {
		width = min(c.Asked.widthByNumber(), rows.MaxColumns)
	}
	if width <= 2 && !layout.IsReversed {
		return pairHeader
	}
	names := make([][]byte, max(width, 2))
	if width > 2 && !c.AreByNumber {
		return newHeader(names)
	}
	names[0], names[1] = []byte("button"), []byte("time")
	if layout.IsReversed {
		slices.Reverse(names[:2])
	}
	return newHeader(names)
}

// shownHeader returns the names to show to the user. One who gives numbers is not shown names that the log lacks.
func (c *Columns) shownHeader() *header {
	if c.Head.Layout.Header == nil && c.AreByNumber {
		return newHeader(make([][]byte, len(c.header.names)))
	}
	return c.header
}

// columnAt returns a column of a table or of arrays.
func (c *Columns) columnAt(index int, shown *header) Column {
	if index == absent {
		return NoColumn
	}
	name := shown.name(index)
	option := shown.option(index, name)
	return Column{
		Column: c.Head.Layout.Column(index),
		Label:  cmp.Or(name, option),
		Option: option,
		Words:  shown.wordsAt(index),
	}
}

// At returns the column at an index of a table's rows.
func (c *Columns) At(index int) Column {
	if index >= len(c.header.names) {
		return NoColumn
	}
	return c.columnAt(index, c.shownHeader())
}

// addUse resolves one of the user's options. Its column keeps the user's spelling.
func (c *Columns) addUse(use Use) {
	column := Column{Column: c.Head.Layout.Column(c.header.given(use.Column)), Label: use.Column, Option: use.Column}
	if c.Head.Layout.Form == rows.JSON {
		column.Name = use.Column
	}
	switch use.Option {
	case "by":
		c.By = append(c.By, GroupColumn{Column: column})
	case "restart":
		c.Restart = append(c.Restart, GroupColumn{Column: column})
	case "release":
		c.Releases.Column = column
		if use.HasValue {
			c.Releases.Values = []string{use.Value}
		}
	default:
		c.addFilter(Filter{Column: column, Values: []string{use.Value}, Excludes: use.Option == "except"})
	}
}

// addFilter joins the values of one option on one column, since they are alternatives.
func (c *Columns) addFilter(added Filter) {
	i := slices.IndexFunc(c.Filters, func(f Filter) bool {
		return f.Is(added.Column) && f.Excludes == added.Excludes && f.IsApplied == added.IsApplied
	})
	if i < 0 {
		c.Filters = append(c.Filters, added)
		return
	}
	c.Filters[i].Values = append(c.Filters[i].Values, added.Values...)
}

// Apply adds a release, where or except that the user did not give, and returns it as options.
func (c *Columns) Apply(option string, column Column, values ...string) problem.Options {
	filter := Filter{Column: column, Excludes: option == "except", IsApplied: true}
	for _, value := range values {
		filter.Values = append(filter.Values, withoutPadding(value))
	}
	switch {
	case len(values) == 0:
	case option == "release":
		c.Releases = filter
	default:
		c.addFilter(filter)
	}
	return column.Picking(option, values...)
}

// Clone returns a copy that can be changed without changing c.
func (c *Columns) Clone() Columns {
	clone := *c
	clone.Filters = slices.Clone(c.Filters)
	clone.By = slices.Clone(c.By)
	clone.Restart = slices.Clone(c.Restart)
	clone.members.unseen = slices.Clone(c.members.unseen)
	return clone
}

// All returns the columns that the head has, up to mostColumns.
func (c *Columns) All() []Column {
	byPlace, byName := c.header, newHeader(nil)
	if c.Head.Layout.Header == nil {
		byPlace, byName = headersOfRows(&c.Head.Batch)
	}
	all := make([]Column, 0, min(len(byPlace.names)+len(byName.names), mostColumns))
	for index := range min(len(byPlace.names), mostColumns) {
		all = append(all, c.columnAt(index, byPlace))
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

// markingColumns returns the columns that say of an event whether it is a release, and which group it is in.
func (c *Columns) markingColumns() (marking []*Column) {
	if c.Releases.Exists() {
		marking = append(marking, &c.Releases.Column)
	}
	for _, groups := range [...][]GroupColumn{c.By, c.Restart} {
		for i := range groups {
			marking = append(marking, &groups[i].Column)
		}
	}
	return marking
}

// RoleOf returns what a column is used for, or nothing.
func (c *Columns) RoleOf(column Column) problem.Role {
	switch {
	case column.Is(c.Button):
		return problem.ButtonRole
	case column.Is(c.Time):
		return problem.TimeRole
	case column.Is(c.ReleaseTime), column.Is(c.Releases.Column):
		return problem.ReleaseRole
	}
	return ""
}

// HasWhereOn reports whether a where picks rows by a column.
func (c *Columns) HasWhereOn(column Column) bool {
	return slices.ContainsFunc(c.Filters, func(f Filter) bool { return !f.Excludes && f.Is(column) })
}

// GroupsBy reports whether a column is one of by or restart.
func (c *Columns) GroupsBy(column Column) bool {
	isColumn := func(group GroupColumn) bool { return group.Is(column) }
	return slices.ContainsFunc(c.By, isColumn) || slices.ContainsFunc(c.Restart, isColumn)
}

// Date returns the column of dates that may go with times of day.
func (c *Columns) Date() Column {
	date := c.At(c.header.date())
	if listed := c.members.listed; listed != nil {
		date.Name = listed.name(listed.date())
	}
	return date
}

// HasReleaseRows reports whether some rows are releases.
func (c *Columns) HasReleaseRows() bool { return len(c.Releases.Values) > 0 }

// HasReleases reports whether the log says when its buttons came up, by rows or by a column of times.
func (c *Columns) HasReleases() bool { return c.HasReleaseRows() || c.ReleaseTime.Exists() }

// LackOnlyButton reports whether the time was found by its name, and the button was not.
func (c *Columns) LackOnlyButton() bool {
	if c.Head.Layout.Form == rows.JSON {
		return c.Time.Name != "" && c.Button.Name == ""
	}
	return c.Head.Layout.Header != nil && c.Time.Exists() && !c.Button.Exists()
}

// HaveNames reports whether a header or objects say which column is which.
func (c *Columns) HaveNames() bool { return c.Head.Layout.Header != nil || c.Time.Name != "" }

// GoByPlace reports whether neither a name nor an option says which column is which.
func (c *Columns) GoByPlace() bool {
	return !c.HaveNames() && c.Asked.Button == "" && c.Asked.Time == ""
}

// AreOpenToDoubt reports whether longpush may decide what the log means, and refuse it where it can't.
func (c *Columns) AreOpenToDoubt() bool { return c.Asked.Auto && !c.ArePairs }

// IsButton reports whether a cell names a button. A word for no response does only if it must be taken as it is.
func (c *Columns) IsButton(cell rows.Value) bool {
	if cell.Kind == rows.Null || len(cell.Text) == 0 {
		return false
	}
	if !c.AreOpenToDoubt() || !words.IsNoResponse(cell.Text) {
		return true
	}
	return c.Asked.asksFor(cell.Text)
}

// HeaderMayBeData reports whether the header has the very numbers that the options give, and a time.
func (c *Columns) HeaderMayBeData() bool {
	layout := &c.Head.Layout
	if layout.Header == nil || !isNumbered(c.Asked.Time) || c.header.index(c.Asked.Time) == absent {
		return false
	}
	return c.Asked.hasTimeByNumber(layout.Header, layout.Separator)
}
