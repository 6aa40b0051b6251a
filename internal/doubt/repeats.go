package doubt

import (
	"fmt"
	"strings"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// This file doubts that every press is a new one: a held key repeats.

// repeats watches a column that marks the rows which a held key sends.
type repeats struct {
	column          eventlog.Other
	line            int // of the first marked row
	mark            string
	hasUnmarked     bool
	countsSomething bool // it has numbers other than 0 and 1
}

func (r *repeats) watch(w *Watcher, b *eventlog.Batch) {
	if b.Position == 0 {
		r.findColumn(w, b)
	}
	if r.column.Label == "" || r.isSettled() {
		return
	}
	if b.Rows.IsGrid() && b.Rows.IndexOf(&r.column.Column, 0) == rows.NoIndex {
		r.hasUnmarked = true
		return
	}
	for i, value := range w.texts(b, r.column.Column) {
		switch {
		case r.isSettled():
			return
		case len(value.Text) == 0 || value.Kind == rows.Null || isFalse(value.Text):
			r.hasUnmarked = true
		case !isTrue(value.Text):
			r.countsSomething = rows.StartsLikeNumber(value.Text)
		case r.line == 0:
			r.line, r.mark = b.Line(i), string(value.Text)
		}
	}
}

// isSettled reports whether no later row could change the verdict. A 1 may yet turn out to be a count.
func (r *repeats) isSettled() bool {
	return r.countsSomething || r.line > 0 && r.hasUnmarked && r.mark != "1"
}

func (r *repeats) findColumn(w *Watcher, b *eventlog.Batch) {
	const words = "repeat repeated autorepeat isrepeat"
	if b.Rows.Rows[b.Events[0].Row].Shape == rows.Object { // only the repeats may have the member
		r.column = eventlog.Other{Column: rows.Column{Index: rows.NoIndex, Name: "repeat"}, Label: "repeat", Option: "repeat"}
	}
	first := b.First(1)
	for _, column := range w.log.OtherColumns(&first) {
		if !strings.Contains(strings.ToLower(column.Label), "repeat") {
			continue
		}
		if name := eventlog.SplitName([]byte(column.Label)); name.HasAny(words) && name.HasOnly(words+" is auto key event") {
			r.column = column
		}
	}
}

func repeatsCounted(w *Watcher, _ Answer) *Warning {
	r := &w.repeats
	switch {
	case r.line > 0 && w.isChosenFrom(r.column):
		return nil
	case r.line == 0 || !r.hasUnmarked || r.countsSomething:
		return unmarkedRepeats(w)
	}
	except := []string{condition(r.column, r.mark)}
	return &Warning{
		fmt.Sprintf("A held key's repeats were counted as pushes: the column %s marks one on line %d. To leave them out, use %s.",
			problem.Quote(r.column.Label), r.line, spell("except", except)),
		problem.Suggestion{Except: except},
	}
}

// unmarkedRepeats knows a keyboard's own rhythm: one key, a wait, and then that
// key at a steady pace that no finger keeps.
func unmarkedRepeats(w *Watcher) *Warning {
	const steadyGaps = 5
	events := w.first.Events
	for i := 0; i+1+steadyGaps < len(events); i++ {
		gap := func(k int) float64 { return approximately(events[i+k+1].Time.Sub(events[i+k].Time)) }
		isHeld := isSameKey(events[i].Button, events[i+1].Button) && isRepeatRate(gap(0), gap(1))
		for k := 1; k <= steadyGaps && isHeld; k++ {
			isHeld = isSameKey(events[i].Button, events[i+k+1].Button) && 0.6*gap(1) < gap(k) && gap(k) < 1.6*gap(1)
		}
		if isHeld {
			return &Warning{Text: fmt.Sprintf("A held key's repeats seem to have been counted as pushes: from line %d on, one key comes at a keyboard's own pace. "+
				"No column marks them, so the gap after such a key counts from its last repeat.", w.first.Line(i+1))}
		}
	}
	return nil
}

// isRepeatRate reports whether a wait and a gap are those of a keyboard, in any usual unit.
func isRepeatRate(wait, gap float64) bool {
	for _, millisecond := range [...]float64{1e-3, 1, 1e3, 1e6} {
		if 240*millisecond < wait && wait < 700*millisecond && 24*millisecond < gap && gap < 50*millisecond {
			return true
		}
	}
	return false
}

func approximately(t push.Time) float64 { return float64(t.Whole) + float64(t.Fraction)/1e18 }
