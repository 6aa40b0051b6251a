// Package survey decides how a log is to be read, from its head and the user's options.
//
// In go a log and the options, and out comes a [Plan] or a refusal. Where the head
// shows the way, a rule applies an option. Where it shows only that the plain
// reading is wrong, the rule refuses. What the head can't settle goes on the
// plan's [Watchlist], for package watch. Start reading at [OfLog], and then at the
// list of rules here. The package also describes a head, and suggests its likely columns.
package survey

import (
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/evidence"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
)

// rule adds to the plan, or returns the log's refusal.
type rule func(*survey) error

// These are the rules for each kind of log, in their order. Each sees the plan as those before it have left it.
var (
	allRules = []rule{
		findCompactTimes,
		findUnixTime,
		refuseLostEvent,
		refuseTimeFirst,
		refuseGuessedTime,
		refuseFractions,
		refuseUnusedButton,
		findGroups,
		findReleases,
		findRepeats,
		findNewPresses,
		refuseReleasesInNames,
		findStart,
		refuseUnsureParticipants,
		watchStates,
		watchRivals,
		watchDates,
	}
	// Pairs are what a program sends, so they are taken as they are.
	pairRules = []rule{refuseTimeFirst}
	// With auto=false nothing is applied, and nothing is ambiguous.
	manualRules = []rule{findCompactTimes, findUnixTime, refuseLostEvent, findGroups, findNewPresses, findStart}
)

// of returns the plan for a head, or its refusal as a *problem.Problem. It adds what it applies to the roles.
func of(roles *columns.Roles) (Plan, error) {
	rules := allRules
	switch {
	case !roles.Asked.Auto:
		rules = manualRules
	case roles.ArePairs:
		rules = pairRules
	}
	s := newSurvey(roles)
	for _, rule := range rules {
		if err := rule(s); err != nil {
			return Plan{}, err
		}
	}
	return s.plan, nil
}

// IsPlainPairs reports, from a log's first row alone, that no rule has a say in it. That holds for pairs
// with no option on their columns, unless the time may come first. Their plan is only their roles, and the rest
// of their head need not be split, which would make the puzzle's own input ten times as slow.
func IsPlainPairs(start *rows.Head, asked *columns.Selection) bool {
	if !columns.StartsWithPair(start) {
		return false
	}
	namesColumns := asked.Button != "" || asked.Time != "" || asked.Uses != nil
	if namesColumns || asked.Hold {
		return false
	}
	button, isNumber := clock.WholeNumber(start.Raw(0, 0))
	return isNumber && button < clock.EarliestUnixTime
}

// survey is what the rules go by, and the plan that they make.
type survey struct {
	// others holds the columns that are neither the button nor a time.
	others []columns.Column
	*sample
	// states holds what statesOf has returned for each column, and mixedColumns counts those that it read on in.
	states       map[string]*values
	mixedColumns int
	// log is the sample as the test of evidence takes it. It is nil until evidence has made it.
	log evidence.Log

	plan Plan
}

func newSurvey(roles *columns.Roles) *survey {
	plan := Plan{Roles: roles, Applied: slices.Clip(roles.Asked.Applied)}
	s := &survey{sample: newSample(roles), states: map[string]*values{}, plan: plan}
	all := roles.All()
	s.others = make([]columns.Column, 0, len(all))
	for _, column := range all {
		role := roles.RoleOf(column)
		marksReleases := role == problem.ReleaseRole && roles.HasReleaseRows()
		if column.Option != "" && (role == "" || marksReleases) {
			s.others = append(s.others, column)
		}
	}
	return s
}

// evidence returns the sample in the plan's groups. Most logs have no column of states, and are spared the making of it.
func (s *survey) evidence() evidence.Log {
	if s.log == nil {
		s.log = s.asEvidence(keyOfButton)
	}
	return s.log
}

// apply adds a release, where or except to the plan.
func (s *survey) apply(name option.Name, column columns.Column, values ...string) {
	s.plan.Applied = append(s.plan.Applied, s.roles.Apply(name, column, values...)...)
}

// presses returns the sample's rows that the plan so far takes for presses, by their indexes in the sample.
func (s *survey) presses() []int {
	roles := s.roles
	kept := s.rows
	if len(s.plan.Applied) > 0 && !s.areStandIns {
		kept = roles.Filtered(kept)
	}
	var releases []int32
	if roles.HasReleaseRows() {
		releases = roles.Releasing(kept)
	}
	return s.indexesOf(kept, releases)
}

func ambiguous(line int, format string, args ...any) *problem.Problem {
	return problem.Ambiguous.Because(format, args...).OnLine(line)
}
