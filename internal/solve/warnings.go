package solve

import (
	"fmt"
	"strings"

	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/watch"
)

// Warning tells what a right answer left out. Its JSON is its sentence.
type Warning struct {
	Text string
	// Kind is the same for warnings that differ only in what they quote, such as a line.
	Kind string

	suggest problem.Options
}

// Warn returns a warning whose Kind is its format.
func Warn(format string, args ...any) Warning {
	return Warning{Text: fmt.Sprintf(format, args...), Kind: format}
}

func (w Warning) String() string { return w.Text }

// MarshalText gives the sentence alone.
func (w Warning) MarshalText() ([]byte, error) { return []byte(w.Text), nil }

// suggesting ends the sentence with the options to give.
func (w Warning) suggesting(options problem.Options) Warning {
	w.Text += fmt.Sprintf(" give %s.", options)
	w.suggest = options
	return w
}

// causes holds a function for each warning. It reports false if the answer needs none of its kind.
var causes = []func(s *solver, winner *push.Push) (Warning, bool){
	warnOfNoRelease,
	warnOfFirstPush,
	warnOfUnpaired,
	warnOfLoneRepeat,
	warnOfBlankHold,
	warnOfBlankInGap,
	warnOfBoundary,
	warnOfSwallowedRows,
}

func (s *solver) warnings() (warnings []Warning) {
	for _, cause := range causes {
		if warning, ok := cause(s, s.standings.overall.Leader()); ok {
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

func warnOfNoRelease(s *solver, _ *push.Push) (Warning, bool) {
	if !s.roles.HasReleaseRows() || s.leftOut.Releases > 0 {
		return Warning{}, false
	}
	return Warn("No row was a release, so a key pressed twice in a row was taken to repeat: %s.", watch.ReleaseSought(&s.roles)), true
}

func warnOfFirstPush(s *solver, winner *push.Push) (Warning, bool) {
	beatsOthers := winner.Position == 0 && s.standings.overall.Count > 1
	if !beatsOthers || !s.countsFromZeroUnasked() || !s.plan.DoubtsFirstPush() {
		return Warning{}, false
	}
	warning := Warn("The longest push is the first, counted from 0. To count from the first press,")
	return warning.suggesting(problem.NewOptions(option.Start, "first")), true
}

func warnOfUnpaired(s *solver, _ *push.Push) (Warning, bool) {
	if s.leftOut.Unpaired == 0 {
		return Warning{}, false
	}
	var named []string
	for _, event := range s.leftOut.FirstUnpaired {
		action := "press"
		if event.IsRelease {
			action = "release"
		}
		named = append(named, fmt.Sprintf("the %s of %s on line %d", action, problem.Quote(event.Button.String()), event.Line))
	}
	if more := s.leftOut.Unpaired - len(named); more > 0 {
		named = append(named, fmt.Sprintf("and %d more", more))
	}
	return Warn("Presses without a release and releases without a press were left out, %d in all: %s.",
		s.leftOut.Unpaired, strings.Join(named, ", ")), true
}

// warnOfLoneRepeat doubts a hold with one repeat, since a key that repeats at all seldom stops at once.
func warnOfLoneRepeat(s *solver, winner *push.Push) (Warning, bool) {
	if !s.selection.Hold || winner.Inside.OddLine == 0 {
		return Warning{}, false
	}
	return Warn("The longest hold began on line %d, and the press on line %d was taken for its only repeat. "+
		"If a release was lost between them, the key was not held so long.", winner.Line, winner.Inside.OddLine), true
}

func warnOfBlankHold(s *solver, winner *push.Push) (Warning, bool) {
	blank := s.log.Findings.LongestBlank
	if !winner.Duration.Less(blank.Duration) || s.limit().Less(blank.Duration) {
		return Warning{}, false
	}
	if blank.NoResponse != "" {
		return Warn("Line %d has %s, which was taken to mean no button, but was held longer than the answer: %s. "+
			"If it is a button, give auto=false.", blank.Line, problem.Quote(blank.NoResponse), blank.Duration), true
	}
	return Warn("Line %d has no button, but was held longer than the answer: %s. "+
		"If another column has every key, name it with the button option.", blank.Line, blank.Duration), true
}

// isGap reports whether a push is a stretch of time between two presses, so that what lies in it matters.
func (s *solver) isGap(p *push.Push) bool { return !s.selection.Hold && !p.Duration.IsZero() }

func warnOfBlankInGap(s *solver, winner *push.Push) (Warning, bool) {
	inside := winner.Inside
	if !s.isGap(winner) || inside.OddLine == 0 {
		return Warning{}, false
	}
	if inside.NoResponse > 0 {
		word := s.log.Findings.NoResponses[inside.NoResponse-1]
		return Warn("Line %d has %s, which was taken to mean no button, and lies inside the longest push, which ends on line %d. "+
			"If it is a button, give auto=false.", inside.OddLine, problem.Quote(word), winner.Line), true
	}
	return Warn("Line %d has a time but no button, and lies inside the longest push, which ends on line %d. "+
		"If another column has every key, name it with the button option.", inside.OddLine, winner.Line), true
}

func warnOfBoundary(s *solver, winner *push.Push) (Warning, bool) {
	if !s.isGap(winner) || winner.Inside.Boundary == 0 {
		return Warning{}, false
	}
	boundary := s.plan.Boundaries[winner.Inside.Boundary-1]
	warning := Warn("The longest push, on line %d, spans a change of %s. To start anew at each,", winner.Line, boundary)
	return warning.suggesting(problem.NewOptions(option.Restart, boundary.Option)), true
}

func warnOfSwallowedRows(s *solver, _ *push.Push) (Warning, bool) {
	line := s.log.Findings.Swallowing.Line
	if line == 0 {
		return Warning{}, false
	}
	return Warn("The row on line %d has a cell of several lines that look like rows, and they were not counted. "+
		`If a stray quote swallowed them, write the key " as """".`, line), true
}
