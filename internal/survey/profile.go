package survey

import (
	"cmp"
	"encoding/json"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// profile is what the head holds in one column, before any filter. It costs
// more than reading the head does, so it serves only describe and the refusals.
type profile struct {
	*column
	filled []string // the values that are not empty

	// These leave out the words for no response too.
	holdsTimes, holdsButtons bool
	last                     push.Time
	rises, falls             int
	unitSteps                int // how many of the rises are by exactly 1
}

func profilesOf(head *rows.Head, columns *eventlog.Columns) (all profiles) {
	first := head.All(nil)[:min(len(head.Rows), rows.HeadRows)]
	for _, f := range columns.Fields() {
		c := readColumn(head, &field{f, words.Split(f.Label).Unjoined()}, first, len(first))
		all = append(all, profileOf(c, columns))
	}
	return all
}

func isBlank(value string) bool { return value == "" || words.IsNoResponse([]byte(value)) }

func profileOf(c *column, columns *eventlog.Columns) *profile {
	hasValue := c.count(isBlank) < len(c.ofRow)
	p := &profile{column: c, filled: without(c.values, isEmpty), holdsTimes: hasValue, holdsButtons: hasValue}
	p.last = eventlog.NoTime
	for row := range c.ofRow {
		if isBlank(c.at(row)) {
			continue
		}
		text := []byte(c.at(row))
		_, err := push.ParseButton(text)
		time, spelling, isTime := columns.ParseTime(text)
		p.holdsButtons = p.holdsButtons && err == nil && spelling.Kind == push.Number && isName(text)
		p.holdsTimes = p.holdsTimes && isTime
		switch {
		case p.last == eventlog.NoTime || time == p.last:
		case time.Less(p.last):
			p.falls++
		case time.Sub(p.last) == push.Time{Whole: 1}:
			p.unitSteps++
			p.rises++
		default:
			p.rises++
		}
		p.last = time
	}
	return p
}

// isName is false for a sentence, and for JSON's arrays and objects.
func isName(text []byte) bool {
	isNested := len(text) > 1 && (text[0] == '[' || text[0] == '{') && json.Valid(text)
	return len(text) <= eventlog.MaxName && !isNested
}

// numbersRows reports whether the column only counts, as a row's number does.
func (p *profile) numbersRows() bool {
	return p.holdsTimes && p.rises > 1 && p.unitSteps == p.rises && !p.name.HasAny(words.Time, "sec secs seconds")
}

// couldBeTime reports whether the column holds moments that mostly rise.
func (p *profile) couldBeTime() bool {
	mostlyRises := (p.rises > 0 || p.count(isBlank) == len(p.ofRow)-1) && 8*p.falls <= p.rises
	return p.holdsTimes && mostlyRises && !p.numbersRows() && !p.name.HasAny(words.Duration)
}

// Describe returns the head's columns as people are shown them.
func Describe(head *rows.Head, selection *eventlog.Selection) (described []problem.Column) {
	const mostValues, longestValue = 10, 100
	columns, _ := eventlog.FindColumns(head, selection) // those of a refused log are described too
	for _, p := range profilesOf(head, columns) {
		column := problem.Column{Name: push.Text(cmp.Or(p.Option, p.Label)), Role: p.Role, Values: []push.Text{}}
		column.More = len(p.filled) > mostValues
		for _, value := range p.filled[:min(len(p.filled), mostValues)] {
			start, isCut := problem.Shorten(value, longestValue)
			if isCut {
				start += "…"
			}
			column.Values = append(column.Values, push.Text(start))
		}
		described = append(described, column)
	}
	return described
}

// ReleaseMarks returns the values that the head has in the column of the release option.
func ReleaseMarks(head *rows.Head, columns *eventlog.Columns) []string {
	for _, p := range profilesOf(head, columns) {
		if p.Role == problem.ReleaseRole {
			return p.filled
		}
	}
	return nil
}
