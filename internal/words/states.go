package words

import (
	"slices"
	"strings"
)

// This file reads a column of states: one whose few values say what happened to each row's button.

// A sure word means nothing else in a key log.
const (
	sureRelease List = "release released keyrelease keyreleased keyup syskeyup mouseup pointerup buttonup noteoff " +
		"touchend unclicked unpressed"
	sureDown  List = "keydown syskeydown mousedown pointerdown buttondown noteon touchstart"
	surePress List = "press pressed keypress keypressed clicked"
)

// weakPressOf gives each weak word for a release its word for a press.
// A weak word may as well be a direction, a letter or a pause.
var weakPressOf = map[string]string{"up": "down", "break": "make", "ku": "kd", "u": "d", "r": "p", "off": "on"}

const weakPress List = "down make kd d p on"

// devices may stand beside a word and leave its meaning as it is, as in KEY_UP.
const devices List = "key keyboard mouse button btn pointer touch note left right middle wm sys action event type"

// state is a value that has a word for a press or a release.
type state struct {
	value     string
	word      string
	rest      Name // rest is the value's other words.
	isRelease bool
	isSure    bool
}

// States holds those of a column's values that have a word for a press or a release.
// Words only say which value would be which. Whether the column means them so is for the evidence to show.
type States struct{ all []state }

// StatesIn reads all the distinct values of a column.
func StatesIn(column Name, values []string) States {
	if flags := flagsIn(column, values); flags != nil {
		return States{flags}
	}
	var worded []state
	for _, value := range values {
		if s, ok := parseState(value); ok {
			worded = append(worded, s)
		}
	}
	var states States
	for _, s := range worded {
		if s.countsAmong(worded, values) {
			states.all = append(states.all, s)
		}
	}
	return states
}

// parseState finds the word in a value that says most.
func parseState(value string) (_ state, ok bool) {
	name := Split(value)
	if whole := strings.ToLower(value); (Name{whole}).HasAny(sureRelease, sureDown) {
		name = Name{whole} // KeyUp is as sure as keyup, though KEY_UP may be an arrow key.
	}
	isWeakRelease := func(word string) bool { return weakPressOf[word] != "" }
	for _, class := range []struct {
		has               func(word string) bool
		isRelease, isSure bool
	}{
		{sureRelease.Has, true, true},
		{sureDown.Has, false, true},
		{surePress.Has, false, true},
		{isWeakRelease, true, false},
		{weakPress.Has, false, false},
	} {
		if i := slices.IndexFunc(name, class.has); i >= 0 {
			rest := slices.Concat(name[:i], name[i+1:])
			return state{value: value, word: name[i], rest: rest, isRelease: class.isRelease, isSure: class.isSure}, true
		}
	}
	return state{}, false
}

// countsAmong reports whether the column's other values leave the word its meaning.
func (s state) countsAmong(worded []state, values []string) bool {
	if len(s.rest) > 0 && !s.rest.hasOnly(devices) {
		// SDL_KEYUP counts beside SDL_KEYDOWN, and so do others with their words. "Release notes" is only a title.
		return s.isSure && slices.ContainsFunc(worded, func(like state) bool {
			return like.word == s.word && slices.ContainsFunc(worded, like.isOppositeOf)
		})
	}
	switch {
	case s.isSure:
		return true
	case slices.ContainsFunc(values, isSide):
		return false // Beside left and right, up is a direction.
	case len(s.word) == 1:
		return len(values) == 2 // Among more values, P and R are letters or colours.
	case s.word == "on", s.word == "off":
		return len(s.rest) > 0 // A bare on and off may be a toggle.
	}
	return true
}

func (s state) isOppositeOf(other state) bool {
	return other.isRelease != s.isRelease && slices.Equal(other.rest, s.rest)
}

func isSide(value string) bool { return List("left right l").Has(strings.ToLower(value)) }

// flagsIn returns the yes and the no under a name such as pressed, or nil.
// A name such as shift_down is about another key, and so does not count.
func flagsIn(column Name, values []string) (flags []state) {
	const (
		downNames List = "down pressed press isdown keydown ispressed"
		upNames   List = "up released release keyup"
	)
	yesIsRelease := column.HasAny(upNames)
	if column.HasAny(downNames) == yesIsRelease || !column.hasOnly(downNames, upNames, devices, "is state") {
		return nil
	}
	if !HaveYesAndNo(values) {
		return nil
	}
	for _, value := range values {
		if isYes(value) || isNo(value) {
			flags = append(flags, state{value: value, isRelease: isYes(value) == yesIsRelease, isSure: true})
		}
	}
	return flags
}

// that returns the states that fit.
func (s States) that(fit func(state) bool) (fitting States) {
	for _, one := range s.all {
		if fit(one) {
			fitting.all = append(fitting.all, one)
		}
	}
	return fitting
}

// preferring returns the states that fit the first test which any fits, or all if none does.
func (s States) preferring(tests ...func(state) bool) States {
	for _, test := range tests {
		if fitting := s.that(test); len(fitting.all) > 0 {
			return fitting
		}
	}
	return s
}

func (s States) values() (values []string) {
	for _, one := range s.all {
		values = append(values, one.value)
	}
	return values
}

// Releases returns the values that would mean a release.
func (s States) Releases() []string { return s.releases().values() }

func (s States) releases() States {
	releases := s.that(func(one state) bool { return one.isRelease })
	if slices.ContainsFunc(releases.all, isSure) {
		// Beside Pressed and Released, a bare Up is a wheel's.
		return releases.that(func(one state) bool { return one.isSure || len(one.rest) > 0 })
	}
	// A weak word needs a press to go with it, or the break between two trials would be a release.
	return releases.that(func(release state) bool { return slices.ContainsFunc(s.all, release.goesWith) })
}

func isSure(s state) bool { return s.isSure }

func (s state) goesWith(press state) bool {
	return !press.isRelease && (press.isSure || press.word == weakPressOf[s.word])
}

// PressesFor returns the values that would mean a press, if some others mean a release.
func (s States) PressesFor(releases ...string) []string { return s.pressesFor(releases).values() }

func (s States) pressesFor(releases []string) States {
	var chosen []string
	for _, release := range releases {
		chosen = append(chosen, s.bestPressesFor(release).values()...)
	}
	return s.that(func(one state) bool {
		return slices.Contains(chosen, one.value) && !slices.Contains(releases, one.value)
	})
}

func (s States) bestPressesFor(release string) States {
	presses := s.that(func(one state) bool { return !one.isRelease })
	if len(s.releases().all) > 1 {
		presses = presses.preferring(func(press state) bool { return deviceOf(press.value) == deviceOf(release) })
	}
	parsed, _ := parseState(release)
	isCounterpart := func(press state) bool { return press.word == weakPressOf[parsed.word] }
	// A browser's keypress only follows its keydown, so the key going down comes first.
	goesDown := func(press state) bool {
		if press.isSure {
			return sureDown.Has(press.word)
		}
		return len(press.rest) > 0
	}
	return presses.preferring(isCounterpart, goesDown, isSure)
}

// AreSure reports whether both the presses and the releases have sure words.
func (s States) AreSure() bool {
	presses := s.pressesFor(s.Releases())
	return slices.ContainsFunc(s.releases().all, isSure) && slices.ContainsFunc(presses.all, isSure)
}

// HaveOtherWords reports whether the values say more than what happened, as buttonA_pressed does, or are no states at all.
func (s States) HaveOtherWords() bool {
	hasOther := func(one state) bool { return len(one.rest) > 0 && !one.rest.hasOnly(devices) }
	return len(s.all) == 0 || slices.ContainsFunc(s.all, hasOther)
}

// deviceOf returns the key of keyup, the mouse of MOUSE_DOWN and the left of "left up", or nothing.
func deviceOf(value string) string {
	for device := range strings.FieldsSeq("left right middle mouse click pointer touch note syskey key button") {
		if strings.Contains(strings.ToLower(value), device) {
			return device
		}
	}
	return ""
}

// AreAllStates reports whether every value is a word such as down, released or true.
func AreAllStates(values []string) bool {
	isOther := func(value string) bool {
		isState := Split(value).hasOnly(sureRelease, sureDown, surePress, "key down up on off make kd ku true false")
		return !isState
	}
	return len(values) > 0 && !slices.ContainsFunc(values, isOther)
}
