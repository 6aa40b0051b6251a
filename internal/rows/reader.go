// Package rows turns bytes into batches of rows of cells, in one pass and in
// bounded memory: it unzips, decodes, tells the layout and splits. It knows
// nothing of what the cells mean.
package rows

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/longpush/longpush/internal/problem"
)

// The limits that bound memory.
const (
	maxUnit    = 1 << 20 // bytes in one row or string
	maxDepth   = 64      // levels of JSON
	MaxColumns = 1 << 16 // cells in a row
)

// The limits of a Sample.
const (
	sampleRows  = 1000
	sampleBytes = 256 << 10
)

// Config is what a Reader must be told.
type Config struct {
	// Judge tells a header from other lines.
	Judge Judge

	// Member names the array that holds a JSON document's rows, in any case.
	Member string
	// Beside, if set, vets the name of each other member of such a document.
	Beside func(name string) error

	// Window is the bytes to read at a time, or 0 for a size that stays in cache.
	Window int
}

// form is the syntax of one way to write rows.
type form interface {
	// split adds up to limit rows to an empty batch, and at least one unless it
	// returns an error. It returns io.EOF after the last row.
	split(b *Batch, limit int) error
}

// Reader yields the rows of one input at a time. The zero value is ready for
// Open, and keeps its buffers from one input to the next.
type Reader struct {
	Layout Layout

	config  Config
	decoder decoder
	head    head
	window  window
	form    form // nil unless the layout is known
	json    jsonRows
	batch   Batch
	sample  *Batch
}

// Open tells the layout of src. Here and in Next, bad input is returned as a
// *problem.Problem, and an error of src or ctx as it is.
func (r *Reader) Open(ctx context.Context, src io.Reader, config Config) error {
	r.config = config
	r.decoder.open(ctx, src)
	if err := r.head.read(&r.decoder); err != nil {
		return onLine(err, r.head.line+countLineBreaks(r.head.text))
	}
	layout, err := sniff(&r.head, config.Judge)
	if err != nil {
		return onLine(err, r.head.line)
	}
	return r.begin(layout, &r.decoder)
}

// begin moves to the layout's first row. The text after the head comes from rest.
func (r *Reader) begin(layout Layout, rest io.Reader) error {
	r.Layout = layout
	text := io.MultiReader(bytes.NewReader(r.head.text[layout.offset:]), rest)
	start := place{offset: r.head.offset + int64(layout.offset), line: layout.Line}
	r.window.open(text, start, cmp.Or(r.config.Window, defaultWindow))
	switch layout.Form {
	case JSON:
		r.json.reset(&r.window, r.config, layout.isPasted)
		r.form = &r.json
	case Stamped:
		r.form = &stampedLines{window: &r.window, stamp: layout.stamp}
	default:
		r.form = &table{window: &r.window, splitter: splitter{separator: layout.Separator}, width: layout.Width, isAligned: layout.isAligned}
	}
	return r.window.blame(nil)
}

// Next returns from one to limit rows, or io.EOF. It passes over a table's blank
// rows. The batch points into the Reader's buffer, and is valid until the next call.
func (r *Reader) Next(limit int) (*Batch, error) {
	b := &r.batch
	b.Reset()
	splitErr := r.form.split(b, limit)
	if err := r.window.blame(splitErr); err != nil {
		return nil, err
	}
	b.seal(r.window.store, r.window.pos)
	if !b.isUTF8 && r.Layout.Form != JSON {
		b.decodeCells()
	}
	return b, nil
}

// Sample returns the first rows, as far as they can be split. It splits the
// head a second time, so it may be called at any point and disturbs nothing.
func (r *Reader) Sample() *Batch {
	if r.sample != nil {
		return r.sample
	}
	r.sample = new(Batch)
	again := Reader{head: r.head, config: Config{Member: r.config.Member}}
	if r.form == nil || again.begin(r.Layout, bytes.NewReader(nil)) != nil {
		return r.sample
	}
	for len(r.sample.Rows) < sampleRows && r.sample.Size() < sampleBytes {
		b, err := again.Next(1)
		if err != nil {
			break
		}
		r.sample.Append(b, 0)
	}
	return r.sample
}

// Close lets go of the input, and of any buffer that it made large. It does not close the source.
func (r *Reader) Close() {
	r.decoder.close()
	r.window.close()
	r.Layout = Layout{}
	r.config = Config{}
	r.form = nil
	r.sample = nil
	r.json.beside = nil
	r.batch.text = nil
	if r.batch.hasGrown() {
		r.batch = Batch{}
		r.json = jsonRows{}
	}
}

// errPartial says that a row goes on past the bytes at hand.
var errPartial = errors.New("more bytes are needed")

func unitTooLong() *problem.Problem {
	return problem.New(problem.TooLarge, `a row, event or string is over the limit of 1 MiB; `+
		`look for a quote or bracket that is never closed, and in a document put "events" first`)
}

func tooManyColumns() error {
	return problem.Newf(problem.TooLarge, "a row or event has over %d values; put each event on a line of its own", MaxColumns)
}

// onLine gives a problem a line, unless it has one.
func onLine(err error, line int) error {
	refusal, ok := errors.AsType[*problem.Problem](err)
	if ok && refusal.Line == 0 && refusal.Code != problem.InvalidOption {
		refusal.Line = line
	}
	return err
}
