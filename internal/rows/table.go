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
	// width and isAligned are those of the Layout.
	width     int
	isAligned bool
	// hasBareQuotes is true once a row has shown that the table's writer did not quote the key ".
	hasBareQuotes bool
}

func newTable(w *window, layout *Layout) *table {
	return &table{window: w, splitter: splitter{separator: layout.Separator}, width: layout.Width, isAligned: layout.isAligned}
}

func (t *table) split(b *Batch, limit int) error {
	b.stride = t.width
	b.Rows = slices.Grow(b.Rows, limit)
	b.cells = slices.Grow(b.cells, min(limit*t.width+1, batchCells))
	for {
		if t.isPage() && !b.WantsCare {
			t.splitPlain(b, limit)
		}
		lacksRoom := len(b.Rows) > 0 && len(b.cells)+t.width >= batchCells
		switch {
		case len(b.Rows) == limit, lacksRoom:
			return nil
		case isLineBreak(t.store[t.pos]) && t.pos < t.end-1:
			// An empty line is skipped here, since Python's csv leaves one after each row on Windows.
			t.pos += lineEndSize(t.rest())
			t.line++
			continue
		case t.pos == t.end && t.err != nil:
			return io.EOF
		}
		if err := t.splitCarefully(b); err != nil {
			return err
		}
	}
}

// mayBeUnquoted reports whether tables with this separator are often written without any quoting.
func (t *table) mayBeUnquoted() bool {
	return t.splitter.separator != ',' && t.splitter.separator != ';'
}

// splitCarefully adds the row at pos, unless it is blank. It reads any row, and finds every error.
func (t *table) splitCarefully(b *Batch) error {
	s := &t.splitter
	text := t.store[:t.end]
	if err := t.splitAnyWay(); err != nil {
		return err
	}
	maySwallow := t.swallowedWholeRows()
	if maySwallow && len(s.cells) != t.width {
		return StrayQuote()
	}
	if !isBlank(text, s.cells) {
		row := Row{
			Line:       t.line,
			first:      int32(len(b.cells)),
			Width:      int32(len(s.cells)),
			HasBreak:   s.breaks > 0,
			MaySwallow: maySwallow,
		}
		if len(s.cells) != t.width {
			b.stride = 0
		}
		b.add(row)
		b.cells = append(b.cells, s.cells...)
	}
	t.pos = s.end + lineEndSize(text[s.end:])
	t.line += s.breaks + 1
	return nil
}

// splitAnyWay splits the row at pos. Where the table mayBeUnquoted and the row
// is not whole, it looks for a quirk that makes it so: a quote alone in
// its cell as the key, or two spaces as an empty cell.
func (t *table) splitAnyWay() error {
	usual := quirks{bareQuotes: t.hasBareQuotes}
	isWhole, err := t.splitAs(usual)
	if isWhole || !t.mayBeUnquoted() || t.needsMoreText(err) {
		return err
	}
	for _, other := range t.otherQuirks(err) {
		isWhole, err = t.splitAs(other)
		if isWhole {
			t.hasBareQuotes = t.hasBareQuotes || other.bareQuotes
		}
		if isWhole || t.needsMoreText(err) {
			return err
		}
	}
	_, err = t.splitAs(usual)
	return err
}

// otherQuirks returns the quirks that might make the row just split whole.
func (t *table) otherQuirks(splitErr error) (others []quirks) {
	s := &t.splitter
	isShort := splitErr == nil && len(s.cells) < t.width
	if isShort && s.separator == ' ' && !t.isAligned {
		others = append(others, quirks{singleSpaces: true})
	}
	mayHaveSwallowed := splitErr == nil && t.swallowedWholeRows() && t.mayHaveBareQuotes()
	if splitErr != nil || t.quoteMayExplainWidth() || mayHaveSwallowed {
		others = append(others, quirks{bareQuotes: !t.hasBareQuotes})
	}
	return others
}

// splitAs splits the row at pos, and reports whether it is one row of the table's width.
func (t *table) splitAs(way quirks) (isWhole bool, _ error) {
	s := &t.splitter
	s.quirks = way
	if err := s.split(t.store[:t.end], t.pos, t.err != nil); err != nil {
		return false, err
	}
	return len(s.cells) == t.width && !t.swallowedWholeRows(), nil
}

// swallowedWholeRows reports whether the row just split seems to be several, and is no row or ends in a whole one.
func (t *table) swallowedWholeRows() bool {
	s := &t.splitter
	if !s.swallowedRows(t.store[:t.end], t.pos) {
		return false
	}
	if len(s.cells) != t.width {
		return true
	}
	last := splitter{separator: s.separator, quirks: quirks{bareQuotes: true}}
	from := bytes.LastIndexAny(t.store[:s.end], "\r\n") + 1
	err := last.split(t.store[:s.end], from, true)
	return err == nil && len(last.cells) == t.width
}

// mayHaveBareQuotes takes a row that seems to have swallowed others. If it is whole as it stands, its first and
// last lines must be alike up to their quotes, as the rows of two presses of that key are.
func (t *table) mayHaveBareQuotes() bool {
	s := &t.splitter
	if len(s.cells) != t.width {
		return true
	}
	row := t.store[t.pos:s.end]
	filledCells := func(line []byte) (filled []bool) {
		before, _, _ := bytes.Cut(line, []byte(`"`))
		for cell := range bytes.SplitSeq(before, []byte{s.separator}) {
			filled = append(filled, len(cell) > 0)
		}
		return filled
	}
	return slices.Equal(filledCells(row), filledCells(row[bytes.LastIndexAny(row, "\r\n")+1:]))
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
