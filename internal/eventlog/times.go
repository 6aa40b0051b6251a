package eventlog

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// times is what a log's times have shown so far.
type times struct {
	reader  push.TimeReader
	numbers push.NumberReader // a shortcut for the usual ones

	isSettled bool // there has been one
	first     push.Spelling
	firstLine int
	firstText string // of an ambiguous date

	// Where the separator is a semicolon, a comma may be the decimal mark.
	separator byte
	pointed   []byte // scratch

	// A line above the header with a local date, which may be a lost event if the log has those too.
	titleLine int

	dates dates
}

// unknownMark is a decimal mark that no number has.
const unknownMark = '0'

func newTimes(separator byte) times {
	if separator == ';' {
		return times{separator: separator, numbers: push.NumberReader{Mark: unknownMark}}
	}
	return times{separator: separator, numbers: push.NumberReader{Mark: '.'}}
}

// spellingOf reports whether a table's cell reads as a time.
func spellingOf(text []byte, separator byte) (push.Spelling, bool) {
	_, spelling, err := new(push.TimeReader).Read(withDecimalPoint(text, separator))
	return spelling, err == nil
}

// withDecimalPoint turns 1,5 into 1.5 where separator allows a decimal comma,
// and leaves all other text as it is.
func withDecimalPoint(text []byte, separator byte) []byte {
	return withDecimalPointIn(nil, text, separator)
}

// withDecimalPointIn is withDecimalPoint, with space to write the new text in.
func withDecimalPointIn(space, text []byte, separator byte) []byte {
	if separator != ';' || !rows.StartsLikeNumber(text) {
		return text
	}
	if at := bytes.IndexByte(text, ','); at >= 0 {
		space = append(space[:0], text...)
		if space[at] = '.'; push.IsNumber(space) {
			return space
		}
	}
	return text
}

func (r *Reader) readTime(text []byte, line int, e *Event) *problem.Problem {
	t := &r.times
	if t.separator == ';' {
		if !t.keepsToOneMark(text) {
			return invalidEvent("the time " + problem.Quote(text) +
				" mixes points and commas with the times above it, so one of the two may be a thousands separator; remove those")
		}
		t.pointed = slices.Grow(t.pointed[:0], len(text))
		text = withDecimalPointIn(t.pointed, text, t.separator)
	}
	var err error
	if e.Time, e.Spelling, err = t.reader.Read(text); err != nil {
		return invalidEvent(fmt.Sprintf("the time %s %v", problem.Quote(text), err))
	}
	if !t.isSettled {
		t.isSettled, t.first, t.firstLine = true, e.Spelling, line
		if e.Spelling.Date == push.UnknownDate {
			t.firstText = string(text)
		}
		if e.Spelling.Date > push.ISODate && t.titleLine > 0 {
			r.TitleLine = t.titleLine
		}
	}
	if e.Spelling.Kind != t.first.Kind {
		return invalidEvent(fmt.Sprintf("this time is %s, but the first is %s; write all times one way", describe(e.Spelling), describe(t.first)))
	}
	return nil
}

func describe(spelling push.Spelling) string {
	if spelling.Date == push.UnknownDate {
		return "a date-time whose day or month may be first"
	}
	return spelling.Kind.String()
}

// keepsToOneMark watches the times of a table whose locale may write a thousand as 1.000.
func (t *times) keepsToOneMark(text []byte) bool {
	mark := DecimalMark(text)
	if t.numbers.Mark == unknownMark && mark != 0 {
		t.numbers.Mark = mark
	}
	return mark == 0 || mark == t.numbers.Mark
}

// DecimalMark returns the one point or comma that follows a number's first digits, or 0.
func DecimalMark(text []byte) byte {
	at := digitCount(text)
	if at == len(text) || text[at] != '.' && text[at] != ',' {
		return 0
	}
	for _, c := range text[at+1:] {
		if c == '.' || c == ',' {
			return 0
		}
	}
	return text[at]
}

// checkAtEnd refuses an ambiguous date that no second event has shown to stay the same.
func (t *times) checkAtEnd(count int) error {
	if count != 1 || t.first.Date != push.UnknownDate {
		return nil
	}
	refusal := invalidEvent(fmt.Sprintf("the time %s %v", problem.Quote(t.firstText), push.ErrAmbiguousDate)).OnLine(t.firstLine)
	refusal.Position = new(0)
	return refusal
}

// dates is what a column of dates beside times of day has shown so far.
type dates struct {
	calendar push.Calendar
	latest   []byte
	origin   int64 // the first date's midnight
	isPlaced bool  // the first date could be read
	days     int64 // from there to the latest one's, in seconds
}

// HasDates reports whether the times have their dates, in their own column or in another.
func (r *Reader) HasDates() bool { return r.times.first.Date != push.NoDate || r.hasDateColumn() }

func (r *Reader) hasDateColumn() bool {
	return r.Columns.date.Index != absent || r.Columns.date.Name != ""
}

// addDates counts times of day from the first day's midnight, so that a log of one day keeps its values.
func (r *Reader) addDates(b *Batch) {
	d, column := &r.times.dates, &r.Columns.date
	if b.Position == 0 {
		if index := header(r.Layout().Header).date(); index != absent {
			*column = r.Layout().Column(index)
		} else if index := r.objects.listed.date(); index != absent {
			column.Name = r.objects.listed.name(index)
		}
	}
	if !r.hasDateColumn() || r.times.first.Date != push.NoDate {
		return
	}
	r.others = b.Values(column, r.others)
	for i, date := range r.others {
		if date.Kind == rows.Text && len(date.Text) > 0 && !bytes.Equal(date.Text, d.latest) && !d.turnTo(date.Text) && r.UnreadDateLine == 0 {
			r.UnreadDateLine = b.Line(i)
		}
		b.Events[i].Time.Whole += d.days
	}
}

// turnTo takes a new date, and reports false if the days to it can't be counted.
func (d *dates) turnTo(text []byte) bool {
	isFirst := d.latest == nil
	d.latest = append(d.latest[:0], text...)
	midnight, style, err := d.calendar.Read(text)
	isPlaced := err == nil && style != push.UnknownDate
	if isFirst {
		d.origin, d.isPlaced = midnight, isPlaced
	} else if isPlaced && d.isPlaced {
		d.days = midnight - d.origin
	}
	return isFirst || isPlaced && d.isPlaced
}
