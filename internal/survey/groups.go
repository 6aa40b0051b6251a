package survey

import (
	"slices"
	"unicode/utf8"

	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/measure"
	"github.com/longpush/longpush/internal/option"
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
	if !s.roles.Asked.Hold {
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
	// The user's own by says what the rows of the answer are, and more groups would change those.
	groups := &s.roles.By
	if s.roles.Asked.ColumnsOf(option.By) != nil {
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

func isNoTruthWord(value string) bool { return !words.IsTruthWord(value) }

// holdsIDs reports whether most rows have a short value, and not each its own.
func holdsIDs(column *values) bool {
	isNoID := func(value string) bool { return len(value) > longestID || !utf8.ValidString(value) }
	rows := len(column.ofRow)
	if slices.ContainsFunc(column.distinct, isNoID) || 2*column.count(isEmpty) > rows {
		return false
	}
	return len(column.distinct) < rows || rows <= fewRows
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
