// Package witness watches a log's events go by, and keeps the little that the
// doubts need of them: the first, the last, those at the winner, and a few notes.
package witness

import (
	"slices"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/rows"
)

// How much of a log's start is kept.
const (
	firstEvents = 100
	firstBytes  = 256 << 10

	// Pairs of numbers have little to show, unless their times go back.
	firstPairs, pairsAroundFall = 3, 16
)

// eventsBefore is how many presses are kept before the one at issue, and before the last.
const eventsBefore = 2

// Witness watches one log at a time. The zero value is ready for Open, and
// keeps its buffers from one log to the next.
type Witness struct {
	log   *eventlog.Reader
	asked *eventlog.Selection

	pairsWanted int
	notes       notes
	followed    []followedColumn

	buffers
}

type buffers struct {
	first, atIssue excerpt
	last, spare    excerpt
	values         []rows.Value
}

// Open starts on a log that is read with a selection.
func (w *Witness) Open(log *eventlog.Reader, asked *eventlog.Selection) {
	w.Close()
	w.log = log
	w.asked = asked
	w.pairsWanted = firstPairs
}

// Close lets go of the log.
func (w *Witness) Close() {
	*w = Witness{buffers: w.buffers}
	for _, x := range []*excerpt{&w.first, &w.atIssue, &w.last, &w.spare} {
		if x.rows.Size() > firstBytes {
			*x = excerpt{}
		}
		x.reset()
	}
}

// KeepAtIssue keeps an event of the batch that Observe is to be given next, with those before it.
func (w *Witness) KeepAtIssue(b *eventlog.Batch, i int) {
	before := 0
	if isWide(b, i) { // it has other columns to compare
		before = eventsBefore
	}
	w.keep(&w.atIssue, b, i, before)
}

// ObserveFall takes the next batch, in which the time goes back at event i. From
// there on, the witness wants enough of the first events to show a trend.
func (w *Witness) ObserveFall(b *eventlog.Batch, i int) {
	w.KeepAtIssue(b, i)
	w.addFirst(b, 0, i)
	w.pairsWanted = pairsAroundFall
	w.addFirst(b, i, len(b.Events))
}

func (w *Witness) addFirst(b *eventlog.Batch, from, to int) {
	for i := from; i < to && !w.HasFirst(); i++ {
		if !b.Events[i].IsRelease {
			w.first.add(b, i)
		}
	}
}

// Observe takes the next batch.
func (w *Witness) Observe(b *eventlog.Batch) {
	hadFirst := len(w.first.events) > 0
	w.addFirst(b, 0, len(b.Events))
	if !hadFirst && len(w.first.events) > 0 {
		w.chooseFollowed()
	}
	w.notes.observe(b)
	w.follow(b)

	last := pressBefore(b, len(b.Events))
	if last < 0 {
		return
	}
	w.notes.LastTime = b.Events[last].Time
	w.spare.reset()
	if hasText(b, last) {
		w.keep(&w.spare, b, last, eventsBefore)
	}
	w.last, w.spare = w.spare, w.last
}

// HasFirst reports whether enough of the first events have been seen.
func (w *Witness) HasFirst() bool {
	count := len(w.first.events)
	arePairs := count >= w.pairsWanted && !w.first.hasText(count-1)
	return arePairs || count == firstEvents || w.first.rows.Size() > firstBytes
}

// keep copies an event and up to a number of presses before it, back to one that is only a number and a time.
func (w *Witness) keep(into *excerpt, b *eventlog.Batch, i, before int) {
	into.reset()
	earlier := make([]int, 0, eventsBefore)
	previous := pressBefore(b, i)
	for ; len(earlier) < before && previous >= 0 && hasText(b, previous); previous = pressBefore(b, previous) {
		earlier = append(earlier, previous)
	}
	if previous < 0 { // the rest were in earlier batches
		kept := len(w.last.events)
		for k := max(kept-(before-len(earlier)), 0); k < kept; k++ {
			into.addFrom(&w.last, k)
		}
	}
	for _, k := range slices.Backward(earlier) {
		into.add(b, k)
	}
	into.add(b, i)
}

// pressBefore returns the index of the last press before event i, or -1.
func pressBefore(b *eventlog.Batch, i int) int {
	i--
	for i >= 0 && b.Events[i].IsRelease {
		i--
	}
	return i
}

func isWide(b *eventlog.Batch, i int) bool {
	return b.Rows != nil && b.Rows.Rows[b.Events[i].Row].Width > 2
}

// hasText reports whether an event is more than a number and a time.
func hasText(b *eventlog.Batch, i int) bool { return isWide(b, i) || len(b.Events[i].Button.Name) > 0 }
