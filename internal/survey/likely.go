package survey

import (
	"slices"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file finds the columns that are only likely to be the button or the time, since their names are not sure.

// These words name when a push starts and when it ends.
const (
	starts = words.Press + " onset start begin"
	ends   = words.Release + " end stop finish"
)

// FindColumns is [eventlog.FindColumns], but takes the one likely column for the button where the head bears that out.
func FindColumns(head *rows.Head, asked eventlog.Selection) (*eventlog.Columns, error) {
	columns, err := eventlog.FindColumns(head, asked)
	if !columns.AreOpenToDoubt() || asked.Button != "" || !columns.LackOnlyButton() {
		return columns, err
	}
	likely := unused(profilesOf(columns))
	button := likely.namedButtons().theOneButton()
	if button == nil || likely.hideButtonsInStates(button) {
		return columns, err
	}
	asked.Button = button.Option
	withButton, otherErr := eventlog.FindColumns(head, asked)
	if otherErr != nil {
		return columns, err
	}
	withButton.IsButtonApplied = true
	if !button.name.HasAny(words.Key, words.Button) && !releasesPair(withButton) {
		return columns, err
	}
	return withButton, nil
}

// unused returns the columns that have no role, and that an option can give one.
func unused(all profiles) profiles {
	return all.that(func(p *profile) bool { return p.Option != "" && p.role == "" })
}

// namedButtons returns the columns whose name hints at a button, and whose values allow for that.
func (ps profiles) namedButtons() profiles {
	return ps.that(func(p *profile) bool {
		isLikely := p.name.HasAny(words.LikelyButton) && p.name.HasOnly(words.LikelyButton, words.KeyQualifier, "scan ascii")
		if !isLikely && !p.name.MayNameButtons() {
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
		if p.name.HasAny(words.Time, words.Fraction, words.Duration, "rt") || p.Words.Division().IsSure() {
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
func (ps profiles) isSure(button *profile, columns *eventlog.Columns, suggested problem.Options) bool {
	if len(ps.speakOfReleases(button)) == 0 {
		return true
	}
	asked := columns.Asked
	asked.Button = button.Option
	for _, option := range suggested {
		if option.Name == "time" {
			asked.Time = option.Value
		}
	}
	withButton, err := eventlog.FindColumns(columns.Head, asked)
	return err == nil && !ps.hideButtonsInStates(button) && releasesPair(withButton)
}

// hideButtonsInStates reports whether another column has values such as buttonA_pressed, and so may hold the true buttons.
func (ps profiles) hideButtonsInStates(besides *profile) bool {
	hasButtons := func(p *profile) bool { return words.StatesIn(p.Words, p.distinct).HaveOtherWords() }
	return slices.ContainsFunc(ps.speakOfReleases(besides), hasButtons)
}

// likelyTimes returns the columns that may be the time. Where the button's column is known, only the rows with a button count.
func likelyTimes(columns *eventlog.Columns, candidates profiles, button eventlog.Column) profiles {
	// A trial's number counts up in all the rows, though not in those that have a button.
	candidates = candidates.that(func(p *profile) bool { return !p.numbersRows() })
	if button.Exists() {
		candidates = candidates.inRowsWith(button, columns)
	}
	times := candidates.that(func(p *profile) bool {
		// Rows in the order of their releases have presses that need not rise.
		isNamedPress := p.name.HasAny(starts) && p.name.HasAny(words.Time)
		hasSeveralTimes := p.holdsTimes && len(p.filled()) > 1
		if isNamedPress && hasSeveralTimes {
			return true
		}
		return p.mayBeTime()
	})
	times = times.preferring(func(p *profile) bool { return !p.trend.standsStill() })
	times = times.preferring(named(words.LikelyTime + " " + starts + " " + ends))

	// Beside the time at which a push starts, the one at which it ends is no rival. Alone, it is no press's time.
	withoutEnds := times.that(func(p *profile) bool { return !p.name.HasAny(ends) })
	if len(withoutEnds) == 0 || withoutEnds[0].name.HasAny(starts) {
		return withoutEnds
	}
	return times
}

// inRowsWith returns the columns' profiles in the rows that have a button in a column. If none has, it returns them as they are.
func (ps profiles) inRowsWith(button eventlog.Column, columns *eventlog.Columns) (narrowed profiles) {
	withButton := *columns
	withButton.Button = button
	picked := withButton.WithButton(firstRows(columns.Head))
	if len(picked) == 0 {
		return ps
	}
	for _, p := range ps {
		narrow := &profile{values: readValues(columns.Head, p.Column, picked, nil), role: p.role, name: p.name}
		narrow.examine(columns.Head.Layout.Separator)
		narrowed = append(narrowed, narrow)
	}
	return narrowed
}
