package eventlog

import (
	"bytes"
	"cmp"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

const maxName = 256 // bytes in a button's name

// readEvents makes an event of each picked row that has a button.
func (r *Reader) readEvents(b *Batch) (fault *problem.Problem) {
	picked := r.picked
	r.buttons = b.Rows.Values(&r.Columns.Button, picked, r.buttons)
	r.timeCells = b.Rows.Values(&r.Columns.Time, picked, r.timeCells)
	events := resized(b.Events, len(picked))
	count := 0 // of the events, whose rows move to the front of picked
	for i := 0; i < len(picked) && fault == nil; i++ {
		if r.times.isPlain() && r.blankLine == 0 {
			plain := r.readPlain(b.Rows.Rows, i, events[count:])
			copy(picked[count:], picked[i:i+plain])
			i += plain
			count += plain
			if i == len(picked) {
				break
			}
		}
		row := picked[i]
		events[count] = Event{Press: push.Press{Line: b.Rows.Rows[row].Line}, Row: row, BlankLine: r.blankLine}
		var isEvent bool
		isEvent, fault = r.readAny(b.Rows, r.buttons[i], r.timeCells[i], &events[count])
		switch {
		case fault != nil:
			fault.Line = events[count].Line
			if r.count+r.Skipped+count == 0 && r.isPair(&b.Rows.Rows[row]) {
				r.Columns.explainPairs(fault)
			}
		case isEvent:
			picked[count] = row
			r.blankLine = 0
			count++
		}
	}
	b.Events = events[:count]
	b.picked = picked[:count]
	return fault
}

// readPlain is the fast path. From a picked row on, it reads for as long as a
// button is a plain name or number and a time is like those before, and returns how many.
func (r *Reader) readPlain(all []rows.Row, from int, events []Event) int {
	picked := r.picked[from:]
	buttons := r.buttons[from:][:len(picked)]
	times := r.timeCells[from:][:len(picked)]
	events = events[:len(picked)]
	for i, row := range picked {
		button := buttons[i].Text
		if buttons[i].Kind|times[i].Kind != rows.Text || len(button) > maxName {
			return i
		}
		e := &events[i]
		e.Row = row
		e.Line = all[row].Line
		e.BlankLine = 0
		ok := true
		if push.IsPlainName(button) {
			e.Button.Number = 0
			e.Button.Name = button
		} else {
			e.Button.Number, ok = push.WholeNumber(button)
			e.Button.Name = nil
		}
		if !ok {
			return i
		}
		if r.times.first.Kind == push.Number {
			e.Time, ok = r.times.numbers.Read(times[i].Text)
		} else {
			e.Time, e.Spelling, ok = r.times.reader.ReadInSameMinute(times[i].Text)
		}
		if !ok {
			return i
		}
	}
	return len(picked)
}

// isPair reports whether a row is [button, time], both of whose values must be there.
func (r *Reader) isPair(row *rows.Row) bool { return row.Shape == rows.Array && !r.Columns.byNumber }

// readAny reads the button and the time of e's row. A row without a button is no event.
func (r *Reader) readAny(b *rows.Batch, button, time rows.Value, e *Event) (isEvent bool, _ *problem.Problem) {
	row := &b.Rows[e.Row]
	isJSON := row.Shape != rows.Cells
	hasButton := button.Kind != rows.Null && len(button.Text) > 0
	switch {
	case button.Kind == rows.Twice:
		return false, MemberTwice(r.Columns.Button.Name)
	case time.Kind == rows.Twice:
		return false, MemberTwice(r.Columns.Time.Name)
	case !hasButton && !r.isPair(row):
		r.skipWithoutButton(row.Line, time)
		return false, nil
	case time.Kind == rows.Absent:
		return false, invalidEvent("the event has a button but no %s; every push needs a time",
			problem.Quote(cmp.Or(r.Columns.Time.Name, "time")))
	case button.Kind == rows.Nested && time.Kind == rows.Nested:
		return false, invalidEvent(`the log has an array for each column; send records, with an object for each event, ` +
			`as pandas writes them with orient="records"`)
	case isJSON && button.Kind != rows.Text:
		return false, notText("button", button)
	case isJSON && time.Kind != rows.Text:
		return false, notText("time", time)
	case r.isHeaderAgain(button.Text, time.Text), r.isRuler(time.Text):
		return false, nil
	}
	refusal := r.readButton(button.Text, isJSON, e)
	if refusal == nil {
		e.Time, e.Spelling, refusal = r.times.read("time", time.Text, row.Line)
	}
	mayBeUnits := !isJSON && r.times.firstLine == 0 && len(time.Text) > 0
	if refusal != nil && mayBeUnits && !hasDigit(b.Text(int(e.Row))) {
		refusal.Detail += "; if this is a row of units or a second header, remove it"
	}
	return true, refusal
}

func (r *Reader) skipWithoutButton(line int, time rows.Value) {
	r.Skipped++
	r.lackedButtons = true
	if r.blankLine == 0 && time.Kind == rows.Text && hasDigit(time.Text) {
		r.blankLine = line
	}
}

func hasDigit(text []byte) bool { return bytes.ContainsAny(text, "0123456789") }

// isHeaderAgain knows the header that a logger writes again when it restarts.
func (r *Reader) isHeaderAgain(button, time []byte) bool {
	names := r.input.Layout.Header
	if names == nil || rows.StartsLikeNumber(time) {
		return false
	}
	// A file that was appended to another brings its byte order mark along.
	bare := func(text []byte) []byte { return bytes.Trim(bytes.TrimPrefix(text, []byte("\ufeff")), `"`) }
	return bytes.Equal(bare(time), names[r.Columns.Time.Index]) && bytes.Equal(bare(button), names[r.Columns.Button.Index])
}

// isRuler knows the line of dashes below a header in Markdown.
func (r *Reader) isRuler(time []byte) bool {
	isBelowHeader := r.times.firstLine == 0 && r.input.Layout.Separator == '|'
	return isBelowHeader && len(time) >= len("---") && len(bytes.Trim(time, "-:")) == 0
}

func (r *Reader) readButton(text []byte, isJSON bool, e *Event) *problem.Problem {
	text = withDecimalPoint(nil, text, r.times.separator)
	var err error
	e.Button, err = push.ParseButton(text)
	switch {
	case err != nil:
		return invalidEvent("the button %s %v", problem.Quote(text), err)
	case !isJSON && hasThousands(e.Button.Name):
		return invalidEvent("the button %s seems to have a thousands separator; write it without one", problem.Quote(text))
	case len(e.Button.Name) > maxName:
		return problem.Newf(problem.TooLarge,
			"a button's name is %d bytes long, and the limit is %d; if this is the wrong column, use the button option",
			len(text), maxName)
	}
	return nil
}

// hasThousands reports whether text is a number like 1,500, as a spreadsheet may format it.
func hasThousands(text []byte) bool {
	mark := len(text) - len(",500")
	if mark < 1 {
		return false
	}
	endsInGroup := digitCount(text[mark:]) == 0 && digitCount(text[mark+1:]) == len("500")
	return endsInGroup && push.IsSeparatedNumber(text)
}

// digitCount returns how many digits text starts with.
func digitCount(text []byte) (count int) {
	for count < len(text) && text[count]-'0' <= 9 {
		count++
	}
	return count
}

func notText(role string, value rows.Value) *problem.Problem {
	fault := "is neither a number nor a string; give one of those"
	if value.Kind == rows.Broken {
		fault = "is not valid Unicode; save the JSON as UTF-8"
	}
	return invalidEvent("the %s %s %s", role, problem.Quote(value.Text), fault)
}

// MemberTwice is the refusal of an object that has a column in use twice.
func MemberTwice(name string) *problem.Problem {
	return invalidEvent("the event has the member %s twice; keep one", problem.Quote(name))
}
