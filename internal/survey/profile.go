package survey

import (
	"encoding/json"
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/words"
)

// risesForEachFall is how much more often a column of times rises than it
// falls. It falls only where a block or a participant starts.
const risesForEachFall = 8

// profile is what the head holds in one column, before any filter. It costs more
// than reading the head does, so it is made only for a log whose columns are in doubt.
type profile struct {
	*values
	role problem.Role
	// name holds the words of the column's name, with joined ones split.
	name words.Name

	// These leave out blanks and the words for no response.
	holdsTimes, holdsButtons bool
	trend                    trend
	// kind is that of the last time.
	kind clock.Kind
}

// trend is how a column's times move from one row to the next.
type trend struct {
	count              int
	rises, falls, ties int
	// risesByOne counts the rises that are by exactly 1.
	risesByOne int
	last       clock.Time
}

func (t *trend) add(time clock.Time) {
	switch {
	case t.count == 0:
	case time == t.last:
		t.ties++
	case time.Less(t.last):
		t.falls++
	default:
		t.rises++
		if time.Sub(t.last) == (clock.Time{Whole: 1}) {
			t.risesByOne++
		}
	}
	t.count++
	t.last = time
}

func (t *trend) mostlyRises() bool { return t.rises > 0 && t.rises >= risesForEachFall*t.falls }

// standsStill reports whether the time stays the same at least as often as it moves, as a block's does.
func (t *trend) standsStill() bool { return t.ties > 0 && t.ties >= t.rises+t.falls }

// profiles holds some of a log's columns.
type profiles []*profile

// profilesOf reads all of a log's columns, in the first rows of its head.
func profilesOf(roles *columns.Roles) (all profiles) {
	picked := roles.Head.All(nil)
	for _, column := range roles.All() {
		p := &profile{
			values: readValues(roles.Head, column, picked, nil),
			role:   roles.RoleOf(column),
			name:   column.Words.Unjoined(),
		}
		p.examine(roles.Head.Layout.Separator)
		all = append(all, p)
	}
	return all
}

func (p *profile) examine(separator byte) {
	parser := clock.NewParser(separator, false)
	hasOtherThanTime, hasOtherThanButton := false, false
	for row := range p.ofRow {
		text := []byte(p.at(row))
		if len(text) == 0 || words.IsNoResponse(text) {
			continue
		}
		time, spelling, isTime := parser.Parse(text)
		p.trend.add(time)
		p.kind = spelling.Kind
		hasOtherThanTime = hasOtherThanTime || !isTime
		hasOtherThanButton = hasOtherThanButton || spelling.Kind != clock.Number || !mayBeButton(text)
	}
	p.holdsTimes = p.trend.count > 0 && !hasOtherThanTime
	p.holdsButtons = p.trend.count > 0 && !hasOtherThanButton
}

// mayBeButton is false of a fraction, a sentence, and JSON's arrays and objects.
func mayBeButton(text []byte) bool {
	if _, err := push.ParseButton(text); err != nil || len(text) > push.MaxName {
		return false
	}
	opensNested := text[0] == '[' || text[0] == '{'
	return !opensNested || !json.Valid(text)
}

// numbersRows reports whether the column only counts up, as a row's number does. One rise is too few to tell.
func (p *profile) numbersRows() bool {
	countsUp := p.trend.rises > 1 && p.trend.risesByOne == p.trend.rises
	return p.holdsTimes && countsUp && !p.name.HasAny(words.Time, words.Seconds)
}

// mayBeTime reports whether the column holds moments that mostly rise. It is false of the numbers of participants and trials.
func (p *profile) mayBeTime() bool {
	if !p.holdsTimes || p.name.HasAny(words.Duration) || p.Words.Division() != words.NoDivision {
		return false
	}
	return p.trend.mostlyRises() && !p.numbersRows()
}

// that returns the columns that fit.
func (ps profiles) that(fit func(*profile) bool) profiles {
	return slices.DeleteFunc(slices.Clone(ps), func(p *profile) bool { return !fit(p) })
}

// preferring returns the columns that fit, or all if none does.
func (ps profiles) preferring(fit func(*profile) bool) profiles {
	if fitting := ps.that(fit); len(fitting) > 0 {
		return fitting
	}
	return ps
}

// named returns a test for a column whose name has one of some words.
func named(list words.List) func(*profile) bool {
	return func(p *profile) bool { return p.name.HasAny(list) }
}

func (ps profiles) labels() (labels []string) {
	for _, p := range ps {
		labels = append(labels, p.Label)
	}
	return labels
}

func (ps profiles) options() (options []string) {
	for _, p := range ps {
		options = append(options, p.Option)
	}
	return options
}

// only returns the one column, or nil if there is another number of them.
func (ps profiles) only() *profile {
	if len(ps) != 1 {
		return nil
	}
	return ps[0]
}

// offer suggests the one column for an option, or lists several as choices.
func (ps profiles) offer(refusal *problem.Problem, name option.Name) {
	if len(ps) == 1 {
		refusal.Suggest = refusal.Suggest.With(name, ps[0].Option)
	} else if len(ps) > 1 {
		refusal.AdviseOn(name, "the %s could be any of %s", name, problem.List(ps.labels())).Offering(name, ps.options()...)
	}
}
