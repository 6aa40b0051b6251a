package columns

import (
	"bytes"
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file chooses the columns in a header. Package words says what each name would mean.

// indexes holds the indexes of the columns in use. Each is absent if the header has none.
type indexes struct {
	button, time, releaseTime int
	fit                       rows.Fit
}

// find chooses the columns in a header. Unless byWords, it takes only the usual names.
func (s *Selection) find(h *header, byWords bool) indexes {
	r := indexes{button: h.usualButton(), time: h.usualTime(), releaseTime: s.findReleaseTime(h), fit: rows.ExactFit}
	if s.Button != "" {
		r.button = h.given(s.Button)
	} else if r.button == absent && byWords {
		// Columns that tie, such as key_code and key_name, tell the same keys apart, so the first will do.
		r.button, _ = h.best(words.Name.AsButton)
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
	return h.onlyBest(words.Name.AsReleaseTime)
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
	if column := h.firstOf(words.UsualButtons); column != absent {
		return column
	}
	// The puzzle calls the button "index", but beside other columns that is a row's number.
	if named := len(h.names) - h.count(""); named == 2 {
		return h.index(words.PuzzleButton)
	}
	return absent
}

// usualTime returns the column that has a usual name for a time, unless the header has a better one.
func (h *header) usualTime() int {
	column := h.firstOf(words.UsualTimes)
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
		if other, _ := h.best(words.Name.AsTime); other != absent {
			return other
		}
	}
	return column
}

func (h *header) pressBesideRelease() int {
	if h.onlyBest(words.Name.AsReleaseTime) == absent {
		return absent
	}
	return h.onlyBest(words.Name.AsPressTime)
}

// IsTimeAGuess reports whether the time was found only because its name starts with "time", as time_limit does.
func (r *Roles) IsTimeAGuess() bool {
	if r.Asked.Time != "" || !r.HaveNames() || slices.Contains(words.UsualTimes, strings.ToLower(r.Time.Label)) {
		return false
	}
	return r.Time.Words.AsTime() == words.Unsuited && r.Time.Words.Unjoined().AsTime() == words.Unsuited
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
	return !words.Split(name).HasAny(words.NoMoment)
}

// timeByWords takes a release's time only from a name whose words stand apart, since a joined "up" may be chance.
func (h *header) timeByWords() int {
	column := h.onlyBest(words.Name.AsTime)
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
	if column := h.firstOf(words.UsualDates); column != absent {
		return column
	}
	column, _ := h.best(words.Name.AsDate)
	return column
}

// onlyBest returns the column of the highest rank, or absent if another shares that.
func (h *header) onlyBest(rankOf func(words.Name) words.Rank) int {
	if column, isTied := h.best(rankOf); !isTied {
		return column
	}
	return absent
}

// best returns the first column of the highest rank. Where no name has a rank, it tries again with joined words split.
func (h *header) best(rankOf func(words.Name) words.Rank) (column int, isTied bool) {
	column, isTied = h.highest(rankOf)
	if column != absent || len(h.names) > mostColumns {
		return column, isTied
	}
	return h.highest(func(name words.Name) words.Rank { return rankOf(name.Unjoined()) })
}

func (h *header) highest(rankOf func(words.Name) words.Rank) (column int, isTied bool) {
	column = absent
	highest := words.Unsuited
	for i, name := range h.names {
		if len(name) < 2 || clock.StartsLikeNumber(name) {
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
