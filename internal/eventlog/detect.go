package eventlog

import (
	"bytes"
	"fmt"

	"github.com/longpush/longpush/internal/problem"
)

// This file holds the guessing: whether the input is JSON or a table, and a
// table's separator and header.

const (
	whiteSpace = " \t\r\n"

	// How far a header is looked for.
	maxComments = 10_000
	maxTitles   = 100
	maxWrapped  = 4096 // bytes of a header past a line break in one of its names
)

// separators are in the order tried. Commas come last, since they also occur
// as decimal marks.
var separators = [...]byte{'\t', ';', ','}

// startsJSON passes over blank lines and reports whether JSON follows. If
// that is labelled "events =", as the puzzle prints it, it passes over that too.
func (r *reader) startsJSON() bool {
	const lookahead = 256
	r.skipBlankLines()
	indent := 0
	for isPadding(byteAt(r.ahead(indent+1), indent)) {
		indent++
	}
	head := r.ahead(indent + lookahead)
	head = head[min(indent, len(head)):min(indent+lookahead, len(head))]
	if hasPrefixFold(head, "events") {
		value, labelled := bytes.CutPrefix(bytes.TrimLeft(head[len("events"):], " \t"), []byte("="))
		if labelled && opensJSON(bytes.TrimLeft(value, whiteSpace)) {
			r.pos += indent + len(head) - len(value)
			return true
		}
	}
	return opensJSON(head)
}

func (r *reader) skipBlankLines() {
	r.mark = r.pos
	for c := r.peek(); isSpace(c); c = r.peek() {
		if isPadding(c) {
			r.pos++
			continue
		}
		r.mark = r.pos
		size := lineEndSize(r.ahead(2))
		r.pos += size
		r.mark = r.pos
		r.line++
	}
	if r.pos < len(r.buf) {
		r.pos = r.mark // a space or tab may be the first key
	}
}

// opensJSON looks past an opening bracket, which may also be a key ("[,5",
// "[Shift],5") or begin a title ("[2020-06-20] rig 2").
func opensJSON(text []byte) bool {
	opening := byteAt(text, 0)
	if opening != '[' && opening != '{' {
		return false
	}
	rest := bytes.TrimLeft(text[1:], whiteSpace)
	switch first := byteAt(rest, 0); {
	case len(rest) == 0 || first == '"':
		return true
	case opening == '{':
		return first == '}'
	case first == '[' || first == '{' || first == ']':
		return true
	}
	// A pair's first value is followed by a comma.
	end := bytes.IndexAny(rest, ",]"+whiteSpace)
	if end < 0 {
		return text[1] != '\t'
	}
	value, after := rest[:end], bytes.TrimLeft(rest[end:], " ")
	isValue := string(value) == "null" || string(value) == "true" || string(value) == "false" || startsLikeNumber(value)
	return isValue && byteAt(after, 0) == ','
}

// headLine is a line near the start of the input that is not blank.
type headLine struct {
	text         []byte
	row          []byte // text, and what follows it if a quoted cell may run on
	from, number int
}

func (l headLine) isComment() bool { return byteAt(bytes.TrimLeft(l.text, ` "`), 0) == '#' }

// split returns the cells as far as they can be read: a title may have any quotes in it.
func (l headLine) split(into *row, separator byte) *row {
	into.separator = separator
	_ = into.split(l.row, true)
	return into
}

// scanText reads input that does not start as JSON plainly does.
func (r *reader) scanText() error {
	lines, header, separator := r.findHeader()
	if header != absent {
		if err := r.checkTitles(lines[:header], lines[header], separator); err != nil {
			return err
		}
		r.pos, r.line = r.pos+lines[header].from, lines[header].number
		return r.scanTable(separator, true)
	}
	head := r.buf[r.pos:]
	if len(lines) == 0 {
		if r.err == nil {
			return unitTooLong()
		}
		return nil
	}
	if separator, ok := eventSeparator(head[lines[0].from:]); ok {
		return r.scanTable(separator, false)
	}
	switch text := bytes.TrimLeft(head, whiteSpace); {
	case text[0] == '{' || text[0] == '[':
		return r.scanJSON()
	case bytes.HasPrefix(text, []byte(`"{`)) || bytes.HasPrefix(text, []byte(`"[`)):
		return problem.New(problem.Syntax, "the log is one JSON string, as if encoded twice; send the JSON itself").OnLine(r.line)
	case text[0] == '"' && closingQuote(text, 1) < 0:
		return r.scanTable(',', false) // which finds out whether the quote ever closes
	}
	return r.explainUnknown(lines)
}

// headLines yields the lines that a header may be among, as far as the window holds them.
func (r *reader) headLines(yield func(headLine) bool) {
	head := r.buf[r.pos:]
	for from, number := 0, r.line; from < len(head); number++ {
		length := bytes.IndexAny(head[from:], "\r\n")
		if length < 0 {
			length = len(head) - from
		}
		line := headLine{text: head[from : from+length], from: from, number: number}
		if bytes.Count(line.text, []byte(`"`))%2 == 1 && !line.isComment() {
			length += maxWrapped
		}
		if from+length >= len(head) && r.err == nil {
			return
		}
		line.row = head[from:min(from+length, len(head))]
		from += len(line.text) + lineEndSize(head[from+len(line.text):])
		if len(bytes.Trim(line.text, " \t,;")) > 0 && !yield(line) {
			return
		}
	}
}

// findHeader returns the first lines, and which of them has both columns. One
// that starts with # is the header only if no other is, as in "#,key,time".
func (r *reader) findHeader() (lines []headLine, header int, separator byte) {
	var cells row
	for ; ; r.more() {
		lines, header = lines[:0], absent
		titles := 0
		for line := range r.headLines {
			lines = append(lines, line)
			widest := 0 // a name may hold one of the other separators
			for _, candidate := range separators {
				if values := line.split(&cells, candidate).values(); len(values) > widest && r.find(values).found() {
					header, separator, widest = len(lines)-1, candidate, len(values)
				}
			}
			if line.isComment() && len(lines) < maxComments {
				continue
			}
			if titles++; header == len(lines)-1 || titles == maxTitles {
				return lines, header, separator
			}
		}
		if r.err != nil || len(r.buf)-r.pos >= maxWindow {
			return lines, header, separator
		}
	}
}

// checkTitles refuses to pass over a line that would be an event below the header.
func (r *reader) checkTitles(titles []headLine, header headLine, separator byte) error {
	var cells row
	found := r.find(header.split(&cells, separator).values())
	for _, line := range titles {
		if !line.isComment() && line.split(&cells, separator).hasTime(found.time) && len(cells.raw(found.button)) > 0 {
			return problem.New(problem.Syntax, fmt.Sprintf(
				"%s reads as an event but stands above the header on line %d; move it below, or start it with # if it is a note",
				problem.Quote(line.text), header.number)).OnLine(line.number)
		}
	}
	return nil
}

// eventSeparator returns the separator with which text's first row is a button and a time.
func eventSeparator(text []byte) (separator byte, ok bool) {
	for _, separator := range separators {
		cells := row{separator: separator}
		if cells.split(text, true) != nil || len(cells.cells) < 2 || !cells.blankFrom(2) {
			continue
		}
		// In "1,<tab>2" the tab is padding.
		if button := cells.raw(0); !cells.cells[0].quoted && len(button) > 1 && bytes.ContainsAny(button[len(button)-1:], ",;") {
			continue
		}
		// A near miss counts too, so that the scanner can say what is wrong with it.
		nearMiss := (startsLikeNumber(cells.value(1)) || isWholeNumber(cells.value(0))) && !bytes.ContainsAny(cells.text, "[{\x00")
		if nearMiss || cells.hasTime(1) {
			return separator, true
		}
	}
	return 0, false
}

func startsLikeNumber(text []byte) bool {
	if first := byteAt(text, 0); first == '-' || first == '+' || first == '.' {
		text = text[1:]
	}
	return isDigit(byteAt(text, 0))
}

func isWholeNumber(text []byte) bool {
	return len(text) > 0 && bytes.IndexFunc(text, isNotDigit) < 0
}

func byteAt(text []byte, i int) byte {
	if i < len(text) {
		return text[i]
	}
	return 0
}
