package doubt

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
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
			choice, c.texts, c.lines = len(c.texts), append(c.texts, string(value.Text)), append(c.lines, b.Line(i))
		}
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

// pairing is what came before the rows that may be releases, for the same button.
type pairing struct {
	total   int
	paired  int // a row of another kind, as a press comes before its release
	doubled int // another such row
}

func (c *choices) pair(events []eventlog.Event, releases ...string) (p pairing) {
	isRelease := make([]bool, len(c.texts))
	for choice, text := range c.texts {
		isRelease[choice] = slices.Contains(releases, text)
	}
	for i := range events {
		if !isRelease[c.ofRow[i]] {
			continue
		}
		k := i - 1
		for k >= 0 && !isSameKey(events[k].Button, events[i].Button) {
			k--
		}
		if p.total++; k >= 0 && isRelease[c.ofRow[k]] {
			p.doubled++
		} else if k >= 0 {
			p.paired++
		}
	}
	return p
}

// takesTurns reports whether one of the first two values, or 0, nearly always follows another of the same button.
func (c *choices) takesTurns(events []eventlog.Event) bool {
	return slices.ContainsFunc([]string{c.texts[0], c.texts[1], "0"}, func(release string) bool {
		p := c.pair(events, release)
		// A log may start with the release of the key that started it.
		return p.paired > 0 && 5*p.total >= len(events) && 8*p.doubled <= p.total && 8*(p.total-p.paired-1) <= p.total
	})
}

// mayBeReleases judges values that could as well be arrows, letters or a stimulus's direction.
func (c *choices) mayBeReleases(events []eventlog.Event, values []string) bool {
	if slices.ContainsFunc(c.texts, func(text string) bool { return eventlog.Words("left right l").Has(strings.ToLower(text)) }) {
		return false
	}
	p := c.pair(events, values...)
	return p.paired >= p.doubled && (p.paired > 0 || eventlog.SplitName([]byte(c.column.Label)).HasAny("action event state type"))
}

// isSameKey ignores case, since shift may be let go before the key.
func isSameKey(a, b push.Button) bool {
	return a.Number == b.Number && len(a.Name) == len(b.Name) && bytes.EqualFold(a.Name, b.Name)
}

func releases(w *Watcher, _ Answer) *Warning {
	columns := w.log.OtherColumns(&w.first.Batch)
	if warning := linuxInput(w, columns); warning != nil {
		return warning
	}
	for _, column := range columns {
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
	return cmp.Or(silentNotes(w, columns), releasesInButtons(w))
}

// isChosenFrom reports whether where already picks among a column's values.
func (w *Watcher) isChosenFrom(column eventlog.Other) bool {
	return slices.ContainsFunc(w.asked.Where, func(c eventlog.Condition) bool { return column.IsGivenAs(c.Column) })
}

func (c *choices) releasesByWord(events []eventlog.Event) *Warning {
	wanted := c.having(downs)
	if len(wanted) == 0 { // a browser's keypress follows its keydown
		wanted = c.having(presses)
	}
	what, found := "Releases", c.having(sureReleases+" "+maybeRelease)
	switch {
	case len(found) == 0 && len(wanted) > 0:
		what, found = "A held key's repeats", c.having("repeat repeated autorepeat")
	case len(c.having(sureReleases)) == 0 && !c.mayBeReleases(events, found):
		return nil
	}
	if len(found) == 0 || len(found) == len(c.texts) {
		return nil
	}
	warning := new(Warning)
	wanted = slices.DeleteFunc(wanted, func(text string) bool { return slices.Contains(found, text) })
	option, values, list := "where", wanted, &warning.Suggest.Where
	if len(wanted) == 0 {
		option, values, list = "except", found, &warning.Suggest.Except
	}
	for _, value := range values {
		*list = append(*list, condition(c.column, value))
	}
	warning.Text = fmt.Sprintf("%s were counted as pushes: the column %s has %s on line %d. To count only presses, use %s.",
		what, problem.Quote(c.column.Label), problem.Quote(found[0]), c.lines[slices.Index(c.texts, found[0])], spell(option, *list))
	return warning
}

// releasesByTurns knows a column whose two values take turns for each button, as 0 and 1 may.
func (c *choices) releasesByTurns(events []eventlog.Event) *Warning {
	const enoughToRuleOutChance = 40
	name := eventlog.SplitName([]byte(c.column.Label))
	hasRepeats := len(c.texts) == 3 && slices.Contains(c.texts, "2") // as Linux writes them
	hasTwoStates := (len(c.texts) == 2 || hasRepeats) && len(c.having("left right")) == 0
	if !hasTwoStates || !name.HasAny(stateNames) && len(events) < enoughToRuleOutChance || !c.takesTurns(events) {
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

// releasesInButtons knows names such as "a released", and "a up" after "a down".
func releasesInButtons(w *Watcher) *Warning {
	var pressed, released []string
	for i, e := range w.first.Events {
		if len(e.Button.Name) < len("a up") || !bytes.ContainsAny(e.Button.Name, " :_") {
			continue
		}
		name := eventlog.SplitName(e.Button.Name)
		key := strings.Join(slices.DeleteFunc(slices.Clone(name), eventlog.Words("up down").Has), " ")
		if name.HasAny("down") && !name.HasAny("page pg arrow cursor volume scroll wheel pad dpad stick swipe move") {
			pressed = append(pressed, key)
		}
		if name.HasAny("up") && slices.Contains(pressed, key) && !slices.Contains(released, key) {
			released = append(released, key)
		}
		// One pair such as look_down and look_up may be two keys.
		isPhrase := bytes.ContainsAny(e.Button.Name, " :")
		if len(name) > 1 && name.HasAny(sureReleases) || len(released) > 1 || len(released) > 0 && isPhrase && name.HasAny("up") {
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
