package survey

import (
	"slices"

	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/evidence"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/words"
)

// This file acts on the readings: it applies the best one, or asks about it.

// findReleases applies release, and where for the presses.
func findReleases(s *survey) error {
	if s.roles.Releases.Exists() || s.roles.ReleaseTime.Exists() {
		r := givenReading(s)
		if r == nil {
			return nil
		}
		s.apply(option.Where, r.column.Column, r.pressesToPick(s.roles.Head.IsAll)...)
		return refuseUnmarkedPress(s, r)
	}
	readings := allReadings(s)
	if len(readings) == 0 {
		return nil
	}
	best := bestOf(readings)
	if s.roles.Asked.IsDuration {
		return askWhichDurations(s, best)
	}
	if best.verdict == ask || len(best.releases) > 1 {
		return askAbout(s, best)
	}
	for _, other := range readings {
		if other.verdict == accept && !other.marksSameRows(best) {
			return askWhichColumn(s, best, other)
		}
	}
	for _, one := range best.options(s, best.releases[0]) {
		s.apply(one.name, one.column, one.values...)
	}
	return refuseUnmarkedPress(s, best)
}

// refuseUnmarkedPress detects presses that lack the value which the others have. No where can pick those.
func refuseUnmarkedPress(s *survey, r *reading) error {
	if !r.column.hasMissing || !slices.Contains(r.pressesToPick(s.roles.Head.IsAll), "") {
		return nil
	}
	line := s.line(r.column.first(""))
	return ambiguous(line, "this row has no value in the column %s, but seems to be a press, since a release follows it",
		r.column).
		AdviseOn(option.Where, "fill that in, or pick the presses with where")
}

// givenReading returns the reading of the release that the user gave. It is nil if the user has picked the presses too.
func givenReading(s *survey) *reading {
	releases := s.roles.Releases
	index := slices.IndexFunc(s.others, releases.Is)
	if !s.roles.HasReleaseRows() || index < 0 || s.roles.HasWhereOn(releases.Column) {
		return nil
	}
	column := s.statesOf(s.others[index])
	if column == nil || !slices.Contains(column.distinct, releases.Values[0]) {
		return nil
	}
	return readingOf(column, releases.Values, s.evidence())
}

// allReadings returns the best reading of each column that is not to be ignored.
func allReadings(s *survey) (readings []*reading) {
	if linux := linuxReading(s); linux != nil {
		readings = append(readings, linux)
	}
	for _, column := range s.stateColumns() {
		if r := bestReadingOf(column, s.evidence); r != nil {
			readings = append(readings, r)
		}
	}
	return readings
}

func (r *reading) marksSameRows(other *reading) bool {
	ours, theirs := r.actionOf(), other.actionOf()
	for row := range r.column.ofRow {
		if (ours(row) == evidence.Release) != (theirs(row) == evidence.Release) {
			return false
		}
	}
	return true
}

// pressesToPick returns the values that where must pick. It returns none if all
// rows but the releases are presses, and will stay so.
func (r *reading) pressesToPick(isWholeLog bool) []string {
	hasOthers := r.hasOtherValues || len(r.presses)+len(r.releases) < len(r.column.distinct)
	// In a longer log, where keeps out any other kind of row that first comes after the head.
	mayGetOthers := r.hasPressWord && !isWholeLog
	if hasOthers || mayGetOthers || r.keyRows != nil {
		return r.presses
	}
	return nil
}

// columnOption is a release or a where.
type columnOption struct {
	name   option.Name
	column columns.Column
	values []string
}

// options returns those that take one of the reading's values for the release.
func (r *reading) options(s *survey, release string) (options []columnOption) {
	one := *r
	if len(r.releases) > 1 {
		one.releases = []string{release}
		if r.hasPressWord {
			one.presses = words.StatesIn(r.column.Words, r.column.distinct).PressesFor(release)
		}
	}
	if r.keyRows != nil && !s.roles.IsLeftToUser(r.keyRows.column.Column) {
		options = append(options, columnOption{option.Where, r.keyRows.column.Column, []string{r.keyRows.value}})
	}
	return append(options,
		columnOption{option.Release, r.column.Column, one.releases},
		columnOption{option.Where, r.column.Column, one.pressesToPick(s.roles.Head.IsAll)})
}

// choice returns the same options, for the user to give.
func (r *reading) choice(s *survey, release string) (choice problem.Options) {
	for _, one := range r.options(s, release) {
		choice = append(choice, one.column.Picking(one.name, one.values...)...)
	}
	return choice
}

// reversed returns the reading in which the presses and the releases have changed places.
func (r *reading) reversed() *reading {
	reversed := *r
	reversed.presses, reversed.releases = r.releases, r.presses
	return &reversed
}

func (r *reading) firstReleaseLine(s *survey) int { return s.line(r.column.first(r.releases[0])) }

const releaseAdvice = "give release the column=value that means a release, or where with every value if none does"

// askAbout is the refusal of a reading that can't be applied.
func askAbout(s *survey, r *reading) error {
	column, line := r.column, r.firstReleaseLine(s)
	var refusal *problem.Problem
	switch {
	case r.wording == noWords && len(r.presses) > 1:
		refusal = ambiguous(line, "for each button the column %s takes turns between %s and other numbers, like releases and presses",
			column, problem.Quote(r.releases[0])).AdviseOn(option.Release, releaseAdvice)
	case r.wording == noWords:
		line = max(line, s.line(column.first(r.presses[0]))) // Either value may be the release.
		refusal = ambiguous(line, "for each button the column %s takes turns between %s and %s, like presses and releases",
			column, problem.Quote(r.presses[0]), problem.Quote(r.releases[0])).
			AdviseOn(option.Release, releaseAdvice)
		refusal.Choices = []problem.Options{r.reversed().choice(s, r.presses[0])}
	case len(r.releases) > 1:
		refusal = ambiguous(line, "the column %s has several words for a release, %s", column, problem.List(r.releases)).
			AdviseOn(option.Release, releaseAdvice)
	default:
		refusal = ambiguous(line, "%s in the column %s may mean a release, but many such rows do not follow a press of their button",
			problem.Quote(r.releases[0]), column).
			AdviseOn(option.Release, releaseAdvice)
	}
	for _, release := range r.releases[:min(len(r.releases), problem.MostListed)] {
		refusal.Choices = append(refusal.Choices, r.choice(s, release))
	}
	// Releases that pair with nothing give no holds, but gaps can be measured without them.
	mayNotPair := r.verdict == ask || len(r.releases) > 1
	if r.wording != noWords && mayNotPair && !s.roles.Asked.Hold {
		refusal.Choices = append(refusal.Choices, column.Picking(option.Except, r.releases...))
	}
	refusal.Choices = append(refusal.Choices, s.neither(column))
	return refusal
}

// askWhichDurations is the refusal of a log in which both the presses and the releases have a duration.
func askWhichDurations(s *survey, r *reading) error {
	refusal := ambiguous(r.firstReleaseLine(s), "the column %s seems to tell presses from releases, and both have a duration", r.column).
		AdviseOn(option.Where, "pick the rows that count with where")
	refusal.Choices = []problem.Options{
		r.column.Picking(option.Where, r.presses...),
		r.column.Picking(option.Where, r.releases...),
		s.neither(r.column),
	}
	return refusal
}

// askWhichColumn is the refusal of two columns that would each be applied, as one for keys and one for clicks would.
func askWhichColumn(s *survey, best, other *reading) error {
	refusal := ambiguous(best.firstReleaseLine(s), "the columns %s and %s both seem to mark releases, but not in the same rows",
		best.column, other.column).
		AdviseOn(option.Release, releaseAdvice)
	refusal.Choices = []problem.Options{
		best.choice(s, best.releases[0]),
		other.choice(s, other.releases[0]),
		s.neither(best.column, other.column),
	}
	return refusal
}

// releasesPair reports whether the head has releases that pair with presses under the columns' button.
func releasesPair(roles *columns.Roles) bool {
	s := newSurvey(roles)
	applyGroups(s)
	if roles.HasReleaseRows() {
		r := givenReading(s)
		return r != nil && r.verdict == accept
	}
	return slices.ContainsFunc(allReadings(s), func(r *reading) bool { return r.verdict == accept })
}
