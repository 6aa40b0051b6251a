package eventlog

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file says which names are sure to mean a button, a time, a release or a date.

// The usual names, best first. They come before any name that is read by its words.
var (
	buttonNames = []string{"button", "key", "keycode", "response"}
	timeNames   = []string{"time", "timestamp", "time_elapsed", "t", "ts"}
	dateNames   = []string{"date", "day"}
)

// roles is the indexes of the columns in use, each absent if there is none.
type roles struct {
	button, time int
	releaseTime  int // only for hold
	fit          rows.Fit
}

// find chooses the columns in a header. Unless byWords, it takes only the usual names.
func (s *Selection) find(h header, byWords bool) roles {
	r := roles{button: h.usualButton(), time: h.usualTime(), releaseTime: s.findReleaseTime(h), fit: rows.ExactFit}
	if s.Button != "" {
		r.button = h.given(s.Button)
	} else if r.button == absent && byWords {
		// Columns that tie, such as key_code and key_name, tell the same keys apart.
		r.button, _ = h.best(rankButton)
		r.fit = rows.LooseFit
	}
	if s.Time != "" {
		r.time = h.given(s.Time)
	} else if r.time == absent && byWords {
		r.time = h.timeByWords()
		r.fit = rows.LooseFit
	}
	if r.time == r.button || r.time == r.releaseTime {
		r.time = absent
	}
	switch {
	case r.button == absent && r.time == absent:
		r.fit = rows.NoFit
	case r.button == absent || r.time == absent:
		r.fit = rows.PartialFit
	}
	return r
}

func (s *Selection) findReleaseTime(h header) int {
	switch release := s.Release(); {
	case !s.Hold || release.HasValue:
		return absent
	case release.Column != "":
		return h.given(release.Column)
	}
	_, column := h.best(rankRelease)
	return column
}

// rankButton is 0 for a name that is not sure to be the button's, and else higher for a better one.
func rankButton(name words.Name) int {
	switch {
	case !name.HasOnly(words.Key, words.Button, words.Response, words.KeyQualifier):
		return 0
	case name.HasAny(words.Button):
		return 3
	case name.HasAny(words.Key):
		return 2
	}
	return rankIf(name.HasAny(words.Response))
}

// The ranks of a time's name.
const (
	releaseRank = 1 + iota
	plainRank
	utcRank
	pressRank
)

// rankTime is rankButton for the time.
func rankTime(name words.Name) int {
	switch {
	case !name.HasAny(words.Time) || !name.HasOnly(words.Time, words.TimeQualifier, words.Press, words.Release):
		return 0
	case name.HasAny(words.Release):
		return releaseRank
	case name.HasAny(words.Press):
		return pressRank
	case name.HasAny("utc"):
		return utcRank
	}
	return plainRank
}

// rankRelease leaves out durations, such as press_to_release_time.
func rankRelease(name words.Name) int {
	return rankIf(rankTime(name) == releaseRank && !name.HasAny(words.Press))
}

func rankIf(fits bool) int {
	if fits {
		return 1
	}
	return 0
}

func (h header) firstOf(names []string) int {
	for _, name := range names {
		if column := h.index(name); column != absent {
			return column
		}
	}
	return absent
}

func (h header) usualButton() int {
	// Beside other columns, "index" is usually a row number.
	if column := h.firstOf(buttonNames); column != absent || len(h)-h.count("") != 2 {
		return column
	}
	return h.index("index")
}

func (h header) usualTime() int {
	if column := h.firstOf(timeNames); column != absent {
		return column
	}
	column := slices.IndexFunc(h, startsWithTime)
	if column == absent || slices.ContainsFunc(h[column+1:], startsWithTime) {
		return absent
	}
	if words.Split(h[column]).Unjoined().HasAny(words.Release) {
		if press, _ := h.best(rankTime); press != absent {
			return press
		}
	}
	return column
}

// timeByWords takes a release's time only from a name whose words stand apart.
func (h header) timeByWords() int {
	_, column := h.best(rankTime)
	name := words.Split(h.name(column))
	if name.Unjoined().HasAny(words.Release) && !name.HasAny(words.Release) {
		return absent
	}
	return column
}

// startsWithTime leaves out the names that start so but hold no time.
func startsWithTime(name []byte) bool {
	name = bytes.TrimSpace(name)
	startsSo := len(name) >= len("time") && rows.SameName(name[:len("time")], "time")
	return startsSo && !words.Split(name).HasAny("timed timedout timeout out timezone zone")
}

// best returns the first column of the highest rank, and that again as only unless another shares
// its rank. Where no name has a rank, it parts words that nothing stands between.
func (h header) best(rank func(words.Name) int) (first, only int) {
	first, only = h.highest(rank)
	if first != absent || len(h) > mostFields {
		return first, only
	}
	return h.highest(func(name words.Name) int { return rank(name.Unjoined()) })
}

func (h header) highest(rank func(words.Name) int) (first, only int) {
	first, only = absent, absent
	highest := 0
	for i, name := range h {
		if len(name) < 2 || rows.StartsLikeNumber(name) {
			continue
		}
		switch r := rank(words.Split(name)); {
		case r > highest:
			first, only = i, i
			highest = r
		case r == highest:
			only = absent
		}
	}
	return first, only
}

// date returns the column of dates that may go with times of day.
func (h header) date() int {
	if column := h.firstOf(dateNames); column != absent {
		return column
	}
	column, _ := h.best(func(name words.Name) int { return rankIf(name.HasAny("date") && name.HasOnly(words.TimeQualifier)) })
	return column
}

// check refuses a header that lacks a column in use, or has its name twice. The refusal lists the names that are shown.
func (s *Selection) check(h header, r roles, shown header) *problem.Problem {
	refusal := cmp.Or(
		shown.check(Use{Option: "button", Column: s.Button}, r.button),
		shown.check(Use{Option: "time", Column: s.Time}, r.time))
	if s.Time != "" && r.releaseTime != absent && h.given(s.Time) == r.releaseTime {
		refusal = problem.MissingColumn.Because(
			"the column %s is both the time and the release; give time the column of presses", problem.Quote(s.Time))
	}
	for _, use := range s.Uses {
		refusal = cmp.Or(refusal, shown.check(use, h.given(use.Column)))
	}
	return refusal
}
