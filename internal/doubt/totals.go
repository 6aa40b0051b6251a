package doubt

import (
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/words"
)

// This file doubts a row of totals, which would nearly always win.

// Refusal returns why an answer is sure to be wrong, or nil: its table ends in a spreadsheet's row of totals.
func Refusal(e *Evidence) *problem.Problem {
	column, label := e.totalsLabel(e.Last)
	if !e.Noted.IsTable || !words.IsTotalsLabel([]byte(label)) {
		return nil
	}
	refusal := problem.New(problem.InvalidEvent, "the last row looks like a row of totals, not a push; remove it, or leave it out with except")
	refusal.Suggest.Add("except", column.condition(label))
	return refusal.OnLine(lastOf(e.Last).Line).At(e.Answer.Count - 1)
}

func totals(e *Evidence) *Warning {
	for _, events := range [][]Event{e.Last, e.AtIssue} {
		if column, label := e.totalsLabel(events); label != "" && e.Answer.Count > 1 {
			return Warn("The row on line %d is labelled %s, and was counted as a push. If it holds totals, leave it out with except.",
				lastOf(events).Line, problem.Quote(label)).suggesting(problem.Suggestion{Except: []string{column.condition(label)}})
		}
	}
	return nil
}

// totalsLabel returns where the last of some events has a label for totals: in the leftmost column, or as its button.
func (e *Evidence) totalsLabel(events []Event) (Column, string) {
	if len(events) == 0 {
		return Column{}, ""
	}
	if len(e.Others) > 0 && e.Others[0].IsLeftmost {
		leftmost := func(event *Event) string { return event.Cells[0] }
		if e.endsInNewLabel(events, leftmost) {
			return e.Others[0], leftmost(lastOf(events))
		}
	}
	button := func(event *Event) string { return string(event.Button.Name) }
	if e.endsInNewLabel(events, button) {
		return e.Button, button(lastOf(events))
	}
	return Column{}, ""
}

// endsInNewLabel leaves out a word that an earlier row has too, which is then a key.
func (e *Evidence) endsInNewLabel(events []Event, textOf func(*Event) string) bool {
	last := lastOf(events)
	label := textOf(last)
	if !meansTotals(label) || words.IsTotalsLabel([]byte(label)) && e.Noted.TotalsLabels > 1 {
		return false
	}
	hadIt := func(event Event) bool { return event.Line < last.Line && textOf(&event) == label }
	return !slices.ContainsFunc(events, hadIt) && !slices.ContainsFunc(e.First, hadIt)
}

func meansTotals(text string) bool {
	const totals = "total totals subtotal sum average mean summe gesamt gesamtergebnis totale totaal somme suma soma итого 合計 合计 总计"
	if len(text) < len("sum") {
		return false
	}
	name := words.Split(text)
	return name.HasAny(totals) && name.HasOnly(totals, "grand sub overall all of the time presses général general")
}
