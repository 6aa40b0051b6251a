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

// risingColumns returns the columns that are not in use, and could be the time.
func (s *survey) risingColumns() profiles {
	return profilesOf(s.head, s.columns).that(func(p *profile) bool { return p.Role == "" && p.couldBeTime() && !p.name.HasAny(ends) })
}

// SuggestColumns adds to a refusal the button and the time that were not found.
func SuggestColumns(head *rows.Head, asked *eventlog.Selection, unfound eventlog.UnfoundError) {
	refusal := unfound.Problem
	columns, _ := eventlog.FindColumns(head, asked)
	all := profilesOf(head, columns)
	others := all.that(func(p *profile) bool { return !p.Is(unfound.Button) && !p.Is(unfound.Time) && p.Option != "" })
	hasTime := unfound.Time.Exists()
	if !hasTime && asked.Time == "" {
		times := others.times()
		times.offer(refusal, "time")
		hasTime = len(times) == 1
		others = others.that(func(p *profile) bool { return !hasTime || p != times[0] })
	}
	if unfound.Button.Exists() || asked.Button != "" {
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
		isPressTime := p.holdsTimes() && p.name.HasAny(starts) && p.name.HasAny(words.Time) && len(p.values) > 1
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
		varies := len(p.values) > 1 || len(p.ofRow) <= 2
		isMeasure := p.name.HasAny(words.Time, words.Duration, "rt count") || p.numbersRows() && p.falls == 0
		hasUsualWord := p.name.HasAny(words.Key, words.Button, words.Response)
		isLikely := p.name.HasAny(words.LikelyButton) && p.name.HasOnly(words.LikelyButton, words.KeyQualifier, "scan ascii")
		return p.holdsButtons() && varies && !isMeasure && !p.holdsStates() && (hasUsualWord || isLikely)
	}).preferring(words.Key + " " + words.Button)
}

// unnamedButtons returns the columns that may be meant as the button, though some may be unfit for one.
func (ps profiles) unnamedButtons(isPair bool) profiles {
	return ps.that(func(p *profile) bool {
		isMeasure := p.holdsTimes() && (!p.holdsButtons() || p.couldBeTime() || p.numbersRows() && p.falls == 0)
		isNamedMeasure := p.name.HasAny(words.Fraction, words.Duration, "rt")
		return isPair || len(p.values) > 1 && !isMeasure && !isNamedMeasure && !p.holdsStates()
	})
}

// leaveNoChoice reports whether the columns are one that holds buttons, or all tell the same buttons apart.
func (ps profiles) leaveNoChoice() bool {
	differs := func(p *profile) bool {
		return !slices.Equal(p.ofRow, ps[0].ofRow) || !p.name.HasAny(words.LikelyButton)
	}
	return len(ps) > 0 && ps[0].holdsButtons() && !slices.ContainsFunc(ps[1:], differs)
}

// holdsStates reports whether a column only says yes and no, or down and up.
func (p *profile) holdsStates() bool {
	isOther := func(value string) bool {
		return len(value) == 1 || !words.Split(value).HasOnly(words.SureRelease, words.GoesDown, words.IsPressed, "key up off true false")
	}
	return len(p.values) > 0 && !slices.ContainsFunc(p.values, isOther)
}

// NeedsRelease is the refusal of hold on a log in which no releases were found.
func NeedsRelease(head *rows.Head, asked *eventlog.Selection) *problem.Problem {
	unfiltered := Request{Selection: eventlog.Selection{Events: asked.Events, Button: asked.Button, Time: asked.Time, Auto: true}}
	columns, _ := eventlog.FindColumns(head, asked)
	all := profilesOf(head, columns)
	refusal := problem.Newf(problem.MissingColumn, "hold needs to know when each button came up; "+
		"of the columns %s, give release one of such times, or the column=value that marks a release", problem.List(all.labels()))
	if s, err := newSurvey(head, unfiltered); err == nil && s.findReleases() == nil {
		refusal.Suggest = s.plan.applied
	}
	if refusal.Suggest == nil {
		all.that(func(p *profile) bool {
			return p.Role == "" && p.name.HasAny(ends) && !p.name.HasAny(words.Duration) && followsTime(head, columns, p)
		}).offer(refusal, "release")
	}
	return refusal
}

// followsTime reports whether a column's times are mostly later than their rows' own.
func followsTime(head *rows.Head, columns *eventlog.Columns, p *profile) bool {
	later := 0
	for row := range head.Rows {
		press, _, hasPress := columns.ParseTime(head.Value(columns.Time, row).Text)
		release, _, hasRelease := columns.ParseTime(head.Value(p.Column, row).Text)
		if hasPress && hasRelease && press.Less(release) {
			later++
		}
	}
	return p.holdsTimes() && 2*later > p.filled
}
