package survey

import (
	"cmp"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// profile is what the head holds in one column, before any filter. It costs
// more than reading the head does, so it serves only describe and the refusals.
type profile struct {
	field
	values []string // those that differ and are not empty, in order
	ofRow  []int    // each row's index in values, or -1

	// These leave out the words for no response.
	filled       int
	times        int // how many are times
	clocks       int // how many of those are not numbers
	buttons      int // how many could be buttons
	rises, falls int
	unitSteps    int // how many of the rises are by exactly 1
}

func profilesOf(head *rows.Head, columns *eventlog.Columns) (all profiles) {
	for _, f := range columns.Fields() {
		all = append(all, profileOf(f, head.Values(new(f.Column), head.All(), nil), columns))
	}
	return all
}

func profileOf(f eventlog.Field, cells []rows.Value, columns *eventlog.Columns) *profile {
	p := &profile{field: field{f, words.Split(f.Label).Unjoined()}, ofRow: make([]int, len(cells))}
	indexOf := map[string]int{}
	var last push.Time
	for row, cell := range cells {
		if len(cell.Text) == 0 || cell.Kind == rows.Null {
			p.ofRow[row] = -1
			continue
		}
		index, isKnown := indexOf[string(cell.Text)]
		if !isKnown {
			index = len(p.values)
			p.values = append(p.values, string(cell.Text))
			indexOf[p.values[index]] = index
		}
		p.ofRow[row] = index
		if words.IsNoResponse(cell.Text) {
			continue
		}
		p.filled++
		if _, err := push.ParseButton(cell.Text); err == nil && cell.Kind == rows.Text && len(cell.Text) <= eventlog.MaxName {
			p.buttons++
		}
		if time, spelling, ok := columns.ParseTime(cell.Text); ok {
			p.addTime(time, last, spelling.Kind)
			last = time
		}
	}
	return p
}

func (p *profile) addTime(time, last push.Time, kind push.Kind) {
	p.times++
	if kind != push.Number {
		p.clocks++
	}
	switch {
	case p.times == 1 || time == last:
	case time.Less(last):
		p.falls++
	default:
		p.rises++
		if time.Sub(last) == (push.Time{Whole: 1}) {
			p.unitSteps++
		}
	}
}

func (p *profile) holdsTimes() bool { return p.filled > 0 && p.times == p.filled }

func (p *profile) holdsButtons() bool { return p.filled > 0 && p.buttons == p.filled && p.clocks == 0 }

// numbersRows reports whether the column only counts, as a row's number does.
func (p *profile) numbersRows() bool {
	return p.rises > 1 && p.unitSteps == p.rises && !p.name.HasAny(words.Time, "sec secs seconds")
}

// couldBeTime reports whether the column holds moments that mostly rise.
func (p *profile) couldBeTime() bool {
	mostlyRises := (p.rises > 0 || p.filled == 1) && 8*p.falls <= p.rises
	return p.holdsTimes() && mostlyRises && !p.numbersRows() && !p.name.HasAny(words.Duration)
}

// Describe returns the head's columns as people are shown them.
func Describe(head *rows.Head, selection *eventlog.Selection) (described []problem.Column) {
	const mostValues, longestValue = 10, 100
	columns, _ := eventlog.FindColumns(head, selection) // those of a refused log are described too
	for _, p := range profilesOf(head, columns) {
		column := problem.Column{Name: push.Text(cmp.Or(p.Option, p.Label)), Role: p.Role, Values: []push.Text{}, More: len(p.values) > mostValues}
		for _, value := range p.values[:min(len(p.values), mostValues)] {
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
			return p.values
		}
	}
	return nil
}
