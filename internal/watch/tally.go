package watch

import (
	"slices"

	"github.com/longpush/longpush/internal/columns"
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
	// lines holds the line on which each value is first.
	lines []int
	// known holds the latest cells that had nothing new, which spares reading the next such.
	known rows.RecentCells
}

// tallies has a tally for each column of the watchlist.
type tallies struct {
	states, rivals, dates []*tally
	buttonNames           *tally

	all   []*tally
	roles *columns.Roles
	// cells is the column that is being counted, and buttons the button's.
	cells, buttons rows.Grid
}

func newTallies(plan *survey.Plan) tallies {
	list := plan.Watchlist
	t := tallies{roles: plan.Roles}
	for _, states := range list.States {
		// There is room for as many new values as the head may have had.
		added := tally{Column: states.Column, most: 2 * survey.MostStates, isFiltered: plan.Roles.HasWhereOn(states.Column)}
		t.states = append(t.states, t.add(added))
	}
	for _, rival := range list.Rivals {
		t.rivals = append(t.rivals, t.add(tally{Column: rival, most: 1, isRival: true}))
	}
	for _, date := range list.Dates {
		const twoDatesAndABlank = 3
		t.dates = append(t.dates, t.add(tally{Column: date, most: twoDatesAndABlank}))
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
	widest := b.Widest()
	for _, tally := range t.all {
		if tally.isFiltered == areFiltered && tally.mayLearnFrom(b, widest) {
			t.count(tally, b, picked)
		}
	}
}

// mayLearnFrom takes the width of the batch's widest row.
func (t *tally) mayLearnFrom(b *rows.Batch, widest int) bool {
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
	return t.Index < widest
}

func (t *tallies) count(tally *tally, b *rows.Batch, picked []int32) {
	column := &tally.Address
	t.cells.Load(b, column, picked)
	t.buttons.Load(b, &t.roles.Button.Address, picked)
	for i, seen := range t.cells.Fingerprints(picked) {
		row := picked[i]
		if tally.known.Has(seen) {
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
		if hasButton == tally.isRival || !columns.MayBeTime(b.Value(t.roles.Time.Address, int(row))) {
			continue
		}
		tally.values = append(tally.values, string(cell.Text))
		tally.lines = append(tally.lines, b.Rows[row].Line)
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

// lineOf returns the line on which one of the tally's values is first.
func (t *tally) lineOf(value string) int { return t.lines[slices.Index(t.values, value)] }
