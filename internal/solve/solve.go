// Package solve is the solver that every entry point shares.
//
// In go a log and its [Options], and out comes a [Result] or a problem. The
// package holds no rule on how logs are read. It joins the stages that do:
//
//	bytes → rows → survey of the head → events → pushes → ranking → checks → result
//
// Start reading at the example, and then at [Solve] and solver.take.
package solve

import (
	"cmp"
	"context"
	"errors"
	"io"
	"sync"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/measure"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/survey"
	"github.com/longpush/longpush/internal/watch"
)

// MostMemory is about what the most groups need. A program that solves one log
// at a time stays near it by making it the collector's limit.
const MostMemory = 86 << 20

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
	s.selection = s.asked()
	config.Judge = &s.selection
	config.Encoding = s.encoding
	config.Member = cmp.Or(s.selection.Events, string(option.Events))
	config.Reserved = s.reservedMembers()

	if err := s.input.Open(ctx, log, config); err != nil {
		return nil, err
	}
	if err := s.survey(); err != nil {
		return nil, s.complete(err)
	}
	if err := s.read(ctx); err != nil {
		return nil, s.complete(err)
	}
	return s.result(), nil
}

// stages holds those whose buffers would cost a small log more than reading it does, and so are kept in the pool.
type stages struct {
	input  rows.Reader
	log    eventlog.Reader
	groups measure.Groups
	pushes []push.Push
}

var pool = sync.Pool{New: func() any { return &solver{stages: new(stages)} }}

// solver is one call of Solve.
type solver struct {
	Options
	*stages

	roles   columns.Roles
	plan    survey.Plan
	watcher watch.Watcher
	bounds  watch.Bounds

	// measure is nil until the first events.
	measure   measure.Measure
	leftOut   measure.LeftOut
	standings *standings
	// fromZero is the standings with the first push counted from 0. They are kept too for as long
	// as only tentative groups would have it counted from the first press, and are the answer if those never come.
	fromZero *standings
	// isStartApplied is true if start=first was applied.
	isStartApplied bool

	isInGate bool
}

func (s *solver) close() {
	if s.isInGate {
		s.Gate.leave()
	}
	s.groups.Close()
	s.log.Close()
	s.input.Close()
	*s = solver{stages: s.stages}
	pool.Put(s)
}

// survey makes the plan from the log's head.
func (s *solver) survey() (err error) {
	head := s.input.Head(1)
	if survey.IsPlainPairs(head, &s.selection) {
		s.plan.Roles = &s.roles
		err = s.roles.Find(head, s.selection)
		if s.describe {
			s.input.Head(rows.HeadRows) // The plan is made first, so that describe can't change it.
		}
		return err
	}
	s.plan, err = survey.OfLog(&s.input, s.selection, &s.roles)
	return err
}

// read passes the whole log through the stages. It returns nil if the log has an answer.
func (s *solver) read(ctx context.Context) error {
	s.watcher = watch.New(&s.plan, &s.log)
	s.log.Open(&s.input, &s.roles, s.watcher.RowWatcher())
	s.standings = newStandings(&s.Options, &s.groups)
	for {
		batch, err := s.log.Next()
		if err == io.EOF { //nolint:errorlint // An error that wraps io.EOF is a broken connection, and not the end.
			return s.finish()
		}
		if err == nil {
			err = s.take(ctx, batch)
		}
		if fault, ok := errors.AsType[*problem.Problem](err); ok {
			return s.watcher.Explain(fault)
		}
		if err != nil {
			return err
		}
	}
}

// take passes one batch of events through the stages. Each may end it at a fault.
func (s *solver) take(ctx context.Context, b *eventlog.Batch) error {
	if s.measure == nil {
		if err := s.begin(b.Events[0].Time); err != nil {
			return err
		}
	}
	s.groups.Assign(b)
	if s.strict {
		s.bounds.Check(b, s.log.Kind())
	}
	var unsorted *measure.Unsorted
	s.pushes, unsorted = s.measure.Pushes(b, s.pushes)
	if unsorted != nil {
		b.EndAt(unsorted.Event, s.explainUnsorted(&b.Events[unsorted.Event], unsorted))
	}
	if refusal := cmp.Or(s.rank(s.pushes), b.Fault); refusal != nil {
		return refusal
	}
	s.watcher.SeeEvents(b, s.standings.leaderAmong(s.pushes))
	return s.waitIfLarge(ctx)
}

// begin chooses the measure, once the log has shown its columns and the kind of its times.
func (s *solver) begin(first clock.Time) error {
	roles, kind := &s.roles, s.log.Kind()
	hold := s.selection.Hold
	// A watched column may yet show a late release, which is the better reason.
	if hold && !roles.HasReleases() && s.plan.Watchlist.IsEmpty() {
		return survey.NeedsRelease(roles)
	}
	s.groups.Open(roles.By, roles.Restart, s.plan.Boundaries)
	start := s.chooseStart(first)
	switch {
	case !start.AtFirst && s.startKind != kind:
		return invalidOption("the start option is %s, but the log's first time is %s", s.startKind, kind).
			AdviseOn(option.Start, "write both one way")
	case roles.HasReleaseRows():
		s.measure = &measure.Pairing{Holds: hold, Start: start, InfersRepeats: s.infersRepeats(), RepeatLimit: s.plan.RepeatLimit(kind)}
	case s.selection.IsDuration:
		s.measure = measure.Durations{}
	case hold:
		s.measure = new(measure.Spans)
	default:
		s.measure = &measure.Gaps{Start: start}
	}
	return nil
}

// rank adds pushes to the standings.
func (s *solver) rank(pushes []push.Push) *problem.Problem {
	if s.groups.Exist() {
		s.fromZero = nil
	}
	refusal := s.standings.add(pushes)
	if s.fromZero == nil || refusal != nil {
		return refusal
	}
	return s.fromZero.addCountingFromZero(pushes)
}

// finish makes the checks that need the whole log.
func (s *solver) finish() error {
	if s.measure != nil {
		s.leftOut = s.measure.Finish()
	}
	if s.fromZero != nil {
		s.standings = s.fromZero
	}
	end := watch.End{
		Groups: &s.groups, LeftOut: s.leftOut, Overall: &s.standings.overall, OfGroups: s.standings.ofGroups,
		Max: s.limit(), AreRepeatsSettled: s.Has(option.Repeats),
	}
	if refusal := s.watcher.Review(end); refusal != nil {
		return refusal
	}
	return nil
}
