package eventlog

import (
	"bytes"
	"slices"

	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file makes a Selection a rows.Judge.

// Header says how well a table's line serves as its header.
func (s *Selection) Header(cells [][]byte, separator byte) rows.Fit {
	numbers := 0
	for _, cell := range cells {
		if rows.StartsLikeNumber(cell) {
			numbers++
		}
	}
	h := header(cells)
	// Reading words is slow, and a row of data would be read in vain.
	hasTab := func(cell []byte) bool { return bytes.IndexByte(cell, '\t') >= 0 }
	isMostlyNames := 4*numbers < len(cells) && !slices.ContainsFunc(cells, hasTab)
	found := s.find(h, isMostlyNames)
	width := s.widthByNumber()
	hasTime := width > 0 && s.hasTimeByNumber(cells, separator)
	if width == 0 || numbers == 0 && !hasTime {
		return found.fit
	}

	// Columns are given by number, so a line with numbers is data, unless it has the names.
	isNamed := func(column string, index int) bool { return column == "" || h.index(column) == index }
	hasNames := found.fit >= rows.LooseFit && isNamed(s.Button, found.button) && isNamed(s.Time, found.time)
	namesAreNumbers := number(s.Button) != absent || number(s.Time) != absent
	namesAreInPlace := found.button == number(s.Button) && found.time == number(s.Time)
	timeIsWord := number(s.Time) == absent && len(h.name(found.time)) > len("t") // a letter may be a key
	mayBeData := namesAreNumbers && hasTime && len(cells) >= width && !timeIsWord && (namesAreInPlace || !h.countsUp())
	switch {
	case hasNames && !mayBeData:
		return found.fit
	case len(cells) >= max(width, 2) && (number(s.Time) != absent || hasTime):
		return rows.IsData
	}
	return rows.NoFit
}

// countsUp reports whether the numbers among the names count up, like the names that pandas makes.
func (h header) countsUp() bool {
	next := int64(-1)
	for _, name := range h {
		n, isWhole := push.WholeNumber(name)
		breaksCount := next >= 0 && (!isWhole || n != next)
		if breaksCount || !isWhole && rows.StartsLikeNumber(name) {
			return false
		}
		if isWhole {
			next = n + 1
		}
	}
	return true
}

// hasTimeByNumber reports whether cells would have a time if there were no header.
func (s *Selection) hasTimeByNumber(cells [][]byte, separator byte) bool {
	column := number(s.Time)
	if s.Time == "" {
		column = 1
	}
	if column == absent || column >= len(cells) || s.Time == "" && column == number(s.Button) {
		return false
	}
	_, isTime := SpellingOf(cells[column], separator)
	return isTime
}

// HasTime reports whether a row has a time: in its column, if that is given by number.
func (s *Selection) HasTime(cells [][]byte, separator byte) bool {
	if number(s.Time) != absent {
		return s.hasTimeByNumber(cells, separator)
	}
	return slices.ContainsFunc(cells, func(cell []byte) bool { return isTime(cell, separator) })
}

// Pair says in which order two cells can be a button and a time.
func (*Selection) Pair(left, right []byte, separator byte) (reading rows.Reading) {
	isButton := func(text []byte) bool {
		_, err := push.ParseButton(withDecimalPoint(nil, text, separator))
		return err == nil
	}
	leftSpelling, leftIsTime := SpellingOf(left, separator)
	rightSpelling, rightIsTime := SpellingOf(right, separator)

	// A clock reading or a fraction is no button.
	isClockAndNumber := leftSpelling.Kind != push.Number && rightSpelling.Kind == push.Number
	leftIsOnlyTime := leftIsTime && (isClockAndNumber || !isButton(left))
	if rightIsTime && !leftIsOnlyTime {
		reading |= rows.Forward
	}
	if leftIsTime && isButton(right) && !words.IsNoResponse(right) && len(right) <= MaxName {
		reading |= rows.Backward
	}
	leftIsDigits := len(left) > 0 && digitCount(left) == len(left)
	if rightIsTime || rows.StartsLikeNumber(right) || leftIsDigits {
		reading |= rows.NearMiss
	}
	return reading
}
