package solve

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/survey"
	"github.com/longpush/longpush/internal/words"
)

// This file has the checks that the head can't settle, since they need the whole log.

// checkBounds holds a log to the puzzle's bounds, for strict. It ends b before the first event that is out of them.
func (s *solver) checkBounds(b *eventlog.Batch) {
	for i, e := range b.Events {
		if int(e.Group) == len(s.presses) {
			s.presses = append(s.presses, 0)
		}
		if !e.IsRelease {
			s.presses[e.Group]++
		}
		var found string
		switch {
		case s.presses[e.Group] > push.PuzzleEvents:
			found = "the log has over 1,000 events"
		case !e.Button.IsInPuzzle():
			found = "the button " + problem.Quote(e.Button.String()) + " is not a whole number from 1 to 100,000"
		case s.log.Kind() != push.Number || !e.Time.IsInPuzzle():
			found = "the time is not a whole number from 1 to 100,000"
		default:
			continue
		}
		b.EndAt(i, problem.OutOfRange.Because("%s, which the puzzle does not allow; leave out strict to accept it", found))
		return
	}
}

// checkWinner refuses a log that has no push to win.
func (s *solver) checkWinner() error {
	noEvents := func(format string, args ...any) error { return problem.NoEvents.Because(format, args...) }
	skipped := s.log.Skipped
	switch overall := &s.standings.overall; {
	case overall.HasWinner():
		return nil
	case s.selection.Hold && s.log.HasEvents() && !s.log.Columns.HasReleases():
		return survey.NeedsRelease(s.head, &s.selection)
	case overall.Count > 0:
		return noEvents("all %d pushes that took any time are longer than max, %s; give a larger one, in the log's unit", overall.Breaks, s.max)
	case s.measure != nil && s.plan.Selection.HasReleaseRows():
		return noEvents("no press has a release, or no row is a press; %s", s.releaseChoices())
	case s.leftOut.Unpaired > 0:
		return noEvents("in all %d rows the release is empty or before the press; "+
			"give the release option a column of moments, not of durations", s.leftOut.Unpaired)
	case skipped > 0 && (s.Has("where") || s.Has("except")):
		return noEvents("none of the %d rows has a button and passes where and except; check their values, in which case matters", skipped)
	case skipped > 0:
		return noEvents("none of the %d rows has a button; if this is the wrong column, use the button option", skipped)
	}
	return noEvents("the log has no events; send at least one, such as [[1,2]]")
}

func (s *solver) hadNoRelease() bool {
	return s.plan.Selection.HasReleaseRows() && s.leftOut.Releases == 0
}

// checkReleases refuses a release that no row had, if its column tells rows apart by other values.
func (s *solver) checkReleases() error {
	if !s.hadNoRelease() {
		return nil
	}
	marks := survey.ReleaseMarks(s.head, &s.log.Columns)
	if len(marks) > 1 && !slices.Contains(marks, s.plan.Selection.Release().Value) {
		return problem.MissingColumn.Because("no row is a release: %s; give one of those", s.releaseChoices())
	}
	return nil
}

func (s *solver) releaseChoices() string {
	release := s.plan.Selection.Release()
	marks := cmp.Or(problem.List(survey.ReleaseMarks(s.head, &s.log.Columns)), "nothing")
	return fmt.Sprintf("release looks for %s in the column %s, which has %s", problem.Quote(release.Value), problem.Quote(release.Column), marks)
}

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
		text := b.Rows.Value(column, int(e.Row)).Text
		if !rows.StartsLikeNumber(text) && words.MeansTotals(text) {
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
			refusal = refusal.WithCode(problem.InvalidEvent).At(s.standings.overall.Count - 1)
		}
		if isSure || s.selection.Auto && s.standings.overall.Count > 1 {
			rowsOfTotals := s.log.Columns.Used(label.column).Having(label.text)
			return refusal.OnLine(label.line).Suggesting(problem.Use("except", rowsOfTotals))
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

func (s *solver) checkMessages() error {
	if s.messages.otherLine == 0 {
		return nil
	}
	return problem.Ambiguous.Because("the lines differ in more than one word after the clock, so they may not all be presses; "+
		"give button=2 to take each whole message for a button").OnLine(s.messages.otherLine).Offering("button", "2")
}
