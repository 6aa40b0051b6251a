package doubt

import (
	"fmt"
	"slices"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
)

// This file doubts that the log is one run of presses.

// groupWords name the parts of a study, the largest first.
var groupWords = []eventlog.Words{
	"participant subject subj sub ppt pp pid user uid userid username writer typist player person student worker",
	"session sess sid recording file filename run game visit",
	"block level round task phase",
	"trial trials sentence phrase section item",
	"id",
}

// groupRank is the index in groupWords of what a column names, or -1.
func groupRank(column eventlog.Other) int {
	name := eventlog.SplitName([]byte(column.Label))
	rank := slices.IndexFunc(groupWords, name.HasAny)
	if rank < 0 || !name.HasOnly(groupWords[rank]+" id uuid index idx i no nr num number n name code test this private public") {
		return -1
	}
	return rank
}

// groupColumns returns the columns of b that name a part of a study, and that
// by does not have yet, the largest part first.
func (w *Watcher) groupColumns(b *eventlog.Batch) []eventlog.Other {
	columns := slices.DeleteFunc(w.log.OtherColumns(b), func(c eventlog.Other) bool { return groupRank(c) < 0 || w.isGroupedBy(c) })
	slices.SortStableFunc(columns, func(a, b eventlog.Other) int { return groupRank(a) - groupRank(b) })
	return columns
}

func (w *Watcher) isGroupedBy(column eventlog.Other) bool {
	return slices.ContainsFunc(w.asked.By, column.IsGivenAs)
}

// isInOneGroup reports whether the last event of b is in the group of the one before it.
func (w *Watcher) isInOneGroup(b *eventlog.Batch) bool {
	return !slices.ContainsFunc(w.log.Columns.By, func(column rows.Column) bool { return w.changes(b, column) })
}

// changes reports whether a column's value differs in the last two events of b.
func (w *Watcher) changes(b *eventlog.Batch, column rows.Column) bool {
	values := w.texts(b, column)
	return len(values) >= 2 && !isSame(values[len(values)-2], values[len(values)-1])
}

// hadStoodStill reports whether a column was the same in the two events before
// the last of b, or else in most of the first events.
func (w *Watcher) hadStoodStill(b *eventlog.Batch, column rows.Column) bool {
	if values := w.texts(b, column); len(values) == 3 && isSame(values[0], values[1]) {
		return true
	}
	values, changes := w.texts(&w.first.Batch, column), 0
	for i := 1; i < len(values); i++ {
		if !isSame(values[i-1], values[i]) {
			changes++
		}
	}
	return 4*changes <= len(values)
}

func spansTwoGroups(w *Watcher, answer Answer) *Warning {
	b := &w.winner.Batch
	if len(b.Events) < 2 || !w.isInOneGroup(b) {
		return nil
	}
	var by []string
	for _, column := range w.groupColumns(b) {
		if !w.hadStoodStill(b, column.Column) {
			continue
		}
		if w.changes(b, column.Column) {
			by = append(by, column.Option)
			return &Warning{
				fmt.Sprintf("The longest push, on line %d, spans a change of %s, so it may be a break between two runs. To keep them apart, use %s.",
					answer.Winner.Line, problem.Quote(column.Label), spell("by", by)),
				problem.Suggestion{By: by},
			}
		}
		// Trial 1 of one participant is not trial 1 of the next.
		if len(w.recent.Events) > 0 && !isSame(w.ends(column.Column)) {
			by = append(by, column.Option)
		}
	}
	return nil
}
