package doubt

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/words"
)

// This file doubts that every row is a press: a log may have releases too.

const (
	onlyPresses = "To count only presses"
	tellsOfHold = " For how long each button was down, use hold."

	// A column named so may tell presses from releases by any two values.
	stateNames words.List = "direction dir action event state status type value down pressed press up released isdown"
)

func unpaired(e *Evidence) *Warning {
	return warnIf(e.Answer.UnpairedLine, "From line %d on, presses without a release and releases without a press were left out: %d in all.",
		e.Answer.Unpaired)
}

func releases(e *Evidence) *Warning {
	warning := linuxInput(e)
	for _, column := range e.Others {
		if warning == nil && !column.IsFiltered {
			warning = e.releasesIn(column)
		}
	}
	warning = cmp.Or(warning, silentNotes(e), releasesInButtons(e))
	if warning != nil && !e.Asked.Holds && strings.HasPrefix(warning.Text, "Releases") {
		warning.Text += tellsOfHold
	}
	return warning
}

// states is the few values that a column has.
type states struct {
	Column
	texts []string
	lines []int // where each is first
}

// add reports false if the column has too many values, or too long a one, to hold states.
func (s *states) add(text string, line int) bool {
	const most, longest = 10, 32
	if slices.Contains(s.texts, text) {
		return true
	}
	s.texts = append(s.texts, text)
	s.lines = append(s.lines, line)
	return len(s.texts) <= most && len(text) <= longest
}

func (e *Evidence) releasesIn(column Column) *Warning {
	early := states{Column: column}
	for i := range e.First {
		if !early.add(e.First[i].Cells[column.Cell], e.First[i].Line) {
			return nil
		}
	}
	// Releases may start late, as after many moves of a mouse.
	all := early
	if !e.Asked.Holds { // else the row at issue is a release, and rightly so
		for _, event := range e.AtIssue {
			all.add(event.Cells[column.Cell], event.Line)
		}
	}
	for _, value := range column.Values {
		if words.Split(value.Text).HasAny(words.SureRelease, words.GoesDown, words.IsPressed, "up") && len(value.Text) > 1 {
			all.add(value.Text, value.Line)
		}
	}
	if column.MarksRelease {
		if len(words.Having(all.texts, words.SureRelease)) == 0 {
			return nil
		}
		return e.releasesByWord(all)
	}
	return cmp.Or(e.releasesByWord(all), e.releasesByTurns(early))
}

func (e *Evidence) releasesByWord(s states) *Warning {
	if len(s.texts) < 2 {
		return nil
	}
	what := "Releases"
	presses := words.Presses(s.texts)
	found := words.Having(s.texts, words.SureRelease+" "+words.MaybeRelease)
	isSure := len(words.Having(s.texts, words.SureRelease)) > 0
	switch {
	case len(found) == 0 && len(presses) > 0:
		what = "A held key's repeats"
		found = words.Having(s.texts, "repeat repeated autorepeat")
	case len(found) > 0 && !isSure && !e.mayBeReleases(s, found):
		return nil
	}
	if len(found) == 0 || len(found) == len(s.texts) {
		return nil
	}
	var suggestion problem.Suggestion
	for _, press := range presses {
		if !slices.Contains(found, press) {
			suggestion.Add("where", s.condition(press))
		}
	}
	if len(suggestion.Where) == 0 {
		for _, release := range found {
			suggestion.Add("except", s.condition(release))
		}
	}
	line := s.lines[slices.Index(s.texts, found[0])]
	return Warn(what+" were counted as pushes: the column %s has %s on line %d.", problem.Quote(s.Label), problem.Quote(found[0]), line).
		advise(onlyPresses, suggestion)
}

// mayBeReleases judges values that could as well be arrows, letters or a stimulus's direction.
func (e *Evidence) mayBeReleases(s states, values []string) bool {
	if slices.ContainsFunc(s.texts, words.IsSide) {
		return false
	}
	p := e.pair(s.Column, values...)
	return p.paired >= p.doubled && (p.paired > 0 || s.name().HasAny("action event state type"))
}

// releasesByTurns knows a column whose two values take turns for each button, as 0 and 1 may.
func (e *Evidence) releasesByTurns(s states) *Warning {
	const enoughToRuleOutChance = 40
	hasRepeats := len(s.texts) == 3 && slices.Contains(s.texts, "2") // as Linux writes them
	if len(s.texts) != 2 && !hasRepeats || len(words.Having(s.texts, "left right")) > 0 {
		return nil
	}
	name := s.name()
	mayBeChance := !name.HasAny(stateNames) && len(e.First) < enoughToRuleOutChance
	takesTurns := func(release string) bool { return e.pair(s.Column, release).takesTurns(len(e.First)) }
	isModifier := name.HasAny("shift ctrl control alt meta")
	if isModifier || mayBeChance || !slices.ContainsFunc([]string{s.texts[0], s.texts[1], "0"}, takesTurns) {
		return nil
	}
	warning := Warn("Releases may have been counted as pushes: for each button, the column %s takes turns among %s, from line %d on.",
		problem.Quote(s.Label), problem.List(s.texts), s.lines[1])
	if press := slices.IndexFunc(s.texts, name.MeansDownBy); press >= 0 {
		return warning.advise(onlyPresses, problem.Suggestion{Where: []string{s.condition(s.texts[press])}})
	}
	warning.Text += " " + onlyPresses + ", use where with the value that means a press."
	return warning
}

// pairing is what came before the rows that may be releases, for the same button.
type pairing struct {
	total   int
	paired  int // a row of another kind, as a press comes before its release
	doubled int // another such row
}

func (e *Evidence) pair(column Column, releases ...string) (p pairing) {
	isRelease := func(i int) bool { return slices.Contains(releases, e.First[i].Cells[column.Cell]) }
	for i := range e.First {
		if !isRelease(i) {
			continue
		}
		before := i - 1
		for before >= 0 && !e.First[before].Button.IsSameKey(&e.First[i].Button) {
			before--
		}
		p.total++
		switch {
		case before < 0:
		case isRelease(before):
			p.doubled++
		default:
			p.paired++
		}
	}
	return p
}

// takesTurns reports whether the rows that may be releases nearly always follow another kind.
func (p pairing) takesTurns(events int) bool {
	isCommon := 5*p.total >= events
	isRarelyDoubled := 8*p.doubled <= p.total
	// A log may start with the release of the key that started it.
	isMostlyPaired := p.paired > 0 && 8*(p.total-p.paired-1) <= p.total
	return isCommon && isRarelyDoubled && isMostlyPaired
}

// releasesInButtons knows names such as "a released", and "a up" after "a down".
func releasesInButtons(e *Evidence) *Warning {
	var buttons []Value
	for i := range e.First {
		if name := e.First[i].Button.Name; len(name) >= len("a up") && bytes.ContainsAny(name, " :_") {
			buttons = append(buttons, Value{string(name), e.First[i].Line})
		}
	}
	var pressed, released []string
	for _, button := range append(buttons, e.Button.Values...) {
		if !strings.ContainsAny(button.Text, " :_") {
			continue
		}
		name := words.Split(button.Text)
		key := strings.Join(slices.DeleteFunc(slices.Clone(name), words.List("up down").Has), " ")
		if name.HasAny("down") && !name.HasAny("page pg arrow cursor volume scroll wheel pad dpad stick swipe move") {
			pressed = append(pressed, key)
		}
		if name.HasAny("up") && slices.Contains(pressed, key) && !slices.Contains(released, key) {
			released = append(released, key)
		}
		saysRelease := len(name) > 1 && name.HasAny(words.SureRelease)
		// One pair such as look_down and look_up may be two keys.
		endsPhrase := len(released) > 0 && name.HasAny("up") && strings.ContainsAny(button.Text, " :")
		if saysRelease || endsPhrase || len(released) > 1 {
			return Warn("Releases may have been counted as pushes: the button on line %d is %s. Leave such rows out with except.",
				button.Line, problem.Quote(button.Text))
		}
	}
	return nil
}
