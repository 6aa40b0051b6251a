package survey

import (
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/words"
)

// This file finds the rows that are releases. Nothing else does.

// findReleases applies release, and where if some rows are neither a press nor a release.
func (s *survey) findReleases() {
	s.findPresses()
	if s.asked.Release().Column != "" || s.columns.ReleaseTime.Exists() || s.findLinuxInput() {
		return
	}
	columns := s.stateColumns()
	var found *column
	var release string
	for _, c := range columns {
		switch value := s.releaseIn(c); {
		case value == "":
		case found == nil:
			found = c
			release = value
		case !marksSameRows(found, release, c, value):
			s.refuse(s.choiceOfReleases(found, "the columns %s both seem to mark releases", []string{found.Label, c.Label}, release).
				Offering("release", c.Having(value)))
		}
	}
	if found == nil {
		s.refuseTurns(columns)
		return
	}
	presses, isSettled := found.pressesFor(release)
	if !isSettled {
		s.refuse(s.choiceOfReleases(found, "a release is marked, but not which of %s is the press", found.values, release))
	}
	s.plan.apply(found.picking("release", release))
	s.keepPresses(found, release, presses)
}

// findPresses leaves out the rows that are neither kind, where the user has named the release.
func (s *survey) findPresses() {
	f := s.other(func(f *field) bool { return slices.Contains(f.GivenTo, "release") })
	if f == nil || slices.Contains(f.GivenTo, "where") {
		return
	}
	release := s.asked.Release().Value
	if c := s.statesOf(f); c != nil && slices.Contains(c.values, release) {
		presses, _ := c.pressesFor(release)
		s.keepPresses(c, release, presses)
	}
}

// keepPresses applies where, and leaves only the presses to be judged. With none named, all rows but the releases are.
func (s *survey) keepPresses(c *column, release string, presses []string) {
	for _, value := range c.values {
		isLeftOut := presses != nil && value != release && !slices.Contains(presses, value)
		if isLeftOut && s.standsForPress(c, value, release) { // as the second press of a double click may
			presses = append(slices.Clip(presses), value)
		}
	}
	s.plan.apply(c.picking("where", presses...))
	s.marks = c
	s.keep(func(i int) bool {
		return c.at(i) != release && (presses == nil || slices.Contains(presses, c.at(i)))
	})
}

// releaseIn returns the one value of a column that is sure to mean a release, if it has one.
func (s *survey) releaseIn(c *column) string {
	values, areSure := c.releases()
	if len(values) == 0 || len(values) == len(c.values) {
		return ""
	}
	pairing := s.pair(c, values...)
	const fewMisses = 10 // any log may lose so many presses
	mostlyPair := pairing.paired > 0 && pairing.missed <= max(pairing.paired, fewMisses)
	isShown := pairing.outnumbers(3) || areSure && mostlyPair
	mayPair := pairing.paired > 0 || pairing.missed == 0
	isLikely := areSure || pairing.outnumbers(1.5) || mayPair && c.name.HasAny("action event state type")
	switch {
	case isShown && len(values) == 1:
		return values[0]
	case isShown:
		s.refuse(s.choiceOfReleases(c, "there are several words for a release, %s", values, values...))
	case isLikely:
		const cause = "%s may mark a release, but most such rows do not follow a press of their button"
		refusal := s.choiceOfReleases(c, cause, values, values...)
		refusal.Choices = append(refusal.Choices, c.picking("except", values...))
		s.refuse(refusal)
	}
	return ""
}

// releases returns the values that may mean a release. Those that are not sure may as well be directions or letters.
func (c *column) releases() (values []string, areSure bool) {
	maybe := words.Having(c.values, words.MaybeRelease)
	if sure := words.Having(c.values, words.SureRelease); len(sure) > 0 {
		isOneWord := func(value string) bool { return len(words.Split(value)) == 1 }
		return append(sure, without(maybe, isOneWord)...), true
	}
	index := slices.IndexFunc(c.values, c.name.MeansUpBy)
	if index >= 0 && slices.ContainsFunc(c.values, c.name.MeansDownBy) {
		return c.values[index : index+1], true
	}
	if slices.ContainsFunc(c.values, words.IsSide) {
		return nil, false
	}
	return maybe, false
}

// pressesFor returns the values that where must pick beside a release: none, if the column has only one other.
func (c *column) pressesFor(release string) (presses []string, isSettled bool) {
	others := without(c.values, func(value string) bool { return value == release })
	if len(others) <= 1 {
		return nil, true
	}
	if index := slices.IndexFunc(others, c.name.MeansDownBy); index >= 0 {
		return others[index : index+1], true
	}
	// Beside Pressed and Released, a bare Down is a wheel's.
	if !strings.EqualFold(release, "up") {
		isBareDown := func(value string) bool { return strings.EqualFold(value, "down") }
		presses = words.Presses(without(others, isBareDown))
	}
	if len(presses) == 0 {
		presses = words.Presses(others)
	}
	isOfOtherDevice := func(press string) bool { return words.DeviceOf(press) != words.DeviceOf(release) }
	releases, _ := c.releases()
	if ofDevice := without(presses, isOfOtherDevice); len(ofDevice) > 0 && len(releases) > 1 {
		presses = ofDevice
	}
	if len(presses) == len(others) {
		return nil, true
	}
	return presses, len(presses) > 0
}

// releaseOptions returns those that take a value for the release, and whether they are sure of the presses.
func (c *column) releaseOptions(release string) (_ problem.Options, isSettled bool) {
	presses, isSettled := c.pressesFor(release)
	return append(c.picking("release", release), c.picking("where", presses...)...), isSettled
}

func marksSameRows(a *column, inA string, b *column, inB string) bool {
	return slices.EqualFunc(a.ofRow, b.ofRow, func(i, j int) bool { return (a.values[i] == inA) == (b.values[j] == inB) })
}

// choiceOfReleases is a refusal whose cause lists some texts, with a choice for each value that may be the release.
func (s *survey) choiceOfReleases(c *column, cause string, listed []string, releases ...string) *problem.Problem {
	refusal := ambiguous(s.line(c.first(releases[0])), cause+"; give release, and where for the presses, as %s=value",
		problem.List(listed), c)
	for _, release := range releases {
		if choice, isSettled := c.releaseOptions(release); isSettled {
			refusal.Choices = append(refusal.Choices, choice)
		}
	}
	return refusal
}

// refuseTurns knows a column whose two values take turns for each button, as 0 and 1 may.
func (s *survey) refuseTurns(columns []*column) {
	const enoughToRuleOutChance = 40
	for _, c := range columns {
		values := without(c.values, func(value string) bool { return len(c.values) == 3 && value == "2" })
		isNamedSo := c.name.HasAny(stateNames)
		mayBeChance := !isNamedSo && len(s.rows) < enoughToRuleOutChance
		isOtherState := c.name.HasAny("shift ctrl control alt meta") || len(words.Having(values, "left right "+repeatWords)) > 0
		takesTurns := func(release string) bool {
			pairing := s.pair(c, release)
			lostOnePress := isNamedSo && pairing.missed == 1
			return (pairing.outnumbers(7) || lostOnePress) && 5*pairing.paired >= len(s.rows)
		}
		if len(values) == 2 && !mayBeChance && !isOtherState && slices.ContainsFunc(values, takesTurns) {
			s.refuse(ambiguous(s.line(c.first(values[1])), "for each button the column %s takes turns between %s, "+
				"like presses and releases; give release the column=value that means a release", c, problem.List(values)).
				Offering("release", c.Having(values[0]), c.Having(values[1])))
		}
	}
}

// findLinuxInput knows Linux's input events: type 1 is a key, and its value 1 a press, 0 a release and 2 a repeat.
func (s *survey) findLinuxInput() bool {
	named := func(name string) *field {
		return s.other(func(f *field) bool { return strings.HasSuffix(strings.ToLower(f.Label), name) })
	}
	kind, value := named("type"), named("value")
	if kind == nil || value == nil || value.isNamedByUser() {
		return false
	}
	keys := *s
	keys.keep(func(i int) bool { return slices.Contains([]string{"1", "EV_KEY"}, string(s.cell(kind.Column, i))) })
	c := keys.statesOf(value)
	isOtherValue := func(text string) bool { return text != "0" && text != "1" && text != "2" }
	if c == nil || slices.ContainsFunc(c.values, isOtherValue) || !keys.pair(c, "0").outnumbers(3) {
		return false
	}
	if !kind.isNamedByUser() {
		keys.plan.apply(kind.picking("where", string(keys.cell(kind.Column, 0))))
	}
	keys.plan.apply(value.picking("release", "0"))
	keys.keepPresses(c, "0", []string{"1"})
	keys.marks = nil // no later value can mean more
	*s = keys
	return true
}
