// Package doubt holds the reasons to distrust an answer. Each is a few lines
// that keep its test, its sentence and its suggestion together. A doubt never
// changes the answer.
//
// Most look only at the first events, or at the winner and the two before it,
// so the other rows cost nothing.
package doubt

import (
	"slices"
	"sync"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// How much of a log's start is kept. Pairs of numbers have little to show.
const (
	sampleRows  = 100
	samplePairs = 3
	sampleBytes = 256 << 10
)

// rowsBefore is how many events are kept before the winner, and before the latest.
const rowsBefore = 2

// Warning is a sentence for people, and options that would remove its cause.
type Warning struct {
	Text    string
	Suggest problem.Suggestion
}

// Answer is what the doubts need to know of the result.
type Answer struct {
	Winner *push.Push
	Count  int
	Last   push.Time // of the last push, where there are no groups

	// FromZero is whether the first push was counted from 0 by default, and was no break.
	FromZero bool
}

// Watcher keeps what the doubts need of a log as it goes by.
type Watcher struct {
	log         *eventlog.Reader
	asked       *eventlog.Selection
	seen        int // events
	pairsWanted int

	keys     oddKeys
	comments comments
	clocks   clockStyles
	points   thousandsPoints
	repeats  repeats

	*buffers
}

// buffers are kept from one log to the next.
type buffers struct {
	first         eventlog.Excerpt
	winner        eventlog.Excerpt // the leader, after up to two events before it
	recent, spare *eventlog.Excerpt
	values        []rows.Value
}

var watchers = sync.Pool{New: func() any {
	return &Watcher{buffers: &buffers{recent: new(eventlog.Excerpt), spare: new(eventlog.Excerpt)}}
}}

// Watch returns a Watcher of a log that is read with a selection.
func Watch(log *eventlog.Reader, asked *eventlog.Selection) *Watcher {
	w := watchers.Get().(*Watcher)
	w.log, w.asked, w.pairsWanted = log, asked, samplePairs
	return w
}

// Close gives the buffers back for reuse.
func (w *Watcher) Close() {
	excerpts := []*eventlog.Excerpt{&w.first, &w.winner, w.recent, w.spare}
	if slices.ContainsFunc(excerpts, func(x *eventlog.Excerpt) bool { return x.Size() > sampleBytes }) {
		return
	}
	for _, excerpt := range excerpts {
		excerpt.Reset()
	}
	*w = Watcher{buffers: w.buffers}
	watchers.Put(w)
}

// NoLeader is the leader to give Observe for a batch that changed nothing.
const NoLeader = -1

// Observe takes the next batch, and the index of its last event that took the lead.
func (w *Watcher) Observe(b *eventlog.Batch, leader int) {
	w.sample(b, 0)
	w.keys.watch(b)
	w.comments.watch(b)
	w.clocks.watch(b)
	w.points.watch(w, b)
	w.repeats.watch(w, b)
	if leader != NoLeader {
		w.keepWinner(b, leader)
	}
	if last := len(b.Events) - 1; hasText(b, last) {
		w.keep(w.spare, b, last, rowsBefore)
		w.recent, w.spare = w.spare, w.recent
	} else {
		w.recent.Reset()
	}
	w.seen = b.Position + len(b.Events)
}

// ObservePair takes note that a pair of whole numbers, which leaves no room for doubt, took the lead.
func (w *Watcher) ObservePair() { w.winner.Reset() }

// HasSample reports whether the first events have been seen. From then on,
// pairs of whole numbers need not be observed.
func (w *Watcher) HasSample() bool {
	count := len(w.first.Events)
	if count < w.pairsWanted {
		return w.first.Size() > sampleBytes
	}
	return count == sampleRows || !hasText(&w.first.Batch, count-1) || w.first.Size() > sampleBytes
}

func (w *Watcher) sample(b *eventlog.Batch, from int) {
	for i := from; i < len(b.Events) && !w.HasSample(); i++ {
		w.first.Append(b, i)
	}
}

// keepWinner copies an event, and those before it if it has other columns to compare.
func (w *Watcher) keepWinner(b *eventlog.Batch, i int) {
	before := 0
	if isWide(b, i) {
		before = rowsBefore
	}
	w.keep(&w.winner, b, i, before)
}

// keep copies an event and some before it, back to the first that is only a
// number and a time, since those may not have been observed.
func (w *Watcher) keep(into *eventlog.Excerpt, b *eventlog.Batch, i, before int) {
	into.Reset()
	from := i
	for from > 0 && i-from < before && hasText(b, from-1) {
		from--
	}
	if from == 0 && b.Position == w.seen {
		for k := max(len(w.recent.Events)-(before-i), 0); k < len(w.recent.Events); k++ {
			into.Append(&w.recent.Batch, k)
		}
	}
	for k := from; k <= i; k++ {
		into.Append(b, k)
	}
}

func isWide(b *eventlog.Batch, i int) bool { return b.Rows.Rows[b.Events[i].Row].Width > 2 }

// hasText reports whether an event is more than a number and a time.
func hasText(b *eventlog.Batch, i int) bool { return isWide(b, i) || len(b.Events[i].Button.Name) > 0 }

// Judge returns the warnings about an answer, or a refusal if it is sure to be wrong.
func (w *Watcher) Judge(answer Answer) (warnings []Warning, err error) {
	if w.seen < answer.Count {
		w.recent.Reset() // they are not the last
	}
	if err := w.refuseTotals(answer); err != nil {
		return nil, err
	}
	for _, doubt := range [...]func(*Watcher, Answer) *Warning{
		timeComesFirst, unusedButton, countedFromZero, releases, repeatsCounted, noResponse, spansBlankRows, spansTwoGroups,
		roundedTimes, pointsMayBeThousands, twoClockStyles, unreadDates, datesLeftOut, fractionsLeftOut,
		zeroBytes, commentedRows, totals, lostTitle, headerMayBeData,
	} {
		if warning := doubt(w, answer); warning != nil {
			warnings = append(warnings, *warning)
		}
	}
	return warnings, nil
}

// texts returns each event's text in a column, until the next call.
func (w *Watcher) texts(b *eventlog.Batch, column rows.Column) []rows.Value {
	w.values = b.Values(&column, w.values)
	return w.values
}

// ends returns a column's text in the first event and in the latest, which must have been kept.
func (w *Watcher) ends(column rows.Column) (first, last rows.Value) {
	first = w.texts(&w.first.Batch, column)[0]
	return first, w.texts(&w.recent.Batch, column)[len(w.recent.Events)-1]
}

// condition returns the value for where or except that picks a column's rows with a value.
func condition(column eventlog.Other, value string) string { return column.Option + "=" + value }
