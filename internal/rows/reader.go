// Package rows turns bytes into batches of rows of cells, in one pass and in
// bounded memory: it unzips, decodes, tells the layout and splits.
//
// In goes an io.Reader, and out come a [Head] and then each [Batch]. The package
// knows nothing of what the cells mean, and asks a [Judge] where the layout
// depends on that. Start reading at [Reader.Open] and [Reader.Next]; sniff.go
// tells the layout, and table.go, json.go and stamped.go split the three forms.
package rows

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"

	"golang.org/x/text/encoding"

	"github.com/longpush/longpush/internal/problem"
)

// These limits bound memory. Each is far above what a real log needs.
const (
	// maxUnit is the most bytes in one row or string.
	maxUnit = 1 << 20
	// maxDepth is the most levels of JSON.
	maxDepth = 64
	// MaxColumns is the most cells in a row.
	MaxColumns = 1 << 16
)

// Config is what a Reader must be told.
type Config struct {
	// Judge tells a header from other lines.
	Judge Judge
	// Encoding is that of a text without a byte order mark, or nil for UTF-8.
	Encoding encoding.Encoding

	// Member names the array that holds a JSON document's rows, in any case.
	Member string
	// Reserved are names, in lower case, that no other member of such a document may have.
	Reserved []string

	// These change no result. They are the bytes and the rows to take at a time, or 0 for what stays in cache.
	Window, Batch int
	// WantsCare changes none either. It turns off the fast paths, here and in the later
	// stages, so that tests can hold them to the careful ones.
	WantsCare bool
}

// defaultBatch is how many rows are split at a time. So many narrow rows and their events stay in cache.
const defaultBatch = 1024

// form is the syntax of one way to write rows. It adds up to limit rows to an empty batch, and returns why it
// stopped short: errPartial, io.EOF after the last row, or the fault of the next.
type form func(b *Batch, limit int) error

// Reader yields the rows of one input at a time. The zero value is ready for
// Open, and keeps its buffers from one input to the next.
type Reader struct {
	decoder   decoder
	opening   opening
	window    window
	form      form
	json      jsonRows
	batch     Batch
	batchSize int
	// count is how many rows have been split.
	count int
	// err says why no more rows can be split.
	err error

	// The head's rows are split once, and kept for Next to hand on.
	head  Head
	ahead Batch
	// starts holds that of each row of ahead, and cellsAhead counts their cells.
	starts     []rowStart
	cellsAhead int
	// handedOn counts the rows of ahead that Next has returned.
	handedOn int
	replayed Batch

	// latest is the batch that Next returned last. After Pairs it is nil, and pairsFrom is where those start in the window.
	latest    *Batch
	pairsFrom int
}

// Open tells the layout of src. Here and in Next, bad input is returned as a
// *problem.Problem, and an error of src or ctx as it is.
func (r *Reader) Open(ctx context.Context, src io.Reader, config Config) error {
	r.decoder.open(ctx, src, config.Encoding)
	if err := r.opening.read(&r.decoder); err != nil {
		return onLine(err, r.opening.line+countLineBreaks(r.opening.text))
	}
	layout, err := sniff(&r.opening, config.Judge)
	if err != nil {
		return onLine(err, r.opening.line)
	}
	layout.hasByteOrderMark = r.decoder.hasByteOrderMark
	r.start(layout, config)
	return nil
}

// Enter starts again, with the rows in a member of the one object that the head has. It reports false and changes
// nothing if the text is too long to be still at hand, or if another member has a name that Config reserves.
func (r *Reader) Enter(member string) bool {
	if !r.opening.isAll || r.json.search.reserved != "" {
		return false
	}
	config := r.json.config
	config.Member = member
	r.start(new(r.head.Layout), config)
	return true
}

// start moves to the first row.
func (r *Reader) start(layout *Layout, config Config) {
	r.head = Head{Layout: *layout}
	r.ahead.reset()
	r.ahead.WantsCare = config.WantsCare
	r.batch.WantsCare = config.WantsCare
	r.starts = r.starts[:0]
	r.cellsAhead = 0
	r.handedOn = 0
	r.count = 0
	r.err = nil
	r.batchSize = cmp.Or(config.Batch, defaultBatch)

	start := place{offset: r.opening.offset + int64(layout.offset), line: layout.Line}
	text := io.MultiReader(bytes.NewReader(r.opening.text[layout.offset:]), &r.decoder)
	r.window.open(text, start, cmp.Or(config.Window, defaultWindow))
	switch layout.Form {
	case JSON:
		r.json.open(&r.window, config, layout)
		r.form = r.json.split
		r.head.InDocument = r.json.inDocument
		r.head.IsArray = r.json.isArray
	case Stamped:
		r.form = stampedLines{&r.window, layout.stamp}.split
	default:
		r.form = newTable(&r.window, layout).split
	}
}

// Next returns at least one row, from the first on, or io.EOF. It passes over a
// table's blank rows. The batch points into the Reader's buffers, and is valid until the next call.
func (r *Reader) Next() (*Batch, error) {
	if r.hasRowsAhead() {
		from := r.handedOn
		r.handedOn = min(from+r.batchSize, len(r.ahead.Rows))
		r.replayed = r.ahead.view(from, r.handedOn)
		r.latest = &r.replayed
		return r.latest, nil
	}
	r.latest = &r.batch
	return r.latest, r.split(r.batchSize)
}

func (r *Reader) hasRowsAhead() bool { return r.handedOn < len(r.ahead.Rows) }

// split fills r.batch with up to limit rows. It returns an error only if there are none, and then for good.
func (r *Reader) split(limit int) error {
	r.batch.reset()
	for r.err == nil && len(r.batch.Rows) == 0 {
		err := r.form(&r.batch, limit)
		switch {
		case isFailure(r.window.err):
			// A form takes a failure for the end of the text, so its rows and its verdict are void.
			r.batch.reset()
			r.err = onLine(r.window.err, r.window.line)
		case !errors.Is(err, errPartial):
			r.err = onLine(err, r.window.line)
		case len(r.batch.Rows) == 0:
			r.window.fill()
		}
	}
	if len(r.batch.Rows) == 0 {
		return r.err
	}
	r.batch.First = r.count
	r.count += len(r.batch.Rows)
	r.batch.seal(r.window.store, r.window.pos)
	return nil
}

// PlaceOf returns where one of the rows that Next or Pairs last returned is in the text, or nil in a table.
func (r *Reader) PlaceOf(row int) *problem.Place {
	switch {
	case r.head.Layout.Form != JSON:
		return nil
	case r.latest == nil:
		return new(r.placeOfPair(row))
	}
	return new(r.latest.places[row])
}

// PlaceAfter returns the empty place that follows a value of one of the arrays that Next last returned.
func (r *Reader) PlaceAfter(row, column int) *problem.Place {
	b := r.latest
	cells := b.cellsOf(&b.Rows[row])
	valueEnd := int(cells[column].to) + cells[column].quoteSize()
	// A batch may be a copy, so the value is placed by how far it is from the row's closing bracket.
	lastEnd := int(cells[len(cells)-1].to)
	rowEnd := lastEnd + bytes.IndexByte(b.text[lastEnd:], ']') + 1
	whole := b.places[row]
	return &problem.Place{Offset: whole.Offset + int64(whole.Length-(rowEnd-valueEnd))}
}

// Close lets go of the input, and of any buffer that it made large. It does not close the source.
func (r *Reader) Close() {
	r.decoder.close()
	r.window.close()
	r.head = Head{}
	r.replayed = Batch{}
	r.form = nil
	r.batch.text = nil
	if r.batch.hasGrown() || r.ahead.hasGrown() {
		r.batch = Batch{}
		r.ahead = Batch{}
		r.json = jsonRows{}
	}
}

// errPartial says that a row goes on past the bytes at hand.
var errPartial = errors.New("more bytes are needed")

func unitTooLong() *problem.Problem {
	return problem.TooLarge.Because("a row, event or string is over the limit of 1 MiB").
		Advise(`look for a quote or bracket that is never closed, and in a document put "events" first`)
}

func tooManyColumns() error {
	return problem.TooLarge.Because("a row or event has over %d values", MaxColumns).
		Advise("put each event on a line of its own")
}

// onLine gives a problem a line, unless it has one.
func onLine(err error, line int) error {
	refusal, ok := errors.AsType[*problem.Problem](err)
	if ok && refusal.Line == 0 {
		refusal.Line = line
	}
	return err
}
