package survey

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/measure"
	"github.com/longpush/longpush/internal/words"
)

// partWords name the parts of a study, the largest first. The first two are sure enough to apply.
var partWords = []words.List{
	"participant subject subj ppt user username writer typist player person student",
	"session sess recording",
	"sub pp pid uid worker",
	"sid file filename run game visit",
	"block level round task phase",
	"trial trials sentence phrase section item",
	"id",
}

const personRank, sessionRank, noRank = 0, 1, -1

// partRank returns the index in partWords of what a column names.
func (f *field) partRank() int {
	const qualifiers = "id uuid index idx i no nr num number n name code test this private public"
	name := f.name
	if len(name) == 1 && len(name[0]) >= len("userid") { // as in participantid
		name = words.Name{strings.TrimSuffix(name[0], "id")}
	}
	rank := slices.IndexFunc(partWords, func(list words.List) bool { return name.HasAny(list) })
	if rank == noRank || !name.HasOnly(partWords[rank], qualifiers) {
		return noRank
	}
	return rank
}

// findGroups keeps participants and sessions apart, and notes the smaller parts. It goes by
// names, since a second participant may first come long after the head.
func (s *survey) findGroups() {
	s.plan.groupOption = "by"
	if s.asked.ColumnsOf("by") != nil { // more groups would change the rows of the answer
		s.plan.groupOption = "restart"
	}
	named := without(s.others, func(f *field) bool {
		return f.partRank() == noRank || slices.Contains(f.GivenTo, "by") || slices.Contains(f.GivenTo, "restart")
	})
	slices.SortStableFunc(named, func(a, b *field) int { return a.partRank() - b.partRank() })
	const enough = 200 // rows, to see how long a part lasts
	sample := s.rows[:min(len(s.rows), enough)]
	lastRuns := 0
	for _, f := range named {
		if s.asked.Auto && f.partRank() <= sessionRank && s.applyGroup(s.valuesOf(f)) {
			continue
		}
		runs := readColumn(s.head, f, sample, enough).runs()
		lasts := 2*runs <= len(sample)+1
		isTwin := runs > 2 && runs == lastRuns // as a sentence's text is of its id
		if lasts && !isTwin && !s.asked.Hold && len(s.plan.Parts) < measure.MaxColumns {
			s.plan.Parts = append(s.plan.Parts, f.Field)
			lastRuns = runs
		}
	}
}

// applyGroup reports whether that settles a column which is named for a participant or a session.
func (s *survey) applyGroup(c *column) bool {
	if len(c.values) == 1 && s.head.IsAll {
		return true
	}
	const fewRows = 4
	option := s.plan.groupOption
	isNoID := func(value string) bool { return len(value) > measure.MaxGroupBytes/2 || !utf8.ValidString(value) }
	holdsIDs := !slices.ContainsFunc(c.values, isNoID) && 2*c.count(isEmpty) <= len(s.rows)
	numbersRows := len(c.values) == len(s.rows) && len(s.rows) > fewRows
	takeTurns := option == "restart" && c.partRank() == personRank && c.runs() > len(c.values)
	if !holdsIDs || numbersRows || takeTurns || len(s.plan.Selection.ColumnsOf(option)) == measure.MaxColumns {
		return false
	}
	tally := &eventlog.Tally{Field: c.Field, Most: 2}
	s.plan.use(option, c.Option)
	s.plan.Tallies = append(s.plan.Tallies, tally)
	s.plan.groups = append(s.plan.groups, tally)
	return true
}
