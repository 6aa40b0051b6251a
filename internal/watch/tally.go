package watch

import (
	"slices"

	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/survey"
)

// tally collects the first values that a column has in the whole log, in the rows that have a time.
type tally struct {
	columns.Column
	// most is how many values to collect.
	most int
	// isRival looks at the rows that lack their button, and only for values that could be one. Other tallies look at the rest.
	isRival bool
	// isFiltered is true if an applied where picks by the column. Only the rows that it leaves out can then have a new value.
	isFiltered bool

	values []string
	// firsts holds where each value is first.
	firsts []firstRow
	// known holds the latest cells that had nothing new, which spares reading the next such.
	known rows.RecentCells
}

// firstRow is the row in which a column first has a value.
type firstRow struct {
	line int
	// index is the row's among all of the log's. Lines won't do, since JSON may have only one.
	index int
	// precedesLoneRelease is true if the next row is a release that has no press.
	precedesLoneRelease bool
}

// tallies has a tally for each column of the watchlist.
type tallies struct {
	states, rivals, dates, participants []*tally
	buttonNames                         *tally

	all   []*tally
	roles *columns.Roles
	// cells is the column that is being counted, and buttons the button's.
	cells, buttons rows.Grid
}

func newTallies(plan *survey.Plan) tallies {
	list := plan.Watchlist
	t := tallies{roles: plan.Roles}
	for _, states := range list.States {
		added := tally{Column: states.Column, most: len(states.Known) + 2*survey.MostStates, isFiltered: plan.Roles.HasWhereOn(states.Column)}
		t.states = append(t.states, t.add(added))
	}
	for _, rival := range list.Rivals {
		t.rivals = append(t.rivals, t.add(tally{Column: rival, most: 1, isRival: true}))
	}
	const twoValuesAndABlank = 3
	for _, date := range list.Dates {
		t.dates = append(t.dates, t.add(tally{Column: date, most: twoValuesAndABlank}))
	}
	for _, participant := range list.Participants {
		t.participants = append(t.participants, t.add(tally{Column: participant, most: twoValuesAndABlank}))
	}
	if list.ButtonNames {
		t.buttonNames = t.add(tally{Column: plan.Roles.Button, most: 2 * survey.MostStates})
	}
	return t
}

func (t *tallies) add(added tally) *tally {
	t.all = append(t.all, &added)
	return &added
}

// SeeRows adds the picked rows' values to each tally that is not filtered.
func (t *tallies) SeeRows(b *rows.Batch, picked []int32) { t.countAll(b, picked, false) }

// SeeLeftOut adds the values of the rows that were left out to the other tallies.
func (t *tallies) SeeLeftOut(b *rows.Batch, leftOut []int32) { t.countAll(b, leftOut, true) }

func (t *tallies) countAll(b *rows.Batch, picked []int32, areFiltered bool) {
	if len(picked) == 0 {
		return
	}
	for _, tally := range t.all {
		if tally.isFiltered == areFiltered && tally.mayLearnFrom(b) {
			t.count(tally, b, picked)
		}
	}
}

func (t *tally) mayLearnFrom(b *rows.Batch) bool {
	if len(t.values) == t.most {
		return false
	}
	// A column that no row has is blank in each.
	if isBlankNew := !t.isRival && !slices.Contains(t.values, ""); isBlankNew {
		return true
	}
	if t.Name != "" {
		return b.HasMember(t.Name)
	}
	return b.HasColumn(t.Index)
}

func (t *tallies) count(tally *tally, b *rows.Batch, picked []int32) {
	column := &tally.Address
	t.cells.Load(b, column, picked)
	t.buttons.Load(b, &t.roles.Button.Address, picked)
	for i, seen := range t.cells.Fingerprints(picked) {
		row := picked[i]
		if tally.known.Has(seen) || !tally.isRival && len(t.buttons.Raw(row)) == 0 {
			continue
		}
		cell := t.cells.Value(column, row)
		if cell.Kind == rows.Null {
			cell.Text = nil
		}
		if !t.isNewTo(tally, cell) {
			tally.known.Add(seen)
			continue
		}
		hasButton := t.roles.IsButton(t.buttons.Value(new(t.roles.Button.Address), row))
		if hasButton == tally.isRival || !t.roles.MayBeTime(b.Value(t.roles.Time.Address, int(row))) {
			continue
		}
		tally.values = append(tally.values, string(cell.Text))
		tally.firsts = append(tally.firsts, firstRow{line: b.Rows[row].Line, index: b.First + int(row)})
		if len(tally.values) == tally.most {
			return
		}
	}
}

func (t *tallies) isNewTo(tally *tally, cell rows.Value) bool {
	if tally.isRival {
		return survey.MayBeRival(t.roles, cell)
	}
	isCell := func(value string) bool { return value == string(cell.Text) }
	return len(cell.Text) <= push.MaxName && !slices.ContainsFunc(tally.values, isCell)
}

// seeEvents notes the states whose first row is followed by a release with no press. The events must have been measured.
func (t *tallies) seeEvents(b *eventlog.Batch) {
	for _, tally := range t.states {
		for i := range tally.firsts {
			next := tally.firsts[i].index + 1 - b.Rows.First
			if next < 0 {
				continue
			}
			event, isEvent := slices.BinarySearchFunc(b.Events, next, func(e eventlog.Event, row int) int { return int(e.Row) - row })
			tally.firsts[i].precedesLoneRelease = isEvent && b.Events[event].LacksPress
		}
	}
}

// firstOf returns where one of the tally's values is first.
func (t *tally) firstOf(value string) firstRow { return t.firsts[slices.Index(t.values, value)] }

// second returns the line on which the column has a second value that is not blank, or 0.
func (t *tally) second() (line int) {
	filled := slices.DeleteFunc(slices.Clone(t.values), func(value string) bool { return value == "" })
	if len(filled) < 2 {
		return 0
	}
	return t.firstOf(filled[1]).line
}
