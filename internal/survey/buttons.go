package survey

import (
	"slices"

	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file detects a button's column that does not hold the buttons, or not all of them.

// refuseUnusedButton detects a log that has a mouse's button beside a keyboard's key, and 0 there for every key.
func refuseUnusedButton(s *survey) error {
	if s.roles.Asked.IsButtonGiven() || s.areStandIns {
		return nil
	}
	for _, column := range s.others {
		if !column.Words.NamesKeys() {
			continue
		}
		keyRows := s.keyRowsWithButtonZero(column)
		if len(keyRows) == 0 {
			continue
		}
		refusal := ambiguous(s.line(keyRows[0]), "the button is always 0 where the column %s has a key", column).
			AdviseOn(option.Button, "name the column to count with the button option")
		if len(keyRows) == len(s.rows) {
			return refusal.Suggesting(problem.NewOptions(option.Button, column.Option))
		}
		return refusal.Offering(option.Button, column.Option, s.roles.Button.Option)
	}
	return nil
}

// keyRowsWithButtonZero returns the rows that have a key in a column, or none if one of them has another button than 0.
func (s *sample) keyRowsWithButtonZero(column columns.Column) (keyRows []int) {
	for i, key := range s.roles.Head.Each(column.Address, s.rows) {
		if !s.roles.IsButton(key) || string(key.Text) == "0" {
			continue
		}
		if s.button(i).String() != "0" {
			return nil
		}
		keyRows = append(keyRows, i)
	}
	return keyRows
}

// watchRivals lists the columns that may hold the buttons of the rows that
// lack one, as a column of clicks does beside one of keys.
func watchRivals(s *survey) error {
	if s.roles.Asked.IsButtonGiven() || !s.roles.HaveNames() {
		return nil
	}
	head := s.roles.Head
	if head.IsAll && len(s.rows) == len(head.Rows) {
		return nil // Every row has its button.
	}
	blankRows := s.roles.WithoutButton(head.All(nil))
	var shown, unshown []columns.Column
	for _, column := range s.withLateMembers(words.LateButtons...) {
		if !column.Words.MayNameButtons() || s.roles.IsLeftToUser(column) {
			continue
		}
		// A column that is filled beside the button, as a key's code is beside its name, says the same in other words.
		if 2*countButtons(s.roles, column, s.rows) > len(s.rows) {
			continue
		}
		if countButtons(s.roles, column, blankRows) > 0 {
			shown = append(shown, column)
		} else if !head.IsAll {
			unshown = append(unshown, column)
		}
	}
	rivals := slices.Concat(shown, unshown)
	s.plan.Watchlist.Rivals = rivals[:min(len(rivals), mostWatched)]
	return nil
}

func countButtons(roles *columns.Roles, column columns.Column, picked []int32) (count int) {
	for _, cell := range roles.Head.Each(column.Address, picked) {
		if MayBeRival(roles, cell) {
			count++
		}
	}
	return count
}

// MayBeRival reports whether a cell of another column could be a button.
func MayBeRival(roles *columns.Roles, cell rows.Value) bool {
	return cell.Kind != rows.Boolean && roles.IsButton(cell) && len(cell.Text) <= push.MaxName
}
