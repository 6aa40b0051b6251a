package doubt

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// This file doubts that every row is a press: a log may have releases too.

const (
	sureReleases eventlog.Words = "release released keyrelease keyreleased keyup syskeyup mouseup pointerup buttonup noteoff touchend unclicked unpressed"
	maybeRelease eventlog.Words = "up u ku r off break" // as well an arrow, a letter or a side
	downs        eventlog.Words = "down keydown syskeydown mousedown pointerdown buttondown noteon touchstart d kd on make"
	presses      eventlog.Words = "press pressed keypress keypressed clicked p"
	devices      eventlog.Words = "key keyboard mouse button btn pointer touch note left right middle wm sys action event type"

	// A column named so may tell presses from releases by any two values.
	stateNames eventlog.Words = "direction dir action event state status type value down pressed press up released isdown"
)

// choices is the few values that a column has in some events.
type choices struct {
	column eventlog.Other
	texts  []string
	lines  []int // where each is first
	counts []int
	ofRow  []int // each event's index in texts
}

// read reports false for a column with many values.
func (c *choices) read(b *eventlog.Batch, values []rows.Value) bool {
	const most, longest = 10, 32
	for i, value := range values {
		choice := slices.IndexFunc(c.texts, func(text string) bool { return text == string(value.Text) })
		if choice < 0 {
			if len(c.texts) == most || len(value.Text) > longest {
				return false
			}
			choice, c.texts, c.lines, c.counts = len(c.texts), append(c.texts, string(value.Text)), append(c.lines, b.Line(i)), append(c.counts, 0)
		}
		c.counts[choice]++
		c.ofRow = append(c.ofRow, choice)
	}
	return true
}

// having returns the values that have one of the words, and are not just text in which it occurs.
func (c *choices) having(words eventlog.Words) (texts []string) {
	for _, text := range c.texts {
		if text == "" || rows.StartsLikeNumber([]byte(text)) {
			continue
		}
		if name := eventlog.SplitName([]byte(text)); name.HasAny(words) && (name.HasOnly(words+" "+devices) || len(name) <= 3 && name.HasAny(sureReleases+" keydown")) {
			texts = append(texts, text)
		}
	}
	return texts
}

// behaveAsReleases reports whether nearly all rows with one of the values come
// after a row of the same button that has none of them.
func (c *choices) behaveAsReleases(events []eventlog.Event, values []string) bool {
	isRelease, total := make([]bool, len(c.texts)), 0
	for choice, text := range c.texts {
		isRelease[choice] = slices.Contains(values, text)
	}
	for _, choice := range c.ofRow[:len(events)] {
		if isRelease[choice] {
			total++
		}
	}
	mayBeUnpaired := total / 8
	for i := 0; i < len(events) && mayBeUnpaired >= 0; i++ {
		if !isRelease[c.ofRow[i]] {
			continue
		}
		k := i - 1
		for k >= 0 && !isSameKey(events[k].Button, events[i].Button) {
			k--
		}
		if k < 0 || isRelease[c.ofRow[k]] {
			mayBeUnpaired--
		}
	}
	return 5*total >= len(events) && mayBeUnpaired >= 0
}

// isSameKey ignores case, since shift may be let go before the key.
func isSameKey(a, b push.Button) bool {
	return a.Number == b.Number && len(a.Name) == len(b.Name) && bytes.EqualFold(a.Name, b.Name)
}

func releases(w *Watcher, _ Answer) *Warning {
	if warning := linuxInput(w); warning != nil {
		return warning
	}
	for _, column := range w.log.OtherColumns(&w.first.Batch) {
		c := choices{column: column, ofRow: make([]int, 0, sampleRows)}
		if w.isChosenFrom(column) || !c.read(&w.first.Batch, w.texts(&w.first.Batch, column.Column)) {
			continue
		}
		events := w.first.Events
		if last := len(w.winner.Events) - 1; last >= 0 && w.winner.Line(last) > w.first.Line(len(events)-1) {
			c.read(&w.winner.Batch, w.texts(&w.winner.Batch, column.Column)) // releases may start late
		}
		if len(c.texts) < 2 {
			continue
		}
		if warning := c.releasesByWord(events); warning != nil {
			return warning
		}
		if warning := c.releasesByTurns(events); warning != nil {
			return warning
		}
	}
	return releasesInButtons(w)
}

// linuxInput knows a raw copy of Linux's input events: a type, a code and a
// value, with rows of three zeros that end each report.
func linuxInput(w *Watcher) *Warning {
	columns := w.log.OtherColumns(&w.first.Batch)
	kind := slices.IndexFunc(columns, func(c eventlog.Other) bool { return strings.HasSuffix(strings.ToLower(c.Label), "type") })
	value := slices.IndexFunc(columns, func(c eventlog.Other) bool { return strings.EqualFold(c.Label, "value") })
	if kind < 0 || value < 0 {
		return nil
	}
	for i, e := range w.first.Events {
		isZero := func(column int) bool { return string(w.first.Rows.Value(columns[column].Column, i).Text) == "0" }
		if len(e.Button.Name) == 0 && e.Button.Number == 0 && isZero(kind) && isZero(value) && i > 0 && e.Time == w.first.Events[i-1].Time {
			where := []string{condition(columns[kind], "1"), condition(columns[value], "1")}
			return &Warning{
				fmt.Sprintf("Releases and other events were counted as pushes: line %d is how Linux ends a report of input. To count only presses, use %s.",
					w.first.Line(i), spell("where", where)),
				problem.Suggestion{Where: where},
			}
		}
	}
	return nil
}

// isChosenFrom reports whether where already picks among a column's values.
func (w *Watcher) isChosenFrom(column eventlog.Other) bool {
	return slices.ContainsFunc(w.asked.Where, func(c eventlog.Condition) bool {
		return strings.EqualFold(c.Column, column.Label) || c.Column == strconv.Itoa(column.Index+1)
	})
}

func (c *choices) releasesByWord(events []eventlog.Event) *Warning {
	found := c.having(sureReleases + " " + maybeRelease)
	hasSides := slices.ContainsFunc(c.texts, func(text string) bool { return eventlog.Words("left right l").Has(strings.ToLower(text)) })
	if len(found) == 0 || len(found) == len(c.texts) || len(c.having(sureReleases)) == 0 && (hasSides || !c.behaveAsReleases(events, found)) {
		return nil
	}
	warning := new(Warning)
	wanted := c.having(downs)
	if len(wanted) == 0 { // a browser's keypress follows its keydown
		wanted = c.having(presses)
	}
	wanted = slices.DeleteFunc(wanted, func(text string) bool { return slices.Contains(found, text) })
	option, values, list := "where", wanted, &warning.Suggest.Where
	if len(wanted) == 0 {
		option, values, list = "except", found, &warning.Suggest.Except
	}
	for _, value := range values {
		*list = append(*list, condition(c.column, value))
	}
	warning.Text = fmt.Sprintf("Releases were counted as pushes: the column %s has %s on line %d. To count only presses, use %s.",
		problem.Quote(c.column.Label), problem.Quote(found[0]), c.lines[slices.Index(c.texts, found[0])], spell(option, *list))
	return warning
}

// releasesByTurns knows a column whose two values take turns for each button, as 0 and 1 may.
func (c *choices) releasesByTurns(events []eventlog.Event) *Warning {
	const enoughToRuleOutChance = 40
	name := eventlog.SplitName([]byte(c.column.Label))
	hasRepeats := len(c.texts) == 3 && slices.Contains(c.texts, "2") // as Linux writes them
	if len(c.texts) != 2 && !hasRepeats || !name.HasAny(stateNames) && len(events) < enoughToRuleOutChance ||
		len(c.having("left right")) > 0 || !c.behaveAsReleases(events, c.texts[:1]) && !c.behaveAsReleases(events, c.texts[1:2]) && !c.behaveAsReleases(events, []string{"0"}) {
		return nil
	}
	warning := new(Warning)
	advice := "use where with the value that means a press"
	for _, text := range c.texts {
		if name.HasAny("down pressed press isdown") && isTrue([]byte(text)) || name.HasAny("up released") && isFalse([]byte(text)) {
			warning.Suggest.Where = []string{condition(c.column, text)}
			advice = "use " + spell("where", warning.Suggest.Where)
		}
	}
	warning.Text = fmt.Sprintf("Releases may have been counted as pushes: for each button, the column %s takes turns among %s, from line %d on. To count only presses, %s.",
		problem.Quote(c.column.Label), problem.List(c.texts), c.lines[1], advice)
	return warning
}

// releasesInButtons knows names such as "a released".
func releasesInButtons(w *Watcher) *Warning {
	for i, e := range w.first.Events {
		if !bytes.ContainsAny(e.Button.Name, " :") || len(e.Button.Name) < len("a up") {
			continue
		}
		name := eventlog.SplitName(e.Button.Name)
		isKeyUp := len(name) > 2 && name[0] == "key" && name[1] == "up"
		if len(name) > 1 && name.HasAny(sureReleases) || isKeyUp {
			return &Warning{Text: fmt.Sprintf("Releases may have been counted as pushes: the button on line %d is %s. Remove such lines.",
				w.first.Line(i), problem.Quote(e.Button.Name))}
		}
	}
	return nil
}

// spell writes options as they would stand in a query.
func spell(option string, values []string) string {
	var options []string
	for _, value := range values {
		if quoted := problem.Quote(value); quoted != `"`+value+`"` {
			value = quoted
		}
		options = append(options, option+"="+value)
	}
	return strings.Join(options, " and ")
}

func isTrue(text []byte) bool {
	return string(text) == "1" || rows.SameName(text, "true") || rows.SameName(text, "yes")
}

func isFalse(text []byte) bool {
	return string(text) == "0" || rows.SameName(text, "false") || rows.SameName(text, "no")
}
