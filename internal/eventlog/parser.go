package eventlog

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// parser is the step that reads the picked rows' cells as buttons, times and releases.
type parser struct {
	sharedLog
	times  times
	blanks blanks
	// releases is nil unless some rows are releases.
	releases *sieve
	marking  []*columns.Column
	// latestTotals is the latest button that is named like a row of totals.
	latestTotals string
}

func newParser(log sharedLog) parser {
	c := log.roles
	p := parser{sharedLog: log, times: newTimes(log.separator(), c.HasCompactTimes), marking: c.Marking()}
	p.blanks.times = c.TimeParser()
	if c.HasReleaseRows() {
		p.releases = &sieve{Matcher: c.MatcherOf(&c.Releases)}
	}
	return p
}

// takesPlainPairs reports whether a pair of whole numbers would be an event as it stands.
func (p *parser) takesPlainPairs() bool {
	c := p.roles
	if len(c.Filters)+len(p.marking) > 0 || c.Asked.Hold {
		return false
	}
	areInOrder := c.Button.Index == 0 && c.Time.Index == 1
	return areInOrder && p.times.first.Kind == clock.Number && !p.blanks.lieBehind()
}

// readEvents makes an event of each picked row that has a button. The events' rows move to the front of b.picked.
func (p *parser) readEvents(b *Batch) {
	picked := b.picked
	button, time := &p.roles.Button.Address, &p.roles.Time.Address
	p.buttons.Load(b.Rows, button, picked)
	p.grid.Load(b.Rows, time, picked)
	events := slices.Grow(b.Events, len(picked))[:len(picked)]
	count := 0
	for i := 0; i < len(picked); i++ {
		if p.mayReadPlain(b.Rows) {
			plain := p.readPlain(b.Rows, picked[i:], events[count:])
			copy(picked[count:], picked[i:i+plain])
			i += plain
			count += plain
			if i == len(picked) {
				break
			}
		}
		row := picked[i]
		event := &events[count]
		event.reset(row, b.Rows.Rows[row].Line)
		isEvent, refusal := p.readAny(b.Rows, p.buttons.Value(button, row), p.grid.Value(time, row), event)
		if refusal != nil {
			b.refuseRow(int(row), refusal)
			break
		}
		if isEvent {
			event.Inside = p.blanks.takeBehind()
			picked[count] = row
			count++
		}
	}
	b.Events = events[:count]
	b.picked = picked[:count]
}

func (p *parser) mayReadPlain(b *rows.Batch) bool {
	return p.times.arePlain() && !p.blanks.lieBehind() && !b.WantsCare
}

// readPlain is the fast path. It reads for as long as a button is a plain
// name or number and a time is like those before, and returns how many it read.
func (p *parser) readPlain(b *rows.Batch, picked []int32, events []Event) int {
	all, buttons, times := b.Rows, &p.buttons, &p.grid
	events = events[:len(picked)]
	areInPlace := b.IsUTF8 && !p.roles.Button.IsPadded()
	arePadded := bytes.HasPrefix(times.Raw(picked[0]), []byte(" "))
	areNumbers := p.times.first.Kind == clock.Number
	for i, row := range picked {
		button := buttons.Plain(row)
		isPadded := len(button) > 1 && (button[0] <= ' ' || button[len(button)-1] <= ' ')
		if len(button) == 0 || !areInPlace || isPadded {
			cell := buttons.Value(&p.roles.Button.Address, row)
			if cell.Kind != rows.Text {
				return i
			}
			button = cell.Text
			areInPlace = b.IsUTF8 && !p.roles.Button.IsPadded()
		}
		e := &events[i]
		e.reset(row, all[row].Line)
		var ok bool
		if push.IsPlainName(button) {
			e.Button.Number = 0
			e.Button.Name = button
			isOneCharacter := len(button) == 1 && button[0] != 0
			ok = isOneCharacter || isOrdinaryName(button)
		} else {
			e.Button.Number, ok = push.PlainNumber(button)
			e.Button.Name = nil
		}
		if !ok {
			return i
		}
		time := times.Raw(row)
		if arePadded {
			time = bytes.TrimLeft(time, " ")
		}
		if areNumbers {
			e.Time, ok = p.times.numbers.Read(time)
		} else {
			e.Time, _, ok = p.times.reader.ReadInSameMinute(time)
		}
		if !ok {
			return i
		}
	}
	return len(picked)
}

// isOrdinaryName reports whether readAny would note nothing of a name.
func isOrdinaryName(name []byte) bool {
	if len(name) > push.MaxName || bytes.IndexByte(name, 0) >= 0 {
		return false
	}
	return !words.IsNoResponse(name) && !words.IsTotalsLabel(name)
}

// readAny is the careful path, which reads the button and the time of any row. A row without a button is no event.
func (p *parser) readAny(b *rows.Batch, button, time rows.Value, e *Event) (isEvent bool, _ *problem.Problem) {
	switch p.classify(b, int(e.Row)) {
	case columns.SameHeader:
		return false, nil
	case columns.OtherHeader:
		return false, secondHeader(b, int(e.Row))
	}
	if p.isRuler(time.Text) {
		return false, nil
	}
	if time.Kind == rows.Twice {
		return false, p.unreadable(p.timeRole(), &p.roles.Time, time)
	}
	if p.roles.LacksDuration(time) {
		p.findings.Skipped++
		return false, nil
	}
	shape := b.Rows[e.Row].Shape
	if p.isBlank(button, shape) {
		p.skipBlank(b, int(e.Row), button, time)
		return false, nil
	}
	isJSON := shape != rows.Cells
	if refusal := p.checkKinds(button, time, isJSON); refusal != nil {
		return false, refusal
	}
	return true, cmp.Or(p.readButton(button, isJSON, e), p.readTime(time.Text, e))
}

// isRuler reports whether a time's cell is from the line below a header in Markdown.
func (p *parser) isRuler(text []byte) bool {
	if p.separator() != '|' || p.times.firstLine != 0 {
		return false
	}
	return len(text) >= len("---") && len(bytes.Trim(text, "-:")) == 0
}

// isBlank reports whether a row is to be skipped for want of a button. A pair must have both its values.
func (p *parser) isBlank(button rows.Value, shape rows.Shape) bool {
	if p.roles.IsButton(button) || button.Kind == rows.Twice {
		return false
	}
	if isPair := shape == rows.Array && !p.roles.AreByNumber; isPair {
		return button.Kind == rows.Text && len(button.Text) > 0
	}
	return true
}

// checkKinds refuses a button or a time that is no text or number.
func (p *parser) checkKinds(button, time rows.Value, isJSON bool) *problem.Problem {
	switch {
	case time.Kind == rows.Absent:
		name := cmp.Or(p.roles.Time.Name, "time")
		return invalidEvent("the event has a button but no %s", problem.Quote(name)).Advise("every push needs a time")
	case button.Kind == rows.Nested && time.Kind == rows.Nested:
		return invalidEvent("the log has an array for each column").
			Advise(`send records, as pandas writes them with orient="records"`)
	case button.Kind != rows.Text:
		return p.unreadable("button", &p.roles.Button, button)
	case time.Kind == rows.Broken, isJSON && time.Kind != rows.Text:
		return p.unreadable(p.timeRole(), &p.roles.Time, time)
	}
	return nil
}

func (p *parser) timeRole() string { return string(p.roles.Asked.TimeOption()) }

func (p *parser) readTime(text []byte, e *Event) *problem.Problem {
	time, spelling, refusal := p.times.read(p.timeRole(), text, e.Line)
	if refusal != nil {
		return refusal
	}
	if p.roles.Asked.IsDuration && spelling.Date != clock.NoDate {
		return invalidEvent("the duration %s has a date, and so is a moment", problem.Quote(text)).
			AdviseOn(option.Duration, "name a column of moments with the time option, and not with duration")
	}
	e.Time = time
	if difference := differenceOf(p.times.first, spelling); difference != "" {
		p.findings.OtherSpelling.note(e.Line, []byte(difference))
	}
	return nil
}

func (p *parser) readButton(cell rows.Value, isJSON bool, e *Event) *problem.Problem {
	text := cell.Text
	var fault *clock.Fault
	e.Button, fault = p.roles.ButtonOf(cell)
	switch {
	case fault != nil:
		return problem.InvalidEvent.ForValue("button", text, fault)
	case !isJSON && hasThousands(e.Button.Name):
		return invalidEvent("the button %s seems to have a thousands separator", problem.Quote(text)).
			Advise("write it without one")
	case len(e.Button.Name) > push.MaxName:
		return problem.TooLarge.Because("a button's name is %d bytes long, and the limit is %d", len(text), push.MaxName).
			AdviseOn(option.Button, "if this is the wrong column, use the button option")
	case string(text) == p.latestTotals:
		p.findings.TotalsKey = p.latestTotals
	case words.IsTotalsLabel(text):
		p.latestTotals = string(text)
	case bytes.IndexByte(text, 0) >= 0:
		p.findings.ZeroBytes.note(e.Line, nil)
	}
	return nil
}

// hasThousands reports whether text is a number like 1,500, as a spreadsheet may format it.
func hasThousands(text []byte) bool {
	lastDigits := len(text) - len(bytes.TrimRight(text, "0123456789"))
	return lastDigits == len("500") && clock.IsSeparatedNumber(text)
}

// checkMarkingCells refuses an event whose group or release can't be read. A filter has checked its own cells.
func (p *parser) checkMarkingCells(b *Batch) {
	if b.Rows.IsUTF8 && p.roles.Head.Layout.Form != rows.JSON {
		return
	}
	for _, column := range p.marking {
		p.cells = b.Values(new(column.Address), p.cells)
		if i := slices.IndexFunc(p.cells, rows.Value.IsUnreadable); i >= 0 {
			b.EndAt(i, p.unreadable("value", column, p.cells[i]))
		}
	}
}
