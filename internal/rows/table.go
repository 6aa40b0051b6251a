package rows

import (
	"bytes"
	"errors"
	"io"
	"slices"
)

// table is the form of CSV and its kin.
type table struct {
	*window
	splitter splitter
	width    int // of the header, or of the first row

	hasBareQuotes bool // its writer did not quote the key "
}

func (t *table) split(b *Batch, limit int) error {
	b.Rows = slices.Grow(b.Rows, limit)
	b.cells = slices.Grow(b.cells, min(limit*t.width+1, batchCells))
	for {
		t.skipBlankRows()
		if t.isPage() {
			t.splitPlain(b, limit)
		}
		isFull := len(b.Rows) == limit || len(b.Rows) > 0 && len(b.cells)+t.width >= batchCells
		if isFull {
			return nil
		}
		if t.blankRowSize() > 0 {
			continue
		}
		err := io.EOF
		if t.pos < t.end || t.err == nil {
			err = t.splitCarefully(b)
		}
		switch {
		case err == nil:
		case len(b.Rows) > 0:
			return nil // the next call meets it again
		case errors.Is(err, errPartial):
			t.fill()
		default:
			return onLine(err, t.line)
		}
	}
}

func (t *table) skipBlankRows() {
	for size := t.blankRowSize(); size > 0; size = t.blankRowSize() {
		t.pos += size
		t.line++
	}
}

// blankRowSize is 0 unless the row at pos is at hand, and has only padding and separators.
func (t *table) blankRowSize() int {
	end := t.pos
	for isPadding(t.store[end]) || t.store[end] == t.splitter.separator {
		end++
	}
	if end >= t.end-1 || end-t.pos > maxUnit || !isLineBreak(t.store[end]) {
		return 0
	}
	return end + lineEndSize(t.store[end:]) - t.pos
}

// mayBeUnquoted knows the separators of tables that are often written without any quoting.
func (t *table) mayBeUnquoted() bool {
	return t.splitter.separator != ',' && t.splitter.separator != ';'
}

func startsComment(row []byte) bool { return row[0] == '#' || row[0] == '/' && row[1] == '/' }

// splitCarefully adds the row at pos, unless it is blank. It reads any row, and finds every error.
func (t *table) splitCarefully(b *Batch) error {
	s := &t.splitter
	text := t.store[:t.end]
	if err := t.splitEitherWay(); err != nil {
		return err
	}
	if !isBlank(text, s.cells) {
		row := Row{
			Line:      t.line,
			first:     int32(len(b.cells)),
			Width:     int32(len(s.cells)),
			HasBreak:  s.breaks > 0,
			IsComment: startsComment(t.store[t.pos:]) && s.cells[0].size() > len("#"),
		}
		b.add(row)
		b.cells = append(b.cells, s.cells...)
		b.HasComment = b.HasComment || row.IsComment
	}
	t.pos = s.end + lineEndSize(text[s.end:])
	t.line += s.breaks + 1
	return nil
}

// splitEitherWay splits the row at pos. Where the table mayBeUnquoted, a quote
// alone in its cell is the key, if that makes a whole row and reading it as a quote does not.
func (t *table) splitEitherWay() error {
	isWhole, err := t.splitWith(t.hasBareQuotes)
	if isWhole || !t.mayBeUnquoted() || t.needsMoreText(err) {
		return err
	}
	if err == nil && !t.quoteMayExplainWidth() {
		return nil
	}
	isWhole, err = t.splitWith(!t.hasBareQuotes)
	if isWhole {
		t.hasBareQuotes = true
		return nil
	}
	if t.needsMoreText(err) {
		return err
	}
	_, err = t.splitWith(t.hasBareQuotes)
	return err
}

// splitWith splits the row at pos, and reports whether it has the table's width.
func (t *table) splitWith(bareQuotes bool) (isWhole bool, _ error) {
	s := &t.splitter
	text := t.store[:t.end]
	s.bareQuotes = bareQuotes
	if err := s.split(text, t.pos, t.err != nil); err != nil {
		return false, err
	}
	if s.breaks > 0 && s.swallowedRows(text, t.pos) {
		return false, StrayQuote()
	}
	return len(s.cells) == t.width, nil
}

func (t *table) needsMoreText(err error) bool {
	return errors.Is(err, errPartial) && len(t.rest()) < maxWindow
}

// quoteMayExplainWidth reports whether the row just split might be whole if its quotes were read the other way.
func (t *table) quoteMayExplainWidth() bool {
	s := &t.splitter
	hasQuote := bytes.IndexByte(t.store[t.pos:s.end], '"') >= 0
	mayHaveJoinedCells := len(s.cells) < t.width && s.breaks == 0
	return hasQuote && (t.hasBareQuotes || mayHaveJoinedCells)
}
