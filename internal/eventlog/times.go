package eventlog

import (
	"cmp"
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/problem"
)

// times reads a log's times, and holds them to the kind of the first.
type times struct {
	reader clock.Reader
	// numbers is a shortcut for plain numbers.
	numbers clock.NumberReader

	// firstLine is 0 until there has been a time.
	firstLine int
	first     clock.Spelling
	firstText string

	// Where the separator is a semicolon, a comma may be the decimal mark, and a point may separate thousands.
	separator byte
	// thousandsLine is the line of the first time with a point, for as long as all points may separate thousands.
	thousandsLine int
	scratch       []byte
}

// unknownMark is a decimal mark that no number has.
const unknownMark = '0'

func newTimes(separator byte, areCompact bool) times {
	t := times{separator: separator, reader: clock.Reader{TakesCompact: areCompact}, numbers: clock.NumberReader{Mark: '.'}}
	if separator == ';' {
		t.numbers.Mark = unknownMark
	}
	return t
}

// arePlain reports whether the shortcuts may read the next time, since it can tell nothing new.
func (t *times) arePlain() bool { return t.firstLine != 0 && t.thousandsLine == 0 }

// lackDates reports whether the times are times of day that have no date of their own.
func (t *times) lackDates() bool {
	return t.first.Kind == clock.TimeOfDay && t.first.Date == clock.NoDate
}

// read reads any time. role says whose it is, for a refusal.
func (t *times) read(role string, text []byte, line int) (clock.Time, clock.Spelling, *problem.Problem) {
	refuse := func(refusal *problem.Problem) (clock.Time, clock.Spelling, *problem.Problem) {
		return clock.Time{}, clock.Spelling{}, refusal
	}
	if t.separator == ';' {
		if !t.takeMark(text, line) {
			return refuse(invalidEvent("the %s %s mixes points and commas with the times above it, "+
				"so one of the two may be a thousands separator", role, problem.Quote(text)).Advise("remove those"))
		}
		t.scratch = slices.Grow(t.scratch[:0], len(text))
		text = clock.WithDecimalPoint(t.scratch, text, t.separator)
	}
	time, spelling, fault := t.reader.Read(text)
	if fault != nil {
		return refuse(problem.InvalidEvent.ForValue(role, text, fault))
	}
	if t.firstLine == 0 {
		t.first = spelling
		t.firstLine = line
		t.firstText = string(text)
	}
	if spelling.Kind != t.first.Kind {
		return refuse(invalidEvent("this %s is %s, but the first time is %s", role, kindOf(spelling), kindOf(t.first)).
			Advise("write all times one way"))
	}
	if spelling.Kind != clock.Number {
		t.thousandsLine = 0
	}
	return time, spelling, nil
}

func kindOf(spelling clock.Spelling) string {
	if spelling.Date == clock.UnknownDate {
		return "a date-time whose day or month may be first"
	}
	return spelling.Kind.String()
}

// takeMark notes a time's decimal mark, and reports false if it is not that of the times before.
func (t *times) takeMark(text []byte, line int) bool {
	mark := clock.DecimalMark(text)
	if mark == 0 {
		return true
	}
	if t.numbers.Mark == unknownMark {
		t.numbers.Mark = mark
		t.thousandsLine = line
	}
	if mark != '.' || !mayHaveThousands(text) {
		t.thousandsLine = 0
	}
	return mark == t.numbers.Mark
}

// mayHaveThousands reports whether a number with one mark has its digits as in 12.500.
func mayHaveThousands(text []byte) bool {
	whole := clock.DigitCount(text)
	if whole == 0 || whole > len("999") || text[0] == '0' {
		return false
	}
	return len(text)-whole == len(".000")
}

// checkAtEnd refuses an ambiguous date that no second event has shown to stay the same.
func (t *times) checkAtEnd(count int) *problem.Problem {
	if count != 1 || t.first.Date != clock.UnknownDate {
		return nil
	}
	return problem.InvalidEvent.ForValue("time", []byte(t.firstText), clock.AmbiguousDate).OnLine(t.firstLine).At(0)
}

// differenceOf returns what only one of two clock readings has, which may put them hours apart.
func differenceOf(a, b clock.Spelling) string {
	switch {
	case a.Zone != b.Zone:
		return "a zone"
	case a.ZoneName != b.ZoneName:
		return "the zone " + cmp.Or(b.ZoneName, a.ZoneName)
	case a.HalfDay != b.HalfDay:
		return "AM or PM"
	case (a.Date == clock.NoDate) != (b.Date == clock.NoDate):
		return "a date"
	}
	return ""
}
