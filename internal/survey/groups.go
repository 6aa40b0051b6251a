package survey

import (
	"slices"

	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/measure"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/words"
)

// This file keeps participants and sessions apart. It goes by the names of columns,
// since participants who share a clock behave like one, and a second may first come long after the head.

const (
	// longestID leaves room in a group for both a participant's id and a session's.
	longestID = measure.MaxGroupBytes / 2
	// fewRows is how many rows may each be another participant's. In more, such a column numbers the rows.
	fewRows = 4
	// rowsToSeeBoundaries is enough to see how long a trial lasts, and spares reading whole sentences in the rest.
	rowsToSeeBoundaries = 200
)

// findGroups applies by or restart, and takes the smaller divisions of a study for boundaries.
func findGroups(s *survey) error {
	unsettled := applyGroups(s)
	if !s.roles.Asked.Hold && !s.roles.Asked.IsDuration {
		s.plan.Boundaries = s.boundariesAmong(unsettled)
	}
	return nil
}

// applyGroups returns the columns that name a division of a study and that it leaves open, the largest first.
func applyGroups(s *survey) (unsettled []columns.Column) {
	type named struct {
		columns.Column
		division words.Division
	}
	var divisions []named
	for _, column := range s.others {
		if division := column.Words.Division(); division != words.NoDivision && !s.roles.GroupsBy(column) {
			divisions = append(divisions, named{column, division})
		}
	}
	slices.SortStableFunc(divisions, func(a, b named) int { return int(a.division - b.division) })
	for _, column := range divisions {
		isSure := s.roles.AreOpenToDoubt() && column.division.IsSure()
		if !isSure || !applyGroup(s, s.valuesOf(column.Column), column.division) {
			unsettled = append(unsettled, column.Column)
		}
	}
	return unsettled
}

// applyGroup makes groups by a participant's or a session's column, if it has any. It reports whether that settles the column.
func applyGroup(s *survey, column *values, division words.Division) (isSettled bool) {
	names := column.filled()
	if len(names) <= 1 && s.roles.Head.IsAll {
		return true
	}
	if len(names) > 0 && !slices.ContainsFunc(names, isNoTruthWord) {
		return true
	}
	if !holdsIDs(column) {
		return false
	}
	groups := &s.roles.By
	if s.appliedGroupOption() == option.Restart {
		groups = &s.roles.Restart
		// A restart at every turn would leave participants who take turns with no pushes.
		takeTurns := countStretches(s.roles.Head, column.Column, s.rows) > len(column.distinct)
		if takeTurns && division == words.Participant {
			return false
		}
	}
	if len(*groups) == option.MostGroupColumns {
		return false
	}
	group := columns.GroupColumn{Column: column.Column, IsApplied: true}
	if len(names) <= 1 || s.areStandIns {
		group.IsTentative = true
	}
	if len(names) == 1 && !s.areStandIns {
		group.SoleName = names[0]
	}
	*groups = append(*groups, group)
	return true
}

// appliedGroupOption is restart beside the user's own by. That says what the rows
// of the answer are, and more groups would change those.
func (s *survey) appliedGroupOption() option.Name {
	if s.roles.Asked.ColumnsOf(option.By) != nil {
		return option.Restart
	}
	return option.By
}

func isNoTruthWord(value string) bool { return !words.IsTruthWord(value) }

// holdsIDs reports whether most rows have a short value, and not each its own.
func holdsIDs(column *values) bool {
	isTooLong := func(value string) bool { return len(value) > longestID }
	rows := len(column.ofRow)
	if slices.ContainsFunc(column.distinct, isTooLong) || 2*column.count(isEmpty) > rows {
		return false
	}
	return len(column.distinct) < rows || rows <= fewRows
}

// refuseUnsureParticipants asks about a column such as pid, which may as well be a process's.
// Where the head has only one value there, the column is watched for a second.
func refuseUnsureParticipants(s *survey) error {
	if rowsAreWholePushes := s.roles.ReleaseTime.Exists() || s.roles.Asked.IsDuration; rowsAreWholePushes {
		return nil
	}
	for _, other := range s.others {
		if other.Words.Division() != words.MaybeParticipant || s.roles.IsLeftToUser(other) {
			continue
		}
		column := s.valuesOf(other)
		if row, ok := secondNameInARun(column, s.runs()); ok && !s.areStandIns {
			refusal := UnsureParticipants(other, s.line(row))
			refusal.Choices = append(refusal.Choices, s.neither(column))
			return refusal
		}
		isWatched := len(column.filled()) <= 1 && !s.roles.Head.IsAll
		if list := &s.plan.Watchlist; isWatched && len(list.Participants) < mostWatched {
			list.Participants = append(list.Participants, other)
		}
	}
	return nil
}

// UnsureParticipants is the question whether a column names participants. It has the choice that says so.
func UnsureParticipants(column columns.Column, line int) *problem.Problem {
	return ambiguous(line, "the column %s may name participants, whose presses would be run together", column).
		AdviseOn(option.By, "give by to keep them apart").Offering(option.By, column.Option)
}

// secondNameInARun returns the first row at which one run has had two names, each in two rows or more.
func secondNameInARun(column *values, runs []int) (row int, ok bool) {
	type nameInRun struct {
		name string
		run  int
	}
	rowsOf := map[nameInRun]int{}
	namesOf := map[int]int{}
	for i, run := range runs {
		key := nameInRun{column.at(i), run}
		rowsOf[key]++
		if key.name != "" && rowsOf[key] == 2 {
			namesOf[run]++
		}
		if namesOf[run] == 2 {
			return i, true
		}
	}
	return 0, false
}

// boundariesAmong returns the columns whose values last for some rows, as a trial's number does.
func (s *sample) boundariesAmong(divisions []columns.Column) (boundaries []columns.Column) {
	first := s.rows[:min(len(s.rows), rowsToSeeBoundaries)]
	latestStretches := 0
	for _, column := range divisions {
		stretches := countStretches(s.roles.Head, column, first)
		lastsTwoRows := 2*stretches <= len(first)+1
		// A column that changes as often as the one before says the same, as a sentence's text does beside its id.
		// Two stretches are too few to tell.
		isTwin := stretches == latestStretches && stretches > 2
		if lastsTwoRows && !isTwin && len(boundaries) < option.MostGroupColumns {
			boundaries = append(boundaries, column)
			latestStretches = stretches
		}
	}
	return boundaries
}
