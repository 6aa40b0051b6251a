// Package eventlog turns rows into events, once for every form. Columns finds
// the columns, and Reader then filters, skips and parses. It knows not who wins.
package eventlog

import (
	"cmp"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// Event is a button going down or, where the rows say so, coming up.
type Event struct {
	push.Press
	Marks
	Row int32 // its index among the batch's rows or pairs
}

// Marks are what later steps find out about an event.
type Marks struct {
	IsRelease bool
	StartsRun bool // it is its group's first, or the first after a restart
	Group     int32
}

// reset leaves the button and the time for the caller to set, which is quicker than writing a whole Event.
func (e *Event) reset(row int32, line int) {
	e.Row = row
	e.Line = line
	e.Before = push.Before{}
	e.Marks = Marks{}
}

// NoTime is a release's time that is missing. It is before every press.
var NoTime = push.Time{Whole: math.MinInt64}

// Batch is some consecutive events. It points into the Reader's buffers, and is
// valid until the Reader is next called.
type Batch struct {
	Events       []Event
	ReleaseTimes []push.Time // one for each event, if a column has them
	Position     int         // of the first, among all events
	Rows         *rows.Batch // nil where the rows were only pairs of whole numbers

	// Fault is what ends the log after these events. A step that meets one
	// drops the rest of the batch, so a later step can only replace it with an earlier one.
	Fault *problem.Problem

	picked []int32 // each event's Row
	grid   rows.Grid
	input  *rows.Reader
}

// Values returns each event's value in a column. It reuses into.
func (b *Batch) Values(column *rows.Column, into []rows.Value) []rows.Value {
	return b.Rows.Values(column, b.picked[:len(b.Events)], into)
}

// HasOneValue reports whether a column is sure to have the same value in all events.
func (b *Batch) HasOneValue(column *rows.Column) bool {
	b.grid.Load(b.Rows, column, b.picked)
	first := b.grid.Print(b.picked[0])
	differs := func(row int32) bool { return b.grid.Print(row) != first }
	return first != rows.NoPrint && !slices.ContainsFunc(b.picked, differs)
}

// EndAt drops the events from one that is wrong on, and makes its refusal the Fault.
func (b *Batch) EndAt(i int, refusal *problem.Problem) {
	b.Fault = refusal.OnLine(b.Events[i].Line).At(b.Position + i)
	b.Fault.Place = b.input.PlaceOf(int(b.Events[i].Row))
	b.Events = b.Events[:i]
}

// refuseRow is EndAt for a row that is no event yet. Its caller drops the rows from there on.
func (b *Batch) refuseRow(row int, refusal *problem.Problem) {
	b.Fault = refusal.OnLine(b.Rows.Rows[row].Line)
	b.Fault.Place = b.input.PlaceOf(row)
}

// Reader yields the events of one log at a time. The zero value is ready for
// Open, and keeps its buffers from one log to the next.
type Reader struct {
	Columns        Columns
	Skipped        int       // rows that are not events
	SwallowingLine int       // of the first cell of several lines that looks like rows, or 0
	TotalsKey      string    // a button that is named like a row of totals, and came twice
	NoResponses    []string  // the words for no response that have stood for a button
	LongestBlank   BlankHold // that was left out for want of a button

	input      *rows.Reader
	lastTotals string           // the latest button that is named like a row of totals
	count      int              // events so far
	ambiguity  *problem.Problem // the first, which waits for the end since any fault is a better reason

	shapes                  shapes
	filters, appliedFilters []*filter
	releases                *filter // nil unless some rows are releases
	tallies                 []*Tally
	times                   times
	dates                   dates
	blanks                  blanks

	buffers
}

type buffers struct {
	batch               Batch
	picked              []int32 // the rows of the batch that may still be events
	buttons, otherCells []rows.Value
	timeGrid, otherGrid rows.Grid
	pairs               []rows.Pair
}

// Open finds the columns of an input whose head is given, and has tallies
// counted as it is read. Here and in Next, bad input is returned as a *problem.Problem.
func (r *Reader) Open(input *rows.Reader, head *rows.Head, asked *Selection, tallies []*Tally) error {
	r.input = input
	r.batch.input = input
	r.batch.Fault = nil
	r.tallies = tallies
	if err := r.Columns.find(head, asked); err != nil {
		return err
	}
	r.times = newTimes(head.Layout.Separator)
	r.filters = r.Columns.filters(false)
	r.appliedFilters = r.Columns.filters(true)
	for _, given := range r.Columns.given {
		if given.use.Option == "release" && given.use.HasValue {
			r.releases = r.Columns.filterOf(given)
		}
	}
	r.shapes = newShapes(&r.Columns)
	return nil
}

// Close lets go of the log.
func (r *Reader) Close() { *r = Reader{buffers: r.buffers} }

// HasEvents reports whether any has been read.
func (r *Reader) HasEvents() bool { return r.count > 0 }

// Kind returns the kind of all the log's times, once there has been an event.
func (r *Reader) Kind() push.Kind { return r.times.first.Kind }

// Next returns at least one event, or io.EOF.
func (r *Reader) Next() (_ *Batch, err error) {
	b := &r.batch
	b.Position = r.count
	b.Events = b.Events[:0]
	for b.Fault == nil && len(b.Events) == 0 && !r.readPairs(b) {
		b.Rows, err = r.input.Next()
		if err != nil {
			return nil, r.conclude(err)
		}
		r.readRows(b)
	}
	r.count += len(b.Events)
	r.locate(b.Fault)
	if len(b.Events) == 0 {
		return nil, b.Fault
	}
	return b, nil
}

func (r *Reader) readRows(b *Batch) {
	r.pickRows(b.Rows)
	for _, f := range r.filters {
		r.applyFilter(f, b.Rows)
	}
	for _, tally := range r.tallies {
		r.countIn(tally, b.Rows)
	}
	for _, f := range r.appliedFilters {
		r.applyFilter(f, b.Rows)
	}
	r.readEvents(b)
	r.checkGivenCells(b)
	r.readReleases(b)
	r.addDates(b)
}

func (r *Reader) noteAmbiguity(line int, format string, args ...any) {
	if r.ambiguity == nil && r.Columns.asked.Auto {
		r.ambiguity = problem.Ambiguous.Because(format, args...).OnLine(line)
	}
}

// conclude returns why the log has no more events: io.EOF, if all is well.
func (r *Reader) conclude(err error) error {
	if err != io.EOF { //nolint:errorlint // an error that wraps io.EOF is a broken connection, not the end
		refusal, _ := errors.AsType[*problem.Problem](err)
		r.locate(refusal)
		return err
	}
	if line := r.times.thousandsLine; line != 0 {
		r.noteAmbiguity(line, "the points in the times may be thousands separators; remove them, or give auto=false if they are decimal points")
	}
	if refusal := cmp.Or(r.Columns.checkMembers(r.count), r.times.checkAtEnd(r.count), r.ambiguity); refusal != nil {
		return refusal
	}
	return io.EOF
}

// locate gives a problem with a row the position that its event would have had.
func (r *Reader) locate(refusal *problem.Problem) {
	if refusal != nil && refusal.Code != problem.MissingColumn {
		refusal.Position = new(r.count)
	}
}

func invalidEvent(format string, args ...any) *problem.Problem {
	return problem.InvalidEvent.Because(format, args...)
}
