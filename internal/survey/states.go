package survey

import (
	"slices"

	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file finds the columns that have few values, and so may say what happened to each button.

const (
	mostStates   = 20
	mostNumbers  = 3 // as in up, down and repeat
	longestState = 32

	// A column named so may say that by any values.
	stateNames words.List = "direction dir action event state status type value " +
		"down pressed press up release released isdown keydown keyup"
)

// statesOf returns nil for a column that holds something else.
func (s *survey) statesOf(f *field) *column {
	c := readColumn(s.head, f, s.rows, mostStates)
	if c == nil || slices.ContainsFunc(c.values, func(value string) bool { return len(value) > longestState }) {
		return nil
	}
	numbers := without(c.values, func(value string) bool { return !rows.StartsLikeNumber([]byte(value)) })
	if len(numbers) > mostNumbers {
		return nil
	}
	return c
}

// stateColumns leaves out those that the user's options have, and those that name a part of a study.
func (s *survey) stateColumns() []*column {
	if s.states != nil {
		return s.states
	}
	s.states = []*column{}
	for _, f := range s.others {
		if f.isNamedByUser() || f.partRank() != noRank && !f.name.HasAny("level phase") {
			continue
		}
		if c := s.statesOf(f); c != nil {
			s.states = append(s.states, c)
		}
	}
	return s.states
}

// pairing is what came before the rows that may be releases, for the same button.
type pairing struct {
	paired int // a row of another kind, as a press comes before its release
	missed int // another such row, or none
}

func (s *survey) pair(c *column, releases ...string) (p pairing) {
	isRelease := func(i int) bool { return slices.Contains(releases, c.at(i)) }
	hasBegun := false // a log may start with the releases of the keys that started it
	for i := range s.rows {
		hasBegun = hasBegun || !isRelease(i)
		if !isRelease(i) || !hasBegun {
			continue
		}
		if before := s.before(i); before >= 0 && !isRelease(before) {
			p.paired++
		} else {
			p.missed++
		}
	}
	return p
}

// before returns the row before i that has its button, or -1.
func (s *survey) before(i int) int {
	row := i - 1
	for row >= 0 && !s.isSameButton(row, i) {
		row--
	}
	return row
}

// standsForPress reports whether most rows with a value lie alone between two releases of their button.
func (s *survey) standsForPress(c *column, value, release string) bool {
	has := func(i int, value string) bool { return i >= 0 && c.at(i) == value }
	alone := 0
	for i := range s.rows {
		if has(i, release) && has(s.before(i), value) && has(s.before(s.before(i)), release) {
			alone++
		}
	}
	return 2*alone > c.count(func(other string) bool { return other == value })
}

func (s *survey) isSameButton(i, j int) bool { return s.button(i).IsSameKey(s.button(j)) }

// outnumbers reports whether some rows are paired, and a number of times as many as are not.
func (p pairing) outnumbers(times float64) bool {
	return p.paired > 0 && float64(p.paired) >= times*float64(p.missed)
}
