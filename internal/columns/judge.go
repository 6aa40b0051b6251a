package columns

import (
	"bytes"
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file makes a Selection a [rows.Judge], which tells package rows what some cells would mean.

// Header says how well a table's line serves as its header.
func (s *Selection) Header(cells [][]byte, separator byte) rows.Fit {
	h := newHeader(cells)
	numbers := h.countNumbers()
	found := s.find(h, h.isMostlyNames(numbers))
	width := s.widthByNumber()
	if width == 0 {
		return found.fit
	}
	hasTime := s.hasTimeByNumber(cells, separator)
	if numbers == 0 && !hasTime {
		return found.fit
	}

	// Columns are given by number, so a line with numbers is data unless it has their names.
	mayBeData := hasTime && len(cells) >= width && s.mayBeNamedByChance(h, found)
	if s.hasNames(h, found) && !mayBeData {
		return found.fit
	}
	if len(cells) < max(width, 2) {
		return rows.NoFit
	}
	if hasTime || isNumbered(s.Time) {
		return rows.IsData
	}
	return rows.NoFit
}

func (h *header) countNumbers() (numbers int) {
	for _, name := range h.names {
		if clock.StartsLikeNumber(name) {
			numbers++
		}
	}
	return numbers
}

// isMostlyNames reports whether a line is worth reading by its words, which is slow and in vain for a row of data.
// A tab inside a cell shows that the line was split at the wrong separator.
func (h *header) isMostlyNames(numbers int) bool {
	// A header may have a few names such as "1st_try", but a row has at least its time.
	const namesForEachNumber = 4
	hasTab := func(name []byte) bool { return bytes.IndexByte(name, '\t') >= 0 }
	return namesForEachNumber*numbers < len(h.names) && !slices.ContainsFunc(h.names, hasTab)
}

// hasNames reports whether a line has both columns by name, and not only by number.
func (s *Selection) hasNames(h *header, found indexes) bool {
	isNamed := func(column string, index int) bool { return column == "" || h.index(column) == index }
	return found.fit >= rows.LooseFit && isNamed(s.Button, found.button) && isNamed(s.Time, found.time)
}

// mayBeNamedByChance reports whether a line has the options' numbers among its cells as a row of data might.
func (s *Selection) mayBeNamedByChance(h *header, found indexes) bool {
	if !s.NumbersButtonOrTime() {
		return false
	}
	// A word such as "time" is a name, though a single letter may be a key.
	if !isNumbered(s.Time) && len(h.name(found.time)) > len("t") {
		return false
	}
	areInPlace := found.button == indexOfNumber(s.Button) && found.time == indexOfNumber(s.Time)
	return areInPlace || !h.countsUp()
}

// countsUp reports whether the numbers among the names count up to the end, like the names that pandas makes.
func (h *header) countsUp() bool {
	first := slices.IndexFunc(h.names, clock.StartsLikeNumber)
	if first < 0 {
		return true
	}
	start, _ := clock.WholeNumber(h.names[first])
	for i, name := range h.names[first:] {
		if number, isWhole := clock.WholeNumber(name); !isWhole || number != start+int64(i) {
			return false
		}
	}
	return true
}

// NumbersButtonOrTime reports whether the user has given either by its number.
func (s *Selection) NumbersButtonOrTime() bool { return isNumbered(s.Button) || isNumbered(s.Time) }

// hasTimeByNumber reports whether cells would have a time if there were no header.
func (s *Selection) hasTimeByNumber(cells [][]byte, separator byte) bool {
	column := indexOfNumber(s.Time)
	if s.Time == "" {
		column = 1
		if column == indexOfNumber(s.Button) {
			return false
		}
	}
	return column != absent && column < len(cells) && clock.IsTime(cells[column], separator)
}

// HasTime reports whether a row has a time. If its column is given by number, it must be there.
func (s *Selection) HasTime(cells [][]byte, separator byte) bool {
	if isNumbered(s.Time) {
		return s.hasTimeByNumber(cells, separator)
	}
	return slices.ContainsFunc(cells, func(cell []byte) bool { return clock.IsTime(cell, separator) })
}

// Pair says in which order two cells can be a button and a time.
func (*Selection) Pair(left, right []byte, separator byte) (fit rows.PairFit) {
	// A number that is negative or very large is as likely a wrong time, and must not turn a table around.
	isButton := func(text []byte) bool {
		text = clock.WithDecimalPoint(nil, bytes.TrimSpace(text), separator)
		number, fault := clock.ParseWhole(text)
		return !clock.IsNumber(text) || fault == nil && number >= 0
	}
	leftSpelling, leftIsTime := clock.SpellingOf(left, separator)
	rightSpelling, rightIsTime := clock.SpellingOf(right, separator)

	// A fraction is no button, and nor is a clock reading that stands beside a number.
	isClockAndNumber := leftSpelling.Kind != clock.Number && rightSpelling.Kind == clock.Number
	leftIsOnlyTime := leftIsTime && (isClockAndNumber || !isButton(left))
	fit.Forward = rightIsTime && !leftIsOnlyTime

	rightHasNameLength := 0 < len(right) && len(right) <= push.MaxName
	rightIsButton := rightHasNameLength && isButton(right) && !words.IsNoResponse(right)
	fit.Backward = leftIsTime && rightIsButton

	leftIsDigits := len(left) > 0 && clock.DigitCount(left) == len(left)
	fit.IsNearMiss = rightIsTime || clock.StartsLikeNumber(right) || leftIsDigits
	return fit
}
