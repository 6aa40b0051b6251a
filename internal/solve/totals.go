package solve

import (
	"slices"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// noteTotals looks at a batch that has been ranked.
func (s *solver) noteTotals(b *eventlog.Batch) {
	if b.Rows == nil { // pairs of numbers have no labels
		s.totals = totals{}
		return
	}
	s.totals.last = s.totalsLabelOf(b, len(b.Events)-1)
	leader := s.standings.overall.Leader()
	if leader != nil && len(s.pushes) > 0 && leader.Position >= s.pushes[0].Position {
		isLeader := func(e eventlog.Event) bool { return e.Line == leader.Line && e.Time == leader.Time }
		s.totals.leader = s.totalsLabelOf(b, slices.IndexFunc(b.Events, isLeader))
	}
}

// totals is the labels for totals that the last event and the leader have. Such a row would nearly always win.
type totals struct{ last, leader *totalsLabel }

type totalsLabel struct {
	column rows.Column
	text   string
	line   int
}

// totalsLabelOf looks at an event's first cell and at its button.
func (s *solver) totalsLabelOf(b *eventlog.Batch, event int) *totalsLabel {
	if event < 0 {
		return nil
	}
	e := &b.Events[event]
	for _, column := range [...]rows.Column{{Index: 0}, s.log.Columns.Button} {
		if text := b.Rows.Value(column, int(e.Row)).Text; words.MeansTotals(text) {
			return &totalsLabel{column, string(text), e.Line}
		}
	}
	return nil
}

// isKey reports whether the label is in another row too, as a till's log has its Total key.
func (s *solver) isKey(label *totalsLabel) bool {
	isUsual := words.IsTotalsLabel([]byte(label.text))
	for i, cell := range s.head.Each(label.column, s.head.All(nil)) {
		line := s.head.Rows[i].Line
		if string(cell.Text) == label.text && (line < label.line || line > label.line && isUsual) {
			return true
		}
	}
	return label.text == s.log.TotalsKey
}

func (s *solver) checkTotals() error {
	for _, label := range [...]*totalsLabel{s.totals.last, s.totals.leader} {
		if label == nil || s.isKey(label) {
			continue
		}
		refusal := problem.Ambiguous.Because("the row labelled %s seems to hold totals, not a push; remove it, or leave it out with except",
			problem.Quote(label.text))
		isSure := label == s.totals.last && s.head.Layout.Form != rows.JSON && words.IsTotalsLabel([]byte(label.text))
		if isSure {
			refusal.WithCode(problem.InvalidEvent).At(s.standings.overall.Count - 1)
		}
		if isSure || s.selection.Auto && s.standings.overall.Count > 1 {
			return refusal.OnLine(label.line).Suggesting(problem.Use("except", s.log.Columns.Used(label.column).Having(label.text)))
		}
	}
	return nil
}
