package eventlog

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/longpush/longpush/internal/rows"
)

// This file says which names mean a button, a time or a date.

// The usual names, best first. They come before any name that is read by its words.
var (
	buttonNames = []string{"button", "key", "keycode", "response"}
	timeNames   = []string{"time", "timestamp", "time_elapsed", "t", "ts"}
	dateNames   = []string{"date", "day"}
)

// Words is a list of words in lower case, parted by spaces.
type Words string

// Has reports whether word is in the list.
func (list Words) Has(word string) bool {
	for rest := string(list); word != ""; {
		at := strings.Index(rest, word)
		if at < 0 {
			break
		}
		start, end := len(list)-len(rest)+at, len(list)-len(rest)+at+len(word)
		if (start == 0 || list[start-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return true
		}
		rest = rest[at+1:]
	}
	return false
}

// Name is the words of a name in any style: PRESS_TIME, keyCode or "Time (ms)".
type Name []string

// SplitName returns a name's words, in lower case.
func SplitName(text []byte) (name Name) {
	const longest = 64 // a longer text is a sentence
	if len(text) > longest {
		return nil
	}
	for _, part := range strings.FieldsFunc(string(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		from := 0
		for i := 1; i < len(part); i++ {
			startsWord := isUpper(part[i]) && (isLower(part[i-1]) || i+1 < len(part) && isLower(part[i+1]))
			if startsWord {
				name, from = append(name, strings.ToLower(part[from:i])), i
			}
		}
		name = append(name, strings.ToLower(part[from:]))
	}
	return name
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }

// HasAny reports whether one of the name's words is in list.
func (n Name) HasAny(list Words) bool { return slices.ContainsFunc(n, list.Has) }

// HasOnly reports whether all of the name's words are in list.
func (n Name) HasOnly(list Words) bool {
	return len(n) > 0 && !slices.ContainsFunc(n, func(word string) bool { return !list.Has(word) })
}

const (
	keyWords      Words = "key keys keycode keyname keystroke keypress keysym"
	keyQualifiers Words = "code name id value number pressed press char virtual vk mouse resp input"
	likelyButtons Words = "name char character letter symbol code scancode vk vkcode resp answer choice input note pitch which " + keyWords + " button btn response"

	timeWords      Words = "time timestamp datetime ts presstime eventtime unixtime"
	timeQualifiers Words = "stamp date utc unix epoch local event key button elapsed absolute system client server device log game iso in at of t " +
		"s sec secs second seconds ms msec millis milliseconds us µs usec micros microseconds ns nanos nanoseconds"
	pressWords   Words = "press pressed down keydown keypress presstime"
	releaseWords Words = "release released up keyup"
	likelyTimes  Words = "onset clock when tick ticks frame offset millis ms seconds sec elapsed date created start rt t " + timeWords + " " + pressWords

	// FractionWords name the parts of a second.
	FractionWords Words = "ms msec millis millisecond milliseconds usec micros microsecond microseconds nsec nanos nanosec nanosecond nanoseconds"

	// DurationWords mark a column that holds how long something took, not when.
	DurationWords Words = "duration delay delta interval latency reaction hold held dwell flight gap diff iki"
)

// rankButton is 0 for a name that is not sure to be the button's, and else higher for a better one.
func rankButton(name Name) int {
	switch {
	case !name.HasOnly(keyWords + " button btn response " + keyQualifiers):
		return 0
	case name.HasAny("button btn"):
		return 3
	case name.HasAny(keyWords):
		return 2
	case name.HasAny("response"):
		return 1
	}
	return 0
}

// rankTime is rankButton for the time.
func rankTime(name Name) int {
	switch {
	case !name.HasAny(timeWords) || !name.HasOnly(timeWords+" "+timeQualifiers+" "+pressWords+" "+releaseWords):
		return 0
	case name.HasAny(releaseWords):
		return 1
	case name.HasAny(pressWords):
		return 4
	case name.HasAny("utc"):
		return 3
	}
	return 2
}

// header is a table's header, or the names of an object's members.
type header [][]byte

const absent = rows.NoIndex

func (h header) index(want string) int {
	return slices.IndexFunc(h, func(name []byte) bool { return rows.SameName(name, want) })
}

func (h header) count(want string) (count int) {
	for _, name := range h {
		if rows.SameName(name, want) {
			count++
		}
	}
	return count
}

func (h header) name(column int) string { return string(bytes.TrimSpace(h[column])) }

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
	if column := h.firstOf(buttonNames); column != absent || h.index("index") == absent || len(h)-h.count("") != 2 {
		return column
	}
	return h.index("index")
}

func (h header) usualTime() int {
	only := h.firstOf(timeNames)
	if only != absent {
		return only
	}
	for column, name := range h {
		if name = bytes.TrimSpace(name); len(name) >= len("time") && rows.SameName(name[:len("time")], "time") && !isNoTime(name) {
			if only != absent {
				return absent
			}
			only = column
		}
	}
	if only != absent && SplitName(h[only]).HasAny(releaseWords) {
		if press, _ := h.best(rankTime); press != absent {
			return press
		}
	}
	return only
}

// isNoTime knows the names that start with "time" but hold none.
func isNoTime(name []byte) bool {
	return SplitName(name).HasAny("timed timedout timeout out timezone zone")
}

// best returns the first column of the highest rank, and whether another shares that rank.
func (h header) best(rank func(Name) int) (column int, isTie bool) {
	column = absent
	highest := 0
	for i, name := range h {
		if len(name) < 2 || rows.StartsLikeNumber(name) {
			continue
		}
		if r := rank(SplitName(name)); r > highest {
			column, highest, isTie = i, r, false
		} else if r > 0 && r == highest {
			isTie = true
		}
	}
	return column, isTie
}

// date returns the column of dates that may go with times of day.
func (h header) date() int {
	if column := h.firstOf(dateNames); column != absent {
		return column
	}
	column, _ := h.best(func(name Name) int {
		if name.HasAny("date") && name.HasOnly(timeQualifiers) {
			return 1
		}
		return 0
	})
	return column
}
