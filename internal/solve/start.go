package solve

import (
	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/measure"
	"github.com/longpush/longpush/internal/option"
)

// This file says where the first push starts. The user's word comes first, then the kind of log, and then the plan.

// chooseStart takes the log's first time.
func (s *solver) chooseStart(first clock.Time) measure.Start {
	atFirst := measure.Start{AtFirst: true}
	if s.Has(option.Start) && s.measuresGaps() {
		return s.givenStart()
	}
	if s.hasNoZero() {
		return atFirst
	}
	// With strict, the puzzle's own rule stands.
	if !s.strict && s.plan.StartsAtFirst(first) {
		s.isStartApplied = true
		return atFirst
	}
	if s.groups.Exist() {
		return atFirst
	}
	if s.mayHaveGroups() {
		s.fromZero = newStandings(&s.Options, &s.groups)
		return atFirst
	}
	return measure.Start{}
}

// hasNoZero reports whether a start of 0 would be meaningless: for clock readings,
// for holds and durations, and for the groups and runs that the user asks for, which often share one clock.
func (s *solver) hasNoZero() bool {
	hasRuns := s.Has(option.By) || s.Has(option.Restart)
	return s.log.Kind() != clock.Number || !s.measuresGaps() || hasRuns
}

// mayHaveGroups counts the tentative ones too.
func (s *solver) mayHaveGroups() bool { return len(s.groups.By)+len(s.groups.Restart) > 0 }

// countsFromZeroUnasked reports whether the first push was counted from 0 though no option said so.
func (s *solver) countsFromZeroUnasked() bool {
	if s.Has(option.Start) || s.strict {
		return false
	}
	return !s.hasNoZero() && !s.isStartApplied && !s.groups.Exist()
}

func (s *solver) measuresGaps() bool { return !s.selection.Hold && !s.selection.IsDuration }

// givenStart reads a start such as 20310506105900 as the log's own times are read.
func (s *solver) givenStart() measure.Start {
	if s.roles.HasCompactTimes && s.startKind == clock.Number {
		parser := s.roles.TimeParser()
		time, spelling, _ := parser.Parse([]byte(s.start.Time.String()))
		s.start.Time = time
		s.startKind = spelling.Kind
	}
	return s.start
}
