package eventlog

import (
	"cmp"
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// Profile is what a log's first rows hold in one column, before any filter.
// It serves describe, the suggestions and the doubts.
type Profile struct {
	Field
	name words.Name

	values []string // those that differ and are not empty, in order
	ofRow  []int    // each row's index in values, or absent

	// These leave out the words for no response.
	filled       int
	times        int // how many are times
	clocks       int // how many of those are not numbers
	buttons      int // how many could be buttons
	rises, falls int
	unitSteps    int // how many of the rises are by exactly 1
}

// Profiles returns the profile of each column. It is made when it is first needed, which for most logs is never.
func (c *Columns) Profiles() []Profile {
	if c.input == nil {
		return nil
	}
	if c.profiles == nil {
		sample := c.input.Sample()
		for _, field := range c.Fields(sample) {
			c.profiles = append(c.profiles, profileOf(field, sample.AllValues(field.Column)))
		}
	}
	return c.profiles
}

func profileOf(field Field, values []rows.Value) Profile {
	p := Profile{Field: field, name: words.Split(field.Label).Unjoined(), ofRow: make([]int, len(values))}
	indexOf := map[string]int{}
	var times push.TimeReader
	var last push.Time
	for row, value := range values {
		if len(value.Text) == 0 || value.Kind == rows.Null {
			p.ofRow[row] = absent
			continue
		}
		index, isKnown := indexOf[string(value.Text)]
		if !isKnown {
			index = len(p.values)
			p.values = append(p.values, string(value.Text))
			indexOf[p.values[index]] = index
		}
		p.ofRow[row] = index
		if words.IsNoResponse(value.Text) {
			continue
		}
		p.filled++
		if _, err := push.ParseButton(value.Text); err == nil && value.Kind == rows.Text && len(value.Text) <= maxName {
			p.buttons++
		}
		if time, spelling, err := times.Read(withDecimalPoint(nil, value.Text, ';')); err == nil {
			p.addTime(time, last, spelling.Kind)
			last = time
		}
	}
	return p
}

func (p *Profile) addTime(time, last push.Time, kind push.Kind) {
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

func (p *Profile) holdsTimes() bool { return p.filled > 0 && p.times == p.filled }

func (p *Profile) holdsButtons() bool { return p.filled > 0 && p.buttons == p.filled && p.clocks == 0 }

// numbersRows reports whether the column only counts, as a row's number does.
func (p *Profile) numbersRows() bool {
	return p.rises > 1 && p.unitSteps == p.rises && !p.name.HasAny(words.Time, "sec secs seconds")
}

// couldBeTime reports whether the column could be the time: it holds moments that mostly rise.
func (p *Profile) couldBeTime() bool {
	mostlyRises := (p.rises > 0 || p.filled == 1) && 8*p.falls <= p.rises
	return p.holdsTimes() && mostlyRises && !p.numbersRows() && !p.name.HasAny(words.Duration)
}

// isTwinOf reports whether two columns tell the same rows apart, as a key's name and its code do.
func (p *Profile) isTwinOf(other *Profile) bool { return slices.Equal(p.ofRow, other.ofRow) }

// Describe returns the profiles as people are shown them.
func (c *Columns) Describe() (described []problem.Column) {
	const mostValues, longestValue = 10, 100
	for _, p := range c.Profiles() {
		column := problem.Column{
			Name:   push.Text(cmp.Or(p.Option, p.Label)),
			Role:   c.roleOf(&p.Field),
			Values: []push.Text{},
			More:   len(p.values) > mostValues,
		}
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
