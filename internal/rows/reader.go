// Package rows turns bytes into batches of rows of cells, in one pass and in
// bounded memory: it unzips, decodes, tells the layout and splits. It knows
// nothing of what the cells mean. Each form's syntax has a file of its own.
package rows

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/longpush/longpush/internal/problem"
)

// The limits that bound memory.
const (
	maxUnit    = 1 << 20 // bytes in one row or string
	maxDepth   = 64      // levels of JSON
	MaxColumns = 1 << 16 // cells in a row
)

// Config is what a Reader must be told.
type Config struct {
	// Judge tells a header from other lines.
	Judge Judge

	// Member names the array that holds a JSON document's rows, in any case.
	Member string
	// Beside vets the name of each other member of such a document.
	Beside func(name string) error

	// Window is the bytes to read at a time, or 0 for a size that stays in cache.
	Window int
}

// form is the syntax of one way to write rows.
type form interface {
	// split adds up to limit rows to an empty batch, and at least one unless it
	// returns an error. It returns io.EOF after the last row.
	split(b *Batch, limit int) error

	// frame returns the bytes around the two numbers of a row that is written
	// like the last one split, if the form has such rows.
	frame() (f frame, ok bool)
}

// Reader yields the rows of one input.
type Reader struct {
	Layout Layout

	window window
	form   form
	batch  Batch
	kernel kernel
	json   jsonRows // kept, with its buffers
}

var readers = sync.Pool{New: func() any { return new(Reader) }}

// Open tells the layout of src. Here and in Next, bad input is returned as a
// *problem.Problem, and an error of src or ctx as it is.
func Open(ctx context.Context, src io.Reader, config Config) (*Reader, error) {
	r := readers.Get().(*Reader)
	err := r.window.open(ctx, src, cmp.Or(config.Window, defaultWindow))
	if err == nil {
		err = r.sniff(config.Judge)
	}
	if err != nil {
		err = r.window.blame(err)
		r.Close()
		return nil, err
	}
	r.window.shrink()
	switch w := &r.window; r.Layout.Form {
	case JSON:
		r.json.reset(w, config)
		r.form = &r.json
	case Stamped:
		r.form = &stampedLines{window: w, stamp: r.Layout.stamp}
	default:
		r.form = &table{window: w, splitter: splitter{separator: r.Layout.Separator}, width: r.Layout.Width}
	}
	return r, nil
}

// sniff reads on until the layout can be told, and moves to the first row.
func (r *Reader) sniff(judge Judge) (err error) {
	w := &r.window
	w.skipBlankLines()
	for {
		head := Head{Text: w.rest(), Line: w.line, IsAll: w.err != nil, CanGrow: w.err == nil && len(w.rest()) < maxWindow}
		if r.Layout, err = Sniff(head, judge); !errors.Is(err, errPartial) {
			break
		}
		w.fill()
	}
	if w.failed() || err != nil {
		return cmp.Or(err, w.err)
	}
	w.pos, w.line = w.pos+r.Layout.offset, r.Layout.Line
	return nil
}

// Next returns from one to limit rows, or io.EOF. It passes over a table's blank
// rows. The batch points into the Reader's buffer, and is valid until the next call.
func (r *Reader) Next(limit int) (*Batch, error) {
	b := &r.batch
	b.Reset()
	r.kernel.isLearned = false
	if err := r.form.split(b, limit); err != nil || r.window.failed() {
		return nil, r.window.blame(err)
	}
	b.seal(r.window.store, r.window.pos)
	if !b.isUTF8 && r.Layout.Form != JSON {
		b.decodeCells()
	}
	return b, nil
}

// Close gives the buffers back for reuse. It does not close the source.
func (r *Reader) Close() {
	r.window.close()
	r.form, r.Layout, r.json.beside = nil, Layout{}, nil
	if r.batch.text = nil; cap(r.batch.cells) > batchCells || cap(r.batch.scratch)+cap(r.batch.decoded) > defaultWindow {
		r.batch, r.json = Batch{}, jsonRows{}
	}
	readers.Put(r)
}

// errPartial says that a row, or the head, goes on past the bytes at hand.
var errPartial = errors.New("more bytes are needed")

func unitTooLong() *problem.Problem {
	return problem.New(problem.TooLarge, `a row, event or string is over the limit of 1 MiB; `+
		`look for a quote or bracket that is never closed, and in a document put "events" first`)
}

func tooManyColumns() error {
	return problem.New(problem.TooLarge, fmt.Sprintf("a row or event has over %d values; put each event on a line of its own", MaxColumns))
}

// onLine gives a problem a line, unless it has one.
func onLine(err error, line int) error {
	if refusal, ok := errors.AsType[*problem.Problem](err); ok && refusal.Line == 0 && refusal.Code != problem.InvalidOption {
		refusal.Line = line
	}
	return err
}
