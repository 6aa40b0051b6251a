package eventlog

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// This file holds the checks for tables that split cleanly, yet may not mean
// what they seem to. A check refuses or warns; it never repairs.

// doubts is what those checks remember from row to row.
type doubts struct {
	lastWidth int

	// In a table with semicolons: the decimal mark seen, and whether some time
	// has shown that a point is not a thousands separator.
	decimalMark    byte
	pointIsDecimal bool

	totalsRows  int
	totalsLine  int
	totalsCount int // events up to and with the latest such row
}

// checkShape refuses a row whose cells may have shifted or swallowed others.
func (t *table) checkShape(button []byte) error {
	const quoteIt = "; quote any key or number that contains the separator"
	cells, lastWidth := len(t.cells), t.doubts.lastWidth
	t.doubts.lastWidth = cells
	switch {
	case t.breaks > 0 && t.swallowedRows(button):
		return invalidEvent(`a cell runs over several lines, as if a stray quote had swallowed rows; write the key " as """"`)
	case !t.blankFrom(t.width):
		return invalidEvent(fmt.Sprintf("the row has %d cells where %d are expected, as with a thousands separator or a bare %q",
			cells, t.width, t.separator) + quoteIt)
	case cells > max(t.width, lastWidth) && (len(button) == 0 || t.separator == ',' && isThousandsGroup(t.raw(t.time+1))):
		// The extra cell is empty, but it may have been pushed out by another.
		return invalidEvent(fmt.Sprintf("the row has more cells than those above it, as with a thousands separator or a bare %q", t.separator) + quoteIt)
	case cells <= max(t.button, t.time, t.where) && !t.hasTime(t.time):
		return invalidEvent("the row " + problem.Quote(t.text) + " is short and has no time; remove any title, comment or code fence below the header")
	}
	return nil
}

func (t *table) swallowedRows(button []byte) bool {
	if len(button) > 1 && countLineBreaks(button) > 0 || countLineBreaks(t.raw(t.time)) > 0 {
		return true
	}
	// Other columns may hold lines of text, but not between two quotes that
	// each stand alone as a cell.
	for column := range t.cells {
		if text := t.raw(column); countLineBreaks(text) > 0 {
			first, last := text[0], text[len(text)-1]
			if t.endsCell(first) && t.endsCell(last) && (first == t.separator || last == t.separator) {
				return true
			}
		}
	}
	return false
}

// hasTime reports whether a column holds a readable time.
func (r *row) hasTime(column int) bool {
	text := r.value(column)
	if r.separator == ';' {
		text = withDecimalPoint(text)
	}
	_, _, err := push.ParseTime(text)
	return err == nil
}

// readMarks returns button and time with a point for a decimal comma, where
// the table's separator allows those.
func (t *table) readMarks(button, time []byte, line int) (plainButton, plainTime []byte, err error) {
	if t.separator == ';' {
		if err := t.noteDecimalMark(time, line); err != nil {
			return nil, nil, err
		}
		button, time = withDecimalPoint(button), withDecimalPoint(time)
	}
	if push.IsSeparatedNumber(button) && bytes.LastIndexFunc(button, isNotDigit) == len(button)-4 {
		err = invalidEvent("the button " + problem.Quote(button) + " seems to have a thousands separator; write it without one")
	}
	return button, time, err
}

// withDecimalPoint turns 1,5 into 1.5, and leaves all other text as it is.
func withDecimalPoint(text []byte) []byte {
	if startsLikeNumber(text) && bytes.IndexByte(text, ',') >= 0 {
		if pointed := bytes.Replace(text, []byte(","), []byte("."), 1); push.IsNumber(pointed) {
			return pointed
		}
	}
	return text
}

// noteDecimalMark watches the times of a table with semicolons, whose locale
// may write a thousand as 1.000.
func (t *table) noteDecimalMark(time []byte, line int) error {
	at := bytes.IndexFunc(time, isNotDigit)
	if at < 0 || time[at] != '.' && time[at] != ',' || bytes.ContainsAny(time[at+1:], ".,") {
		return nil
	}
	mark := time[at]
	if t.doubts.decimalMark != 0 && mark != t.doubts.decimalMark {
		return invalidEvent("the time " + problem.Quote(time) +
			" mixes points and commas with the times above it, so one of the two may be a thousands separator; remove those")
	}
	t.doubts.decimalMark = mark
	if couldBeThousands := mark == '.' && 1 <= at && at <= 3 && time[0] != '0' && len(time)-at == 4; !couldBeThousands {
		t.doubts.pointIsDecimal, t.DoubtfulLine = true, 0
	} else if !t.doubts.pointIsDecimal && t.DoubtfulLine == 0 {
		t.DoubtfulLine = line
	}
	return nil
}

// settledDecimalMark returns the mark that noteDecimalMark need not see again, or 0.
func (t *table) settledDecimalMark() byte {
	switch {
	case t.separator != ';':
		return '.'
	case t.doubts.pointIsDecimal:
		return t.doubts.decimalMark
	}
	return 0
}

// explain adds a likely cause to a row's problem.
func (t *table) explain(err error) error {
	refusal, ok := errors.AsType[*problem.Problem](err)
	switch {
	case !ok:
	case refusal.Code == problem.Unsorted && t.DoubtfulLine > 0:
		refusal.Detail += "; if a point is a thousands separator here, remove it"
	case refusal.Code == problem.InvalidEvent && t.count == 0 && len(t.value(t.time)) > 0 && !bytes.ContainsAny(t.text, "0123456789"):
		refusal.Detail += "; if this is a row of units or a second header, remove it"
	}
	return err
}

func isTotalsLabel(text []byte) bool {
	switch string(text) {
	case "Total", "TOTAL", "total", "Totals", "TOTALS", "totals", "Grand Total", "Grand total", "Sum", "SUM", "sum":
		return true
	}
	return false
}

func (t *table) noteTotals(button []byte, line int) {
	if isTotalsLabel(button) || t.button > 0 && isTotalsLabel(bytes.TrimSpace(t.raw(0))) {
		t.doubts.totalsRows++
		t.doubts.totalsLine, t.doubts.totalsCount = line, t.count
	}
}

// settleDoubts refuses a table that ends in a spreadsheet's row of totals,
// which would nearly always win. A label that other rows have too is a key.
func (t *table) settleDoubts() error {
	if t.doubts.totalsRows != 1 || t.doubts.totalsCount != t.count {
		return nil
	}
	t.count--
	return t.locate(invalidEvent("the last row looks like a row of totals, not a push; remove it, or rename the key"), t.doubts.totalsLine)
}

// isThousandsGroup reports whether text could be the end of 1,234 or 1,234.5.
func isThousandsGroup(text []byte) bool {
	whole, _, _ := bytes.Cut(text, []byte("."))
	return len(whole) == 3 && isWholeNumber(whole)
}

func isNotDigit(r rune) bool { return r < '0' || r > '9' }
