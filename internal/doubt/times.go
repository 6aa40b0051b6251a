package doubt

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// This file doubts that the times were read as they were meant.

// Unix times in seconds, from 2001 to 2096.
const earlyUnixTime, lateUnixTime = 1e9, 4e9

func countedFromZero(w *Watcher, answer Answer) *Warning {
	first := w.first.Events[0].Time
	// A lone push has no others to be compared with.
	if !answer.FromZero || answer.Count == 1 && first.Whole < earlyUnixTime || !first.OverTenTimes(answer.Last.Sub(first)) {
		return nil
	}
	return &Warning{
		"The first push is counted from 0 and is over ten times all the others together. " +
			"If the times are Unix time, uptime or a spreadsheet's serial dates, use start=first.",
		problem.Suggestion{Start: "first"},
	}
}

// roundedTimes knows what a spreadsheet leaves of a time: six digits of a
// Unix time, or a date-time's minutes.
func roundedTimes(w *Watcher, answer Answer) *Warning {
	events, repeats := w.first.Events, 0
	for i, e := range events {
		if !isRound(e.Time, w.log.Kind()) {
			return nil
		}
		if i > 0 && e.Time == events[i-1].Time {
			repeats++
		}
	}
	text := w.texts(&w.first.Batch, w.log.Columns.Time)[0].Text
	showsIt := len(events) > 2 && 4*repeats >= len(events) || len(events) > 1 && bytes.Contains(text, []byte("E+"))
	if !showsIt || !isRound(answer.Winner.Time, w.log.Kind()) {
		return nil
	}
	return &Warning{Text: fmt.Sprintf("The times look rounded, like %s on line %d. A spreadsheet does that on saving, "+
		"and the durations are then lost: use the original file.", problem.Quote(text), w.first.Line(0))}
}

func isRound(t push.Time, kind push.Kind) bool {
	if kind != push.Number {
		return t.Fraction == 0 && t.Whole%60 == 0
	}
	seconds := t.Whole
	for seconds > 1e10 && seconds%1000 == 0 { // from a finer unit
		seconds /= 1000
	}
	return t.Fraction == 0 && earlyUnixTime <= seconds && seconds < lateUnixTime && seconds%1e4 == 0
}

// thousandsPoints watches a table with semicolons, whose locale may write a thousand as 1.000.
type thousandsPoints struct {
	line      int // of the first time whose point may be that, for as long as all may be
	isDecimal bool
}

func (p *thousandsPoints) watch(w *Watcher, b *eventlog.Batch) {
	if p.isDecimal || w.log.Layout().Separator != ';' || w.log.Kind() != push.Number {
		return
	}
	for i, time := range w.texts(b, w.log.Columns.Time) {
		mark := eventlog.DecimalMark(time.Text)
		if mark == 0 {
			continue
		}
		at := bytes.IndexByte(time.Text, mark)
		if mayBeThousands := mark == '.' && 1 <= at && at <= 3 && time.Text[0] != '0' && len(time.Text)-at == len(".000"); !mayBeThousands {
			*p = thousandsPoints{isDecimal: true}
			return
		} else if p.line == 0 {
			p.line = b.Line(i)
		}
	}
}

func pointsMayBeThousands(w *Watcher, _ Answer) *Warning {
	if w.points.line == 0 {
		return nil
	}
	return &Warning{Text: fmt.Sprintf("From line %d on, the points in the time column were read as decimal points. "+
		"If they are thousands separators, remove them; explain shows the times as read.", w.points.line)}
}

// clockStyles notes the first clock reading that is not written like the log's first.
type clockStyles struct {
	first      push.Spelling
	line       int
	difference string
}

func (c *clockStyles) watch(b *eventlog.Batch) {
	if b.Position == 0 {
		c.first = b.Events[0].Spelling
	}
	if c.first.Kind == push.Number || c.line != 0 {
		return
	}
	if i := slices.IndexFunc(b.Events, func(e eventlog.Event) bool { return e.Spelling != c.first && c.differenceTo(e.Spelling) != "" }); i >= 0 {
		c.line, c.difference = b.Line(i), c.differenceTo(b.Events[i].Spelling)
	}
}

func (c *clockStyles) differenceTo(other push.Spelling) string {
	switch {
	case other.Zone != c.first.Zone:
		return "a zone"
	case other.HalfDay != c.first.HalfDay:
		return "AM or PM"
	case (other.Date == push.NoDate) != (c.first.Date == push.NoDate):
		return "a date"
	}
	return ""
}

func twoClockStyles(w *Watcher, _ Answer) *Warning {
	if w.clocks.line == 0 {
		return nil
	}
	return &Warning{Text: fmt.Sprintf("Of the first time and the one on line %d, only one has %s. "+
		"If a row was cut short, a push may be off by hours: mend or delete that row.", w.clocks.line, w.clocks.difference)}
}

func unreadDates(w *Watcher, _ Answer) *Warning {
	if w.log.UnreadDateLine == 0 {
		return nil
	}
	return &Warning{Text: fmt.Sprintf("The date changes on line %d, but the days between could not be counted, so a push may lack them. "+
		"Write the dates with the year first, like 2020-06-20.", w.log.UnreadDateLine)}
}

// isSame reports whether two values are the same text.
func isSame(a, b rows.Value) bool { return bytes.Equal(a.Text, b.Text) }
