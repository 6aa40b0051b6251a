// Package solve is the solver that every entry point shares: one call from a
// log and options to a result or a problem. It joins the stages, each of which
// is pulled by the next:
//
//	bytes → rows → events → ranking → result
package solve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/longpush/longpush/internal/doubt"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// MostMemory is about what the most groups need. A program that solves one log
// at a time stays near it by making it the collector's limit.
const MostMemory = 80 << 20

// Solve reads log once. Its memory grows only with the number of groups. Bad
// input is returned as a *problem.Problem; any other error is log's or ctx's.
func Solve(ctx context.Context, log io.Reader, options Options) (*Result, error) {
	s := solvers.Get().(*solver)
	s.Options = options
	result, err := s.solve(ctx, log)
	*s = solver{ranking: s.ranking}
	solvers.Put(s)
	return result, err
}

var solvers = sync.Pool{New: func() any { return new(solver) }}

type solver struct {
	Options
	tuning tuning

	log     *eventlog.Reader
	watcher *doubt.Watcher
	ranking push.Ranking
	limit   push.Time

	whole  Group   // the only one, without by; the ranking is its tally
	groups *groups // nil without by

	steps       steps
	firstIsLong bool     // the first push was a break
	ignored     []string // members of the document that are named like options
	sifted      int      // events that took the fast path
}

// tuning changes no result. It lets tests reach every edge and both paths.
type tuning struct {
	window, batch int
	noSifting     bool
}

func (s *solver) solve(ctx context.Context, src io.Reader) (*Result, error) {
	result, err := s.read(ctx, src)
	if refusal, ok := errors.AsType[*problem.Problem](err); ok {
		return nil, refusal.Suggesting(s.vet(refusal.Suggest))
	}
	return result, err
}

func (s *solver) read(ctx context.Context, src io.Reader) (_ *Result, err error) {
	config := eventlog.Config{Selection: s.selection, Beside: s.checkMember, Window: s.tuning.window, Batch: s.tuning.batch}
	if s.log, err = eventlog.Open(ctx, src, config); err != nil {
		return nil, err
	}
	defer s.log.Close()
	s.watcher = doubt.Watch(s.log, &s.selection)
	defer s.watcher.Close()
	if s.limit = s.max; s.max.IsZero() {
		s.limit = push.NoLimit
	}
	s.ranking.Reset(max(s.top, 1), s.limit)
	if len(s.selection.By) > 0 {
		s.groups = newGroups(s.log.Columns.By)
		defer s.groups.close()
	}

	needsEveryEvent := s.strict || s.explain || s.groups != nil || s.tuning.noSifting
	for {
		batch, err := s.log.Next()
		if err == io.EOF { //nolint:errorlint // an error that wraps io.EOF is a broken connection, not the end
			return s.result()
		} else if err != nil {
			return nil, err
		}
		leader, err := s.rank(batch)
		if err != nil {
			return nil, err
		}
		if s.watcher.Observe(batch, leader); !needsEveryEvent && s.watcher.HasSample() {
			s.sift()
		}
	}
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
		return invalidOption(fmt.Sprintf(`%q stands beside "events", where options are not read; %s`, name, s.whereOptionsGo()))
	}
	return nil
}

func (s *solver) whereOptionsGo() string {
	if s.InJob {
		return `put it in the job's "options"`
	}
	return "give them as query parameters, as flags, or as an upload's metadata"
}

func (s *solver) result() (*Result, error) {
	winner := s.ranking.Leader()
	if winner == nil {
		return nil, s.noEvents()
	}
	warnings, err := s.watcher.Judge(doubt.Answer{
		Winner: winner, Count: s.ranking.Count(), Last: s.whole.last,
		FromZero: !s.Has("start") && !s.strict && !s.startsAtFirst() && !s.firstIsLong,
	})
	if err != nil {
		return nil, err
	}
	if len(s.ignored) > 0 {
		warnings = append(warnings, doubt.Warning{Text: fmt.Sprintf(
			`Beside "events", the document has %s, which was ignored. If you meant an option, %s.`, problem.List(s.ignored), s.whereOptionsGo())})
	}
	result := &Result{
		Button: winner.Button.Clone(), Duration: winner.Duration, Position: winner.Position, Group: s.labelOf(winner),
		Count: s.ranking.Count(), Skipped: s.log.Skipped, Breaks: s.ranking.Breaks(), Steps: s.steps.all,
	}
	if s.top > 0 {
		for _, p := range s.ranking.Top() {
			result.Top = append(result.Top, Ranked{p, s.labelOf(&p)})
		}
	}
	if s.groups != nil {
		result.Groups = s.groups.all
	}
	if s.explain || s.top > 0 || s.groups != nil {
		result.Clock = [...]string{push.DateTime: "date-time", push.TimeOfDay: "time-of-day"}[s.log.Kind()]
	}
	if len(warnings) > 0 {
		var suggestions []problem.Suggestion
		for _, warning := range warnings {
			result.Warnings, suggestions = append(result.Warnings, warning.Text), append(suggestions, warning.Suggest)
		}
		result.Suggest = s.vet(suggestions...)
	}
	return result, nil
}

func (s *solver) labelOf(p *push.Push) Label {
	if s.groups == nil {
		return Label{}
	}
	return Label{s.selection.By, s.groups.all[p.Group].key}
}

func (s *solver) noEvents() error {
	detail := "the log has no events; send at least one, such as [[1,2]]"
	switch skipped := s.log.Skipped; {
	case s.ranking.Count() > 0:
		detail = fmt.Sprintf("all %d pushes are longer than max, %s; give a larger one, in the log's unit", s.ranking.Count(), s.max)
	case skipped > 0 && (s.Has("where") || s.Has("except")):
		detail = fmt.Sprintf("none of the %d rows has a button and passes where and except; check their values, in which case matters", skipped)
	case skipped > 0:
		detail = fmt.Sprintf("none of the %d rows has a button; if this is the wrong column, use the button option", skipped)
	}
	refusal := problem.New(problem.NoEvents, detail)
	if s.ranking.Count() == 0 {
		refusal.Suggest.Button = s.log.FilledButton
	}
	return refusal
}
