package witness

import (
	"bytes"
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/longpush/longpush/internal/doubt"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/words"
)

// notes are taken of every event, since one odd row anywhere can spoil an answer.
type notes struct {
	doubt.Noted
	firstSpelling push.Spelling
}

func (n *notes) observe(b *eventlog.Batch) {
	if b.Position == 0 {
		n.firstSpelling = b.Events[0].Spelling
		n.IsInPuzzle = true
	}
	n.IsInPuzzle = n.IsInPuzzle && isInPuzzle(b)
	if b.Rows == nil { // whole numbers leave no room for doubt
		return
	}
	for i := range b.Events {
		if e := &b.Events[i]; len(e.Button.Name) > 0 && !isOneLetter(e.Button.Name) {
			n.noteName(e)
		}
	}
	if n.firstSpelling.Kind != push.Number && n.OtherClockLine == 0 {
		n.noteClocks(b)
	}
	if b.Rows.HasComment {
		n.noteComments(b)
	}
}

func isInPuzzle(b *eventlog.Batch) bool {
	isOutside := func(e eventlog.Event) bool { return !e.Button.IsInPuzzle() || !e.Time.IsInPuzzle() }
	return b.Position+len(b.Events) <= push.PuzzleEvents && !slices.ContainsFunc(b.Events, isOutside)
}

// isOneLetter knows at a glance most keys of most alphabets.
func isOneLetter(name []byte) bool {
	return len(name) == 1 && name[0] != 0 || len(name) == 2 && name[0] >= utf8.RuneSelf
}

func (n *notes) noteName(e *eventlog.Event) {
	switch name := e.Button.Name; {
	case words.IsNoResponse(name):
		n.NoResponseLine = cmp.Or(n.NoResponseLine, e.Line)
		if !slices.Contains(n.NoResponses, string(name)) {
			n.NoResponses = append(n.NoResponses, string(name))
		}
	case words.IsTotalsLabel(name):
		n.TotalsLabels++
	case bytes.IndexByte(name, 0) >= 0:
		n.ZeroByteLine = cmp.Or(n.ZeroByteLine, e.Line)
	}
}

func (n *notes) noteClocks(b *eventlog.Batch) {
	for i := range b.Events {
		e := &b.Events[i]
		if e.Spelling == n.firstSpelling {
			continue
		}
		if difference := differenceOf(n.firstSpelling, e.Spelling); difference != "" {
			n.OtherClockLine = e.Line
			n.OtherClockHas = difference
			return
		}
	}
}

func differenceOf(a, b push.Spelling) string {
	switch {
	case a.Zone != b.Zone:
		return "a zone"
	case a.HalfDay != b.HalfDay:
		return "AM or PM"
	case (a.Date == push.NoDate) != (b.Date == push.NoDate):
		return "a date"
	}
	return ""
}

func (n *notes) noteComments(b *eventlog.Batch) {
	for _, e := range b.Events {
		if b.Rows.Rows[e.Row].IsComment && !words.IsNoResponse(e.Button.Name) {
			n.Comments++
			n.CommentLine = cmp.Or(n.CommentLine, e.Line)
		}
	}
}
