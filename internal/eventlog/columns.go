package eventlog

import (
	"cmp"
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// Columns finds a log's columns, once. Each has an index, for a table's rows
// and for arrays, and once an object has shown them, a name for objects.
type Columns struct {
	Button, Time rows.Column
	ReleaseTime  rows.Column // only for hold
	AreByNumber  bool        // an option gives a column by its number

	head  *rows.Head
	asked *Selection
	names header // the header, or what stands in for one

	given     []*givenColumn // all but the button and the time
	arraysErr *problem.Problem
	members   members
	headTimes push.TimeReader
}

// givenColumn is an option's column. Each has its own, since a rows.Column remembers its padding.
type givenColumn struct {
	rows.Column
	use Use
}

// find chooses the columns of a table, or of JSON's arrays.
func (c *Columns) find(head *rows.Head, asked *Selection) error {
	layout := &head.Layout
	*c = Columns{head: head, asked: asked, names: layout.Header, AreByNumber: asked.widthByNumber() > 0}
	if c.names == nil {
		c.names = c.standInHeader()
	}
	found := asked.find(c.names, true)
	c.Button = layout.Column(found.button)
	c.Time = layout.Column(found.time)
	c.ReleaseTime = layout.Column(found.releaseTime)
	for _, use := range asked.Uses {
		c.given = append(c.given, &givenColumn{layout.Column(c.names.given(use.Column)), use})
	}

	refusal := asked.check(c.names, found, c.shownNames())
	switch {
	case asked.Events != "" && !head.InDocument:
		return noSuchMember(asked.Events, head)
	case layout.Form == rows.JSON:
		c.arraysErr = refusal // it may have only objects
		c.surveyObjects()
		return nil
	case refusal == nil:
		return nil
	case layout.Header == nil && len(head.Rows) == 0 && head.Fault != nil: // that is the better reason
		return head.Fault
	}
	return refusal.OnLine(cmp.Or(layout.HeaderLine, layout.Line))
}

// Of returns the columns that an option gave, in their order.
func (c *Columns) Of(option string) (columns []*rows.Column) {
	for _, given := range c.given {
		if given.use.Option == option {
			columns = append(columns, &given.Column)
		}
	}
	return columns
}

// standInHeader names the columns of arrays, and of a table without a header.
func (c *Columns) standInHeader() header {
	layout := &c.head.Layout
	width := layout.Width
	if layout.Form == rows.JSON {
		width = min(c.asked.widthByNumber(), rows.MaxColumns)
	}
	names := make(header, max(width, 2))
	if width > 2 && !c.AreByNumber {
		return names
	}
	names[0], names[1] = []byte("button"), []byte("time")
	if layout.IsReversed {
		slices.Reverse(names[:2])
	}
	return names
}

// shownNames leaves out the names that stand in where columns go by number, which the log does not have.
func (c *Columns) shownNames() header {
	if c.head.Layout.Header == nil && c.AreByNumber {
		return make(header, len(c.names))
	}
	return c.names
}

// HeaderMayBeData reports whether the header has the very numbers that the options give, and a time.
func (c *Columns) HeaderMayBeData() bool {
	names := header(c.head.Layout.Header)
	timeIsNumberAndName := number(c.asked.Time) != absent && names.index(c.asked.Time) != absent
	return timeIsNumberAndName && c.asked.hasTimeByNumber(names, c.head.Layout.Separator)
}

// Date returns the column of dates that may go with times of day.
func (c *Columns) Date() rows.Column {
	column := c.head.Layout.Column(c.names.date())
	column.Name = c.members.listed.name(c.members.listed.date())
	return column
}

// HasReleases reports whether the log says when its buttons came up, once it has had an event.
func (c *Columns) HasReleases() bool { return c.asked.HasReleaseRows() || c.ReleaseTime.Exists() }

// HaveNames reports whether a header or objects say which column is which.
func (c *Columns) HaveNames() bool { return c.head.Layout.Header != nil || c.Time.Name != "" }
