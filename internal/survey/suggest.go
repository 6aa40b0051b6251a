package survey

import (
	"slices"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file suggests columns that are only likely. Such a one is never applied,
// and is suggested only where no other could as well be meant.

const (
	starts = words.Press + " onset start begin"
	ends   = words.Release + " end stop finish"
)

// profiles are the columns that could have a role.
type profiles []*profile

func (ps profiles) that(fit func(*profile) bool) profiles {
	return without(ps, func(p *profile) bool { return !fit(p) })
}

// preferring returns those whose name has one of the words, or all if none has.
func (ps profiles) preferring(list words.List) profiles {
	if named := ps.that(func(p *profile) bool { return p.name.HasAny(list) }); len(named) > 0 {
		return named
	}
	return ps
}

func (ps profiles) labels() (labels []string) {
	for _, p := range ps {
		labels = append(labels, p.Label)
	}
	return labels
}

// offer suggests the one column for an option, or lists several.
func (ps profiles) offer(refusal *problem.Problem, option string) {
	if len(ps) == 1 {
		refusal.Suggest = refusal.Suggest.With(option, ps[0].Option)
	} else if len(ps) > 1 {
		refusal.Detail += "; the " + option + " could be any of " + problem.List(ps.labels())
		for _, p := range ps[:min(len(ps), problem.MostListed)] {
			refusal.Choices = append(refusal.Choices, problem.Use(option, p.Option))
		}
	}
}

// SuggestColumns adds to a log's refusal the button and the time that were not found, if that is its cause.
func SuggestColumns(head *rows.Head, asked *eventlog.Selection, refusal *problem.Problem) {
	columns, _ := eventlog.FindColumns(head, asked)
	areNoPairs := len(head.Rows) > 0 && head.Rows[0].Shape == rows.Array && head.Rows[0].Width > 2 && !columns.AreByNumber
	isOfMember := asked.Events != "" && !head.InDocument || refusal.Suggest != nil || refusal.Choices != nil
	if refusal.Code != problem.MissingColumn && !areNoPairs || isOfMember {
		return
	}
	all := profilesOf(head, columns)
	has := func(role problem.Role) bool {
		return !areNoPairs && slices.ContainsFunc(all, func(p *profile) bool { return p.Role == role })
	}
	others := all.that(func(p *profile) bool { return p.Option != "" && (areNoPairs || p.Role == "") })
	hasTime := has(problem.TimeRole)
	if !hasTime && asked.Time == "" {
		times := others.times()
		times.offer(refusal, "time")
		hasTime = len(times) == 1
		others = others.that(func(p *profile) bool { return !hasTime || p != times[0] })
	}
	if has(problem.ButtonRole) || asked.Button != "" {
		return
	}
	buttons := others.namedButtons()
	if len(buttons) == 0 && hasTime {
		buttons = others.unnamedButtons(len(all) == 2)
	}
	switch {
	case buttons.leaveNoChoice():
		buttons[:1].offer(refusal, "button")
		return
	case len(buttons) > 1:
		buttons.offer(refusal, "button")
	}
	if !columns.HaveNames() { // with one number given, the other column would be taken for granted
		refusal.Suggest = nil
	}
}

func (ps profiles) times() profiles {
	times := ps.that(func(p *profile) bool {
		// Rows in the order of their releases have presses that need not rise.
		isPressTime := p.holdsTimes && p.name.HasAny(starts) && p.name.HasAny(words.Time) && len(p.filled) > 1
		return p.couldBeTime() || isPressTime
	}).preferring(words.LikelyTime + " " + starts + " " + ends)
	withoutEnds := times.that(func(p *profile) bool { return !p.name.HasAny(ends) })
	if len(withoutEnds) == 0 || withoutEnds[0].name.HasAny(starts) { // a press starts, and its release ends
		return withoutEnds
	}
	return times
}

// namedButtons returns the columns whose name hints at a button.
func (ps profiles) namedButtons() profiles {
	return ps.that(func(p *profile) bool {
		varies := len(p.filled) > 1 || len(p.ofRow) <= 2
		isMeasure := p.name.HasAny(words.Time, words.Duration, "rt count") || p.numbersRows() && p.falls == 0
		hasUsualWord := p.name.HasAny(words.Key, words.Button, words.Response)
		isLikely := p.name.HasAny(words.LikelyButton) && p.name.HasOnly(words.LikelyButton, words.KeyQualifier, "scan ascii")
		return p.holdsButtons && varies && !isMeasure && !p.holdsStates() && (hasUsualWord || isLikely)
	}).preferring(words.Key + " " + words.Button)
}

// unnamedButtons returns the columns that may be meant as the button, though some may be unfit for one.
func (ps profiles) unnamedButtons(isPair bool) profiles {
	return ps.that(func(p *profile) bool {
		isMeasure := p.holdsTimes && (!p.holdsButtons || p.couldBeTime() || p.numbersRows() && p.falls == 0)
		isNamedMeasure := p.name.HasAny(words.Fraction, words.Duration, "rt")
		return isPair || len(p.filled) > 1 && !isMeasure && !isNamedMeasure && !p.holdsStates()
	})
}

// leaveNoChoice reports whether the columns are one that holds buttons, or all tell the same buttons apart.
func (ps profiles) leaveNoChoice() bool {
	differs := func(p *profile) bool {
		return !slices.Equal(p.ofRow, ps[0].ofRow) || !p.name.HasAny(words.LikelyButton)
	}
	return len(ps) > 0 && ps[0].holdsButtons && !slices.ContainsFunc(ps[1:], differs)
}

// holdsStates reports whether a column only says yes and no, or down and up.
func (p *profile) holdsStates() bool {
	isOther := func(value string) bool {
		isState := words.Split(value).HasOnly(words.SureRelease, words.GoesDown, words.IsPressed, "key up off true false")
		return len(value) == 1 || !isState
	}
	return len(p.filled) > 0 && !slices.ContainsFunc(p.filled, isOther)
}

// NeedsRelease is the refusal of hold on a log in which no releases were found.
func NeedsRelease(head *rows.Head, asked *eventlog.Selection) *problem.Problem {
	unfiltered := eventlog.Selection{Events: asked.Events, Button: asked.Button, Time: asked.Time, Auto: true}
	columns, _ := eventlog.FindColumns(head, asked)
	all := profilesOf(head, columns)
	refusal := problem.MissingColumn.Because("hold needs to know when each button came up; "+
		"of the columns %s, give release one of such times, or the column=value that marks a release", problem.List(all.labels()))
	plan, err := Of(head, Request{Selection: unfiltered, KeepsStart: true})
	if err == nil && plan.Selection.HasReleaseRows() {
		refusal.Suggest = plan.applied
	}
	times := all.that(func(p *profile) bool { return p.Role == problem.TimeRole })
	if refusal.Suggest == nil && len(times) > 0 {
		all.that(func(p *profile) bool {
			isNamedEnd := p.name.HasAny(ends) && !p.name.HasAny(words.Duration)
			return p.Role == "" && p.holdsTimes && isNamedEnd && times[0].last.Less(p.last)
		}).offer(refusal, "release")
	}
	return refusal
}
