package survey

import (
	"bytes"
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/measure"
	"github.com/longpush/longpush/internal/rows"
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
	named := without(s.others, func(f *field) bool {
		return f.partRank() == noRank || f.isGroupedByUser()
	})
	slices.SortStableFunc(named, func(a, b *field) int { return a.partRank() - b.partRank() })
	const enough = 200 // rows, to see how long a part lasts
	sample := s.rows[:min(len(s.rows), enough)]
	lastCount := 0
	for _, f := range named {
		if s.asked.Auto && f.partRank() <= sessionRank && s.applyGroup(f) {
			continue
		}
		count := s.runsOf(f.Column, sample).count
		lasts := 2*count <= len(sample)+1
		isTwin := count > 2 && count == lastCount // as a sentence's text is of its id
		if lasts && !isTwin && len(s.plan.Parts) < measure.MaxColumns {
			s.plan.Parts = append(s.plan.Parts, f.Field)
			lastCount = count
		}
	}
}

// applyGroup reports whether that settles a column which is named for a participant or a session.
func (s *survey) applyGroup(f *field) bool {
	runs := s.runsOf(f.Column, s.rows)
	hasOneValue := runs.count == 1 && s.head.IsAll
	if hasOneValue || !runs.areIDs {
		return hasOneValue
	}
	distinct := s.countDistinct(f)
	const fewRows = 4
	numbersRows := distinct == len(s.rows) && distinct > fewRows
	option, columns := "by", &s.plan.Selection.By
	if len(s.asked.By) > 0 { // more groups would change the rows of the answer
		option, columns = "restart", &s.plan.Selection.Restart
	}
	takeTurns := option == "restart" && f.partRank() == personRank && runs.count > distinct
	if numbersRows || takeTurns || len(*columns) == measure.MaxColumns {
		return false
	}
	*columns = append(slices.Clip(*columns), f.Option)
	tally := &eventlog.Tally{Field: f.Field, Most: 2}
	s.plan.Tallies = append(s.plan.Tallies, tally)
	s.plan.groups = append(s.plan.groups, group{option, tally})
	return true
}

// runs is how a column's values follow each other in some rows.
type runs struct {
	count  int  // of the stretches that have one value
	areIDs bool // they are short, and most rows have one
}

func (s *survey) runsOf(column rows.Column, picked []int32) runs {
	r := runs{areIDs: true}
	var last []byte
	blanks := 0
	for i, cell := range s.head.Each(column, picked) {
		if len(cell.Text) == 0 {
			blanks++
		}
		if i > 0 && bytes.Equal(cell.Text, last) {
			continue
		}
		r.count++
		r.areIDs = r.areIDs && cell.Kind != rows.Broken && len(cell.Text) <= measure.MaxGroupBytes/2
		last = cell.Text
	}
	r.areIDs = r.areIDs && 2*blanks <= len(picked)
	return r
}

func (s *survey) countDistinct(f *field) int {
	seen := map[string]bool{}
	for _, cell := range s.head.Each(f.Column, s.rows) {
		if !seen[string(cell.Text)] {
			seen[string(cell.Text)] = true
		}
	}
	return len(seen)
}
