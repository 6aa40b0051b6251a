package main

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/solve"
)

// tables prints the answers of the files that have one.
type tables struct {
	options         *solve.Options
	hasSeveralFiles bool
	files           []solved
}

// row is a table's row, but for the columns that say which file and group it is of.
type row struct {
	group solve.Label
	cells []string
}

func (t *tables) print(out io.Writer) {
	if len(t.files) == 0 {
		return
	}
	hasGroups, hasTop := t.options.Has("by"), t.options.Has("top")
	if len(t.files[0].result.Steps) > 0 {
		t.printTable(out, []string{"position", "button", "time", "duration", "leader"}, stepRows)
		fmt.Fprintln(out)
	}
	counts := []string{"count"}
	if t.options.Has("max") {
		counts = append(counts, "breaks")
	}
	if hasGroups {
		t.printTable(out, slices.Concat([]string{"button", "duration", "line"}, counts), groupRows)
	}
	switch {
	case hasTop:
		if hasGroups {
			fmt.Fprintln(out)
		}
		t.printTable(out, []string{"button", "duration", "time", "line"}, topRows)
	case hasGroups:
	case t.hasSeveralFiles:
		t.printTable(out, slices.Concat([]string{"button", "duration", "position"}, counts), answerRow)
	default:
		fmt.Fprintln(out, printable(t.files[0].result.Button.String()))
	}
}

// printTable goes over the rows twice, to measure and to print, and so need
// not hold them as text/tabwriter would. It leaves out cells past the header's.
func (t *tables) printTable(out io.Writer, header []string, rowsOf func(*solve.Result) iter.Seq[row]) {
	lines := func(yield func([]string) bool) {
		if !yield(t.withLabels("file", t.options.By(), header)) {
			return
		}
		for _, file := range t.files {
			for row := range rowsOf(file.result) {
				if !yield(t.withLabels(file.path, row.group.Values(), row.cells[:len(header)])) {
					return
				}
			}
		}
	}
	var widths []int
	for cells := range lines {
		widths = append(widths, make([]int, len(cells)-len(widths))...)
		for i, cell := range cells {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for cells := range lines {
		last := len(cells) - 1
		for i, cell := range cells[:last] {
			fmt.Fprintf(out, "%-*s  ", widths[i], cell)
		}
		fmt.Fprintln(out, cells[last])
	}
}

func (t *tables) withLabels(file string, group, cells []string) (all []string) {
	if t.hasSeveralFiles {
		all = append(all, visible(file))
	}
	for _, value := range group {
		all = append(all, visible(value))
	}
	return append(all, cells...)
}

const none = "-"

func answerRow(r *solve.Result) iter.Seq[row] {
	return slices.Values([]row{{cells: []string{
		visible(r.Button.String()), r.Duration.String(), strconv.Itoa(r.Position), strconv.Itoa(r.Count), strconv.Itoa(r.Breaks),
	}}})
}

func groupRows(r *solve.Result) iter.Seq[row] {
	return func(yield func(row) bool) {
		for _, group := range r.Groups {
			cells := []string{none, none, none, strconv.Itoa(group.Count), strconv.Itoa(group.Breaks)}
			if p := &group.Leader; group.HasLeader() {
				cells[0], cells[1], cells[2] = visible(p.Button.String()), p.Duration.String(), strconv.Itoa(p.Line)
			}
			if !yield(row{r.LabelOf(group), cells}) {
				return
			}
		}
	}
}

func topRows(r *solve.Result) iter.Seq[row] {
	var rows []row
	for _, p := range r.Top {
		rows = append(rows, row{p.Group, []string{visible(p.Button.String()), p.Duration.String(), asClock(p.Time, r.Clock), strconv.Itoa(p.Line)}})
	}
	return slices.Values(rows)
}

func stepRows(r *solve.Result) iter.Seq[row] {
	var rows []row
	for position, step := range r.Steps {
		leader := none
		if step.Leader != nil {
			leader = printable(step.Leader.String())
		}
		if position == r.Position {
			leader += "  <- longest"
		} else if step.IsBreak {
			leader += "  <- break"
		}
		rows = append(rows, row{step.Group, []string{strconv.Itoa(position), printable(step.Button.String()), step.Time.String(), step.Duration.String(), leader}})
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
