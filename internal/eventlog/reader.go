// Package eventlog turns rows into events, in one way for every form of log.
//
// In go a log's rows and the roles of its columns. A [Reader] yields batches of
// events, which are buttons with their times. Start reading at [Reader.Next],
// and then at Reader.readRows, which names each step.
package eventlog

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// RowWatcher is shown rows that may not become events.
type RowWatcher interface {
	// SeeRows takes the rows that pass the user's own filters.
	SeeRows(b *rows.Batch, picked []int32)
	// SeeLeftOut takes those of them that the applied filters then leave out.
	SeeLeftOut(b *rows.Batch, leftOut []int32)
}

// Reader yields the events of one log at a time. The zero value is ready for
// Open, and keeps its buffers from one log to the next.
type Reader struct {
	Findings Findings

	roles   *columns.Roles
	input   *rows.Reader
	watcher RowWatcher
	count   int

	// Each of these is one step of readRows.
	shapes  shapes
	filters filters
	parser  parser
	dates   dates

	buffers
}

type buffers struct {
	batch         Batch
	cells         []rows.Value
	buttons, grid rows.Grid
	pairs         []rows.Pair
	dropped       []int32
}

// Open starts on an input whose head the columns were found in. The watcher may be nil.
// It changes the roles only if the names of objects first come after the head. Close must be called before the next Open.
func (r *Reader) Open(input *rows.Reader, roles *columns.Roles, watcher RowWatcher) {
	r.roles = roles
	r.input = input
	r.watcher = watcher
	r.batch.input = input
	r.batch.Fault = nil
	r.batch.newPresses = nil
	if len(roles.NewPresses.Values) > 0 {
		r.batch.newPresses = roles.MatcherOf(&roles.NewPresses)
	}
	log := sharedLog{roles, &r.Findings, &r.buffers}
	r.filters = newFilters(log)
	r.shapes = newShapes(log, &r.filters)
	r.parser = newParser(log)
}

// sharedLog is what all the steps of a Reader have in common.
type sharedLog struct {
	roles    *columns.Roles
	findings *Findings
	*buffers
}

// Close lets go of the log.
func (r *Reader) Close() { *r = Reader{buffers: r.buffers} }

// HasEvents reports whether any has been read.
func (r *Reader) HasEvents() bool { return r.count > 0 }

// IdleExcepts returns the user's except options that have left out no row.
func (r *Reader) IdleExcepts() (idle problem.Options) {
	for _, filter := range r.filters.given {
		if filter.Excludes {
			idle = append(idle, filter.Picking(option.Except, filter.Unmet()...)...)
		}
	}
	return idle
}

// Kind returns the kind of all the log's times, once there has been an event.
func (r *Reader) Kind() clock.Kind { return r.parser.times.first.Kind }

// Next returns at least one event, or io.EOF. Bad input is returned as a *problem.Problem.
func (r *Reader) Next() (_ *Batch, err error) {
	b := &r.batch
	b.Position = r.count
	b.Events = b.Events[:0]
	for b.Fault == nil && len(b.Events) == 0 {
		if r.readPairs(b) {
			break
		}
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

// readRows makes events of b's rows. Each step may end the batch at a fault.
func (r *Reader) readRows(b *Batch) {
	r.shapes.pickRows(b)
	r.filters.sift(b, r.filters.given)
	if r.watcher != nil {
		r.watcher.SeeRows(b.Rows, b.picked)
	}
	leftOut := r.filters.sift(b, r.filters.applied)
	if r.watcher != nil {
		r.watcher.SeeLeftOut(b.Rows, leftOut)
	}
	r.parser.readEvents(b)
	r.parser.checkMarkingCells(b)
	r.parser.readReleases(b)
	if r.parser.times.lackDates() && !r.roles.Asked.IsDuration {
		r.dates.addTo(b, r.parser.sharedLog)
	}
}

// pairsInCache is how many pairs are read at a time. Their events and pushes then stay in the first-level cache.
const pairsInCache = 192

// readPairs fills b by the fast path for pairs of whole numbers, and reports whether it got any.
func (r *Reader) readPairs(b *Batch) bool {
	// The first event is read with care, since it sets the kind of the times.
	if r.count == 0 || r.watcher != nil || !r.parser.takesPlainPairs() {
		return false
	}
	r.pairs = slices.Grow(r.pairs, pairsInCache)
	pairs := r.input.Pairs(r.pairs[:pairsInCache])
	events := slices.Grow(b.Events, len(pairs.Rows))[:len(pairs.Rows)]
	for i, pair := range pairs.Rows {
		e := &events[i]
		e.reset(int32(i), pairs.Line+i*pairs.LinesEach)
		e.Button = push.Button{Number: pair.First}
		e.Time = clock.Time{Whole: pair.Second}
	}
	b.Events = events
	b.Rows = nil
	return len(events) > 0
}

// conclude returns why the log has no more events, which is io.EOF if all is well.
func (r *Reader) conclude(err error) error {
	if err != io.EOF { //nolint:errorlint // An error that wraps io.EOF is a broken connection, and not the end.
		refusal, _ := errors.AsType[*problem.Problem](err)
		r.locate(refusal)
		return err
	}
	r.Findings.Thousands.Line = r.parser.times.thousandsLine
	if refusal := cmp.Or(r.roles.CheckMembers(r.HasEvents()), r.parser.times.checkAtEnd(r.count)); refusal != nil {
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

// unreadable is the refusal of a cell that has no text. role says whose it is.
func (l sharedLog) unreadable(role string, column *columns.Column, cell rows.Value) *problem.Problem {
	switch cell.Kind {
	case rows.Twice:
		return invalidEvent("the event has the member %s twice", problem.Quote(column.Name)).Advise("keep one")
	case rows.Broken:
		if l.batch.Rows.IsUTF8 {
			return invalidEvent("the %s has an escape for half a character, such as \\ud83d alone", role).
				Advise("mend or remove this event")
		}
		return l.roles.Head.Layout.NotText(problem.InvalidEvent, role, cell.Text)
	}
	return invalidEvent("the %s %s is neither a number nor a string", role, problem.Quote(cell.Text)).
		Advise("give one of those")
}
