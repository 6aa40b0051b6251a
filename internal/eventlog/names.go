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

// These are the usual names, the best first. They come before any name that is read by its words.
var (
	buttonNames = []string{"button", "key", "keycode", "response"}
	timeNames   = []string{"time", "timestamp", "time_elapsed", "t", "ts"}
	dateNames   = []string{"date", "datum", "fecha", "day", "jour", "dag", "día"}
)

// roles holds the indexes of the columns in use. Each is absent if the header has none.
type roles struct {
	button, time, releaseTime int
	fit                       rows.Fit
}

// find chooses the columns in a header. Unless byWords, it takes only the usual names.
func (s *Selection) find(h *header, byWords bool) roles {
	r := roles{button: h.usualButton(), time: h.usualTime(), releaseTime: s.findReleaseTime(h), fit: rows.ExactFit}
	if s.Button != "" {
		r.button = h.given(s.Button)
	} else if r.button == absent && byWords {
		// Columns that tie, such as key_code and key_name, tell the same keys apart, so the first will do.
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

func (s *Selection) findReleaseTime(h *header) int {
	switch release := s.Release(); {
	case !s.Hold || release.HasValue:
		return absent
	case release.Column != "":
		return h.given(release.Column)
	}
	return h.onlyBest(rankRelease)
}

// rank says how well a name suits a role. A higher one is better.
type rank int

// unsuited is the rank of a name that is not sure to have the role.
const unsuited rank = 0

const (
	responseRank rank = 1 + iota
	keyRank
	buttonRank
)

func rankButton(name words.Name) rank {
	switch {
	case !name.HasOnly(words.Key, words.Button, words.Response, words.KeyQualifier):
		return unsuited
	case name.HasAny(words.Button):
		return buttonRank
	case name.HasAny(words.Key):
		return keyRank
	case name.HasAny(words.Response):
		return responseRank
	}
	return unsuited
}

const (
	releaseRank rank = 1 + iota
	plainRank
	utcRank
	pressRank
)

func rankTime(name words.Name) rank {
	switch {
	case !name.HasAny(words.Time):
		return unsuited
	case !name.HasOnly(words.Time, words.TimeQualifier, words.Press, words.Release):
		return unsuited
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
func rankRelease(name words.Name) rank {
	return rankIf(rankTime(name) == releaseRank && !name.HasAny(words.Press))
}

func rankPress(name words.Name) rank { return rankIf(rankTime(name) == pressRank) }

func rankDate(name words.Name) rank {
	return rankIf(name.HasAny(words.Date) && name.HasOnly(words.Date, words.TimeQualifier))
}

func rankIf(suits bool) rank {
	if suits {
		return 1
	}
	return unsuited
}

func (h *header) firstOf(names []string) int {
	for _, name := range names {
		if column := h.index(name); column != absent {
			return column
		}
	}
	return absent
}

func (h *header) usualButton() int {
	if column := h.firstOf(buttonNames); column != absent {
		return column
	}
	// The puzzle calls the button "index", but beside other columns that is a row's number.
	if named := len(h.names) - h.count(""); named == 2 {
		return h.index("index")
	}
	return absent
}

// usualTime returns the column that has a usual name for a time, unless the header has a better one.
func (h *header) usualTime() int {
	column := h.firstOf(timeNames)
	if column == absent {
		column = h.onlyStartingWithTime()
	}
	if hasNoOtherTime := len(h.names) <= 2; column == absent || hasNoOtherTime {
		return column
	}
	// Beside the times of a press and its release, a timestamp says when the row was written.
	if press := h.pressBesideRelease(); press != absent {
		return press
	}
	// A name such as time_release gives way to any other time.
	if h.wordsAt(column).Unjoined().HasAny(words.Release) {
		if other, _ := h.best(rankTime); other != absent {
			return other
		}
	}
	return column
}

func (h *header) pressBesideRelease() int {
	if h.onlyBest(rankRelease) == absent {
		return absent
	}
	return h.onlyBest(rankPress)
}

func (h *header) onlyStartingWithTime() int {
	column := slices.IndexFunc(h.names, startsWithTime)
	if column == absent || slices.ContainsFunc(h.names[column+1:], startsWithTime) {
		return absent
	}
	return column
}

// startsWithTime leaves out the names that start so but hold no time.
func startsWithTime(name []byte) bool {
	name = bytes.TrimSpace(name)
	if len(name) < len("time") || !rows.SameName(name[:len("time")], "time") {
		return false
	}
	return !words.Split(name).HasAny("timed timedout timeout out timezone zone")
}

// timeByWords takes a release's time only from a name whose words stand apart, since a joined "up" may be chance.
func (h *header) timeByWords() int {
	column := h.onlyBest(rankTime)
	if column == absent {
		return absent
	}
	name := h.wordsAt(column)
	if !name.HasAny(words.Release) && name.Unjoined().HasAny(words.Release) {
		return absent
	}
	return column
}

// date returns the column of dates that may go with times of day.
func (h *header) date() int {
	if column := h.firstOf(dateNames); column != absent {
		return column
	}
	column, _ := h.best(rankDate)
	return column
}

// onlyBest returns the column of the highest rank, or absent if another shares that.
func (h *header) onlyBest(rankOf func(words.Name) rank) int {
	if column, isTied := h.best(rankOf); !isTied {
		return column
	}
	return absent
}

// best returns the first column of the highest rank. Where no name has a rank, it tries again with joined words split.
func (h *header) best(rankOf func(words.Name) rank) (column int, isTied bool) {
	column, isTied = h.highest(rankOf)
	if column != absent || len(h.names) > mostColumns {
		return column, isTied
	}
	return h.highest(func(name words.Name) rank { return rankOf(name.Unjoined()) })
}

func (h *header) highest(rankOf func(words.Name) rank) (column int, isTied bool) {
	column = absent
	highest := unsuited
	for i, name := range h.names {
		if len(name) < 2 || rows.StartsLikeNumber(name) {
			continue
		}
		switch found := rankOf(h.wordsAt(i)); {
		case found > highest:
			column, highest = i, found
			isTied = false
		case found == highest:
			isTied = true
		}
	}
	return column, isTied
}

// check refuses a header that lacks a column in use, or has its name twice. The refusal lists the names that are shown.
func (s *Selection) check(h *header, r roles, shown *header) *problem.Problem {
	if s.Time != "" && r.releaseTime != absent && h.given(s.Time) == r.releaseTime {
		return problem.MissingColumn.Because(
			"the column %s is both the time and the release; give time the column of presses", problem.Quote(s.Time))
	}
	refusal := cmp.Or(
		shown.check(Use{Option: "button", Column: s.Button}, r.button),
		shown.check(Use{Option: "time", Column: s.Time}, r.time))
	for _, use := range s.Uses {
		refusal = cmp.Or(refusal, shown.check(use, h.given(use.Column)))
	}
	return refusal
}
