package eventlog

import (
	"slices"
	"strconv"
	"strings"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// This file guesses at columns that are only likely. A guess is never used, only suggested.

// mostColumns is how many columns are looked at, where each costs a search of the row.
const mostColumns = 256

// explainMissing adds a suggestion to the refusal of a table's header.
func (r *Reader) explainMissing(refusal *problem.Problem, names header, f found) error {
	if first, err := r.rows.Next(min(lookAheadRows, r.config.Batch)); err == nil {
		refusal.Suggest = r.config.guessColumns(names, f, r.lookAhead(first))
	} else if f.fit < rows.LooseFit && !slices.ContainsFunc(names, func(name []byte) bool { return len(name) > 0 }) {
		return err
	}
	return refusal
}

// option returns what to give an option so that it means the column.
func (h header) option(column int) string {
	if name := h.name(column); name != "" && h.count(name) == 1 && !strings.Contains(name, "=") {
		return name
	}
	return strconv.Itoa(column + 1)
}

// profile is what the first rows show of a column.
type profile struct {
	index    int
	name     Name
	distinct int
	isTime   bool // its values are times, which mostly rise and do not merely number the rows
	isButton bool // it has values, which could be buttons
}

func profileOf(sample *rows.Batch, names header, index int) profile {
	p := profile{index: index, name: SplitName(names[index]), isTime: true, isButton: true}
	var times push.TimeReader
	var last push.Time
	var filled, rises, falls, unitSteps int
	seen := map[string]bool{}
	for _, value := range allValues(sample, rows.Column{Index: index, Name: names.name(index)}) {
		if len(value.Text) == 0 || value.Kind == rows.Null || IsNoResponse(value.Text) {
			continue
		}
		seen[string(value.Text)] = true
		time, spelling, timeErr := times.Read(withDecimalPoint(value.Text, ';'))
		_, buttonErr := push.ParseButton(value.Text)
		p.isTime = p.isTime && timeErr == nil
		p.isButton = p.isButton && buttonErr == nil && value.Kind == rows.Text && len(value.Text) <= maxName && (timeErr != nil || spelling.Kind == push.Number)
		if filled++; filled > 1 && time.Less(last) {
			falls++
		} else if filled > 1 && last.Less(time) {
			if rises++; time.Sub(last) == (push.Time{Whole: 1}) {
				unitSteps++
			}
		}
		last = time
	}
	numbersRows := rises > 1 && unitSteps == rises && !p.name.HasAny(timeWords+" sec secs seconds")
	p.distinct = len(seen)
	p.isTime = p.isTime && filled > 0 && (rises > 0 || filled == 1) && 8*falls <= rises && !numbersRows && !p.name.HasAny(DurationWords)
	p.isButton = p.isButton && filled > 0 && (!numbersRows || falls > 0 || len(names) == 2)
	return p
}

// allValues returns a column's value in every row of b.
func allValues(b *rows.Batch, column rows.Column) []rows.Value {
	all := make([]int32, len(b.Rows))
	for i := range all {
		all[i] = int32(i)
	}
	return b.Values(&column, all, nil)
}

// guessColumns suggests the button and the time that f lacks, where sample shows which they are.
func (s *Selection) guessColumns(names header, f found, sample *rows.Batch) (guess problem.Suggestion) {
	var others []profile
	for index := range min(len(names), mostColumns) {
		if index != f.button && index != f.time {
			others = append(others, profileOf(sample, names, index))
		}
	}
	if f.time == absent && s.Time == "" {
		isTime := func(p profile) bool { return p.isTime }
		if f.time = choose(others, isTime, timeWords, pressWords+" onset", likelyTimes); f.time != absent {
			guess.Time = names.option(f.time)
		}
	}
	if f.button == absent && s.Button == "" {
		isButton := func(p profile) bool {
			return p.isButton && p.index != f.time && (!p.isTime || len(names) == 2 || p.name.HasAny(likelyButtons))
		}
		// Without a likely name, a column of one or two values may as well say "down" or "up".
		varies := func(p profile) bool {
			return isButton(p) && (p.distinct > 2 || len(names) == 2) && !p.name.HasAny(FractionWords+" "+DurationWords+" rt")
		}
		isNamed := func(p profile) bool {
			return isButton(p) && p.name.HasAny(likelyButtons) && (p.name.HasAny(keyWords) || p.name.HasOnly(likelyButtons+" scan ascii "+keyQualifiers)) &&
				(p.distinct > 1 || len(sample.Rows) <= 2)
		}
		if f.button = choose(others, isNamed, keyWords, likelyButtons); f.button == absent && f.time != absent {
			f.button = choose(others, varies)
		}
		if f.button != absent {
			guess.Button = names.option(f.button)
		}
	}
	if len(names.name(0)) == 0 && guess.Button == "" && f.button == absent {
		return problem.Suggestion{} // with one number given, the other column would be taken for granted
	}
	return guess
}

// TimeFirst suggests reading each pair the other way round.
func TimeFirst() problem.Suggestion { return problem.Suggestion{Time: "1", Button: "2"} }

// explainPairs adds to the refusal of a log's first pair, if most pairs have a
// time and then a name. It may read on, which voids b.
func (r *Reader) explainPairs(refusal *problem.Problem, b *rows.Batch) {
	b = r.lookAhead(b)
	names := 0
	for _, value := range allValues(b, rows.Column{Index: 1}) {
		if value.Kind == rows.Text && !rows.StartsLikeNumber(value.Text) {
			names++
		}
	}
	if len(b.Rows) > 1 && 2*names > len(b.Rows) && profileOf(b, reversedPairNames, 0).isTime {
		refusal.Detail += "; the time seems to come first, so use time=1 and button=2"
		refusal.Suggest = TimeFirst()
	}
}

// choose returns the only column that fits, or else the first that fits and
// has one of the words, trying each list in turn.
func choose(columns []profile, fits func(profile) bool, lists ...Words) int {
	fitting := slices.DeleteFunc(slices.Clone(columns), func(p profile) bool { return !fits(p) })
	if len(fitting) == 1 {
		return fitting[0].index
	}
	for _, list := range lists {
		if i := slices.IndexFunc(fitting, func(p profile) bool { return p.name.HasAny(list) && !p.name.HasAny(releaseWords+" end") }); i >= 0 {
			return fitting[i].index
		}
	}
	return absent
}

// findFilledButton returns a column that is named like a button, and has a value in a row that has no button.
func (r *Reader) findFilledButton(b *rows.Batch, row int) string {
	names := header(r.Layout().Header)
	if names == nil {
		names = b.Names(nil, row)
	}
	for index, name := range names[:min(len(names), mostColumns)] {
		if len(name) > 0 && rankButton(SplitName(name)) > 0 {
			if value := b.Value(rows.Column{Index: index, Name: names.name(index)}, row); value.Kind == rows.Text && len(value.Text) > 0 {
				return names.option(index)
			}
		}
	}
	return ""
}
