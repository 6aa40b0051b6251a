package eventlog

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// MaxName is the most bytes in a button's name.
const MaxName = 256

// readEvents makes an event of each picked row that has a button.
func (r *Reader) readEvents(b *Batch) {
	picked := r.picked
	r.buttons = b.Rows.Values(&r.Columns.Button, picked, r.buttons)
	r.timeGrid.Load(b.Rows, &r.Columns.Time, picked)
	events := slices.Grow(b.Events, len(picked))[:len(picked)]
	count := 0 // of the events, whose rows move to the front of picked
	for i := 0; i < len(picked); i++ {
		if r.times.isPlain() && r.blanks.line == 0 {
			plain := r.readPlain(b.Rows.Rows, i, events[count:])
			copy(picked[count:], picked[i:i+plain])
			i += plain
			count += plain
			if i == len(picked) {
				break
			}
		}
		row := picked[i]
		events[count].reset(row, b.Rows.Rows[row].Line)
		events[count].Before.BlankLine = r.blanks.line
		isEvent, refusal := r.readAny(b.Rows, r.buttons[i], r.timeGrid.Value(&r.Columns.Time, row), &events[count])
		if refusal != nil {
			b.refuseRow(int(row), refusal)
			break
		}
		if isEvent {
			picked[count] = row
			r.blanks.line = 0
			count++
		}
	}
	b.Events = events[:count]
	b.picked = picked[:count]
}

// readPlain is the fast path. From a picked row on, it reads for as long as a
// button is a plain name or number and a time is like those before, and returns how many.
func (r *Reader) readPlain(all []rows.Row, from int, events []Event) int {
	times := r.timeGrid
	picked := r.picked[from:]
	buttons := r.buttons[from:][:len(picked)]
	events = events[:len(picked)]
	isPadded := bytes.HasPrefix(times.Raw(picked[0]), []byte(" ")) // as in "a, 5"
	isNumber := r.times.first.Kind == push.Number
	for i, row := range picked {
		button := buttons[i].Text
		if buttons[i].Kind != rows.Text || len(button) > MaxName {
			return i
		}
		e := &events[i]
		e.reset(row, all[row].Line)
		var ok bool
		if push.IsPlainName(button) {
			e.Button.Number = 0
			e.Button.Name = button
			ok = len(button) == 1 && button[0] != 0 || isOrdinaryName(button)
		} else {
			e.Button.Number, ok = push.WholeNumber(button)
			e.Button.Name = nil
		}
		if !ok {
			return i
		}
		time := times.Raw(row)
		if isPadded {
			time = bytes.TrimLeft(time, " ")
		}
		if isNumber {
			e.Time, ok = r.times.numbers.Read(time)
		} else {
			e.Time, _, ok = r.times.reader.ReadInSameMinute(time)
		}
		if !ok {
			return i
		}
	}
	return len(picked)
}

func isOrdinaryName(name []byte) bool {
	return !words.IsNoResponse(name) && !words.IsTotalsLabel(name) && bytes.IndexByte(name, 0) < 0
}

// readAny reads the button and the time of e's row. A row without a button is no event.
func (r *Reader) readAny(b *rows.Batch, button, time rows.Value, e *Event) (isEvent bool, _ *problem.Problem) {
	c := &r.Columns
	row := &b.Rows[e.Row]
	isJSON := row.Shape != rows.Cells
	isHeaderAgain, otherHeader := c.checkHeader(b, int(e.Row))
	isPair := row.Shape == rows.Array && !c.AreByNumber // both of whose values must be there
	mayLackButton := !isPair || button.Kind == rows.Text && len(button.Text) > 0
	switch {
	case isHeaderAgain || otherHeader != nil:
		return false, otherHeader
	case c.head.Layout.Separator == '|' && r.times.firstLine == 0 && isRuler(time.Text):
		return false, nil
	case time.Kind == rows.Twice:
		return false, unreadable("time", &c.Time, time)
	case !c.IsButton(button) && mayLackButton && button.Kind != rows.Twice:
		r.skipBlank(b, int(e.Row), button, time)
		return false, nil
	case time.Kind == rows.Absent:
		return false, invalidEvent("the event has a button but no %s; every push needs a time", problem.Quote(cmp.Or(c.Time.Name, "time")))
	case button.Kind == rows.Nested && time.Kind == rows.Nested:
		return false, invalidEvent(`the log has an array for each column; send records, as pandas writes them with orient="records"`)
	case button.Kind != rows.Text:
		return false, unreadable("button", &c.Button, button)
	case time.Kind == rows.Broken || isJSON && time.Kind != rows.Text:
		return false, unreadable("time", &c.Time, time)
	}
	return true, cmp.Or(r.readButton(button.Text, isJSON, e), r.readTime(time.Text, e))
}

// isRuler knows a cell of the line below a header in Markdown.
func isRuler(text []byte) bool { return len(text) >= len("---") && len(bytes.Trim(text, "-:")) == 0 }

func hasDigit(text []byte) bool {
	return slices.ContainsFunc(text, func(c byte) bool { return c-'0' <= 9 })
}

func (r *Reader) readTime(text []byte, e *Event) *problem.Problem {
	time, spelling, refusal := r.times.read("time", text, e.Line)
	e.Time = time
	if difference := differenceOf(r.times.first, spelling); difference != "" && refusal == nil {
		r.noteAmbiguity(e.Line, "of this time and the first, only one has %s, so they may be hours apart; write all times one way", difference)
	}
	return refusal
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
	case len(e.Button.Name) > MaxName:
		return problem.TooLarge.Because(
			"a button's name is %d bytes long, and the limit is %d; if this is the wrong column, use the button option",
			len(text), MaxName)
	case string(text) == r.lastTotals:
		r.TotalsKey = r.lastTotals
	case words.IsTotalsLabel(text):
		r.lastTotals = string(text)
	case bytes.IndexByte(text, 0) >= 0:
		r.noteAmbiguity(e.Line, "the button has zero bytes in it, which a crash leaves in place of lost rows; split the log here")
	}
	return nil
}

// hasThousands reports whether text is a number like 1,500, as a spreadsheet may format it.
func hasThousands(text []byte) bool {
	lastDigits := len(text) - len(bytes.TrimRight(text, "0123456789"))
	return lastDigits == len("500") && push.IsSeparatedNumber(text)
}

// digitCount returns how many digits text starts with.
func digitCount(text []byte) int { return len(text) - len(bytes.TrimLeft(text, "0123456789")) }

// unreadable is the refusal of a cell that is no Text. role says whose it is.
func unreadable(role string, column *rows.Column, cell rows.Value) *problem.Problem {
	switch cell.Kind {
	case rows.Twice:
		return invalidEvent("the event has the member %s twice; keep one", problem.Quote(column.Name))
	case rows.Broken:
		return notUTF8(problem.InvalidEvent, role, cell.Text)
	}
	return invalidEvent("the %s %s is neither a number nor a string; give one of those", role, problem.Quote(cell.Text))
}

func notUTF8(code problem.Code, role string, text []byte) *problem.Problem {
	refusal := code.Because("the %s %s is cut short, or not UTF-8; give the log's encoding, such as windows-1252",
		role, problem.Quote(text))
	return refusal.Offering("encoding", "windows-1252", "windows-1250", "windows-1251", "shift_jis")
}

// checkGivenCells refuses an event whose group or mark can't be read. A filter has checked its own.
func (r *Reader) checkGivenCells(b *Batch) {
	if b.Rows.IsUTF8 && r.Columns.head.Layout.Form != rows.JSON {
		return
	}
	for _, given := range r.Columns.given {
		if given.use.Option == "where" || given.use.Option == "except" {
			continue
		}
		r.otherCells = b.Values(new(given.Column), r.otherCells)
		if i := slices.IndexFunc(r.otherCells, rows.Value.IsUnreadable); i >= 0 {
			b.EndAt(i, unreadable("value", &given.Column, r.otherCells[i]))
		}
	}
}
