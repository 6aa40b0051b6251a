package eventlog

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

const maxName = 256 // bytes in a button's name

// readEvents makes an event of each row in play that has a button.
func (r *Reader) readEvents(b *Batch) {
	r.buttons = b.Rows.Values(&r.Columns.Button, r.picked, r.buttons)
	r.timeValues = b.Rows.Values(&r.Columns.Time, r.picked, r.timeValues)
	events, count := slices.Grow(b.Events, len(r.picked))[:len(r.picked)], 0
	for i := 0; i < len(r.picked); i++ {
		if r.times.isSettled && r.blankLine == 0 {
			usual := r.readUsual(r.buttons[i:], r.timeValues[i:], r.picked[i:], events[count:])
			if usual > 0 && count < i {
				copy(r.picked[count:], r.picked[i:i+usual])
			}
			if i, count = i+usual, count+usual; i == len(r.picked) {
				break
			}
		}
		row, e := r.picked[i], &events[count]
		isEvent, refusal := r.readUnusual(b.Rows, int(row), &r.buttons[i], &r.timeValues[i], e)
		if refusal != nil {
			r.fault = refusal.OnLine(b.Rows.Rows[row].Line)
			if isFirst := r.count+r.Skipped+count == 0; isFirst && b.Rows.Rows[row].Shape == rows.Array && !r.shape.byNumber {
				r.explainPairs(refusal, b.Rows)
			}
			break
		}
		if isEvent {
			e.Row, e.BlankLine, r.picked[count], r.blankLine = row, r.blankLine, row, 0
			count++
		}
	}
	if b.Events, b.picked = events[:count], r.picked[:count]; count == 0 {
		return
	}
	if r.Kind() == push.TimeOfDay {
		r.addDates(b)
	}
	last, lastRow := &events[count-1], len(b.Rows.Rows)-1
	r.canSift = int(last.Row) == lastRow && b.Rows.Rows[lastRow].Width == 2 && r.Kind() == push.Number && last.Time.Fraction == 0 &&
		len(r.filters) == 0 && b.Rows != &r.objects.held && b.Rows.IndexOf(&r.Columns.Button, lastRow) == 0 && b.Rows.IndexOf(&r.Columns.Time, lastRow) == 1
}

// readUsual reads rows for as long as they are like those before, and returns how many.
func (r *Reader) readUsual(buttons, times []rows.Value, picked []int32, events []Event) int {
	times, picked, events = times[:len(buttons)], picked[:len(buttons)], events[:len(buttons)]
	for i := range buttons {
		button, e := &buttons[i], &events[i]
		if button.Kind|times[i].Kind != rows.Text || len(button.Text) > maxName {
			return i
		}
		e.Row, e.BlankLine, e.Spelling = picked[i], 0, push.Spelling{}
		if push.IsPlainName(button.Text) {
			e.Button.Number, e.Button.Name = 0, button.Text
		} else if number, ok := push.WholeNumber(button.Text); ok {
			e.Button.Number, e.Button.Name = number, nil
		} else {
			return i
		}
		var ok bool
		if r.times.first.Kind != push.Number {
			e.Time, e.Spelling, ok = r.times.reader.ReadInSameMinute(times[i].Text)
		} else {
			e.Time, ok = r.times.numbers.Read(times[i].Text)
		}
		if !ok {
			return i
		}
	}
	return len(buttons)
}

// readUnusual reads any row in play. One without a button is no event.
func (r *Reader) readUnusual(b *rows.Batch, row int, button, time *rows.Value, e *Event) (isEvent bool, _ *problem.Problem) {
	shape := b.Rows[row].Shape
	isPair := shape == rows.Array && !r.shape.byNumber // both of whose values must be there
	switch hasButton := button.Kind != rows.Null && len(button.Text) > 0; {
	case button.Kind == rows.Twice:
		return false, MemberTwice(r.Columns.Button.Name)
	case time.Kind == rows.Twice:
		return false, MemberTwice(r.Columns.Time.Name)
	case !hasButton && !isPair:
		if r.count == 0 && r.Skipped < lookAheadRows && r.FilledButton == "" {
			r.FilledButton = r.findFilledButton(b, row)
		}
		if r.Skipped++; r.blankLine == 0 && time.Kind == rows.Text && hasDigit(time.Text) {
			r.blankLine = b.Rows[row].Line
		}
		return false, nil
	case time.Kind == rows.Absent:
		return false, invalidEvent("the event has a button but no " + problem.Quote(r.timeName()) + "; every push needs a time")
	case button.Kind == rows.Nested && time.Kind == rows.Nested:
		return false, invalidEvent("the log has an array for each column; send records, with an object for each event, as pandas writes them with orient=\"records\"")
	case shape != rows.Cells && button.Kind != rows.Text:
		return false, notText("button", button)
	case shape != rows.Cells && time.Kind != rows.Text:
		return false, notText("time", time)
	case r.isHeaderAgain(button.Text, time.Text), r.isRuler(time.Text):
		return false, nil
	}
	refusal := r.readButton(button.Text, e)
	if refusal == nil {
		refusal = r.readTime(time.Text, b.Rows[row].Line, e)
	}
	if refusal != nil && shape == rows.Cells && !r.times.isSettled && len(time.Text) > 0 && !hasDigit(b.Text(row)) {
		refusal.Detail += "; if this is a row of units or a second header, remove it"
	}
	return true, refusal
}

func hasDigit(text []byte) bool { return bytes.ContainsAny(text, "0123456789") }

func (r *Reader) timeName() string {
	if r.Columns.Time.Name == "" {
		return "time"
	}
	return r.Columns.Time.Name
}

// isHeaderAgain knows the header that a logger writes again when it restarts.
func (r *Reader) isHeaderAgain(button, time []byte) bool {
	names := r.Layout().Header
	// A file that was appended to another brings its byte order mark along.
	is := func(text []byte, column int) bool {
		return bytes.Equal(bytes.Trim(bytes.TrimPrefix(text, []byte("\ufeff")), `"`), names[column])
	}
	return names != nil && !rows.StartsLikeNumber(time) && is(time, r.Columns.Time.Index) && is(button, r.Columns.Button.Index)
}

// isRuler knows the line of dashes below a header in Markdown.
func (r *Reader) isRuler(time []byte) bool {
	return !r.times.isSettled && len(time) >= len("---") && len(bytes.Trim(time, "-:")) == 0 && r.Layout().Separator == '|'
}

func (r *Reader) readButton(text []byte, e *Event) *problem.Problem {
	text = withDecimalPoint(text, r.times.separator)
	var err error
	switch e.Button, err = push.ParseButton(text); {
	case err != nil:
		return invalidEvent(fmt.Sprintf("the button %s %v", problem.Quote(text), err))
	case r.Layout().Form != rows.JSON && hasThousands(e.Button.Name):
		return invalidEvent("the button " + problem.Quote(text) + " seems to have a thousands separator; write it without one")
	case len(e.Button.Name) > maxName:
		return problem.New(problem.TooLarge, fmt.Sprintf(
			"a button's name is %d bytes long, and the limit is %d; if this is the wrong column, use the button option", len(text), maxName))
	}
	return nil
}

// hasThousands reports whether text is a number like 1,500, as a spreadsheet may format it.
func hasThousands(text []byte) bool {
	const group = 3
	return len(text) > group+1 && digitCount(text[len(text)-group:]) == group && digitCount(text[len(text)-group-1:]) == 0 && push.IsSeparatedNumber(text)
}

func notText(role string, value *rows.Value) *problem.Problem {
	fault := "is neither a number nor a string; give one of those"
	if value.Kind == rows.Broken {
		fault = "is not valid Unicode; save the JSON as UTF-8"
	}
	return invalidEvent(fmt.Sprintf("the %s %s %s", role, problem.Quote(value.Text), fault))
}

// MemberTwice is the refusal of an object that has a column in use twice.
func MemberTwice(name string) *problem.Problem {
	return invalidEvent("the event has the member " + problem.Quote(name) + " twice; keep one")
}
