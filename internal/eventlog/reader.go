// Package eventlog turns rows into events, once for every form: it finds the
// columns, filters, skips and parses. It knows no syntax, and not who wins.
package eventlog

import (
	"cmp"
	"context"
	"errors"
	"io"
	"sync"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// A batch starts small, and doubles up to a size that stays in cache.
const (
	firstBatch   = 3
	defaultBatch = 256
)

// Selection picks the log, its columns and the rows that count. A column is
// given by its name or its number. The zero value goes by the usual names.
type Selection struct {
	Events        string // the member of a document that holds the log
	Button, Time  string
	Where, Except []Condition
	By            []string
}

// Condition is a column and a value that it may have.
type Condition struct{ Column, Value string }

// Config says what to read.
type Config struct {
	Selection

	// Beside vets the name of each member that stands beside the log in a document.
	Beside func(name string) error

	// Window and Batch are the most bytes and rows to take at a time, or 0 for the defaults.
	Window, Batch int
}

// Event is one press of a button.
type Event struct {
	Button    push.Button
	Time      push.Time
	BlankLine int   // of a row since the event before that has a time but no button, or 0
	Row       int32 // its index in Batch.Rows
	Spelling  push.Spelling
}

// Batch is some events in a row. It points into the Reader's buffers, and is
// valid until the Reader is next called.
type Batch struct {
	Events   []Event
	Position int // of the first, among all events
	Rows     *rows.Batch

	picked []int32 // each event's Row
}

// Values returns each event's value in a column. It reuses into.
func (b *Batch) Values(column *rows.Column, into []rows.Value) []rows.Value {
	return b.Rows.Values(column, b.picked, into)
}

// First returns a batch of b's first count events, which shares its memory.
func (b *Batch) First(count int) Batch {
	return Batch{Events: b.Events[:count], Position: b.Position, Rows: b.Rows, picked: b.picked[:count]}
}

// Line returns the line on which an event starts.
func (b *Batch) Line(i int) int { return b.Rows.Rows[b.Events[i].Row].Line }

// Notes is what a read has learned besides the events.
type Notes struct {
	Skipped        int    // rows that are not pushes
	TitleLine      int    // of a line above the header that was left out, though it reads as an event
	UnreadDateLine int    // on which a date column changes in a way that could not be counted
	FilledButton   string // another column that may be the button, if the first rows have none
	HeaderInDoubt  bool   // the header's names are numbers, so it may be a row of data
}

// Reader yields the events of one log.
type Reader struct {
	Notes
	Columns Columns

	config Config
	rows   *rows.Reader
	limit  int   // rows to ask for next
	count  int   // events so far
	err    error // to return once the events before it have been

	objects objects
	shape   shape
	times   times
	filters []filter

	// fault is the batch's first. A step that meets one takes the rows from
	// there on out of play, so a later step can only find an earlier one.
	fault *problem.Problem

	blankLine int  // for the next event
	sifted    int  // events since the last batch
	canSift   bool // the last row was an event of two whole numbers

	buffers
}

// buffers are kept from one log to the next.
type buffers struct {
	batch                       Batch
	picked                      []int32 // the rows of the batch that are still in play
	everyRow                    []int32 // 0, 1, 2 and so on
	buttons, timeValues, others []rows.Value
}

var readers = sync.Pool{New: func() any { return new(Reader) }}

// Open finds the log's layout and columns. Here and in Next, bad input is
// returned as a *problem.Problem, and an error of src or ctx as it is.
func Open(ctx context.Context, src io.Reader, config Config) (*Reader, error) {
	r := readers.Get().(*Reader)
	config.Batch = cmp.Or(config.Batch, defaultBatch)
	r.config, r.limit = config, min(firstBatch, config.Batch)
	var err error
	r.rows, err = rows.Open(ctx, src, rows.Config{
		Judge: &r.config.Selection, Member: cmp.Or(config.Events, "events"), Beside: config.Beside, Window: config.Window,
	})
	if err == nil {
		err = r.findColumns()
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Close gives the buffers back for reuse. It does not close the source.
func (r *Reader) Close() {
	if r.rows != nil {
		r.rows.Close()
	}
	*r = Reader{buffers: r.buffers}
	readers.Put(r)
}

// Layout returns how the log is written.
func (r *Reader) Layout() *rows.Layout { return &r.rows.Layout }

// Kind returns the kind of all the log's times, once there has been an event.
func (r *Reader) Kind() push.Kind { return r.times.first.Kind }

// Next returns at least one event, or io.EOF.
func (r *Reader) Next() (*Batch, error) {
	b := &r.batch
	for b.Events, b.Position = b.Events[:0], r.count; len(b.Events) == 0; {
		if r.err != nil {
			return nil, r.err
		}
		r.canSift, r.sifted = false, 0
		if b.Rows, r.err = r.nextRows(); r.err != nil {
			r.err = r.conclude(r.err)
			continue
		}
		r.limit = min(2*r.limit, r.config.Batch)
		r.fault = r.pickRows(b.Rows)
		for i := range r.filters {
			r.applyFilter(&r.filters[i], b.Rows)
		}
		r.readEvents(b)
		if r.count += len(b.Events); r.fault != nil {
			r.err = r.locate(r.fault)
		}
	}
	return b, nil
}

// conclude returns why the log has no more events: io.EOF, if all is well.
func (r *Reader) conclude(err error) error {
	if long, ok := errors.AsType[rows.LongMemberError](err); ok {
		return logInMember(long.Name).OnLine(long.Line)
	}
	if err != io.EOF { //nolint:errorlint // an error that wraps io.EOF is a broken connection, not the end
		return r.locate(err)
	}
	return cmp.Or(r.checkMembersFound(), r.times.checkAtEnd(r.count), err)
}

// locate gives a problem with a row the position that its event would have had.
func (r *Reader) locate(err error) error {
	if refusal, ok := errors.AsType[*problem.Problem](err); ok && refusal.Code != problem.InvalidOption && refusal.Code != problem.MissingColumn {
		refusal.Position = new(r.count)
	}
	return err
}

// Sifted is events that were only counted, and the one after them that clears the bar, if there is one.
type Sifted struct {
	Count, Breaks int
	Last          push.Time // of the last that was counted

	Line   int // of the one that clears the bar, or 0
	Button push.Button
	Time   push.Time
}

// Sift reads on as far as a push that clears bar, for as long as the events are
// pairs of whole numbers. It is many times quicker than Next. last is the time
// of the latest event.
func (r *Reader) Sift(last push.Time, bar push.Bar) Sifted {
	if !r.canSift || r.err != nil {
		return Sifted{Last: last}
	}
	s := r.rows.Sift(rows.Sieve{Last: uint64(last.Whole), Floor: bar.Floor, TiesBelow: bar.TiesBelow, Ceiling: bar.Limit})
	const worthIt = 4 // events, which save more than a batch of one costs
	read := s.Rows + min(s.Line, 1)
	if r.count, r.sifted = r.count+read, r.sifted+read; r.sifted >= worthIt {
		r.limit = 1
	}
	return Sifted{s.Rows, s.OverCeiling, push.Time{Whole: int64(s.Last)}, s.Line, push.Button{Number: int64(s.First)}, push.Time{Whole: int64(s.Second)}}
}

func invalidEvent(detail string) *problem.Problem { return problem.New(problem.InvalidEvent, detail) }
