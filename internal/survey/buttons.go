package survey

import (
	"slices"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
)

// This file detects a button's column that does not hold the buttons, or not all of them.

// isButtonGiven reports whether the user has said which column holds the buttons.
func (s *survey) isButtonGiven() bool { return s.given.Asked.Button != "" && !s.given.IsButtonApplied }

// refuseUnusedButton detects a log that has a mouse's button beside a keyboard's key, and 0 there for every key.
func refuseUnusedButton(s *survey) error {
	if s.isButtonGiven() || s.areStandIns || len(s.rows) == 0 {
		return nil
	}
	for _, column := range s.others {
		namesKey := column.Words.HasAny("key keycode") && column.Words.HasOnly("key keycode code name")
		if !namesKey || !s.varies(column) {
			continue
		}
		if s.varies(s.given.Button) || s.button(0).String() != "0" {
			return nil
		}
		return ambiguous(s.line(0), "the button is always 0, while the column %s varies; name that with the button option", column).
			Suggesting(problem.NewOptions("button", column.Option))
	}
	return nil
}

func (s *sample) varies(column eventlog.Column) bool {
	hasOneValue := func(distinct []string) bool { return len(distinct) == 1 }
	return readValues(s.columns.Head, column, s.rows, hasOneValue) == nil
}

// watchRivals lists the columns that may hold the buttons of the rows that lack one, as a column of clicks does beside one of keys.
func watchRivals(s *survey) error {
	if s.isButtonGiven() || !s.given.HaveNames() {
		return nil
	}
	head := s.given.Head
	if head.IsAll && len(s.rows) == len(head.Rows) {
		return nil // Every row has its button.
	}
	blankRows := s.given.WithoutButton(head.All(nil))
	var shown, unshown []eventlog.Column
	for _, column := range s.withLateMembers("button", "key") {
		if !column.Words.MayNameButtons() || s.isLeftToUser(column) {
			continue
		}
		// A column that is filled beside the button, as a key's code is beside its name, says the same in other words.
		if 2*countButtons(s.given, column, s.rows) > len(s.rows) {
			continue
		}
		if countButtons(s.given, column, blankRows) > 0 {
			shown = append(shown, column)
		} else if !head.IsAll {
			unshown = append(unshown, column)
		}
	}
	rivals := slices.Concat(shown, unshown)
	s.plan.Watchlist.Rivals = rivals[:min(len(rivals), mostWatched)]
	return nil
}

func countButtons(columns *eventlog.Columns, column eventlog.Column, picked []int32) (count int) {
	for _, cell := range columns.Head.Each(column.Column, picked) {
		if MayBeRival(columns, cell) {
			count++
		}
	}
	return count
}

// MayBeRival reports whether a cell of another column could be a button.
func MayBeRival(columns *eventlog.Columns, cell rows.Value) bool {
	return cell.Kind != rows.Boolean && columns.IsButton(cell) && len(cell.Text) <= eventlog.MaxName
}
