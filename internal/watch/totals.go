package watch

import (
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// totals holds any labels for totals that the last event and the leader have.
// A spreadsheet's row of totals is last, and would nearly always win.
type totals struct{ last, leader *totalsLabel }

type totalsLabel struct {
	column columns.Column
	text   string
	line   int
}

func (t *totals) see(b *eventlog.Batch, newLeader *push.Push, roles *columns.Roles) {
	if b.Rows == nil {
		*t = totals{} // Pairs of numbers have no labels.
		return
	}
	t.last = totalsLabelOf(b, len(b.Events)-1, roles)
	if newLeader != nil {
		isLeader := func(e eventlog.Event) bool { return e.Line == newLeader.Line && e.Time == newLeader.Time }
		t.leader = totalsLabelOf(b, slices.IndexFunc(b.Events, isLeader), roles)
	}
}

// totalsLabelOf looks at an event's first cell and at its button. It returns
// nil if neither is a label, or the batch lacks the event.
func totalsLabelOf(b *eventlog.Batch, event int, roles *columns.Roles) *totalsLabel {
	if event < 0 {
		return nil
	}
	e := &b.Events[event]
	isLabel := func(text []byte) bool { return !clock.StartsLikeNumber(text) && words.MeansTotals(text) }
	if first := b.Rows.Value(rows.Address{Index: 0}, int(e.Row)).Text; isLabel(first) {
		return &totalsLabel{roles.At(0), string(first), e.Line}
	}
	if isLabel(e.Button.Name) {
		return &totalsLabel{roles.Button, string(e.Button.Name), e.Line}
	}
	return nil
}

// isKey reports whether the label is in another row too, as a till's log has its Total key.
func (l *totalsLabel) isKey(head *rows.Head, found *eventlog.Findings) bool {
	// A table may have several rows of means, so only the usual label is cleared by a later row.
	isUsual := words.IsTotalsLabel([]byte(l.text))
	for i, cell := range head.Each(l.column.Address, head.All(nil)) {
		line := head.Rows[i].Line
		if string(cell.Text) != l.text || line == l.line {
			continue
		}
		if line < l.line || isUsual {
			return true
		}
	}
	return l.text == found.TotalsKey
}

func checkTotals(w *Watcher, end End) *problem.Problem {
	roles := w.plan.Roles
	for _, label := range [...]*totalsLabel{w.totals.last, w.totals.leader} {
		if label == nil || label.isKey(roles.Head, &w.log.Findings) {
			continue
		}
		refusal := ambiguous(label.line, "the row labelled %s seems to hold totals, not a push", problem.Quote(label.text)).
			AdviseOn(option.Except, "remove it, or leave it out with except").Suggesting(label.column.Picking(option.Except, label.text))
		endsTable := label == w.totals.last && roles.Head.Layout.Form != rows.JSON
		if endsTable && words.IsTotalsLabel([]byte(label.text)) {
			return refusal.WithCode(problem.InvalidEvent).At(end.Overall.Count - 1)
		}
		if roles.AreOpenToDoubt() && end.Overall.Count > 1 {
			return refusal
		}
	}
	return nil
}
