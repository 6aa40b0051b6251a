// Package solve is the solver that every entry point shares: one call from a
// log and options to a result or a problem.
package solve

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

const (
	// The puzzle's bounds, for strict.
	strictEvents = 1000
	strictValue  = 100_000

	// The limits of explain, which keep a response within Lambda's 6 MB.
	maxSteps     = 10_000
	maxStepBytes = 2 << 20
)

// Solve reads log once, in constant memory. Bad input is returned as a
// *problem.Problem; any other error is log's own.
func Solve(log io.Reader, options Options) (*Result, error) {
	s := solver{Options: options}
	config := eventlog.Config{Selection: s.selection, MaxUnzipped: s.MaxUnzipped, Visit: s.add, Member: s.checkMember}
	if !s.strict && !s.explain {
		config.Fold = &s.fold
	}
	summary, err := eventlog.Read(log, config)
	if err != nil {
		return nil, err
	}
	if s.fold.Count == 0 {
		return nil, s.noEvents(summary.Skipped)
	}
	return &Result{
		Button: s.fold.Leader, Duration: s.fold.Longest, Position: s.fold.Position, Count: s.fold.Count,
		Skipped: summary.Skipped, Steps: s.steps, Warnings: s.warnings(summary),
	}, nil
}

type solver struct {
	Options
	fold      push.Fold
	first     push.Event
	steps     []Step
	stepBytes int
}

func (s *solver) add(event push.Event) error {
	if s.fold.Count == 0 {
		if err := s.begin(event); err != nil {
			return err
		}
	}
	if event.Kind != s.first.Kind {
		return problem.New(problem.InvalidEvent, fmt.Sprintf(
			"this time is %s, but the first is %s; write all times one way", event.Kind, s.first.Kind))
	}
	if s.strict {
		if err := s.checkBounds(event); err != nil {
			return err
		}
	}
	duration, ok := s.fold.Add(event.Button, event.Time)
	if !ok {
		return s.unsorted(event)
	}
	if s.explain {
		return s.addStep(Step{Button: event.Button, Time: event.Time, Duration: duration, Leader: s.fold.Leader})
	}
	return nil
}

// begin settles when the log began, which depends on its kind of time.
func (s *solver) begin(first push.Event) error {
	s.first = first
	switch {
	case s.start.atFirst || !s.has("start") && first.Kind != push.Number:
		s.fold.Last = first.Time
	case s.start.kind != first.Kind:
		return invalidOption(fmt.Sprintf("the start option is %s, but the log's first time is %s; write both one way", s.start.kind, first.Kind))
	default:
		s.fold.Last = s.start.time
	}
	return nil
}

func (s *solver) checkBounds(event push.Event) error {
	inBounds := func(n int64) bool { return 1 <= n && n <= strictValue }
	var found string
	switch {
	case s.fold.Count == strictEvents:
		found = "the log has over 1,000 events"
	case !inBounds(event.Button.Number):
		found = "the button " + problem.Quote(event.Button.String()) + " is not a whole number from 1 to 100,000"
	case event.Kind != push.Number || event.Time.Fraction != 0 || !inBounds(event.Time.Whole):
		found = "the time is not a whole number from 1 to 100,000"
	default:
		return nil
	}
	return problem.New(problem.OutOfRange, found+", which the puzzle does not allow; leave out strict to accept it")
}

func (s *solver) unsorted(event push.Event) error {
	earlier, advice := "the previous one", "sort the log by time"
	if s.fold.Count == 0 {
		earlier, advice = "start", "give an earlier start, or start=first"
	} else if event.Kind == push.TimeOfDay {
		advice += ", or add dates if it passes midnight"
	}
	if event.Kind != push.Number {
		return problem.New(problem.Unsorted, fmt.Sprintf("the time is %s seconds before %s; %s", s.fold.Last.Sub(event.Time), earlier, advice))
	}
	return problem.New(problem.Unsorted, fmt.Sprintf("the time %s is before %s, %s; %s", event.Time, earlier, s.fold.Last, advice))
}

func (s *solver) addStep(step Step) error {
	encoded, err := json.Marshal(step)
	if err != nil {
		return err
	}
	if s.stepBytes += len(encoded) + len(","); len(s.steps) == maxSteps || s.stepBytes > maxStepBytes {
		return problem.New(problem.TooLarge, "explain is limited to 10,000 pushes and 2 MiB of steps; leave it out to get the answer alone")
	}
	s.steps = append(s.steps, step)
	return nil
}

func (s *solver) noEvents(skipped int) error {
	detail := "the log has no events; send at least one, such as [[1,2]]"
	if skipped > 0 && s.has("where") {
		detail = fmt.Sprintf("none of the %d rows has a button and matches the where option; check its value, in which case matters", skipped)
	} else if skipped > 0 {
		detail = fmt.Sprintf("none of the %d rows has a button; if this is the wrong column, use the button option", skipped)
	}
	return problem.New(problem.NoEvents, detail)
}

// warnings names the ways in which the answer may not be the one that was meant.
func (s *solver) warnings(summary eventlog.Summary) (warnings []string) {
	startsAtZero := !s.has("start") && !s.strict && s.first.Kind == push.Number
	if startsAtZero && s.fold.Count > 1 && s.first.Time.OverTenTimes(s.fold.Last.Sub(s.first.Time)) {
		warnings = append(warnings, "The first push is counted from 0 and is over ten times all the others together. "+
			"If the times are Unix time, uptime or a spreadsheet's serial dates, use start=first.")
	}
	if summary.ReleaseColumn != "" && !s.has("where") {
		warnings = append(warnings, fmt.Sprintf("The log has a column named %[1]s, so releases may have been counted as pushes. "+
			"To count only presses, use where, such as where=%[1]s=down.", summary.ReleaseColumn))
	}
	if summary.DoubtfulLine > 0 {
		warnings = append(warnings, fmt.Sprintf("From line %d on, the points in the time column were read as decimal points. "+
			"If they are thousands separators, remove them; explain shows the times as read.", summary.DoubtfulLine))
	}
	if summary.NewDateLine > 0 {
		warnings = append(warnings, fmt.Sprintf("The date changes on line %d, but the times of day were read as those of one day. "+
			"To count the days between pushes, put date and time in one column, and name it with the time option.", summary.NewDateLine))
	}
	return warnings
}
