package solve

import (
	"fmt"
	"strings"

	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/watch"
)

// warning tells what a right answer left out.
type warning struct {
	problem.Message
	suggest problem.Options
}

// suggesting returns a warning whose advice is to give an option.
func suggesting(fact problem.Message, purpose string, name option.Name, value string) warning {
	options := problem.NewOptions(name, value)
	return warning{fact.Advising(name, "%s, give %s", purpose, options), options}
}

// causes holds a function for each warning. It reports false if the answer needs none of its kind.
var causes = []func(s *solver, winner *push.Push) (warning, bool){
	warnOfNoRelease,
	warnOfFirstPush,
	warnOfUnpaired,
	warnOfIdleExcept,
	warnOfBlankHold,
	warnOfBlankInGap,
	warnOfBoundary,
	warnOfSwallowedRows,
}

func (s *solver) addWarnings(result *Result) {
	for _, cause := range causes {
		if found, ok := cause(s, s.standings.overall.Leader()); ok {
			result.Warn(found.Message)
			result.Suggest = append(result.Suggest, s.acceptable(found.suggest)...)
		}
	}
}

func warnOfNoRelease(s *solver, _ *push.Push) (warning, bool) {
	if !s.roles.HasReleaseRows() || s.leftOut.Releases > 0 {
		return warning{}, false
	}
	effect := "every row was counted as a press"
	if s.infersRepeats() {
		effect = "a key pressed twice in a row was taken to repeat"
	}
	fact := problem.Stating("no row was a release, so %s: %s", effect, watch.ReleaseSought(&s.roles))
	return warning{Message: fact}, true
}

func warnOfFirstPush(s *solver, winner *push.Push) (warning, bool) {
	beatsOthers := winner.Position == 0 && s.standings.overall.Count > 1
	if !beatsOthers || !s.countsFromZeroUnasked() || !s.plan.DoubtsFirstPush() {
		return warning{}, false
	}
	fact := problem.Stating("the longest push is the first, counted from 0")
	return suggesting(fact, "to count from the first press", option.Start, "first"), true
}

func warnOfUnpaired(s *solver, _ *push.Push) (warning, bool) {
	if s.leftOut.Unpaired == 0 {
		return warning{}, false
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
	fact := problem.Stating("presses without a release and releases without a press were left out, %d in all: %s",
		s.leftOut.Unpaired, strings.Join(named, ", "))
	return warning{Message: fact}, true
}

// warnOfIdleExcept catches a misspelt value, whose rows were then counted.
func warnOfIdleExcept(s *solver, _ *push.Push) (warning, bool) {
	idle := s.log.IdleExcepts()
	if len(idle) == 0 {
		return warning{}, false
	}
	fact := problem.Stating("no row was left out by %s", idle)
	return warning{Message: fact.Advising(option.Except, "check the value, in which case matters")}, true
}

func warnOfBlankHold(s *solver, winner *push.Push) (warning, bool) {
	blank := s.log.Findings.LongestBlank
	if !winner.Duration.Less(blank.Duration) || s.limit().Less(blank.Duration) {
		return warning{}, false
	}
	return blankWarning(blank.Line, blank.NoResponse, "but lasted longer than the answer: %s", blank.Duration), true
}

// isGap reports whether a push is a stretch of time between two presses, so that what lies in it matters.
func (s *solver) isGap(p *push.Push) bool { return s.measuresGaps() && !p.Duration.IsZero() }

func warnOfBlankInGap(s *solver, winner *push.Push) (warning, bool) {
	inside := winner.Inside
	if !s.isGap(winner) || inside.BlankLine == 0 {
		return warning{}, false
	}
	var word string
	if inside.NoResponse > 0 {
		word = s.log.Findings.NoResponses[inside.NoResponse-1]
	}
	return blankWarning(inside.BlankLine, word, "and lies inside the longest push, which ends on line %d", winner.Line), true
}

// blankWarning is about a row that has no button, or a word for no response. The format says why that matters.
func blankWarning(line int, word, format string, args ...any) warning {
	why := fmt.Sprintf(format, args...)
	if word != "" {
		fact := problem.Stating("line %d has %s, which was taken to mean no button, %s", line, problem.Quote(word), why)
		return warning{Message: fact.Advising(option.Auto, "if it is a button, give auto=false")}
	}
	fact := problem.Stating("line %d has a time but no button, %s", line, why)
	return warning{Message: fact.Advising(option.Button, "if another column has every key, name it with the button option")}
}

func warnOfBoundary(s *solver, winner *push.Push) (warning, bool) {
	if !s.isGap(winner) || winner.Inside.Boundary == 0 {
		return warning{}, false
	}
	boundary := s.plan.Boundaries[winner.Inside.Boundary-1]
	fact := problem.Stating("the longest push, on line %d, spans a change of %s", winner.Line, boundary)
	return suggesting(fact, "to start anew at each", option.Restart, boundary.Option), true
}

func warnOfSwallowedRows(s *solver, _ *push.Push) (warning, bool) {
	line := s.log.Findings.Swallowing.Line
	if line == 0 {
		return warning{}, false
	}
	fact := problem.Stating("the row on line %d has a cell of several lines that look like rows, and they were not counted", line)
	return warning{Message: fact.Advising("", `if a stray quote swallowed them, write the key " as """"`)}, true
}
