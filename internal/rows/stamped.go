package rows

import (
	"bytes"
	"io"

	"github.com/longpush/longpush/internal/clock"
)

// stampedLines is the form that loggers write: a clock reading, in brackets or
// not, and then a message that is never quoted. Each line is a row of those two.
type stampedLines struct {
	*window
	stamp stamp
}

// stamp is how a log's clock readings are set off from their messages.
type stamp struct {
	inBrackets bool
	// divider is what stands between the two, such as ": " or "] INFO - ".
	divider []byte
	// inClock is how often the divider also occurs in a clock reading, after its first colon.
	inClock int
}

// maySeparateCells reports whether the divider may as well be a table's separator, since more cells follow it.
// A message as short as ',' is one key.
func (s stamp) maySeparateCells(message []byte) bool {
	if len(s.divider) > 1 || len(message) <= len("','") {
		return false
	}
	return bytes.ContainsAny(message[1:], ",;|\t")
}

// These are the parts of a stamp such as "[2031-05-06 08:00:00,250 UTC] root - INFO - ".
const (
	datePattern  = `(?:[\w,./ -]{5,22}[ T:])??`
	zonePattern  = ` ?(?i:[AP]M)\b| ?(?:` + clock.ZoneNames + `)\b| ?(?:Z|[+-]\d\d(?::?\d\d)?)`
	clockPattern = `\d?\d(:\d\d:\d\d(?:[.,]\d+)?(?:` + zonePattern + `)*)`
	marksPattern = `(?: - | ?: |\]:? ?| \| | |:|\|)`
	levelPattern = `(?:[\w.]+` + marksPattern + `)?\[?(?:DEBUG|INFO) *` + marksPattern
)

var stampPattern = lazyPattern(`^(\[?)` + datePattern + clockPattern + `(` + marksPattern + `(?:` + levelPattern + `)?).`)

// findStamp returns no cells unless line is a clock reading and a message.
func findStamp(line []byte) (stamp, []cell) {
	// These allow for a date in words, and for a logger's name and level.
	const longestClock, longestStamp = 64, 256
	if bytes.Count(line[:min(len(line), longestClock)], []byte(":")) < 2 {
		return stamp{}, nil // That spares most logs the compiling of the pattern.
	}
	parts := stampPattern().FindSubmatch(line[:min(len(line), longestStamp)])
	if parts == nil {
		return stamp{}, nil
	}
	bracket, afterHour, divider := parts[1], parts[2], parts[3]
	// After whole seconds, a bare colon may as well start a fraction.
	if string(divider) == ":" && !bytes.ContainsAny(afterHour, ".,") {
		return stamp{}, nil
	}
	found := stamp{inBrackets: len(bracket) > 0, divider: divider, inClock: bytes.Count(afterHour[1:], divider)}
	return found, found.cells(nil, line, 0, len(line))
}

// cells returns the clock and the message of text[from:to], or all of it as one cell.
func (s stamp) cells(into []cell, text []byte, from, to int) []cell {
	line := text[from:to]
	next := bytes.IndexByte(line, ':') + 1
	for range s.inClock + 1 {
		ahead := bytes.Index(line[next:], s.divider)
		if ahead < 0 {
			return append(into, cell{uint32(from), uint32(to), bare})
		}
		next += ahead + len(s.divider)
	}
	clock := cell{uint32(from), uint32(from + next - len(s.divider)), bare}
	if s.inBrackets && line[0] == '[' {
		clock.from++
	}
	return append(into, clock, cell{uint32(from + next), uint32(to), bare})
}

func (s stampedLines) split(b *Batch, limit int) error {
	for len(b.Rows) < limit {
		text := s.store[:s.end]
		end := s.pos + lineLength(s.rest())
		switch {
		case s.err == nil && isCutOff(text, end):
			return errPartial
		case s.pos == s.end:
			return io.EOF
		case end-s.pos > maxUnit:
			return unitTooLong()
		}
		if skipPadding(text, s.pos, 0) < end {
			first := len(b.cells)
			b.cells = s.stamp.cells(b.cells, text, s.pos, end)
			b.add(Row{Line: s.line, first: int32(first), Width: int32(len(b.cells) - first)})
		}
		s.pos = end + lineEndSize(text[end:])
		s.line++
	}
	return nil
}
