package solve

import (
	"bytes"
	"slices"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file checks what the head can't show, and no tally can: a row of totals, and a logger's sentences.

// inspect looks at a batch that has been ranked.
func (s *solver) inspect(b *eventlog.Batch) {
	if b.Rows == nil { // pairs of numbers have no labels
		s.totals = totals{}
		return
	}
	s.totals.last = s.totalsLabelOf(b, len(b.Events)-1)
	if leader := s.standings.overall.Leader(); leader != nil && len(s.pushes) > 0 && leader.Position >= s.pushes[0].Position {
		isLeader := func(e eventlog.Event) bool { return e.Line == leader.Line && e.Time == leader.Time }
		s.totals.leader = s.totalsLabelOf(b, slices.IndexFunc(b.Events, isLeader))
	}
	if s.head.Layout.Form == rows.Stamped && s.selection.Auto && !s.Has("button") {
		s.messages.add(b.Events)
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

// isKey reports whether the head has the label in another row too, as a till's log has its Total key.
func (s *solver) isKey(label *totalsLabel) bool {
	count, earlier := 0, 0
	for i, cell := range s.head.Each(label.column, s.head.All()) {
		if string(cell.Text) == label.text {
			count++
			if s.head.Rows[i].Line < label.line {
				earlier++
			}
		}
	}
	return earlier > 0 || count > 1 && words.IsTotalsLabel([]byte(label.text))
}

func (s *solver) checkTotals() *problem.Problem {
	for _, label := range [...]*totalsLabel{s.totals.last, s.totals.leader} {
		if label == nil || s.isKey(label) {
			continue
		}
		refusal := problem.Newf(problem.Ambiguous, "the row labelled %s seems to hold totals, not a push; remove it, or leave it out with except",
			problem.Quote(label.text))
		isSure := label == s.totals.last && s.head.Layout.Form != rows.JSON && words.IsTotalsLabel([]byte(label.text))
		if isSure {
			refusal = problem.New(problem.InvalidEvent, refusal.Detail).At(s.standings.overall.Count - 1)
		}
		if isSure || s.selection.Auto && s.standings.overall.Count > 1 {
			return refusal.OnLine(label.line).Suggesting(problem.Use("except", s.log.Columns.Used(label.column).Option+"="+label.text))
		}
	}
	return nil
}

// messages follows a logger's lines. They name a button only if all differ in the same one word.
type messages struct {
	first     [][]byte // the words of the first
	differsAt int      // which of them, from 1, or 0
	otherLine int      // of the first that differs in more
	scratch   [][]byte
}

func (m *messages) add(events []eventlog.Event) {
	for i := 0; i < len(events) && m.otherLine == 0; i++ {
		m.scratch = appendWords(m.scratch[:0], events[i].Button.Name)
		if m.first == nil {
			m.first = rows.CloneAll(m.scratch)
		}
		if len(m.scratch) != len(m.first) {
			m.otherLine = events[i].Line
			return
		}
		for place, word := range m.scratch {
			if place+1 == m.differsAt || bytes.Equal(word, m.first[place]) {
				continue
			}
			if m.differsAt != 0 {
				m.otherLine = events[i].Line
			}
			m.differsAt = place + 1
		}
	}
}

// appendWords splits a message at its spaces, but for the space key and those in a key's name.
func appendWords(into [][]byte, message []byte) [][]byte {
	from := 0
	for i := 1; i < len(message)-1; i++ {
		isQuoted := message[i-1] == message[i+1] && (message[i-1] == '\'' || message[i-1] == '"')
		if message[i] == ' ' && message[i-1] != ' ' && !isQuoted && !words.IsKeyOfTwoWords(message[from:]) {
			into = append(into, message[from:i])
			from = i + 1
		}
	}
	return append(into, message[from:])
}

func (s *solver) checkMessages() *problem.Problem {
	if s.messages.otherLine == 0 {
		return nil
	}
	return problem.New(problem.Ambiguous, "the lines differ in more than one word after the clock, so they may not all be presses; "+
		"give button=2 to take each whole message for a button").OnLine(s.messages.otherLine).Offering("button", "2")
}
