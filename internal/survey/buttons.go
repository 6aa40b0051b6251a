package survey

import (
	"bytes"
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file refuses a column that does not hold the buttons, or not all of them, or more than them.

// refuseUnusedButton knows a log that has a mouse's button beside a keyboard's key, and 0 there for every key.
func (s *survey) refuseUnusedButton() {
	varies := func(f *field) bool { return readColumn(s.head, f, s.rows, 1) == nil }
	key := s.other(func(f *field) bool {
		return f.name.HasAny("key keycode") && f.name.HasOnly("key keycode code name") && varies(f)
	})
	mayBeUnused := key != nil && s.asked.Button == "" && !s.areStandIns
	if mayBeUnused && s.button(0).String() == "0" && !varies(&field{Field: s.columns.Used(s.columns.Button)}) {
		s.refuse(ambiguous(s.line(0), "the button is always 0, while the column %s varies; name that with the button option",
			key).Suggesting(problem.Use("button", key.Option)))
	}
}

// watchOtherButtons refuses a log whose rows without a button have one in another column, as keys and clicks do.
func (s *survey) watchOtherButtons() {
	if s.asked.Button != "" || !s.columns.HaveNames() {
		return
	}
	button := s.columns.Used(s.columns.Button)
	isButton := func(value string) bool { return s.columns.IsButton(rows.Value{Text: []byte(value)}) }
	hasEvents := len(s.rows) > 0 || !s.head.IsAll
	for _, f := range s.withLateMembers("button", "key") {
		if !namesButtons(f.name) || f.isNamedByUser() || 2*s.valuesOf(f).count(isButton) > len(s.rows) {
			continue
		}
		tally := &eventlog.Tally{Field: f.Field, Most: 1, WithoutButton: true}
		s.plan.watch(tally, func() {
			switch {
			case len(tally.Values) == 0:
			case hasEvents:
				s.refuse(ambiguous(tally.Lines[0], "the buttons are in two columns, %s and %s; "+
					"name the one to count with the button option", button, f).Offering("button", button.Option, f.Option))
			default:
				s.refuse(ambiguous(0, "no row has a button in the column %s, but some have one in %s; name that with the button option",
					button, f).WithCode(problem.NoEvents).Suggesting(problem.Use("button", f.Option)))
			}
		})
	}
}

// namesButtons is true of key_resp_2.keys and mouse_button, but not of key_resp_2.rt.
func namesButtons(name words.Name) bool {
	name = without(name, func(word string) bool { return word[0] <= '9' })
	return name.HasAny(words.Key, words.Button, words.Response) && !name.HasAny("correct corr expected target") &&
		name[len(name)-1:].HasAny(words.Key, words.Button, words.Response, "code name resp")
}

// withLateMembers returns the other columns, and members that objects after the head may be the first to have.
func (s *survey) withLateMembers(names ...string) []*field {
	fields := slices.Clip(s.others)
	if s.head.IsAll || s.columns.Time.Name == "" {
		return fields
	}
	for _, name := range names {
		member := s.columns.Member(name)
		isKnown := slices.ContainsFunc(fields, func(f *field) bool { return strings.EqualFold(f.Label, name) })
		if !isKnown && member.Role == "" {
			fields = append(fields, &field{member, words.Name{name}})
		}
	}
	return fields
}

// findReleasesInNames refuses buttons that say they are releases. It watches a column of kinds of event to the end.
func (s *survey) findReleasesInNames() {
	button := s.columns.Used(s.columns.Button)
	if !s.head.IsAll && words.Split(button.Label).HasAny(stateNames) {
		tally := &eventlog.Tally{Field: button, Most: mostStates}
		s.plan.watch(tally, func() { s.refuseReleasesInNames(tally.Values, tally.Lines) })
	}
	var phrases []string
	var lines []int
	for i, cell := range s.head.Each(button.Column, s.rows) {
		isKnown := func(phrase string) bool { return phrase == string(cell.Text) }
		if len(cell.Text) >= len("a up") && bytes.ContainsAny(cell.Text, " :_") && !slices.ContainsFunc(phrases, isKnown) {
			phrases = append(phrases, string(cell.Text))
			lines = append(lines, s.line(i))
		}
	}
	s.refuseReleasesInNames(phrases, lines)
}

// refuseReleasesInNames knows "a released", and "a up" after "a down".
func (s *survey) refuseReleasesInNames(buttons []string, lines []int) {
	var pressed []string
	pairs := 0
	for i, button := range buttons {
		name := words.Split(button)
		key := strings.Join(without(name, words.List("up down").Has), " ")
		if name.HasAny("down") && !name.HasAny("page pg arrow cursor volume scroll wheel pad dpad stick swipe move") {
			pressed = append(pressed, key)
		}
		followsDown := name.HasAny("up") && slices.Contains(pressed, key)
		if followsDown {
			pairs++
		}
		// One pair such as look_down and look_up may be two keys.
		isPhrase := strings.ContainsAny(button, " :")
		if len(name) > 1 && name.HasAny(words.SureRelease) || followsDown && (isPhrase || pairs > 1) {
			s.refuse(ambiguous(lines[i], "the button %s seems to be a release, which would count as a press; "+
				"leave such rows out with except", problem.Quote(button)))
		}
	}
}
