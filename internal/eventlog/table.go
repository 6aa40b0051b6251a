package eventlog

import (
	"bytes"
	"errors"

	"github.com/longpush/longpush/internal/push"
)

// table finds the events in the rows of a table.
type table struct {
	*reader
	row
	columns
	width      int  // of the header
	dateColumn int  // or absent
	padded     bool // a space follows the separator before the button, so it is not the space key
	doubts     doubts
}

func (r *reader) scanTable(separator byte, hasHeader bool) error {
	t := table{reader: r, row: row{separator: separator}}
	if err := t.readHeader(hasHeader); err != nil {
		return err
	}
	for t.pos < len(t.buf) || t.err == nil {
		line := t.line
		err := t.nextRow()
		if err == nil && !t.blankFrom(0) {
			err = t.event(line)
		}
		if err != nil {
			return t.locate(t.explain(err), line)
		}
	}
	return t.settleDoubts()
}

func (t *table) readHeader(present bool) (err error) {
	header, line := pairNames, t.line
	if present {
		if err := t.nextRow(); err != nil {
			return t.locate(err, line)
		}
		header = t.values()
	}
	if t.columns, err = t.require(header, line); err != nil {
		return err
	}
	for _, name := range header {
		t.noteReleaseColumn(bytes.TrimSpace(name))
	}
	t.width, t.dateColumn = len(header), header.choose("", dateNames)
	t.padded = present && t.buttonIsPadded()
	return nil
}

// nextRow splits the row at pos and moves past it, leaving mark at its start.
func (t *table) nextRow() error {
	t.mark = t.pos
	err := t.split(t.buf[t.pos:], t.err != nil)
	for err != nil && errors.Is(err, errPartialRow) {
		t.more()
		err = t.split(t.buf[t.pos:], t.err != nil)
	}
	if t.failed() {
		return t.err
	}
	if err == nil {
		t.pos += t.size
		t.line += t.breaks + 1
	}
	return err
}

// event emits the row just split, if it is a push.
func (t *table) event(line int) error {
	button := t.key(t.button)
	if err := t.checkShape(button); err != nil {
		return err
	}
	if len(button) == 0 || isNull(button) || t.where != absent && !t.wants(t.key(t.where)) {
		t.Skipped++
		return nil
	}
	button, time, err := t.readMarks(button, t.value(t.time), line)
	if err != nil {
		return err
	}
	if err := t.emit(button, time); err != nil {
		return err
	}
	t.noteTotals(button, line)
	if t.kind == push.TimeOfDay && t.dateColumn != absent {
		t.noteDate(t.value(t.dateColumn), line)
	}
	if !isSpace(button[0]) {
		t.padded = t.buttonIsPadded()
		t.offerExample()
	}
	return nil
}

// key is value for a column in which one space, tab or line break is that key.
func (t *table) key(column int) []byte {
	value := t.value(column)
	if string(value) == "\r\n" {
		return value[1:] // the same key, whichever line ends the file was saved with
	}
	if len(value) > 0 {
		return value
	}
	raw := t.raw(column)
	if t.padded {
		raw = bytes.TrimPrefix(raw, []byte(" "))
	}
	if len(raw) == 1 {
		return raw
	}
	return nil
}

func (t *table) buttonIsPadded() bool {
	if t.button == 0 {
		return false
	}
	before := t.cells[t.button-1]
	if before.quoted {
		before.to = t.skipPadding(t.text, before.to+1)
	}
	return t.text[before.to+1] == ' '
}

// isNull reports whether a cell is how JavaScript and databases export a null.
func isNull(cell []byte) bool { return string(cell) == "null" || string(cell) == "NULL" }

// offerExample hands the row just emitted to the fast path.
func (t *table) offerExample() {
	// A row that ends in a lone CR would match the first half of a CRLF.
	if t.buf[t.pos-1] != '\n' || t.breaks > 0 {
		return
	}
	from := t.base + int64(t.mark)
	if e := t.newExample(from, 1, t.settledDecimalMark()); e != nil {
		for column := range min(len(t.cells), t.width) {
			c := t.trimmed(column)
			e.fields = append(e.fields, field{span: span{from + int64(c.from), from + int64(c.to)}, role: roleOf(column, t.button, t.time), isText: true})
		}
		t.skim(e)
	}
}
