package rows

import (
	"bytes"
	"io"
	"iter"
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
func (h *head) read(input io.Reader) error {
	*h = head{line: 1, buffer: h.buffer}
	h.buffer.Reset()
	h.buffer.Grow(maxWindow + bytes.MinRead)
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
		from = end + lineEndSize(h.text[end:])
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

// records yields the head's rows from an offset on, each with the offset of its
// end. A line that can't be split is a row without cells.
func (s *lineSplitter) records(from int, separator byte) iter.Seq2[[][]byte, int] {
	return func(yield func([][]byte, int) bool) {
		text := s.head.text
		s.separator = separator
		for from < len(text) {
			if s.split(text, from, true) != nil {
				s.cells = s.cells[:0]
				s.end = from + lineLength(text[from:])
			}
			end := s.end
			if !yield(s.valuesOfCells(), end) {
				return
			}
			from = end + lineEndSize(text[end:])
		}
	}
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
