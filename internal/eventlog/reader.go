// Package eventlog turns rows into events, once for every form. Columns finds
// the columns, and Reader then filters, skips and parses. It knows not who wins.
package eventlog

import (
	"cmp"
	"errors"
	"io"
	"math"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// defaultBatch keeps a batch in cache.
const defaultBatch = 256

// Event is a button going down or, where the rows say so, coming up.
type Event struct {
	push.Press
	BlankLine int   // of a row since the press before that has a time but no button, or 0
	Row       int32 // its index in Batch.Rows
	Spelling  push.Spelling
	IsRelease bool

	// These are for a later stage to set.
	StartsRun bool // it is its group's first, or the first after a restart
	Group     int32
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

	picked []int32 // each event's Row
}

// Values returns each event's value in a column. It reuses into.
func (b *Batch) Values(column *rows.Column, into []rows.Value) []rows.Value {
	return b.Rows.Values(column, b.picked[:len(b.Events)], into)
}

// EndAt drops the events from one that is wrong on, and gives its refusal its place.
func (b *Batch) EndAt(i int, refusal *problem.Problem) *problem.Problem {
	refusal = refusal.OnLine(b.Events[i].Line).At(b.Position + i)
	b.Events = b.Events[:i]
	return refusal
}

// Reader yields the events of one log at a time. The zero value is ready for
// Open, and keeps its buffers from one log to the next.
type Reader struct {
	Columns Columns
	Skipped int // rows that are not events

	input     *rows.Reader
	batchSize int
	count     int   // events so far
	hasRead   bool  // there has been a batch of rows
	err       error // to return once the events before it have been

	shapes   shapes
	filters  []filter
	releases *filter // nil unless some rows are releases
	times    times
	dates    dates

	blankLine          int // for the next event
	blankBeforeRelease int // for the next press
	lackedButtons      bool

	buffers
}

type buffers struct {
	batch                          Batch
	picked                         []int32 // the rows of the batch that may still be events
	buttons, timeCells, otherCells []rows.Value
	pairs                          []rows.Pair
}

// Open finds the columns of an input that was opened with asked as its judge.
// batchSize is the most rows to take at a time, or 0 for the default. Here and
// in Next, bad input is returned as a *problem.Problem.
func (r *Reader) Open(input *rows.Reader, asked *Selection, batchSize int) error {
	r.Close()
	r.input = input
	r.batchSize = cmp.Or(batchSize, defaultBatch)
	if err := r.Columns.find(input, asked); err != nil {
		return err
	}
	r.times = newTimes(input.Layout.Separator)
	r.dates.column = noColumn
	r.filters, r.releases = newFilters(&r.Columns)
	r.shapes = newShapes(&r.Columns)
	return nil
}

// Close lets go of the log.
func (r *Reader) Close() {
	clear(r.batch.Events[:cap(r.batch.Events)]) // a field that a log has no use for stays zero
	*r = Reader{buffers: r.buffers}
}

// Count returns how many events there have been.
func (r *Reader) Count() int { return r.count }

// Kind returns the kind of all the log's times, once there has been an event.
func (r *Reader) Kind() push.Kind { return r.times.first.Kind }

// Next returns at least one event, or io.EOF.
func (r *Reader) Next() (*Batch, error) {
	b := &r.batch
	b.Position = r.count
	b.Events = b.Events[:0]
	for len(b.Events) == 0 && r.err == nil {
		if r.readPairs(b) {
			r.count += len(b.Events)
			break
		}
		r.err = r.readRows(b)
	}
	if len(b.Events) == 0 {
		return nil, r.err
	}
	return b, nil
}

// readRows reads a batch of rows. If one is wrong, b has the events before it.
func (r *Reader) readRows(b *Batch) error {
	const firstBatch = 4 // enough to show that the rows are pairs
	isFirst := !r.hasRead
	r.hasRead = true
	limit := r.batchSize
	if isFirst {
		limit = min(limit, firstBatch)
	}
	var err error
	b.Rows, err = r.input.Next(limit)
	if err != nil {
		return r.conclude(err)
	}
	if member := r.Columns.asked.Events; member != "" && !r.input.InDocument() {
		return noSuchMember(member, b.Rows).OnLine(b.Rows.Rows[0].Line)
	}

	// A step that meets a fault drops the rows from there on, so a later step can only find an earlier one.
	shapeFault := r.pickRows(b.Rows, isFirst)
	filterFault := r.applyFilters(b.Rows)
	eventFault := r.readEvents(b)
	releaseFault := r.readReleases(b)
	r.addDates(b)
	r.count += len(b.Events)
	if fault := cmp.Or(releaseFault, eventFault, filterFault, shapeFault); fault != nil {
		return r.locate(fault)
	}
	return nil
}

// conclude returns why the log has no more events: io.EOF, if all is well.
func (r *Reader) conclude(err error) error {
	if long, ok := errors.AsType[rows.LongMemberError](err); ok {
		return logInMember(long.Name).OnLine(long.Line)
	}
	if err != io.EOF { //nolint:errorlint // an error that wraps io.EOF is a broken connection, not the end
		return r.locate(err)
	}
	return cmp.Or(r.Columns.checkMembers(r.count, r.Skipped), r.times.checkAtEnd(r.count), err)
}

// locate gives a problem with a row the position that its event would have had.
func (r *Reader) locate(err error) error {
	refusal, ok := errors.AsType[*problem.Problem](err)
	if ok && refusal.Code != problem.InvalidOption && refusal.Code != problem.MissingColumn {
		refusal.Position = new(r.count)
	}
	return err
}

// Notes is what a read has learned besides the events.
type Notes struct {
	TitleLine      int  // of a line above the header that was left out, though it reads as an event
	HeaderLine     int  // of a header that may be a row of data
	UnreadDateLine int  // on which a date column changes in a way that could not be counted
	ThousandsLine  int  // of the first time whose point may part thousands, if all may
	SwallowingLine int  // of the first cell of several lines that looks like rows
	HasDates       bool // the times have their dates, in their own column or in another
	IsTable        bool // it may have been through a spreadsheet
}

// Notes returns what the read has learned so far.
func (r *Reader) Notes() Notes {
	notes := Notes{
		TitleLine:      r.Columns.titleLine,
		HeaderLine:     r.Columns.doubtedHeaderLine,
		UnreadDateLine: r.dates.unreadLine,
		ThousandsLine:  r.times.thousandsLine,
		SwallowingLine: r.shapes.swallowingLine,
		HasDates:       r.times.first.Date != push.NoDate || isFound(r.dates.column),
		IsTable:        r.input.Layout.Form != rows.JSON,
	}
	if r.times.first.Date > push.ISODate {
		notes.TitleLine = cmp.Or(r.Columns.datedTitleLine, notes.TitleLine)
	}
	return notes
}

// SuggestButton returns another column that may be the button, if rows lacked theirs.
func (r *Reader) SuggestButton() string {
	if !r.lackedButtons {
		return ""
	}
	return r.Columns.otherButton()
}

func invalidEvent(format string, args ...any) *problem.Problem {
	return problem.Newf(problem.InvalidEvent, format, args...)
}
