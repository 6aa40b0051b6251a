package rows

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/longpush/longpush/internal/swar"
)

// table is the form of CSV and its kin.
type table struct {
	*window
	splitter splitter
	width    int // of the header, or of the first row

	hasBareQuotes bool // its writer did not quote the key "
}

func (t *table) split(b *Batch, limit int) error {
	b.Rows, b.cells = slices.Grow(b.Rows, limit), slices.Grow(b.cells, min(limit*t.width+1, batchCells))
	for {
		t.skipBlankRows()
		if t.isUsual() {
			t.splitPlain(b, limit)
		}
		if len(b.Rows) == limit || len(b.cells)+t.width >= batchCells && len(b.Rows) > 0 {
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
	end := skipBlanks(t.store, t.pos, t.splitter.separator)
	if end >= t.end-1 || end-t.pos > maxUnit {
		return 0
	}
	if size := lineEndSize(t.store[end:]); size > 0 {
		return end + size - t.pos
	}
	return 0
}

func skipBlanks(text []byte, i int, separator byte) int {
	for isPadding(text[i]) || text[i] == separator {
		i++
	}
	return i
}

// splitPlain adds rows for as long as they are plain, and is where the time
// goes. It stops before any row that is not wholly at hand, that has padding
// before a quote or a control character in a cell, or that may be no data.
// splitCarefully reads those, and finds every error.
func (t *table) splitPlain(b *Batch, limit int) {
	text, separator := t.usual, t.splitter.separator
	rows, cells := b.Rows[len(b.Rows):limit], b.cells[len(b.cells):cap(b.cells)]
	count, used := 0, 0
	for i := uint16(t.pos); count < len(rows); count++ {
		if first := text[i]; (first <= '/' || first == separator) && mayBeNoData(text, int(i), separator) {
			break
		}
		end, width := splitPlainRow(text, i, swar.Repeat(separator), cells[used:])
		// The last byte is left for splitCarefully, in case it is half a CRLF.
		if int(end) >= t.end-1 || !isLineBreak(text[end]) || width != t.width && !t.takesAnyWidth(b, width) {
			break
		}
		if i = end + 1; text[end] == '\r' && text[i] == '\n' {
			i++
		}
		row := &rows[count]
		*row = Row{}
		row.Line, row.first, row.Width = t.line+count, int32(len(b.cells)+used), int32(width)
		used, t.pos = used+width, int(i)
	}
	b.Rows, b.cells, t.line = b.Rows[:len(b.Rows)+count], b.cells[:len(b.cells)+used], t.line+count
	b.isRagged = b.isRagged || count > 0 && int(b.Rows[0].Width) != t.width
}

// takesAnyWidth reports whether a plain row of an unusual width may join b. It
// may not where that width hints at a quote that is a key.
func (t *table) takesAnyWidth(b *Batch, width int) bool {
	takes := width > 0 && !t.mayBeUnquoted()
	b.isRagged = b.isRagged || takes
	return takes
}

// mayBeUnquoted knows the separators of tables that are often written without any quoting.
func (t *table) mayBeUnquoted() bool {
	return t.splitter.separator != ',' && t.splitter.separator != ';'
}

// mayBeNoData reports whether a row may be a comment, or blank.
func mayBeNoData(text *page, i int, separator byte) bool {
	if startsComment(text[i:]) {
		return true
	}
	for text[i] == '"' || text[i] == separator || isPadding(text[i]) {
		i++
	}
	return isLineBreak(text[i])
}

func startsComment(row []byte) bool { return row[0] == '#' || row[0] == '/' && row[1] == '/' }

// splitPlainRow returns the index after the last cell and the number of cells,
// which is 0 if the row is not plain. It has few enough variables for them all to stay in registers.
func splitPlainRow(text *page, i uint16, separators uint64, cells []cell) (end uint16, width int) {
	for k := range cells {
		c := &cells[k]
		if text[i] == '"' {
			c.from, c.syntax = uint32(i)+1, quoted
			for {
				if i = nextStop(text, i+1, swar.Repeat('"')); text[i] != '"' {
					return 0, 0
				}
				if i++; text[i] != '"' {
					break
				}
				c.syntax = escaped
			}
			c.to = uint32(i) - 1
		} else {
			if first := text[i]; first <= ' ' && (byte(separators) == ' ' || first == ' ' && (text[i+1] == '"' || text[i+1] == ' ')) {
				return 0, 0
			}
			c.from, c.syntax = uint32(i), bare
			i = nextStop(text, i, separators)
			c.to = uint32(i)
		}
		if text[i] != byte(separators) {
			return i, k + 1
		}
		i++
	}
	return 0, 0
}

// nextStop returns the index from i on of the byte in repeated, or of a control
// character up to CR. The zero after the window's text is one.
func nextStop(text *page, i uint16, repeated uint64) uint16 {
	for ; ; i += swar.Size {
		if stops := swar.EqualOrBelow(wordAt(text, i, 0), repeated, '\r'+1); stops != 0 {
			return i + uint16(swar.First(stops))
		}
	}
}

func (t *table) splitCarefully(b *Batch) error {
	s, text := &t.splitter, t.store[:t.end]
	if err := t.splitEitherWay(text); err != nil {
		return err
	}
	if !isBlank(text, s.cells) {
		isComment := startsComment(t.store[t.pos:]) && s.cells[0].to-s.cells[0].from > 1
		b.add(Row{Line: t.line, first: int32(len(b.cells)), Width: int32(len(s.cells)), HasBreak: s.breaks > 0, IsComment: isComment})
		b.cells, b.HasComment = append(b.cells, s.cells...), b.HasComment || isComment
	}
	t.pos = s.end + lineEndSize(text[s.end:])
	t.line += s.breaks + 1
	return nil
}

// splitEitherWay splits the row at pos. Where the table mayBeUnquoted, a quote
// alone in its cell is the key, if that makes a whole row and reading it as a quote does not.
func (t *table) splitEitherWay(text []byte) error {
	s, final := &t.splitter, t.err != nil
	splitsWhole := func(bareQuotes bool) (bool, error) {
		s.bareQuotes = bareQuotes
		err := s.split(text, t.pos, final)
		if err == nil && s.breaks > 0 && s.swallowedRows(text, t.pos) {
			err = StrayQuote()
		}
		return err == nil && len(s.cells) == t.width, err
	}
	isWhole, err := splitsWhole(t.hasBareQuotes)
	mayReadOn := !final && t.end-t.pos < maxWindow
	if isWhole || !t.mayBeUnquoted() || mayReadOn && errors.Is(err, errPartial) {
		return err
	}
	mayHaveJoinedCells := len(s.cells) < t.width && s.breaks == 0
	if err == nil && (!t.hasBareQuotes && !mayHaveJoinedCells || bytes.IndexByte(text[t.pos:s.end], '"') < 0) {
		return nil
	}
	if isWhole, err = splitsWhole(!t.hasBareQuotes); isWhole {
		t.hasBareQuotes = true
		return nil
	} else if mayReadOn && errors.Is(err, errPartial) {
		return err
	}
	_, err = splitsWhole(t.hasBareQuotes)
	return err
}

func (t *table) frame() (frame, bool) {
	// A row that ends in a lone CR would match the first half of a CRLF.
	if t.pos < 2 || t.store[t.pos-1] != '\n' {
		return frame{}, false
	}
	lineEnd := t.store[t.pos-1 : t.pos]
	if t.store[t.pos-2] == '\r' {
		lineEnd = t.store[t.pos-2 : t.pos]
	}
	return frame{between: separators[slices.Index(separators, t.splitter.separator):][:1], after: lineEnd, lines: 1}, true
}
