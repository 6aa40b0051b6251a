package survey

import (
	"bytes"
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

const (
	mostStates   = 20
	mostNumbers  = 3 // as in up, down and repeat
	longestState = 32

	// A column named so may say what happened to a button by any values.
	stateNames words.List = "direction dir action event state status type value down pressed press up release released isdown keydown keyup"
)

// states is a column that has few values, and so may say what happened to each button.
type states struct {
	*field
	values []string
	ofRow  []uint8 // each judged row's index in values
}

// statesOf returns nil at a column's first sign of holding something else.
func (s *survey) statesOf(f *field) *states {
	column := &states{field: f}
	numbers := 0
	for _, cell := range s.head.Each(f.Column, s.rows) {
		index := slices.IndexFunc(column.values, func(value string) bool { return value == string(cell.Text) })
		if index < 0 {
			index = len(column.values)
			column.values = append(column.values, string(cell.Text))
			if rows.StartsLikeNumber(cell.Text) {
				numbers++
			}
		}
		if index == mostStates || numbers > mostNumbers || len(cell.Text) > longestState {
			return nil
		}
		column.ofRow = append(column.ofRow, uint8(index))
	}
	return column
}

// stateColumns leaves out those that the user's options have, and those that name a part of a study.
func (s *survey) stateColumns() (columns []*states) {
	for _, f := range s.others {
		if f.isNamedByUser() || f.partRank() != noRank && !f.name.HasAny("level phase") {
			continue
		}
		if column := s.statesOf(f); column != nil {
			columns = append(columns, column)
		}
	}
	return columns
}

func (c *states) at(i int) string { return c.values[c.ofRow[i]] }

// first returns the first judged row that has a value.
func (c *states) first(value string) int {
	return slices.Index(c.ofRow, uint8(slices.Index(c.values, value)))
}

// picking returns an option for each of some of the column's values.
func (f *field) picking(option string, values ...string) (options problem.Options) {
	for _, value := range values {
		options = options.With(option, f.Having(value))
	}
	return options
}

// pairing is what came before the rows that may be releases, for the same button.
type pairing struct {
	paired int // a row of another kind, as a press comes before its release
	missed int // another such row, or none
}

func (s *survey) pair(column *states, releases ...string) (p pairing) {
	isRelease := func(i int) bool { return slices.Contains(releases, column.at(i)) }
	hasBegun := false // a log may start with the releases of the keys that started it
	for i := range s.rows {
		hasBegun = hasBegun || !isRelease(i)
		if !isRelease(i) || !hasBegun {
			continue
		}
		before := i - 1
		for before >= 0 && !s.isSameButton(before, i) {
			before--
		}
		if before >= 0 && !isRelease(before) {
			p.paired++
		} else {
			p.missed++
		}
	}
	return p
}

func (s *survey) isSameButton(i, j int) bool {
	return bytes.EqualFold(s.button(i), s.button(j))
}

// outnumbers reports whether some rows are paired, and a number of times as many as are not.
func (p pairing) outnumbers(times float64) bool {
	return p.paired > 0 && float64(p.paired) >= times*float64(p.missed)
}
