package solve

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/longpush/longpush/internal/doubt"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/measure"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// This file words the refusals that need more than one stage's knowledge.

// explainUnsorted reads on until the doubts have enough of the log to go by, so b is spent after it.
func (s *solver) explainUnsorted(b *eventlog.Batch, unsorted *measure.UnsortedError) *problem.Problem {
	event := b.Events[unsorted.Event]
	earlier := "start"
	advice := doubt.Warn("give an earlier start, or start=first")
	if !unsorted.IsBeforeStart {
		earlier = "the previous one"
		if s.Has("by") {
			earlier += " of its group"
		}
		s.witness.ObserveFall(b, unsorted.Event)
		for !s.witness.HasFirst() {
			next, err := s.log.Next()
			if err != nil {
				break
			}
			s.witness.Observe(next)
		}
		advice = doubt.Unsorted(s.witness.Evidence(), unsorted.Previous)
	}
	fact := fmt.Sprintf("the time %s is before %s, %s", event.Time, earlier, unsorted.Previous)
	if s.log.Kind() != push.Number {
		fact = fmt.Sprintf("the time is %s seconds before %s", unsorted.Previous.Sub(event.Time), earlier)
	}
	refusal := problem.New(problem.Unsorted, fact+"; "+advice.Text)
	return refusal.OnLine(event.Line).At(s.standings.overall.Count).Suggesting(advice.Suggest)
}

// noPushes explains a log that has no winner.
func (s *solver) noPushes(leftOut measure.LeftOut) *problem.Problem {
	skipped := s.log.Skipped
	switch count := s.standings.overall.Count; {
	case count > 0:
		return problem.Newf(problem.NoEvents, "all %d pushes are longer than max, %s; give a larger one, in the log's unit", count, s.max)
	case s.measure != nil && s.selection.HasReleaseRows():
		return problem.Newf(problem.NoEvents, "no press has a release, or no row is a press; %s", s.releaseChoices())
	case leftOut.Unpaired > 0:
		return problem.Newf(problem.NoEvents, "in all %d rows the release is empty or before the press; "+
			"give the release option a column of moments, not of durations", leftOut.Unpaired)
	}
	detail := "the log has no events; send at least one, such as [[1,2]]"
	if skipped > 0 && (s.Has("where") || s.Has("except")) {
		detail = fmt.Sprintf("none of the %d rows has a button and passes where and except; check their values, in which case matters", skipped)
	} else if skipped > 0 {
		detail = fmt.Sprintf("none of the %d rows has a button; if this is the wrong column, use the button option", skipped)
	}
	return problem.New(problem.NoEvents, detail).Suggesting(problem.Suggestion{Button: s.log.SuggestButton()})
}

func (s *solver) releaseChoices() string {
	return fmt.Sprintf("release looks for %s in the column %s, which has %s", problem.Quote(s.selection.ReleaseRows.Value),
		problem.Quote(s.selection.ReleaseRows.Column), cmp.Or(problem.List(s.log.Columns.ReleaseMarks()), "nothing"))
}

// checkReleasesFound is for a log in which no row was a release. Where the
// column tells rows apart by other values, the one given is wrong.
func (s *solver) checkReleasesFound() (*doubt.Warning, *problem.Problem) {
	marks := s.log.Columns.ReleaseMarks()
	if len(marks) > 1 && !slices.Contains(marks, s.selection.ReleaseRows.Value) {
		return nil, problem.Newf(problem.MissingColumn, "no row is a release: %s; give one of those", s.releaseChoices())
	}
	return doubt.Warn("No row was a release, so a key that was pressed twice in a row was taken to repeat: %s.", s.releaseChoices()), nil
}
