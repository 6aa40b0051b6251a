// Package eventlog turns the bytes of a log into events, in one pass and in
// bounded memory. It unzips, decodes, tells the form, and scans.
package eventlog

import (
	"errors"
	"fmt"
	"io"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// The limits that bound memory.
const (
	maxUnit    = 1 << 20 // bytes in one row, event or string
	maxName    = 256     // bytes in a button's name
	maxDepth   = 64      // levels of JSON
	maxColumns = 1 << 16 // cells in a row, members in an event
)

// Config says which events to read, and what to do with them.
type Config struct {
	Selection

	// MaxUnzipped, if not 0, limits the size of gzipped input once unzipped.
	// Such input is held in memory, so the caller must limit its size as sent.
	MaxUnzipped int64

	// Visit receives the events in order. Its error ends the read.
	Visit func(push.Event) error

	// Member vets the name of each member that stands beside "events".
	Member func(name string) error

	// Fold turns on the fast path, which adds plain events to it directly,
	// without Visit. Set it only if Visit would do no more than that for any
	// event but the first.
	Fold *push.Fold
}

// Summary is what a read learned besides the events.
type Summary struct {
	Skipped       int    // rows and objects that are not pushes
	ReleaseColumn string // a column that may tell presses from releases
	DoubtfulLine  int    // the first line whose decimal point may be a thousands separator, if all may be
	NewDateLine   int    // the first line on which a date column beside times of day changes
}

// Read passes the events of src to config.Visit. Bad input is returned as a
// *problem.Problem. An error of src is returned as it is, whatever the bytes
// before it looked like.
func Read(src io.Reader, config Config) (Summary, error) {
	store := stores.Get().(*[storeSize]byte)
	defer stores.Put(store)
	return read(src, config, store[:])
}

func read(src io.Reader, config Config, store []byte) (Summary, error) {
	r := reader{Config: config, window: window{src: src, store: store}, line: 1}
	err := r.decode()
	if err != nil {
		return Summary{}, err
	}
	if r.startsJSON() {
		err = r.scanJSON()
	} else {
		err = r.scanText()
	}
	if r.failed() {
		// The scanners took the failure for the end, so their verdict is void.
		err = r.err
	}
	if refusal, ok := errors.AsType[*problem.Problem](err); ok && refusal.Code == problem.TooLarge && refusal.Line == 0 {
		refusal.Line = r.line
	}
	return r.Summary, err
}

// reader is the state that the scanners of all forms share.
type reader struct {
	Config
	Summary
	window
	skimmer
	line  int       // of the byte at pos
	count int       // events so far
	kind  push.Kind // of the latest one's time
	date  string    // the first value of a date column beside times of day
}

// emit passes on the event that two UTF-8 texts spell.
func (r *reader) emit(buttonText, timeText []byte) error {
	button, err := push.ParseButton(buttonText)
	if err != nil {
		return invalidEvent(fmt.Sprintf("the button %s %v", problem.Quote(buttonText), err))
	}
	if len(button.Name) > maxName {
		return problem.New(problem.TooLarge, fmt.Sprintf(
			"a button's name is %d bytes long, and the limit is %d; if this is the wrong column, use the button option", len(button.Name), maxName))
	}
	time, kind, err := push.ParseTime(timeText)
	if err != nil {
		return invalidEvent(fmt.Sprintf("the time %s %v", problem.Quote(timeText), err))
	}
	if err := r.Visit(push.Event{Button: button, Time: time, Kind: kind}); err != nil {
		return err
	}
	r.count, r.kind = r.count+1, kind
	return nil
}

// locate blames err on the event being read, which begins on line.
func (r *reader) locate(err error, line int) error {
	if r.failed() {
		err = r.err
	}
	if refusal, ok := errors.AsType[*problem.Problem](err); ok && refusal.Code != problem.InvalidOption {
		refusal.Position = new(r.count)
		if refusal.Line == 0 {
			refusal.Line = line
		}
	}
	return err
}

func invalidEvent(detail string) error { return problem.New(problem.InvalidEvent, detail) }

func unitTooLong() error {
	return problem.New(problem.TooLarge, `a row, event or string is over the limit of 1 MiB; `+
		`look for a quote or bracket that is never closed, and in a document put "events" first`)
}

func tooManyColumns() error {
	return problem.New(problem.TooLarge, fmt.Sprintf("a row or event has over %d values; put each event on a line of its own", maxColumns))
}
