package eventlog

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// Columns are those in use. Each has an index, for a table's rows and for
// arrays, and once the objects have been looked at, a name for those.
type Columns struct {
	Button, Time rows.Column
	By           []rows.Column
	date         rows.Column

	pairsErr *problem.Problem // why arrays can't have these columns
}

// findColumns finds the columns of a table, or of JSON's arrays.
func (r *Reader) findColumns() error {
	layout, s := r.Layout(), &r.config.Selection
	if layout.Form != rows.JSON && s.Events != "" {
		return noSuchMember(s.Events, nil).OnLine(layout.Line)
	}
	r.shape = shape{width: layout.Width, byNumber: s.widthByNumber() > 0}
	r.times = newTimes(layout.Separator)
	names, line := header(layout.Header), layout.HeaderLine
	if names == nil {
		names, line = r.standInHeader(), layout.Line
	}
	f := s.find(names, true)
	err := s.check(names, f)
	switch {
	case err != nil && layout.Form == rows.JSON:
		r.Columns.pairsErr, f = err, found{button: absent, time: absent}
	case err != nil:
		return r.explainMissing(err.OnLine(line), names, f)
	}

	r.Columns.Button, r.Columns.Time, r.Columns.date = layout.Column(f.button), layout.Column(f.time), layout.Column(absent)
	for _, column := range s.By {
		r.Columns.By = append(r.Columns.By, layout.Column(names.given(column)))
	}
	r.makeFilters(names)
	r.shape.lastUsed = max(f.button, f.time)
	for given := range s.others {
		r.shape.lastUsed = max(r.shape.lastUsed, names.given(given.column))
	}
	if layout.Header == nil {
		return nil
	}
	r.HeaderInDoubt = number(s.Time) != absent && names.index(s.Time) != absent && s.hasTimeByNumber(names, layout.Separator)
	return r.checkTitles()
}

var (
	pairNames         = header{[]byte("button"), []byte("time")}
	reversedPairNames = header{pairNames[1], pairNames[0]}
)

// standInHeader names the columns of arrays, and of a table without a header.
func (r *Reader) standInHeader() header {
	layout := r.Layout()
	names := pairNames
	if layout.IsReversed {
		names = reversedPairNames
	}
	width := layout.Width
	if layout.Form == rows.JSON {
		width = min(r.config.widthByNumber(), rows.MaxColumns)
	}
	if width > len(names) && !r.shape.byNumber {
		return make(header, width)
	}
	return append(slices.Clip(names), make(header, max(width-len(names), 0))...)
}

// check refuses a header that lacks a column in use, or has its name twice.
func (s *Selection) check(names header, f found) *problem.Problem {
	refusal := cmp.Or(names.check(option{"button", s.Button}, f.button), names.check(option{"time", s.Time}, f.time))
	for given := range s.others {
		refusal = cmp.Or(refusal, names.check(given, names.given(given.column)))
	}
	return refusal
}

func (h header) check(given option, column int) *problem.Problem {
	if column == absent {
		return missing(given, h)
	}
	if name := h.name(column); name != "" && number(given.column) != column && h.count(name) > 1 {
		return problem.New(problem.MissingColumn, fmt.Sprintf(
			"more than one column is named %s; rename all but the one to use, or give its number", problem.Quote(name)))
	}
	return nil
}

// missing explains that names lack an option's column.
func missing(given option, names header) *problem.Problem {
	// Of many names, those that may be the one come first.
	listed := slices.DeleteFunc(slices.Clone(names), func(name []byte) bool { return len(name) == 0 })
	if hints := (map[string]Words{"button": likelyButtons, "time": likelyTimes})[given.name]; len(listed) > problem.MostListed {
		isHinted := func(name []byte) bool { return SplitName(name).HasAny(hints) }
		listed = slices.Concat(
			slices.DeleteFunc(slices.Clone(listed), func(name []byte) bool { return !isHinted(name) }), slices.DeleteFunc(listed, isHinted))
	}
	var detail string
	switch {
	case len(listed) == 0:
		detail = fmt.Sprintf("found no header, and %d columns; add a header such as button,time, or give the button and time options a column's number, from 1", len(names))
	case given.column == "":
		detail = fmt.Sprintf("found no %s column among %s; name it with the %[1]s option", given.name, problem.List(listed))
	default:
		detail = fmt.Sprintf("the %s option names the column %s, but the columns are %s; name one of those, or give its number",
			given.name, problem.Quote(given.column), problem.List(listed))
	}
	return problem.New(problem.MissingColumn, detail)
}

// checkTitles refuses to pass over a line that would be an event below the
// header. Where options name the columns, it is enough to take note.
func (r *Reader) checkTitles() error {
	layout, button, time := r.Layout(), r.Columns.Button.Index, r.Columns.Time.Index
	for _, title := range layout.Titles {
		if len(title.Cells) <= max(button, time) || len(title.Cells[button]) == 0 {
			continue
		}
		spelling, isTime := spellingOf(title.Cells[time], layout.Separator)
		isFlags := bytes.Equal(title.Cells[button], title.Cells[time])
		switch {
		case !isTime:
		case r.config.Button != "" && r.config.Time != "":
			if !isFlags {
				r.TitleLine = title.Line
			}
		case spelling.Date > push.ISODate: // as in "Exported,05/06/2031 10:00"
			r.times.titleLine = title.Line
		default:
			refusal := problem.New(problem.Syntax, fmt.Sprintf(
				"%s reads as an event but stands above the header on line %d; move it below, start it with # if it is a note, "+
					"or name the button and time columns to leave it out", problem.Quote(title.Text), layout.HeaderLine))
			if isFlags {
				refusal.Suggest = problem.Suggestion{Button: header(layout.Header).option(button), Time: header(layout.Header).option(time)}
			}
			return refusal.OnLine(title.Line)
		}
	}
	return nil
}
