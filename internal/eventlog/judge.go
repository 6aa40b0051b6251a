package eventlog

import (
	"bytes"
	"strconv"

	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// This file finds a Selection's columns in a header, which makes it a rows.Judge.

// number returns the index that an option's column stands for, if it is a number.
func number(column string) int {
	if column == "" || column[0] < '1' || column[0] > '9' {
		return absent
	}
	if n, err := strconv.ParseInt(column, 10, 32); err == nil {
		return int(n) - 1
	}
	return absent
}

// given returns the column that an option names or, if none has that name, numbers.
func (h header) given(column string) int {
	if index := h.index(column); index != absent || number(column) >= len(h) {
		return index
	}
	return number(column)
}

// option is a column that an option gave.
type option struct{ name, column string }

// others yields the columns that the options give, but for the button and the time.
func (s *Selection) others(yield func(option) bool) {
	for _, condition := range s.Where {
		if !yield(option{"where", condition.Column}) {
			return
		}
	}
	for _, condition := range s.Except {
		if !yield(option{"except", condition.Column}) {
			return
		}
	}
	for _, column := range s.By {
		if !yield(option{"by", column}) {
			return
		}
	}
}

// widthByNumber returns how wide a row must be to have every column that is given by number.
func (s *Selection) widthByNumber() int {
	widest := max(number(s.Button), number(s.Time))
	for given := range s.others {
		widest = max(widest, number(given.column))
	}
	return widest + 1
}

// found is the indexes of the button and the time, each absent if there is none.
type found struct {
	button, time int
	fit          rows.Fit
}

func (s *Selection) find(h header, byWords bool) found {
	f := found{fit: rows.ExactFit}
	if s.Button != "" {
		f.button = h.given(s.Button)
	} else if f.button = h.usualButton(); f.button == absent && byWords {
		// Columns that tie, such as key_code and key_name, tell the same keys apart.
		f.button, _ = h.best(rankButton)
		f.fit = rows.LooseFit
	}
	if s.Time != "" {
		f.time = h.given(s.Time)
	} else if f.time = h.usualTime(); f.time == absent && byWords {
		if column, isTie := h.best(rankTime); !isTie {
			f.time, f.fit = column, rows.LooseFit
		}
	}
	if f.time == f.button {
		f.time = absent
	}
	if f.button == absent && f.time == absent {
		f.fit = rows.NoFit
	} else if f.button == absent || f.time == absent {
		f.fit = rows.PartialFit
	}
	return f
}

// Header says how well a table's line serves as its header.
func (s *Selection) Header(cells [][]byte, separator byte) rows.Fit {
	numbers := 0
	for _, cell := range cells {
		if rows.StartsLikeNumber(cell) {
			numbers++
		}
	}
	// Reading words is slow, and a row of data would be read in vain.
	f, hasNumbers := s.find(cells, 4*numbers < len(cells)), numbers > 0
	width := s.widthByNumber()
	if width == 0 || !hasNumbers && !s.hasTimeByNumber(cells, separator) {
		return f.fit
	}
	// Columns are given by number, so a line with numbers is data, unless it has the names.
	h := header(cells)
	isNamed := func(column string, index int) bool { return column == "" || h.index(column) == index }
	namesAreNumbers := number(s.Button) != absent || number(s.Time) != absent
	mayBeData := namesAreNumbers && s.hasTimeByNumber(cells, separator) &&
		(f.button == number(s.Button) && f.time == number(s.Time) || !h.countsUp())
	switch {
	case f.fit >= rows.LooseFit && isNamed(s.Button, f.button) && isNamed(s.Time, f.time) && !mayBeData:
		return f.fit
	case len(cells) >= max(width, 2) && (number(s.Time) != absent || s.hasTimeByNumber(cells, separator)):
		return rows.IsData
	}
	return rows.NoFit
}

// countsUp reports whether the numbers among the names count up, like the names that pandas makes.
func (h header) countsUp() bool {
	next := int64(-1)
	for _, name := range h {
		n, isWhole := push.WholeNumber(name)
		if next >= 0 && (!isWhole || n != next) || !isWhole && rows.StartsLikeNumber(name) {
			return false
		} else if isWhole {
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
	if column == absent || column >= len(cells) {
		return false
	}
	_, isTime := spellingOf(cells[column], separator)
	return isTime
}

// Pair says in which order two cells can be a button and a time.
func (*Selection) Pair(left, right []byte, separator byte) (reading rows.Reading) {
	leftSpelling, leftIsTime := spellingOf(left, separator)
	rightSpelling, rightIsTime := spellingOf(right, separator)
	// A clock reading or a fraction is no button.
	_, buttonErr := push.ParseButton(withDecimalPoint(left, separator))
	leftIsOnlyTime := leftIsTime && (leftSpelling.Kind != push.Number && rightSpelling.Kind == push.Number || buttonErr != nil)
	if rightIsTime && !leftIsOnlyTime {
		reading |= rows.Forward
	}
	if _, err := push.ParseButton(withDecimalPoint(right, separator)); leftIsTime && err == nil && !IsNoResponse(right) && len(right) <= maxName {
		reading |= rows.Backward
	}
	if rightIsTime || rows.StartsLikeNumber(right) || len(left) > 0 && len(bytes.Trim(left, "0123456789")) == 0 {
		reading |= rows.NearMiss
	}
	return reading
}

// IsNoResponse reports whether text is how some program writes that no button was pressed.
func IsNoResponse(text []byte) bool {
	switch string(text) {
	case "NA", "N/A", "n/a", "#N/A", "<NA>", "None", "none", "NONE", "NaN", "nan", "NAN", "null", "NULL", "nil", "undefined", "[]",
		"timeout", "Timeout", "TIMEOUT", "no response", "No response", "No Response", "no_response", "NO_RESPONSE", "noresponse", "NoResponse":
		return true
	}
	return false
}
