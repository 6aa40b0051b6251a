package doubt

import (
	"bytes"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
)

// This file doubts that the rows that were counted are the pushes.

// oddKeys notes the names that may be no keys.
type oddKeys struct {
	noResponses    []string
	noResponseLine int
	zeroByteLine   int
	plainTotals    int // buttons that are a spreadsheet's label for totals
}

func (o *oddKeys) watch(b *eventlog.Batch) {
	events := b.Events
	for i := range events {
		if name := events[i].Button.Name; len(name) > 0 && !isOneLetter(name) {
			o.note(b, i)
		}
	}
}

// isOneLetter knows at a glance most keys of most alphabets.
func isOneLetter(name []byte) bool {
	return len(name) == 1 && name[0] != 0 || len(name) == 2 && name[0] >= utf8.RuneSelf
}

func (o *oddKeys) note(b *eventlog.Batch, i int) {
	switch name := b.Events[i].Button.Name; {
	case eventlog.IsNoResponse(name):
		if o.noResponseLine == 0 {
			o.noResponseLine = b.Line(i)
		}
		if !slices.ContainsFunc(o.noResponses, func(word string) bool { return word == string(name) }) {
			o.noResponses = append(o.noResponses, string(name))
		}
	case isPlainTotals(name):
		o.plainTotals++
	case o.zeroByteLine == 0 && bytes.IndexByte(name, 0) >= 0:
		o.zeroByteLine = b.Line(i)
	}
}

func noResponse(w *Watcher, _ Answer) *Warning {
	if w.keys.noResponseLine == 0 {
		return nil
	}
	warning := new(Warning)
	for _, word := range w.keys.noResponses {
		warning.Suggest.Except = append(warning.Suggest.Except, condition(w.log.Used(w.log.Columns.Button), word))
	}
	warning.Text = fmt.Sprintf("From line %d on, %s was counted as a button. If it means that there was no response, leave those rows out with except.",
		w.keys.noResponseLine, problem.List(w.keys.noResponses))
	return warning
}

func zeroBytes(w *Watcher, _ Answer) *Warning {
	if w.keys.zeroByteLine == 0 {
		return nil
	}
	return &Warning{Text: fmt.Sprintf("The button on line %d has zero bytes in it. "+
		"A crash or a power cut leaves those in place of rows, so a push may span presses that were lost.", w.keys.zeroByteLine)}
}

func spansBlankRows(w *Watcher, answer Answer) *Warning {
	if len(w.winner.Events) == 0 {
		return nil
	}
	winner := &w.winner.Events[len(w.winner.Events)-1]
	if winner.BlankLine == 0 || answer.Winner.Duration.IsZero() || !w.isInOneGroup(&w.winner.Batch) {
		return nil
	}
	return &Warning{Text: fmt.Sprintf("Line %d has a time but no button, and lies inside the longest push, which ends on line %d. "+
		"If a key was pressed there, name a column that has every key with the button option.", winner.BlankLine, answer.Winner.Line)}
}

// comments notes the rows that start like a comment.
type comments struct{ count, line int }

func (c *comments) watch(b *eventlog.Batch) {
	for i := 0; b.Rows.HasComment && i < len(b.Events); i++ {
		if e := &b.Events[i]; b.Rows.Rows[e.Row].IsComment && !eventlog.IsNoResponse(e.Button.Name) {
			if c.count++; c.line == 0 {
				c.line = b.Line(i)
			}
		}
	}
}

func commentedRows(w *Watcher, answer Answer) *Warning {
	if w.comments.count == 0 || 2*w.comments.count > answer.Count { // then # starts an id or a colour
		return nil
	}
	return &Warning{Text: fmt.Sprintf("The row on line %d looks commented out, but was counted as a push. If it is none, delete it.", w.comments.line)}
}

func lostTitle(w *Watcher, _ Answer) *Warning {
	if w.log.TitleLine == 0 {
		return nil
	}
	return &Warning{Text: fmt.Sprintf("Line %d reads as an event, but was left out because it stands above the header. If it is a push, move it below.", w.log.TitleLine)}
}

func headerMayBeData(w *Watcher, _ Answer) *Warning {
	if !w.log.HeaderInDoubt {
		return nil
	}
	return &Warning{Text: fmt.Sprintf("Line %d was taken for the header, since it has the numbers that the options give. "+
		"If it is a push, put a header above it.", w.log.Layout().HeaderLine)}
}

// isPlainTotals knows the labels that spreadsheets give a row of totals.
func isPlainTotals(text []byte) bool {
	switch string(text) {
	case "Total", "TOTAL", "total", "Totals", "TOTALS", "totals", "Grand Total", "Grand total", "Sum", "SUM", "sum":
		return true
	}
	return false
}

func isTotals(text []byte) bool {
	const words = "total totals subtotal sum average mean summe gesamt gesamtergebnis totale totaal somme suma soma итого 合計 合计 总计"
	if len(text) < len("sum") || rows.StartsLikeNumber(text) {
		return false
	}
	name := eventlog.SplitName(text)
	return name.HasAny(words) && name.HasOnly(words+" grand sub overall all of the time presses général general")
}

// totalsLabel returns where the last event of b has a label for totals that is
// no key: one that no row before it is known to have.
func (w *Watcher) totalsLabel(b *eventlog.Batch) (column eventlog.Other, label []byte) {
	last := len(b.Events) - 1
	if last < 0 {
		return column, nil
	}
	columns := w.log.OtherColumns(b)
	if len(columns) == 0 && !isTotals(b.Events[last].Button.Name) {
		return column, nil
	}
	if len(columns) > 0 && columns[0].Index <= 0 {
		columns = columns[:1]
	} else {
		columns = nil
	}
	for _, column := range append(columns, w.log.Used(w.log.Columns.Button)) {
		label := w.texts(b, column.Column)[last].Text
		if !isTotals(label) || isPlainTotals(label) && w.keys.plainTotals > 1 {
			continue
		}
		isEarlier := func(other *eventlog.Batch) bool {
			i := slices.IndexFunc(w.texts(other, column.Column), func(v rows.Value) bool { return bytes.Equal(v.Text, label) })
			return i >= 0 && other.Line(i) < b.Line(last)
		}
		if !isEarlier(b) && !isEarlier(&w.first.Batch) {
			return column, label
		}
	}
	return column, nil
}

// refuseTotals refuses a table that ends in a spreadsheet's row of totals, which would nearly always win.
func (w *Watcher) refuseTotals(answer Answer) error {
	b := &w.recent.Batch
	column, label := w.totalsLabel(b)
	if !isPlainTotals(label) || w.log.Layout().Form == rows.JSON {
		return nil
	}
	refusal := problem.New(problem.InvalidEvent, "the last row looks like a row of totals, not a push; remove it, or leave it out with except")
	refusal.Position, refusal.Suggest.Except = new(answer.Count-1), []string{condition(column, string(label))}
	return refusal.OnLine(b.Line(len(b.Events) - 1))
}

func totals(w *Watcher, answer Answer) *Warning {
	for _, b := range []*eventlog.Batch{&w.recent.Batch, &w.winner.Batch} {
		if column, label := w.totalsLabel(b); label != nil && answer.Count > 1 {
			return &Warning{
				fmt.Sprintf("The row on line %d is labelled %s, and was counted as a push. If it holds totals, leave it out with except.",
					b.Line(len(b.Events)-1), problem.Quote(label)),
				problem.Suggestion{Except: []string{condition(column, string(label))}},
			}
		}
	}
	return nil
}
