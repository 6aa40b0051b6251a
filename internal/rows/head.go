package rows

import (
	"bytes"
	"io"
)

// head is the start of an input, from its first line that is not blank. It is
// as long as a row may be, and stays as it is until the input is closed.
type head struct {
	text   []byte
	offset int64 // of text in the input
	line   int   // on which text starts
	isAll  bool  // the input ends with text

	buffer bytes.Buffer
}

// read returns an error only if the input fails. The text before the failure is kept.
func (h *head) read(input *decoder) error {
	*h = head{line: 1, buffer: h.buffer}
	h.buffer.Reset()
	if _, err := io.CopyN(&h.buffer, input, defaultWindow); err == nil { // an error comes again with the next read
		h.buffer.Grow(maxWindow - defaultWindow + bytes.MinRead) // in one step, and not for a small log
	}
	for {
		_, err := io.CopyN(&h.buffer, input, int64(maxWindow-h.buffer.Len()))
		h.text = h.buffer.Bytes()
		h.isAll = err != nil
		skipped := h.skipBlankLines()
		if isFailure(err) {
			return err
		}
		if h.isAll || skipped == 0 {
			return nil
		}
		h.buffer.Next(skipped)
	}
}

// skipBlankLines leaves the spaces that start a line, since one may be a key.
func (h *head) skipBlankLines() (skipped int) {
	for {
		indent := skipPadding(h.text, 0, 0)
		size := lineEndSize(h.text[indent:])
		if size == 0 || !h.isAll && isCutOff(h.text, indent) {
			return skipped
		}
		h.text = h.text[indent+size:]
		h.offset += int64(indent + size)
		h.line++
		skipped += indent + size
	}
}

// after returns where the next line starts, from where one ends.
func (h *head) after(end int) int { return end + lineEndSize(h.text[end:]) }

// headLine is a line of the head that is not blank.
type headLine struct {
	text       []byte
	from, upTo int // the range of the head that its row lies in, if a quoted cell runs on
	number     int
}

func (l headLine) isComment() bool { return byteAt(bytes.TrimLeft(l.text, ` "`), 0) == '#' }

// lines yields the lines that the head holds whole.
func (h *head) lines(yield func(headLine) bool) {
	const maxWrapped = 4096 // bytes of a header past a line break in one of its names
	for from, number := 0, h.line; from < len(h.text); number++ {
		end := from + lineLength(h.text[from:])
		line := headLine{text: h.text[from:end], from: from, upTo: end + len("\r\n"), number: number}
		hasOpenQuote := bytes.Count(line.text, []byte(`"`))%2 == 1
		if hasOpenQuote && !line.isComment() {
			line.upTo += maxWrapped
		}
		if line.upTo > len(h.text) && !h.isAll {
			return
		}
		line.upTo = min(line.upTo, len(h.text))
		from = h.after(end)
		isBlank := len(bytes.Trim(line.text, " \t,;")) == 0
		if !isBlank && !yield(line) {
			return
		}
	}
}

// lineSplitter splits lines of the head as far as they can be read, since a
// title may have any quotes in it.
type lineSplitter struct {
	splitter
	head   *head
	batch  Batch
	values [][]byte
	err    error // of the latest line
}

// valuesOf returns what the cells say, until the next call.
func (s *lineSplitter) valuesOf(line headLine, separator byte) [][]byte {
	s.separator = separator
	s.err = s.split(s.head.text[:line.upTo], line.from, true)
	return s.valuesOfCells()
}

// record returns the head's row at an offset, and where it ends. A line that can't be split is a row without cells.
func (s *lineSplitter) record(from int, separator byte) (cells [][]byte, end int) {
	text := s.head.text
	s.separator = separator
	if s.split(text, from, true) != nil {
		return nil, from + lineLength(text[from:])
	}
	return s.valuesOfCells(), s.end
}

func (s *lineSplitter) valuesOfCells() [][]byte {
	b := &s.batch
	b.Reset()
	b.cells = append(b.cells, s.cells...)
	if len(b.cells) > 0 {
		b.seal(s.head.text, int(b.cells[len(b.cells)-1].to))
	}
	if !b.isUTF8 {
		b.decodeCells()
	}
	s.values = s.values[:0]
	for _, c := range b.cells {
		s.values = append(s.values, b.value(c, new(Column)).Text)
	}
	return s.values
}
