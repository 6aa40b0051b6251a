// Package solve is the solver that every entry point shares: one call from a
// log and options to a result or a problem. It joins the stages:
//
//	bytes → rows → events → pushes → ranking → result
package solve

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/measure"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/witness"
)

// MostMemory is about what the most groups need. A program that solves one log
// at a time stays near it by making it the collector's limit.
const MostMemory = 86 << 20

// Solve reads log once. Its memory grows only with the groups and the keys that
// are down. Bad input is returned as a *problem.Problem; any other error is log's or ctx's.
func Solve(ctx context.Context, log io.Reader, options Options) (*Result, error) {
	buffers := pool.Get().(*stages)
	defer pool.Put(buffers)
	s := solver{Options: options, stages: buffers}
	return s.solve(ctx, log)
}

// stages are those with buffers that would cost a small log more than reading it does.
type stages struct {
	input   rows.Reader
	log     eventlog.Reader
	witness witness.Witness
	pushes  []push.Push
}

var pool = sync.Pool{New: func() any { return new(stages) }}

func (s *stages) close() {
	s.witness.Close()
	s.log.Close()
	s.input.Close()
}

type solver struct {
	Options
	*stages
	tuning tuning

	groups    measure.Groups
	bounds    bounds
	measure   measure.Measure // nil until the first events
	standings standings

	ignored []string // members of the document that are named like options
}

// tuning changes no result. It lets tests reach every edge.
type tuning struct{ window, batch int }

func (s *solver) solve(ctx context.Context, src io.Reader) (*Result, error) {
	defer s.close()
	err := s.input.Open(ctx, src, rows.Config{
		Judge:  &s.selection,
		Member: cmp.Or(s.selection.Events, "events"),
		Beside: s.checkMember,
		Window: s.tuning.window,
	})
	var result *Result
	if err == nil {
		result, err = s.read()
	}
	refusal, isRefused := errors.AsType[*problem.Problem](err)
	if !isRefused {
		return result, err
	}
	s.complete(refusal)
	if s.mayBeProse() && s.input.RestartAtPuzzle() {
		return s.readPuzzle(refusal)
	}
	return nil, refusal
}

// mayBeProse reports whether a refused text has not shown itself to be a log. A
// line such as "Example 1" does read as an event, where there is no header.
func (s *solver) mayBeProse() bool {
	layout := &s.input.Layout
	return s.log.Count() == 0 || layout.Form != rows.JSON && layout.Header == nil
}

// readPuzzle reads the array in a text that was refused as a whole. Options
// that the array has no columns for were meant for that text.
func (s *solver) readPuzzle(asWhole *problem.Problem) (*Result, error) {
	*s = solver{Options: s.Options, stages: s.stages, tuning: s.tuning}
	result, err := s.read()
	refusal, isRefused := errors.AsType[*problem.Problem](err)
	switch {
	case !isRefused:
		return result, err
	case refusal.Code == problem.MissingColumn:
		return nil, asWhole
	}
	s.complete(refusal)
	return nil, refusal
}

// complete adds to a refusal what only the whole solver knows.
func (s *solver) complete(refusal *problem.Problem) {
	if refusal.Position != nil { // the stages before the measure count events, of which some make no push
		refusal.Position = new(min(*refusal.Position, s.standings.overall.Count))
	}
	if s.describe {
		refusal.Columns = s.log.Columns.Describe()
	}
	refusal.Suggest = s.vet(refusal.Suggest)
}

func (s *solver) read() (*Result, error) {
	if err := s.log.Open(&s.input, &s.selection, s.tuning.batch); err != nil {
		return nil, err
	}
	s.witness.Open(&s.log, &s.selection)
	s.groups = measure.NewGroups(s.log.Columns.By, s.log.Columns.Restart)
	s.standings = newStandings(&s.Options, &s.groups)
	for {
		batch, err := s.log.Next()
		if err == io.EOF { //nolint:errorlint // an error that wraps io.EOF is a broken connection, not the end
			return s.result()
		}
		if err == nil && s.measure == nil {
			s.measure, err = s.chooseMeasure()
		}
		if err == nil {
			err = s.take(batch)
		}
		if err != nil {
			return nil, err
		}
	}
}

// chooseMeasure is called once the log has shown its columns and the kind of its times.
func (s *solver) chooseMeasure() (measure.Measure, error) {
	start := measure.Start{AtFirst: s.startsAtFirst(), Time: s.start.time}
	switch hold := s.selection.Hold; {
	case hold && !s.log.Columns.HasReleases():
		return nil, s.log.Columns.NeedsRelease()
	case !start.AtFirst && s.start.kind != s.log.Kind():
		return nil, invalidOption("the start option is %s, but the log's first time is %s; write both one way", s.start.kind, s.log.Kind())
	case s.selection.HasReleaseRows():
		return &measure.Pairing{Holds: hold, Start: start}, nil
	case hold:
		return new(measure.Spans), nil
	}
	return &measure.Gaps{Start: start}, nil
}

// startsAtFirst is the default where 0 would be meaningless: for clock
// readings, and for groups and runs, which often share one clock.
func (s *solver) startsAtFirst() bool {
	if s.Has("start") && !s.selection.Hold {
		return s.start.atFirst
	}
	return s.log.Kind() != push.Number || s.Has("by") || s.Has("restart") || s.selection.Hold
}

// take passes a batch through the stages. One that meets a fault drops the
// rest of the batch, so a later stage can only find an earlier fault.
func (s *solver) take(b *eventlog.Batch) error {
	fault := s.groups.Assign(b)
	if s.strict {
		fault = cmp.Or(s.bounds.check(b), fault)
	}
	var measureErr error
	s.pushes, measureErr = s.measure.Pushes(b, s.pushes)
	if refusal := s.standings.add(s.pushes); refusal != nil {
		return refusal
	}
	if unsorted, ok := errors.AsType[*measure.UnsortedError](measureErr); ok {
		return s.explainUnsorted(b, unsorted)
	}
	if measureErr != nil {
		return measureErr
	}
	if fault != nil {
		return fault
	}
	leader := s.standings.overall.Leader()
	hasNewLeader := leader != nil && len(s.pushes) > 0 && leader.Position >= s.pushes[0].Position
	if hasNewLeader {
		s.witness.KeepAtIssue(b, int(leader.End))
	}
	s.witness.Observe(b)
	return nil
}

// checkMember refuses a member beside "events" that was meant as an option,
// since ignoring it would give a wrong answer. Where documents have always
// been allowed such a member, it only takes note.
func (s *solver) checkMember(member string) error {
	name := strings.ToLower(member)
	option, isOption := FindOption(name)
	switch {
	case s.Has("events") && !strings.EqualFold(s.selection.Events, "events"): // it is somebody's data, not a request
	case isOption && !option.isRefusedInBody:
		if !slices.Contains(s.ignored, name) && !s.Has(name) {
			s.ignored = append(s.ignored, name)
		}
	case isOption || name == "options" && !s.InJob:
		return invalidOption(`%q stands beside "events", where options are not read; %s`, name, s.whereOptionsGo())
	}
	return nil
}

func (s *solver) whereOptionsGo() string {
	if s.InJob {
		return `put it in the job's "options"`
	}
	return "give them as query parameters, as flags, or as an upload's metadata"
}
