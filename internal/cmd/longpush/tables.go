package main

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/solve"
)

// This file says what the command's tables hold. They are written aligned, or as CSV.

// table is one kind of table.
type table struct {
	header []string
	// addRows adds those of one file.
	addRows func(*sheet, *solve.Result)
	// groups holds the columns that say which group a row is of.
	groups []string
}

// answerTables returns the tables of the answers. The last is the one for --csv.
func answerTables(options *solve.Options) (tables []table) {
	counts := []string{"count"}
	if options.Has(option.Max) {
		counts = append(counts, "breaks")
	}
	if options.Has(option.By) {
		tables = append(tables, table{slices.Concat([]string{"button", "duration", "line"}, counts), groupRows, options.By()})
	}
	if options.Has(option.Top) {
		tables = append(tables, table{headerFor(options, "button", "duration", "time", "line"), topRows, options.By()})
	}
	if len(tables) == 0 {
		tables = append(tables, table{slices.Concat([]string{"button", "duration", "position"}, counts), answerRow, nil})
	}
	return tables
}

func stepsTable(options *solve.Options) table {
	return table{headerFor(options, "position", "button", "time", "duration", "leader"), stepRows, options.By()}
}

// headerFor leaves out the time in a log of durations, whose pushes have none.
func headerFor(options *solve.Options, names ...string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return name == "time" && options.Has(option.Duration) })
}

var columnsTable = table{header: []string{"column", "role", "first values"}, addRows: columnRows}

func answerRow(s *sheet, r *solve.Result) {
	if r.Count > 0 {
		s.addRow(nil, s.text(r.Button.String()), r.Duration.String(),
			strconv.Itoa(r.Position), strconv.Itoa(r.Count), strconv.Itoa(r.Breaks))
	}
}

func groupRows(s *sheet, r *solve.Result) {
	for group := range r.Groups {
		longest := []string{s.none, s.none, s.none}
		if group.Longest != nil {
			longest = []string{s.text(group.Button.String()), group.Duration.String(), strconv.Itoa(group.Line)}
		}
		s.addRow(group.Label.Values(), append(longest, strconv.Itoa(group.Count), strconv.Itoa(group.Breaks))...)
	}
}

func topRows(s *sheet, r *solve.Result) {
	for _, p := range r.Top {
		cells := append([]string{s.text(p.Button.String()), p.Duration.String()}, timeCell(p.Time, r.Clock)...)
		cells = append(cells, strconv.Itoa(p.Line))
		s.addRow(p.Group.Values(), cells...)
	}
}

func stepRows(s *sheet, r *solve.Result) {
	for position, step := range r.Steps {
		leader := s.none
		if step.Leader != nil {
			leader = printable(step.Leader.String())
		}
		if position == r.Position {
			leader += "  <- longest" + tieBreakOf(r)
		} else if step.IsBreak {
			leader += "  <- break"
		}
		press := []string{strconv.Itoa(position), printable(step.Button.String())}
		s.addRow(step.Group.Values(), slices.Concat(press, timeCell(step.Time, ""), []string{step.Duration.String(), leader})...)
	}
}

// tieBreakOf says how the winner won, if another push was as long.
func tieBreakOf(r *solve.Result) (how string) {
	for position, step := range r.Steps {
		if position == r.Position || step.Duration != r.Duration {
			continue
		}
		if step.Button.String() != r.Button.String() {
			return ", in a tie that the smallest button wins"
		}
		how = ", in a tie that the earliest push wins"
	}
	return how
}

func columnRows(s *sheet, r *solve.Result) {
	for _, column := range r.Columns {
		role := cmp.Or(string(column.Role), s.none)
		s.addRow(nil, s.text(string(column.Name)), role, firstValues(column))
	}
}

func firstValues(column problem.Description) string {
	var values []string
	for _, value := range column.Values {
		text := visible(string(value))
		if text == string(value) && strings.Contains(text, ",") {
			text = strconv.Quote(text)
		}
		values = append(values, text)
	}
	if column.More {
		values = append(values, "…")
	}
	return cmp.Or(strings.Join(values, ", "), "-")
}

// timeCell writes a time as the kind of clock reading that the log had, in UTC. A push without a time has no cell.
func timeCell(t *clock.Time, kind string) []string {
	layout, isClock := map[string]string{"date-time": "2006-01-02T15:04:05", "time-of-day": time.TimeOnly}[kind]
	switch {
	case t == nil:
		return nil
	case !isClock:
		return []string{t.String()}
	}
	fraction := strings.TrimPrefix(clock.Time{Fraction: t.Fraction}.String(), "0")
	return []string{time.Unix(t.Whole, 0).UTC().Format(layout) + fraction}
}
