package survey

import (
	"slices"

	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file finds the columns that are only likely to be the button or the time, since their names are not sure.

// FindColumns is [columns.Roles.Find], but takes the one likely column for the button where the head bears that out.
func FindColumns(roles *columns.Roles, head *rows.Head, asked columns.Selection) error {
	err := roles.Find(head, asked)
	if !roles.AreOpenToDoubt() || asked.Button != "" || !roles.LackOnlyButton() {
		return err
	}
	likely := unused(profilesOf(roles))
	button := likely.namedButtons().theOneButton()
	if button == nil || likely.hideButtonsInStates(button) {
		return err
	}
	asked = asked.Applying(option.Button, button.Option)
	trial := new(columns.Roles)
	if trial.Find(head, asked) != nil {
		return err
	}
	if !button.name.HasAny(words.Key, words.Button) && !releasesPair(trial) {
		return err
	}
	return roles.Find(head, asked)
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

// unnamedButtons returns the columns that may be meant as the button by their values alone, though some may be unfit for one.
func (ps profiles) unnamedButtons() profiles {
	return ps.that(func(p *profile) bool {
		if len(p.filled()) < 2 || words.AreAllStates(p.filled()) {
			return false
		}
		if p.name.HasAny(words.Time, words.Duration, words.ReactionTime) || p.name.NamesFractions() || p.Words.Division().IsSure() {
			return false
		}
		holdsFractions := p.holdsTimes && !p.holdsButtons
		return !holdsFractions && !p.risesLikeTime() && !p.isRowNumber()
	})
}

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

// isSure reports whether the one likely column may be suggested as the button, beside any time that is suggested too.
// While another column speaks of presses and releases, it is sure only if those pair under it.
func (ps profiles) isSure(button *profile, roles *columns.Roles, suggested problem.Options) bool {
	if len(ps.speakOfReleases(button)) == 0 {
		return true
	}
	asked := roles.Asked
	asked.Button = button.Option
	for _, one := range suggested {
		if one.Name == option.Time {
			asked.Time = one.Value
		}
	}
	withButton := new(columns.Roles)
	err := withButton.Find(roles.Head, asked)
	return err == nil && !ps.hideButtonsInStates(button) && releasesPair(withButton)
}

// hideButtonsInStates reports whether another column has values such as buttonA_pressed, and so may hold the true buttons.
func (ps profiles) hideButtonsInStates(besides *profile) bool {
	hasButtons := func(p *profile) bool { return words.StatesIn(p.Words, p.distinct).HaveOtherWords() }
	return slices.ContainsFunc(ps.speakOfReleases(besides), hasButtons)
}

// likelyTimes returns the columns that may be the time. Where the button's column is known, only the rows with a button count.
func likelyTimes(roles *columns.Roles, candidates profiles, button columns.Column) profiles {
	// A trial's number counts up in all the rows, though not in those that have a button.
	candidates = candidates.that(func(p *profile) bool { return !p.numbersRows() })
	if button.Exists() {
		candidates = candidates.inRowsWith(button, roles)
	}
	times := candidates.that(func(p *profile) bool {
		// Rows in the order of their releases have presses that need not rise.
		isNamedPress := p.name.HasAny(words.Start) && p.name.HasAny(words.Time)
		hasSeveralTimes := p.holdsTimes && len(p.filled()) > 1
		if isNamedPress && hasSeveralTimes {
			return true
		}
		return p.mayBeTime()
	})
	times = times.preferring(func(p *profile) bool { return !p.trend.standsStill() })
	times = times.preferring(named(words.LikelyTime))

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
	picked := withButton.WithButton(firstRows(roles.Head))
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
