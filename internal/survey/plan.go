package survey

import (
	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
)

// Plan is how to read a log.
type Plan struct {
	// Roles holds the user's columns and filters, and those that were applied.
	Roles *columns.Roles
	// Applied holds the button, release, where and except that were applied.
	// Whether start, by and restart are applied, only the whole log shows.
	Applied problem.Options

	// Boundaries holds the columns that name a trial or the like, the largest first.
	// They are not sure enough to apply, but a push that spans a change in one is warned of.
	Boundaries []columns.Column
	// Watchlist says what the head could not settle.
	Watchlist Watchlist

	// IsInPuzzle is true if the whole log is within the puzzle's bounds, and so keeps its rule.
	IsInPuzzle bool
	// isFarFromZero is true if the first time is long after 0, for the gaps that follow it.
	isFarFromZero bool
	// medianStep is the usual time from one press or release to the next. It is 0 if the head has no such step.
	medianStep clock.Time
}

// mostWatched is how many columns are watched for each cause. Each costs a pass over the whole log.
const mostWatched = 8

// Watchlist holds the columns in which a value that first comes after the head may show the plan to be wrong.
type Watchlist struct {
	// States holds the columns that may get a new word for a press, a release or a repeat.
	States []WatchedStates
	// ButtonNames is true if the buttons are kinds of event, and so may get a release among them.
	ButtonNames bool
	// Rivals holds the columns that may have the buttons of rows that lack one.
	Rivals []columns.Column
	// Dates holds the columns of dates that are not counted, and so must not change.
	Dates []columns.Column
	// Participants holds the columns that may name participants, and have named only one so far.
	Participants []columns.Column
}

// IsEmpty reports whether no column is to be watched.
func (w Watchlist) IsEmpty() bool {
	return len(w.States)+len(w.Rivals)+len(w.Dates)+len(w.Participants) == 0 && !w.ButtonNames
}

// WatchedStates is a column of states, and the values that the head has in it.
type WatchedStates struct {
	columns.Column
	Known []string
}

// AsItStands returns the choice that ends every question: auto=false, with what the plan has rightly applied.
func (p *Plan) AsItStands() problem.Options {
	choice := p.Applied.With(option.Auto, "false")
	if p.isFarFromZero {
		return choice.With(option.Start, "first")
	}
	return choice
}
