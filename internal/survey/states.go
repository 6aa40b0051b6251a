package survey

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/words"
)

// This file finds the columns of states: those with so few values that they may say what happened to each button.

const (
	// MostStates is more than the kinds of event that a browser sends for keys, a mouse and touch together.
	MostStates = 20
	// mostNumberedStates allows for a press, a release and a repeat. A column with more numbers counts something.
	mostNumberedStates = 3
	// longestState allows for a name such as MouseEvent.MOUSE_BUTTON_RELEASED. A longer value is a title or a sentence.
	longestState = 32

	// mostMixedStates is the limit for a column that has states among other
	// values. It allows for a press and a release of each key.
	mostMixedStates = 256
	// glimpses and rowsInGlimpse say how many rows show whether that is worth reading a column for.
	// Reading every column to its end would make a study half again as slow.
	glimpses, rowsInGlimpse = 6, 4
)

// mayBeStates reports whether a column's distinct values may still be states, now that the last has been added.
func mayBeStates(distinct []string) bool {
	last := distinct[len(distinct)-1]
	if len(distinct) > MostStates || len(last) > longestState {
		return false
	}
	if !clock.StartsLikeNumber([]byte(last)) {
		return true
	}
	numbers := 0
	for _, value := range distinct {
		if clock.StartsLikeNumber([]byte(value)) {
			numbers++
		}
	}
	return numbers <= mostNumberedStates
}

// statesOf reads a column of states. It returns nil if the column holds something else.
func (s *survey) statesOf(column columns.Column) *values {
	states, isRead := s.states[column.Option]
	if !isRead {
		states = readValues(s.roles.Head, column, s.rows, mayBeStates)
		if states == nil {
			states = s.mixedStatesOf(column)
		}
		s.states[column.Option] = states
	}
	return states
}

// mixedStatesOf reads a column in which a note, a rare kind of event or a velocity stands among the states.
func (s *survey) mixedStatesOf(column columns.Column) *values {
	if s.mixedColumns == mostWatched || !column.Words.NamesOnlyStates() && !s.glimpsesStates(column) {
		return nil
	}
	s.mixedColumns++
	states := readValues(s.roles.Head, column, s.rows, func(distinct []string) bool { return len(distinct) <= mostMixedStates })
	if states == nil || words.MentionPress(states.distinct) {
		return states
	}
	if states.zero() == nil && !states.areMostly(states.commonest(mostUnwordedValues)) {
		return nil
	}
	return states
}

var seed = maphash.MakeSeed()

// glimpsesStates looks at a few rows from all over the sample, for a word for a press or a short value that comes often.
func (s *sample) glimpsesStates(column columns.Column) bool {
	const rowsForEachState = 4 // Of three values that fill three rows in four, one has over a quarter of them.
	picked := s.rows
	if len(picked) > glimpses*rowsInGlimpse {
		picked = make([]int32, 0, glimpses*rowsInGlimpse)
		for i := range glimpses {
			picked = append(picked, s.rows[i*len(s.rows)/glimpses:][:rowsInGlimpse]...)
		}
	}
	var seen [glimpses * rowsInGlimpse]uint64
	for i, cell := range s.roles.Head.Each(column.Address, picked) {
		if len(cell.Text) == 0 || len(cell.Text) > longestState {
			continue
		}
		seen[i] = maphash.Bytes(seed, cell.Text)
		count := 0
		for _, earlier := range seen[:i+1] {
			if earlier == seen[i] {
				count++
			}
		}
		if rowsForEachState*count > len(picked) || count == 1 && words.MentionsPress(cell.Text) {
			return true
		}
	}
	return false
}

// stateColumns leaves out those that the user's options have, and those that are named for a participant or a trial.
func (s *survey) stateColumns() (all []*values) {
	for _, column := range s.others {
		if !column.Words.MayNameStates() || s.roles.IsLeftToUser(column) {
			continue
		}
		if states := s.statesOf(column); states != nil {
			all = append(all, states)
		}
	}
	return all
}

// neither returns the choice that says that some columns mean nothing for the answer. It is a where that lets every value pass,
// since no rule uses a column that the user has picked by. Where no such where can be given, it takes the log as it stands.
func (s *survey) neither(states ...*values) (choice problem.Options) {
	for _, column := range states {
		choice = append(choice, column.Picking(option.Where, column.distinct...)...)
		if column.hasMissing || len(choice) > option.MostFilterValues {
			return s.asItStands()
		}
	}
	return choice
}

// asItStands keeps the groups that the head has shown apart too.
func (s *survey) asItStands() problem.Options {
	choice := s.plan.AsItStands()
	for _, group := range slices.Concat(s.roles.By, s.roles.Restart) {
		if group.IsApplied && !group.IsTentative {
			choice = choice.With(s.appliedGroupOption(), group.Option)
		}
	}
	return choice
}

// watchStates has the column of releases watched to the log's end. If there is none, it is any column that may get one.
func watchStates(s *survey) error {
	roles := s.roles
	if roles.Head.IsAll || roles.ReleaseTime.Exists() {
		return nil
	}
	var watched []WatchedStates
	for _, column := range s.withLateMembers(words.LateStates...) {
		marksReleases := column.Is(roles.Releases.Column)
		if roles.HasReleaseRows() && !marksReleases {
			continue
		}
		// A where that was applied beside the user's own release must be watched too.
		isAppliedWhere := func(f columns.Filter) bool { return f.IsApplied && !f.Excludes && f.Is(column) }
		isPickedBySurvey := slices.ContainsFunc(roles.Filters, isAppliedWhere)
		if s.roles.IsLeftToUser(column) && !isPickedBySurvey {
			continue
		}
		states := s.statesOf(column)
		if states != nil && (marksReleases || mayGetStates(states)) {
			watched = append(watched, WatchedStates{column, states.distinct})
		}
	}
	// A column that already has a word for a press is likelier to get a release than one that only has the name.
	slices.SortStableFunc(watched, func(a, b WatchedStates) int {
		return trueFirst(words.MentionPress(a.Known), words.MentionPress(b.Known))
	})
	s.plan.Watchlist.States = watched[:min(len(watched), mostWatched)]
	return nil
}

func mayGetStates(column *values) bool {
	return column.Words.HasAny(words.State) || column.Words.FlagsRepeats() || words.MentionPress(column.distinct)
}

// trueFirst compares two booleans for sorting.
func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// withLateMembers returns the other columns, and members that objects after the head may be the first to have.
func (s *survey) withLateMembers(names ...string) []columns.Column {
	all := slices.Clip(s.others)
	if hasObjects := s.roles.Time.Name != ""; !hasObjects || s.roles.Head.IsAll {
		return all
	}
	for _, name := range names {
		member := columns.Member(name)
		isKnown := slices.ContainsFunc(all, func(c columns.Column) bool { return strings.EqualFold(c.Label, name) })
		if !isKnown && s.roles.RoleOf(member) == "" {
			all = append(all, member)
		}
	}
	return all
}
