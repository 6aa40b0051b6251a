package eventlog

import (
	"math"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// Event is a button going down or, where the rows say so, coming up.
type Event struct {
	push.Press
	Marks
	// Row is the event's index among the batch's rows or pairs.
	Row int32
}

// Marks are what later steps find out about an event.
type Marks struct {
	IsRelease bool
	// LacksPress is true of a release whose key was not down.
	LacksPress bool
	// StartsRun is true of a group's first event, and of the first after a restart.
	StartsRun bool
	Group     int32
}

// reset leaves the button and the time for the caller to set, which is quicker than writing a whole Event.
func (e *Event) reset(row int32, line int) {
	e.Row = row
	e.Line = line
	e.Inside = push.Inside{}
	e.Marks = Marks{}
}

// noTime is a release's time that is missing. It is before every press.
var noTime = clock.Time{Whole: math.MinInt64}

// Batch is some consecutive events. It points into the Reader's buffers, and is
// valid until the Reader is next called.
type Batch struct {
	Events []Event
	// ReleaseTimes has a time for each event, if a column holds those.
	ReleaseTimes []clock.Time
	// Position is the first event's index among all of the log's.
	Position int
	// Rows is what the events were read from. It is nil if that was only pairs of whole numbers.
	Rows *rows.Batch

	// Fault is what ends the log after these events. A step that meets one
	// drops the rest of the batch, so a later step can only replace it with an earlier one.
	Fault *problem.Problem

	// picked holds the rows that may still be events, and in the end each event's Row.
	picked []int32
	input  *rows.Reader
	// newPresses is nil unless the log flags its repeats.
	newPresses *columns.Matcher
}

// IsFlaggedNew reports whether the log itself says that a press is no repeat.
func (b *Batch) IsFlaggedNew(e *Event) bool {
	if b.newPresses == nil {
		return false
	}
	flag := b.Rows.Value(b.newPresses.Address, int(e.Row))
	return b.newPresses.Has(&flag)
}

// Values returns each event's value in a column. It reuses into.
func (b *Batch) Values(column *rows.Address, into []rows.Value) []rows.Value {
	return b.Rows.Values(column, b.picked[:len(b.Events)], into)
}

// HasOneValue reports whether a column is sure to have the same value in all events.
func (b *Batch) HasOneValue(column *rows.Address) bool {
	return b.Rows.HasOneValue(*column, b.picked)
}

// EndAt drops the events from one that is wrong on, and makes its refusal the Fault.
func (b *Batch) EndAt(i int, refusal *problem.Problem) {
	b.Fault = refusal.OnLine(b.Events[i].Line).At(b.Position + i)
	b.Fault.Place = b.input.PlaceOf(int(b.Events[i].Row))
	b.Events = b.Events[:i]
}

// refuseRow makes the Fault of a row that is no event yet. Its caller drops the rows from there on.
func (b *Batch) refuseRow(row int, refusal *problem.Problem) {
	b.Fault = refusal.OnLine(b.Rows.Rows[row].Line)
	if refusal.Place == nil {
		refusal.Place = b.input.PlaceOf(row)
	}
}
