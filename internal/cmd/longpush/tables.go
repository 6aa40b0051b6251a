package main

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/solve"
)

// This file says what the command's tables hold. They are written aligned, or as CSV.

// table is one kind of table: its header, and its rows for a file.
type table struct {
	header []string
	rows   func(solve.Outcome, style) iter.Seq[row]
	groups []string // the columns that say which group a row is of
}

// row may have more cells than its table's header, which are left out.
type row struct {
	group solve.Label
	cells []string
}

// style is how cells are written.
type style struct {
	text func(string) string // a user's
	none string
}

// lines yields a file's rows, with the cells that say which file and group each is of.
func (t table) lines(file solved, showsFile bool, s style) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for row := range t.rows(file.Outcome, s) {
			if !yield(labelled(showsFile, file.path, row.group.Values(), row.cells[:len(t.header)], s)) {
				return
			}
		}
	}
}

func (t table) headerLine(showsFile bool, s style) []string {
	return labelled(showsFile, "file", t.groups, t.header, s)
}

func labelled(showsFile bool, file string, group, cells []string, s style) (line []string) {
	if showsFile {
		line = append(line, s.text(file))
	}
	for _, value := range group {
		line = append(line, s.text(value))
	}
	return append(line, cells...)
}

// answerTables returns the tables of the answers. The last is the one for --csv.
func answerTables(options *solve.Options) (tables []table) {
	counts := []string{"count"}
	if options.Has("max") {
		counts = append(counts, "breaks")
	}
	if options.Has("by") {
		tables = append(tables, table{slices.Concat([]string{"button", "duration", "line"}, counts), groupRows, options.By()})
	}
	if options.Has("top") {
		tables = append(tables, table{[]string{"button", "duration", "time", "line"}, topRows, options.By()})
	}
	if len(tables) == 0 {
		tables = append(tables, table{slices.Concat([]string{"button", "duration", "position"}, counts), answerRow, nil})
	}
	return tables
}

func stepsTable(options *solve.Options) table {
	return table{[]string{"position", "button", "time", "duration", "leader"}, stepRows, options.By()}
}

var columnsTable = table{header: []string{"column", "role", "first values"}, rows: columnRows}

func answerRow(r solve.Outcome, s style) iter.Seq[row] {
	return slices.Values([]row{{cells: []string{
		s.text(r.Button.String()), r.Duration.String(), strconv.Itoa(r.Position), strconv.Itoa(r.Count), strconv.Itoa(r.Breaks),
	}}})
}

func groupRows(r solve.Outcome, s style) iter.Seq[row] {
	return func(yield func(row) bool) {
		for group := range r.Groups {
			longest := []string{s.none, s.none, s.none}
			if group.Longest != nil {
				longest = []string{s.text(group.Button.String()), group.Duration.String(), strconv.Itoa(group.Line)}
			}
			if !yield(row{group.Label, append(longest, strconv.Itoa(group.Count), strconv.Itoa(group.Breaks))}) {
				return
			}
		}
	}
}

func topRows(r solve.Outcome, s style) iter.Seq[row] {
	var rows []row
	for _, p := range r.Top {
		cells := []string{s.text(p.Button.String()), p.Duration.String(), asClock(p.Time, r.Clock), strconv.Itoa(p.Line)}
		rows = append(rows, row{p.Group, cells})
	}
	return slices.Values(rows)
}

func stepRows(r solve.Outcome, s style) iter.Seq[row] {
	var rows []row
	for position, step := range r.Steps {
		leader := s.none
		if step.Leader != nil {
			leader = printable(step.Leader.String())
		}
		if position == r.Position {
			leader += "  <- longest"
		} else if step.IsBreak {
			leader += "  <- break"
		}
		cells := []string{strconv.Itoa(position), printable(step.Button.String()), step.Time.String(), step.Duration.String(), leader}
		rows = append(rows, row{step.Group, cells})
	}
	return slices.Values(rows)
}

func columnRows(outcome solve.Outcome, s style) iter.Seq[row] {
	var rows []row
	for _, column := range outcome.Described() {
		var values []string
		for _, value := range column.Values {
			text := s.text(string(value))
			if text == string(value) && strings.Contains(text, ",") {
				text = strconv.Quote(text)
			}
			values = append(values, text)
		}
		if column.More {
			values = append(values, "…")
		}
		cells := []string{s.text(string(column.Name)), cmp.Or(string(column.Role), s.none), cmp.Or(strings.Join(values, ", "), s.none)}
		rows = append(rows, row{cells: cells})
	}
	return slices.Values(rows)
}

// asClock writes a time as the kind of clock reading that the log had, in UTC.
func asClock(t push.Time, clock string) string {
	layout, isClock := map[string]string{"date-time": "2006-01-02T15:04:05", "time-of-day": time.TimeOnly}[clock]
	if !isClock {
		return t.String()
	}
	return time.Unix(t.Whole, 0).UTC().Format(layout) + strings.TrimPrefix(push.Time{Fraction: t.Fraction}.String(), "0")
}
