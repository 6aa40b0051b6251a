package survey

import (
	"slices"

	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/words"
)

// This file is about the columns that flag the rows which a held key sends again and again.

const (
	// followersForEachStray is how many flagged rows must follow their own button, for each that does not.
	// A held key's always do but where a row was lost. A stimulus that is shown again does about as often as not.
	followersForEachStray = 3
	// straysToIgnore is how many that do not follow show that the column means something else. One may be a lost row.
	straysToIgnore = 2
)

// findRepeats applies except to the rows that are flagged as repeats.
func findRepeats(s *survey) error {
	for _, column := range s.stateColumns() {
		flags := words.RepeatsIn(column.Words, column.distinct)
		if len(flags) == 0 || s.roles.HasWhereOn(column.Column) {
			continue
		}
		followers, strays := countFollowers(s, column, flags)
		switch {
		case followers > followersForEachStray*strays:
			s.apply(option.Except, column.Column, flags...)
			return nil
		case strays >= straysToIgnore:
		case s.roles.HasReleaseRows():
			// The releases show which presses are repeats, so the column is not needed.
		default:
			except := column.Picking(option.Except, flags...)
			refusal := ambiguous(s.line(column.first(flags[0])), "the column %s marks repeats, but not always of the button before", column).
				AdviseOn(option.Except, "give %s if they are a held key's, or else where with every value", except)
			refusal.Choices = []problem.Options{except, s.neither(column)}
			return refusal
		}
	}
	return refuseCountedRepeats(s)
}

// repeatColumns reads those that are named for repeats.
func (s *survey) repeatColumns() (named []*values) {
	for _, column := range s.others {
		if column.Words.FlagsRepeats() && len(named) < mostWatched {
			named = append(named, s.valuesOf(column))
		}
	}
	return named
}

// refuseCountedRepeats asks about a column that counts 0, 1, 2 and starts again.
// If no value comes back, it counts the rounds of a task.
func refuseCountedRepeats(s *survey) error {
	if s.roles.HasReleaseRows() {
		return nil
	}
	for _, column := range s.repeatColumns() {
		flags := words.FlagsIn(column.distinct)
		comesBack := countStretches(s.roles.Head, column.Column, s.rows) > len(column.distinct)
		countsFromZero := flags.IsCount && flags.No != nil
		if !countsFromZero || !comesBack || s.roles.IsLeftToUser(column.Column) {
			continue
		}
		followers, strays := countFollowers(s, column, flags.Yes)
		if followers <= followersForEachStray*strays && strays >= straysToIgnore {
			continue
		}
		where := column.Picking(option.Where, flags.No...)
		refusal := ambiguous(s.line(column.first(flags.Yes[0])), "the column %s may count a held key's repeats", column).
			AdviseOn(option.Where, "give %s if it does, or else where with every value", where)
		refusal.Choices = []problem.Options{where, s.neither(column)}
		return refusal
	}
	return nil
}

// findNewPresses finds the flag by which a log with releases says that a press is no repeat.
func findNewPresses(s *survey) error {
	if !s.roles.HasReleaseRows() {
		return nil
	}
	if value, _ := s.linuxColumns(); value != nil && value.Is(s.roles.Releases.Column) {
		s.roles.NewPresses = columns.Filter{Column: value.Column, Values: []string{linuxPress}}
		return nil
	}
	for _, column := range s.repeatColumns() {
		flags := words.FlagsIn(column.distinct)
		if _, strays := countFollowers(s, column, flags.Yes); strays < straysToIgnore && !flags.IsCount {
			s.roles.NewPresses = columns.Filter{Column: column.Column, Values: flags.No}
			return nil
		}
	}
	return nil
}

// countFollowers counts the flagged presses that have the button of the press before in their run, and those that do not.
func countFollowers(s *survey, column *values, flags []string) (followers, strays int) {
	log := s.evidence()
	lastKeyOf := map[int]int{}
	for _, i := range s.presses() {
		row := log[i]
		lastKey, hasPress := lastKeyOf[row.Run]
		lastKeyOf[row.Run] = row.Key
		switch {
		case !slices.Contains(flags, column.at(i)):
		case !hasPress: // A recording may begin while a key is held.
		case lastKey == row.Key:
			followers++
		default:
			strays++
		}
	}
	return followers, strays
}
