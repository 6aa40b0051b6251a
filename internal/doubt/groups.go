package doubt

import (
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/words"
)

// This file doubts that the log is one run of presses.

// groupWords name the parts of a study, the largest first.
var groupWords = []words.List{
	"participant subject subj sub ppt pp pid user uid userid username writer typist player person student worker",
	"session sess sid recording file filename run game visit",
	"block level round task phase",
	"trial trials sentence phrase section item",
	"id",
}

// groupRank is the index in groupWords of what a column names, or -1.
func groupRank(column Column) int {
	name := column.name()
	rank := slices.IndexFunc(groupWords, func(list words.List) bool { return name.HasAny(list) })
	if rank < 0 || !name.HasOnly(groupWords[rank], "id uuid index idx i no nr num number n name code test this private public") {
		return -1
	}
	return rank
}

// groupColumns returns the columns that name a part of a study, and that no
// option has yet, the largest part first.
func (e *Evidence) groupColumns() []Column {
	columns := slices.DeleteFunc(slices.Clone(e.Others), func(c Column) bool { return c.IsGrouped || groupRank(c) < 0 })
	slices.SortStableFunc(columns, func(a, b Column) int { return groupRank(a) - groupRank(b) })
	return columns
}

// gapIsAtIssue reports whether the events at issue end in a gap of one run, as far as they show.
func (e *Evidence) gapIsAtIssue() bool {
	n := len(e.AtIssue)
	if n == 0 || e.Asked.Holds {
		return false
	}
	return n == 1 || e.AtIssue[n-2].Group == e.AtIssue[n-1].Group && !e.AtIssue[n-1].StartsRun
}

// hadStoodStill reports whether a column was the same in the two events before
// the one at issue, or else in most of the first events.
func (e *Evidence) hadStoodStill(column Column) bool {
	if texts := column.in(e.AtIssue); len(texts) == 3 && texts[0] == texts[1] {
		return true
	}
	changes := len(slices.Compact(column.in(e.First))) - 1
	return 4*changes <= len(e.First)
}

func spansTwoGroups(e *Evidence) *Warning {
	if len(e.AtIssue) < 2 || !e.gapIsAtIssue() {
		return nil
	}
	var by []string
	for _, column := range e.groupColumns() {
		if !e.hadStoodStill(column) {
			continue
		}
		if column.changesAtEndOf(e.AtIssue) {
			warning := Warn("The longest push, on line %d, spans a change of %s, so it may be a break between two runs.",
				e.Answer.Winner.Line, problem.Quote(column.Label))
			warning.advise("To keep them apart", problem.Suggestion{By: append(by, column.Option)})
			warning.Text += " With restart in place of by, they share one answer."
			return warning
		}
		// Trial 1 of one participant is not trial 1 of the next.
		if len(e.Last) > 0 && column.changesAtEndOf([]Event{e.First[0], *lastOf(e.Last)}) {
			by = append(by, column.Option)
		}
	}
	return nil
}
