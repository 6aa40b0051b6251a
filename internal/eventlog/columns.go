package eventlog

import (
	"bytes"
	"cmp"
	"errors"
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
	By, Restart  []*rows.Column

	input *rows.Reader
	asked *Selection
	names header // the header, or what stands in for one

	given     []*givenColumn // all but the button and the time
	byNumber  bool           // an option gives a column by number
	arraysErr *problem.Problem
	members   members
	profiles  []Profile

	// Each is 0 if there is no such line.
	titleLine         int // a title that was left out, though it reads as an event
	datedTitleLine    int // a title with a local date, which is a lost event only if the log has such dates too
	doubtedHeaderLine int // a header whose names are numbers, so it may be a row of data
}

// givenColumn is an option's column. Each has its own, since a rows.Column remembers its padding.
type givenColumn struct {
	option
	rows.Column
}

var noColumn = rows.Column{Index: absent}

func isFound(column rows.Column) bool { return column.Index != absent || column.Name != "" }

// find chooses the columns of a table, or of JSON's arrays.
func (c *Columns) find(input *rows.Reader, asked *Selection) error {
	layout := &input.Layout
	*c = Columns{input: input, asked: asked, names: layout.Header, byNumber: asked.widthByNumber() > 0}
	if c.names == nil {
		c.names = c.standInHeader()
	}
	found := asked.find(c.names, true)
	c.Button = layout.Column(found.button)
	c.Time = layout.Column(found.time)
	c.ReleaseTime = layout.Column(found.releaseTime)
	for _, given := range asked.others() {
		c.add(given)
	}

	refusal := asked.check(c.names, found)
	switch {
	case layout.Form == rows.JSON:
		c.arraysErr = refusal // it may have only objects
		return nil
	case asked.Events != "":
		return noSuchMember(asked.Events, nil).OnLine(layout.Line)
	case refusal != nil:
		return c.explainMissing(refusal.OnLine(cmp.Or(layout.HeaderLine, layout.Line)))
	case layout.Header == nil:
		return nil
	}
	timeIsNumberAndName := number(asked.Time) != absent && c.names.index(asked.Time) != absent
	if timeIsNumberAndName && asked.hasTimeByNumber(c.names, layout.Separator) {
		c.doubtedHeaderLine = layout.HeaderLine
	}
	return c.checkTitles()
}

func (c *Columns) add(given option) {
	column := &givenColumn{given, c.input.Layout.Column(c.names.given(given.column))}
	c.given = append(c.given, column)
	switch given.name {
	case "by":
		c.By = append(c.By, &column.Column)
	case "restart":
		c.Restart = append(c.Restart, &column.Column)
	}
}

// of returns the columns that an option gave, in their order.
func (c *Columns) of(option string) []*givenColumn {
	return slices.DeleteFunc(slices.Clone(c.given), func(given *givenColumn) bool { return given.name != option })
}

// standInHeader names the columns of arrays, and of a table without a header.
func (c *Columns) standInHeader() header {
	layout := &c.input.Layout
	width := layout.Width
	if layout.Form == rows.JSON {
		width = min(c.asked.widthByNumber(), rows.MaxColumns)
	}
	names := make(header, max(width, 2))
	if width > 2 && !c.byNumber {
		return names
	}
	names[0], names[1] = []byte("button"), []byte("time")
	if layout.IsReversed {
		slices.Reverse(names[:2])
	}
	return names
}

// explainMissing adds a suggestion to the refusal of a table's columns.
func (c *Columns) explainMissing(refusal *problem.Problem) error {
	if c.input.Layout.Header == nil && len(c.input.Sample().Rows) == 0 {
		_, err := c.input.Next(1)
		if _, isRefused := errors.AsType[*problem.Problem](err); isRefused { // its first row can't be split, which is the better reason
			return err
		}
	}
	return c.suggestColumns(refusal, c.Button, c.Time)
}

// checkTitles refuses to pass over a line that would be an event below the
// header. Where options name the columns, it is enough to take note.
func (c *Columns) checkTitles() error {
	layout := &c.input.Layout
	for _, title := range layout.Titles {
		if len(title.Cells) <= max(c.Button.Index, c.Time.Index) {
			continue
		}
		button := title.Cells[c.Button.Index]
		time := title.Cells[c.Time.Index]
		spelling, isTime := spellingOf(time, layout.Separator)
		isFlags := bytes.Equal(button, time) // as in a row of ones that says which columns are on
		switch {
		case len(button) == 0 || !isTime:
		case c.asked.Button != "" && c.asked.Time != "":
			if !isFlags {
				c.titleLine = title.Line
			}
		case spelling.Date > push.ISODate: // as in "Exported,05/06/2031 10:00"
			c.datedTitleLine = title.Line
		default:
			refusal := problem.Newf(problem.Syntax, "%s reads as an event but stands above the header on line %d; move it below, "+
				"start it with # if it is a note, or name the button and time columns to leave it out",
				problem.Quote(title.Text), layout.HeaderLine)
			if isFlags {
				refusal.Suggest = problem.Suggestion{Button: c.names.option(c.Button.Index), Time: c.names.option(c.Time.Index)}
			}
			return refusal.OnLine(title.Line)
		}
	}
	return nil
}

// date returns the column of dates that may go with times of day.
func (c *Columns) date() rows.Column {
	column := c.input.Layout.Column(c.names.date())
	column.Name = c.members.listed.name(c.members.listed.date())
	return column
}

// HasReleases reports whether the log says when its buttons came up, once it has had an event.
func (c *Columns) HasReleases() bool { return c.asked.HasReleaseRows() || isFound(c.ReleaseTime) }

// GoByPlace reports whether nothing but their order says which column is which.
func (c *Columns) GoByPlace() bool {
	return c.input.Layout.Header == nil && c.Time.Name == "" && c.asked.Button == "" && c.asked.Time == ""
}
