package doubt

import (
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/words"
)

// Evidence is all that the doubts know of a log.
type Evidence struct {
	Asked        Asked
	Button, Time Column
	Others       []Column // the rest, in the order of each Event's Cells

	// Each is some consecutive presses. Only First is never empty.
	First   []Event // a hundred, or a few where the rows are only pairs of numbers
	AtIssue []Event // the one that ends the longest gap or goes back in time, after up to two before it
	Last    []Event // up to three, unless the rows are only pairs of numbers

	Answer Answer
	Noted  Noted

	// Profile is asked for only by a doubt that has found something, since it reads the first rows again.
	Profile func() Profile
}

// Asked is what the options said.
type Asked struct {
	Button      bool // one gave the button's column
	ByPlace     bool // neither they nor any name says which column is which
	Groups      bool
	Holds       bool
	ReleaseRows bool
}

// Column is a column as people and options name it.
type Column struct {
	Label  string // its name, or its number if it has none
	Option string
	Cell   int // its index in an Event's Cells, if it is among the Others

	IsLeftmost   bool
	IsFiltered   bool // where picks among its values
	IsGrouped    bool // by or restart has it
	MarksRelease bool // release has it

	// Values are its first few that differ, from further into the log than First goes.
	Values []Value
}

// Value is a column's text, and the line on which it first stands.
type Value struct {
	Text string
	Line int
}

// Event is a press, and the rest of its row.
type Event struct {
	push.Press
	Cells     []string
	BlankLine int // of a row since the press before that has a time but no button, or 0
	Group     int32
	StartsRun bool
}

// Answer is what the doubts need to know of the result.
type Answer struct {
	Winner *push.Push
	Count  int

	// FromZero is whether the first push was counted from 0 by default, and was no break.
	FromZero bool

	Unpaired, UnpairedLine int
}

// Noted is what was seen as the whole log went by. A line is 0 if there was none.
type Noted struct {
	Kind          push.Kind
	FirstTimeText string
	LastTime      push.Time
	HasDates      bool // the times have their dates, in their own column or in another
	IsInPuzzle    bool // all events are inside the puzzle's bounds
	IsTable       bool // it may have been through a spreadsheet

	TitleLine      int // of a line above the header that was left out, though it reads as an event
	HeaderLine     int // of a header that may be a row of data
	UnreadDateLine int // on which a date column changes by days that could not be counted
	SwallowingLine int // of the first cell of several lines that looks like rows
	ThousandsLine  int // of the first time whose point may part thousands, if all may

	OtherClockLine int    // of the first clock reading that is not written like the log's first
	OtherClockHas  string // what only one of the two has
	NoResponses    []string
	NoResponseLine int
	ZeroByteLine   int
	TotalsLabels   int // how many buttons are a spreadsheet's label for totals
	Comments       int // how many rows start like one
	CommentLine    int
}

// Profile is what the first rows show, before any filter.
type Profile struct {
	Rising  []Column // the other columns that could be the time
	Release problem.Suggestion
}

func (c Column) name() words.Name { return words.Split(c.Label) }

// condition returns the value for where or except that picks the column's rows with a value.
func (c Column) condition(value string) string { return c.Option + "=" + value }

// in returns the column's text in each of some events.
func (c Column) in(events []Event) []string {
	texts := make([]string, len(events))
	for i := range events {
		texts[i] = events[i].Cells[c.Cell]
	}
	return texts
}

// changesAtEndOf reports whether the column differs in the last two of some events.
func (c Column) changesAtEndOf(events []Event) bool {
	n := len(events)
	return n >= 2 && events[n-2].Cells[c.Cell] != events[n-1].Cells[c.Cell]
}

func lastOf(events []Event) *Event { return &events[len(events)-1] }
