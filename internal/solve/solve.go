// Package solve is the solver that every entry point shares: one call from a
// log and options to a result or a problem. It joins the stages:
//
//	bytes → rows → survey of the head → events → pushes → ranking → checks → result
package solve

import (
	"cmp"
	"context"
	"io"
	"sync"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/measure"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/survey"
)

// MostMemory is about what the most groups need. A program that solves one log
// at a time stays near it by making it the collector's limit.
const MostMemory = 86 << 20

// largeLogs lets two logs at a time have more than fewGroups groups and keys that
// are down. No caller can know beforehand which logs will, since the survey applies those.
var largeLogs = make(chan struct{}, 2)

const fewGroups = 4096

// Solve reads log once. Its memory grows only with the groups and the keys that
// are down. Bad input is returned as a *problem.Problem; any other error is log's or ctx's.
func Solve(ctx context.Context, log io.Reader, options Options) (*Result, error) {
	return solveWith(ctx, log, options, rows.Config{})
}

// solveWith takes the sizes of the buffers from config.
func solveWith(ctx context.Context, log io.Reader, options Options, config rows.Config) (*Result, error) {
	s := pool.Get().(*solver)
	s.Options = options
	defer s.close()
	s.selection.Auto = s.auto || !s.Has("auto")
	config.Judge = &s.selection
	config.Encoding = s.encoding
	config.Member = cmp.Or(s.selection.Events, "events")
	config.Reserved = s.reservedMembers()
	err := s.input.Open(ctx, log, config)
	if err == nil {
		err = s.read(ctx)
	}
	if err != nil {
		return nil, s.complete(err)
	}
	return s.result(), nil
}

// stages are those with buffers that would cost a small log more than reading it does.
type stages struct {
	input  rows.Reader
	log    eventlog.Reader
	groups measure.Groups
	pushes []push.Push
}

var pool = sync.Pool{New: func() any { return &solver{stages: new(stages)} }}

type solver struct {
	Options
	*stages
	head *rows.Head
	plan *survey.Plan

	measure   measure.Measure // nil until the first events
	leftOut   measure.LeftOut
	standings *standings
	// ungrouped ranks the log as one run from 0, for as long as the groups that the survey applied are only one.
	ungrouped *standings

	presses  []int // in each group, for strict
	totals   totals
	messages messages
	isLarge  bool
}

func (s *solver) close() {
	if s.isLarge {
		<-largeLogs
	}
	s.groups.Open(nil, nil, nil) // which lets go of the keys
	s.log.Close()
	s.input.Close()
	*s = solver{stages: s.stages}
	pool.Put(s)
}

// asksForRuns reports whether the user's options leave no push to count from 0.
func (s *solver) asksForRuns() bool { return s.Has("by") || s.Has("restart") || s.selection.Hold }

func (s *solver) survey() (err error) {
	asked := survey.Request{Selection: s.selection, KeepsStart: s.strict || s.Has("start") || s.asksForRuns()}
	s.head = s.input.Head(survey.PairsToSee)
	s.plan = survey.OfPairs(s.head, asked)
	if s.plan == nil || s.describe {
		s.head = s.input.Head(rows.HeadRows)
		s.plan, err = survey.Of(s.head, asked)
	}
	return err
}

// read returns nil if the log has an answer.
func (s *solver) read(ctx context.Context) error {
	if err := s.survey(); err != nil {
		return err
	}
	if err := s.log.Open(&s.input, s.head, &s.plan.Selection, s.plan.Tallies); err != nil {
		return err
	}
	s.standings = newStandings(&s.Options, &s.groups)
	for {
		batch, err := s.log.Next()
		if err == io.EOF { //nolint:errorlint // an error that wraps io.EOF is a broken connection, not the end
			return s.finish()
		}
		if err == nil && s.measure == nil {
			err = s.begin(batch.Events[0].Time)
		}
		if err == nil {
			err = s.take(ctx, batch)
		}
		if err != nil {
			return err
		}
	}
}

// begin chooses the measure, once the log has shown its columns and the kind of its times.
func (s *solver) begin(first push.Time) error {
	s.plan.Begin(first, s.log.Kind())
	var parts []*rows.Column
	for i := range s.plan.Parts {
		parts = append(parts, &s.plan.Parts[i].Column)
	}
	s.groups.Open(s.log.Columns.Of("by"), s.log.Columns.Of("restart"), parts)
	start := measure.Start{AtFirst: s.startsAtFirst(), Time: s.start.Time}
	if !start.AtFirst && !s.Has("start") && s.plan.MayHaveGroups() {
		start.AtFirst = true
		s.ungrouped = newStandings(&s.Options, &s.groups)
	}
	switch hold := s.selection.Hold; {
	case hold && !s.log.Columns.HasReleases() && len(s.plan.Tallies) == 0: // else those may yet show a late release
		return survey.NeedsRelease(s.head, &s.selection)
	case !start.AtFirst && s.startKind != s.log.Kind():
		return invalidOption("the start option is %s, but the log's first time is %s; write both one way", s.startKind, s.log.Kind())
	case s.plan.Selection.HasReleaseRows():
		s.measure = &measure.Pairing{Holds: hold, Start: start}
	case hold:
		s.measure = new(measure.Spans)
	default:
		s.measure = &measure.Gaps{Start: start}
	}
	return nil
}

// startsAtFirst is the default where 0 would be meaningless: for clock
// readings, and for groups and runs, which often share one clock.
func (s *solver) startsAtFirst() bool {
	if s.Has("start") && !s.selection.Hold {
		return s.start.AtFirst
	}
	return s.log.Kind() != push.Number || s.asksForRuns() || s.plan.StartsAtFirst || s.plan.HasGroups()
}

// take passes a batch through the stages. Each may end it at a fault.
func (s *solver) take(ctx context.Context, b *eventlog.Batch) error {
	s.groups.Assign(b)
	if s.strict {
		s.checkBounds(b)
	}
	var unsorted *measure.Unsorted
	s.pushes, unsorted = s.measure.Pushes(b, s.pushes)
	if unsorted != nil {
		b.EndAt(unsorted.Event, s.explainUnsorted(&b.Events[unsorted.Event], unsorted))
	}
	if refusal := cmp.Or(s.rank(s.pushes), b.Fault); refusal != nil {
		return refusal
	}
	s.plan.Observe(b.Events, s.log.Kind())
	s.noteTotals(b)
	if s.head.Layout.Form == rows.Stamped && s.selection.Auto && !s.Has("button") {
		s.messages.add(b.Events)
	}
	return s.waitIfLarge(ctx)
}

func (s *solver) rank(pushes []push.Push) *problem.Problem {
	refusal := s.standings.add(pushes)
	if s.plan.HasGroups() {
		s.ungrouped = nil
	}
	if s.ungrouped == nil || len(pushes) == 0 || refusal != nil {
		return refusal
	}
	if first := &pushes[0]; first.Position == 0 {
		first.Duration = first.Time
	}
	return s.ungrouped.add(pushes)
}

func (s *solver) waitIfLarge(ctx context.Context) error {
	kept := len(s.groups.Keys)
	if pairing, ok := s.measure.(*measure.Pairing); ok {
		kept += pairing.KeysDown()
	}
	if s.isLarge || kept <= fewGroups {
		return nil
	}
	select {
	case largeLogs <- struct{}{}:
		s.isLarge = true
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// finish makes the checks that need the whole log.
func (s *solver) finish() error {
	if s.measure != nil {
		s.leftOut = s.measure.Finish()
	}
	if s.ungrouped != nil && !s.plan.HasGroups() {
		s.standings = s.ungrouped
	}
	return cmp.Or(s.plan.Review(), s.checkWinner(), s.checkReleases(), s.checkTotals(), s.checkMessages())
}
