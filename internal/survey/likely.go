package survey

import (
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file finds the columns that are only likely to be the button or the time, since their names are not sure.

// findColumns is [columns.Roles.Find], but applies a button or a time where the head leaves no choice.
func findColumns(roles *columns.Roles, head *rows.Head, asked columns.Selection) error {
	err := roles.Find(head, asked)
	var name option.Name
	var column *profile
	switch {
	case !roles.AreOpenToDoubt():
	case asked.Button == "" && roles.LackOnlyButton():
		name, column = option.Button, likelyButton(roles)
	case asked.Button == "" && err == nil:
		name, column = option.Button, keyBesideEmptyButton(roles)
	case asked.Time == "" && !roles.HaveNames() && roles.AreByNumber:
		name, column = option.Time, onlyClock(roles)
	}
	if column == nil {
		return err
	}
	return roles.Find(head, asked.Applying(name, column.Option))
}

// likelyButton returns the one column that is named like buttons, if its name says so plainly or releases pair under it.
func likelyButton(roles *columns.Roles) *profile {
	likely := unused(profilesOf(roles))
	button := likely.namedButtons().theOneButton()
	if button == nil || likely.hideButtonsInStates(button) {
		return nil
	}
	trial := new(columns.Roles)
	if trial.Find(roles.Head, roles.Asked.Applying(option.Button, button.Option)) != nil {
		return nil
	}
	if !button.name.HasAny(words.Key, words.Button) && !releasesPair(trial) {
		return nil
	}
	return button
}

// keyBesideEmptyButton returns the column key, if the column button is empty in the whole head, as a mouse's is while one types.
func keyBesideEmptyButton(roles *columns.Roles) *profile {
	if !strings.EqualFold(roles.Button.Label, words.MouseButton) || !roles.HaveNames() {
		return nil
	}
	for _, cell := range roles.Head.Each(roles.Button.Address, roles.Head.All(nil)) {
		if cell.Kind != rows.Null && len(cell.Text) > 0 {
			return nil
		}
	}
	isKey := func(p *profile) bool { return strings.EqualFold(p.Label, words.KeyboardKey) && len(p.filled()) > 0 }
	return unused(profilesOf(roles)).that(isKey).only()
}

// onlyClock returns the one column of clock readings in rows without names, unless the second column has times.
func onlyClock(roles *columns.Roles) *profile {
	for _, cell := range roles.Head.Each(roles.Time.Address, roles.Head.All(nil)) {
		if clock.IsTime(cell.Text, roles.Head.Layout.Separator) {
			return nil
		}
	}
	return unused(profilesOf(roles)).that(func(p *profile) bool { return p.holdsTimes && p.kind != clock.Number }).only()
}

// unused returns the columns that have no role, and that an option can give one.
func unused(all profiles) profiles {
	return all.that(func(p *profile) bool { return p.Option != "" && p.role == "" })
}

// namedButtons returns the columns whose name hints at a button, and whose values allow for that.
func (ps profiles) namedButtons() profiles {
	return ps.that(func(p *profile) bool {
		if !p.name.HintsAtButtons() {
			return false
		}
		// A press and its release are too few rows for a second button.
		varies := len(p.filled()) > 1 || len(p.ofRow) <= 2
		if !p.holdsButtons || !varies {
			return false
		}
		return !p.isRowNumber() && !words.AreAllStates(p.filled())
	}).preferring(named(words.Key + " " + words.Button))
}

// isRowNumber reports whether the column counts up and never starts again.
func (p *profile) isRowNumber() bool { return p.numbersRows() && p.trend.falls == 0 }

// theOneButton returns the first column if there is no choice: if it is the only one,
// or all tell the same buttons apart, as a key's name and its code do. Otherwise it returns nil.
func (ps profiles) theOneButton() *profile {
	if len(ps) == 0 || !ps[0].holdsButtons {
		return nil
	}
	for _, other := range ps[1:] {
		if !slices.Equal(other.ofRow, ps[0].ofRow) || !other.name.HasAny(words.LikelyButton) {
			return nil
		}
	}
	return ps[0]
}

// speakOfReleases returns the columns besides one whose values speak of presses and releases.
func (ps profiles) speakOfReleases(besides *profile) profiles {
	return ps.that(func(p *profile) bool { return p != besides && words.SpeakOfPressesAndReleases(p.distinct) })
}

// hideButtonsInStates reports whether another column has values such as buttonA_pressed, and so may hold the true buttons.
func (ps profiles) hideButtonsInStates(besides *profile) bool {
	hasButtons := func(p *profile) bool { return words.StatesIn(p.Words, p.distinct).HaveOtherWords() }
	return slices.ContainsFunc(ps.speakOfReleases(besides), hasButtons)
}

// likelyTimes returns the columns that are named like a time, and move like one. Where
// the button's column is known, only the rows with a button count.
func likelyTimes(roles *columns.Roles, candidates profiles, button columns.Column) profiles {
	// A trial's number counts up in all the rows, though not in those that have a button.
	candidates = candidates.that(func(p *profile) bool { return p.name.HasAny(words.LikelyTime) && !p.numbersRows() })
	if button.Exists() {
		candidates = candidates.inRowsWith(button, roles)
	}
	times := candidates.that(func(p *profile) bool {
		// Rows in the order of their releases have presses that need not rise.
		isNamedPress := p.name.HasAny(words.Start) && p.name.HasAny(words.Time)
		moves := p.holdsTimes && p.trend.rises+p.trend.falls > 0
		return moves && (isNamedPress || p.mayBeTime())
	})
	times = times.preferring(func(p *profile) bool { return !p.trend.standsStill() })

	// Beside the time at which a push starts, the one at which it ends is no rival. Alone, it is no press's time.
	withoutEnds := times.that(func(p *profile) bool { return !p.name.HasAny(words.End) })
	if len(withoutEnds) == 0 || withoutEnds[0].name.HasAny(words.Start) {
		return withoutEnds
	}
	return times
}

// inRowsWith returns the columns' profiles in the rows that have a button in a column. If none has, it returns them as they are.
func (ps profiles) inRowsWith(button columns.Column, roles *columns.Roles) (narrowed profiles) {
	withButton := *roles
	withButton.Button = button
	picked := withButton.WithButton(roles.Head.All(nil))
	if len(picked) == 0 {
		return ps
	}
	for _, p := range ps {
		narrow := &profile{values: readValues(roles.Head, p.Column, picked, nil), role: p.role, name: p.name}
		narrow.examine(roles.Head.Layout.Separator)
		narrowed = append(narrowed, narrow)
	}
	return narrowed
}
