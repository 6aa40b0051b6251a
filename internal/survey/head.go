package survey

import (
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/rows"
)

// This file finds a head that shows enough of the log to go by.

const (
	// headGrowth and mostHeadRows allow for a few minutes of a mouse's moves before the first key.
	headGrowth   = 4
	mostHeadRows = 16 * rows.HeadRows
	// enoughEvents is how many events show what a log is like. Where a head has few
	// rows, since they are long, one in rowsForEachEvent do.
	enoughEvents     = 200
	rowsForEachEvent = 5
)

// OfLog finds a log's columns, and returns its plan or its refusal. Either way, roles holds the columns that it found.
func OfLog(input *rows.Reader, asked columns.Selection, roles *columns.Roles) (plan Plan, err error) {
	member, hasOneArray := columns.OnlyArray(input.Head(rows.HeadRows))
	mayApplyEvents := asked.Auto && asked.Events == ""
	if hasOneArray && mayApplyEvents && input.Enter(member) {
		asked = asked.Applying(option.Events, member)
	}
	var smallerHeads []int
	for size := rows.HeadRows; ; size *= headGrowth {
		if err := findColumns(roles, input.Head(size), asked); err != nil {
			return Plan{}, err
		}
		plan, err = of(roles)
		if size < mostHeadRows && !showsEnough(roles) {
			smallerHeads = append(smallerHeads, len(roles.Head.Rows))
			continue
		}
		if err == nil && roles.HasReleaseRows() {
			plan.medianStep = paceOf(roles, smallerHeads)
		}
		return plan, err
	}
}

// showsEnough counts the rows that pass the applied filters too, so that auto=false with those filters sees the same head.
func showsEnough(roles *columns.Roles) bool {
	head := roles.Head
	if head.IsAll || head.Fault != nil {
		return true
	}
	events := roles.Filtered(roles.WithButton(head.All(nil)))
	return areEnough(len(events), len(head.Rows))
}

func areEnough(eventCount, rowCount int) bool {
	return eventCount >= enoughEvents || rowsForEachEvent*eventCount >= rowCount
}
