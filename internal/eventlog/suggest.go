package eventlog

import (
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file suggests columns that are only likely. A suggestion is never used
// unasked, and is made only where the first rows leave one choice.

// Words that hint at a column's role.
const (
	likelyButtons = "name char character letter symbol code scancode vk vkcode resp answer choice input note pitch which " +
		words.Key + " " + words.Button + " " + words.Response
	likelyTimes = "onset clock when tick ticks frame offset millis ms seconds sec elapsed date created start rt t " +
		words.Time + " " + words.Press

	starts = words.Press + " onset start begin"
	ends   = words.Release + " end stop finish"
)

// candidates are the columns that could have a role.
type candidates []*Profile

func (c *Columns) candidates() (all candidates) {
	for i := range c.Profiles() {
		all = append(all, &c.profiles[i])
	}
	return all
}

func (cs candidates) that(fit func(*Profile) bool) candidates {
	return slices.DeleteFunc(slices.Clone(cs), func(p *Profile) bool { return !fit(p) })
}

// preferring returns those whose name has one of the words, or all if none has.
func (cs candidates) preferring(list words.List) candidates {
	if named := cs.that(func(p *Profile) bool { return p.name.HasAny(list) }); len(named) > 0 {
		return named
	}
	return cs
}

func (cs candidates) list() string {
	var labels []string
	for _, p := range cs {
		labels = append(labels, p.Label)
	}
	return problem.List(labels)
}

// suggestColumns adds to a refusal the button and the time that were not
// found, or where several columns could be one, a list of them.
func (c *Columns) suggestColumns(refusal *problem.Problem, button, time rows.Column) *problem.Problem {
	others := c.candidates().that(func(p *Profile) bool { return !p.is(button) && !p.is(time) })
	isPair := len(c.Profiles()) == 2
	hasTime := isFound(time)
	if !hasTime && c.asked.Time == "" {
		times := others.times()
		if len(times) == 1 {
			refusal.Suggest.Time = times[0].Option
			others = others.that(func(p *Profile) bool { return p != times[0] })
			hasTime = true
		} else if len(times) > 1 {
			refusal.Detail += "; the time could be any of " + times.list()
		}
	}
	if isFound(button) || c.asked.Button != "" {
		return refusal
	}
	buttons := others.namedButtons()
	if len(buttons) == 0 && hasTime {
		buttons = others.unnamedButtons(isPair)
	}
	if buttons.leaveNoChoice() {
		refusal.Suggest.Button = buttons[0].Option
	} else if len(buttons) > 1 {
		refusal.Detail += "; the button could be any of " + buttons.list()
	}
	if refusal.Suggest.Button == "" && number(refusal.Suggest.Time) != absent {
		refusal.Suggest.Time = "" // with one number given, the other column would be taken for granted
	}
	return refusal
}

func (cs candidates) times() candidates {
	times := cs.that(func(p *Profile) bool {
		// Rows in the order of their releases have presses that need not rise.
		isPressTime := p.holdsTimes() && p.name.HasAny(starts) && p.name.HasAny(words.Time) && len(p.values) > 1
		return (p.couldBeTime() || isPressTime) && !p.name.HasAny(ends)
	})
	return times.preferring(likelyTimes).preferring(words.Time).preferring(starts)
}

// OtherTimes returns the columns that are not in use, and could be the time.
func (c *Columns) OtherTimes() (fields []Field) {
	for _, p := range c.Profiles() {
		if p.couldBeTime() && p.Role == "" && !p.name.HasAny(ends) {
			fields = append(fields, p.Field)
		}
	}
	return fields
}

// namedButtons returns the columns whose name hints at a button.
func (cs candidates) namedButtons() candidates {
	fit := cs.that(func(p *Profile) bool {
		varies := len(p.values) > 1 || len(p.ofRow) <= 2
		isMeasure := p.name.HasAny(words.Time, words.Duration, "rt count") || p.numbersRows() && p.falls == 0
		return p.holdsButtons() && varies && !isMeasure && !p.holdsStates()
	})
	named := fit.that(func(p *Profile) bool {
		hasUsualWord := p.name.HasAny(words.Key, words.Button, words.Response)
		return hasUsualWord || p.name.HasAny(likelyButtons) && p.name.HasOnly(likelyButtons, words.KeyQualifier, "scan ascii")
	})
	return named.preferring(words.Key + " " + words.Button)
}

// unnamedButtons returns the columns that may be meant as the button, though some may be unfit for one.
func (cs candidates) unnamedButtons(isPair bool) candidates {
	return cs.that(func(p *Profile) bool {
		isNumbers := p.holdsTimes()
		isMeasure := isNumbers && (!p.holdsButtons() || p.couldBeTime() || p.numbersRows() && p.falls == 0)
		isNamedMeasure := p.name.HasAny(words.Fraction, words.Duration, "rt")
		return isPair || len(p.values) > 1 && !isMeasure && !isNamedMeasure && !p.holdsStates()
	})
}

// leaveNoChoice reports whether the columns are one that holds buttons, or all tell the same buttons apart.
func (cs candidates) leaveNoChoice() bool {
	differs := func(p *Profile) bool { return !p.isTwinOf(cs[0]) || !p.name.HasAny(likelyButtons) }
	return len(cs) > 0 && cs[0].holdsButtons() && !slices.ContainsFunc(cs[1:], differs)
}

// holdsStates reports whether a column only says yes and no, or down and up.
func (p *Profile) holdsStates() bool {
	isState := func(value string) bool {
		name := words.Split(value)
		return len(value) > 1 && name.HasOnly(words.SureRelease, words.GoesDown, words.IsPressed, "key up off true false")
	}
	return len(p.values) > 0 && !slices.ContainsFunc(p.values, func(value string) bool { return !isState(value) })
}

// explainPairs adds to the refusal of a log's first pair, if most pairs have a time and then a name.
func (c *Columns) explainPairs(refusal *problem.Problem) {
	profiles := c.Profiles()
	if len(profiles) < 2 || len(profiles[0].ofRow) < 2 {
		return
	}
	names := profiles[1].buttons - profiles[1].times
	if profiles[0].couldBeTime() && 2*names > len(profiles[1].ofRow) {
		refusal.Detail += "; the time seems to come first, so use time=1 and button=2"
		refusal.Suggest = problem.Suggestion{Time: "1", Button: "2"}
	}
}

// otherButton returns the option for another column that is named like a button, and has values.
func (c *Columns) otherButton() string {
	others := c.candidates().that(func(p *Profile) bool { return !p.is(c.Button) && rankButton(p.name) > 0 && p.holdsButtons() })
	if len(others) == 0 {
		return ""
	}
	return others[0].Option
}
