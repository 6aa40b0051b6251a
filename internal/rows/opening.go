package rows

import (
	"bytes"
	"io"
)

// opening is the text in which the layout is looked for, from the first line that
// is not blank. It is as long as a row may be, and lasts until the input is closed.
type opening struct {
	text []byte
	// offset and line are where text starts in the input.
	offset int64
	line   int
	// isAll is true if the input ends with text.
	isAll bool

	buffer bytes.Buffer
}

// read returns an error only if the input fails. The text before the failure is kept.
func (o *opening) read(input *decoder) error {
	*o = opening{line: 1, buffer: o.buffer}
	o.buffer.Reset()
	// The buffer grows in one step, and not at all for a small log. An error comes again with the next read.
	if _, err := io.CopyN(&o.buffer, input, defaultWindow); err == nil {
		o.buffer.Grow(maxWindow - defaultWindow + bytes.MinRead)
	}
	for {
		_, err := io.CopyN(&o.buffer, input, int64(maxWindow-o.buffer.Len()))
		o.text = o.buffer.Bytes()
		o.isAll = err != nil
		skipped := o.skipBlankLines()
		if isFailure(err) {
			return err
		}
		if o.isAll || skipped == 0 {
			return nil
		}
		o.buffer.Next(skipped)
	}
}

// skipBlankLines leaves the spaces that start a line, since one may be a key.
func (o *opening) skipBlankLines() (skipped int) {
	for {
		indent := skipPadding(o.text, 0, 0)
		size := lineEndSize(o.text[indent:])
		mayGoOn := !o.isAll && isCutOff(o.text, indent)
		if size == 0 || mayGoOn {
			return skipped
		}
		o.text = o.text[indent+size:]
		o.offset += int64(indent + size)
		o.line++
		skipped += indent + size
	}
}

// after returns where the next line starts, from where one ends.
func (o *opening) after(end int) int { return end + lineEndSize(o.text[end:]) }

// openingLine is a line of the opening that is not blank.
type openingLine struct {
	text []byte
	// from and upTo are the range of the opening that the line's row lies in, even if a quoted cell runs on.
	from, upTo int
	number     int
}

func (l openingLine) isComment() bool { return byteAt(bytes.TrimLeft(l.text, ` "`), 0) == '#' }

// lines yields the lines that the opening holds whole.
func (o *opening) lines(yield func(openingLine) bool) {
	// maxWrapped is how far a header may go on past a line break in one of its names.
	const maxWrapped = 4096
	for from, number := 0, o.line; from < len(o.text); number++ {
		end := from + lineLength(o.text[from:])
		line := openingLine{text: o.text[from:end], from: from, upTo: end + len("\r\n"), number: number}
		hasOpenQuote := bytes.Count(line.text, []byte(`"`))%2 == 1
		if hasOpenQuote && !line.isComment() {
			line.upTo += maxWrapped
		}
		if line.upTo > len(o.text) && !o.isAll {
			return
		}
		line.upTo = min(line.upTo, len(o.text))
		from = o.after(end)
		isBlank := len(bytes.Trim(line.text, " \t,;")) == 0
		if !isBlank && !yield(line) {
			return
		}
	}
}

// lineSplitter splits lines of the opening as far as they can be read, since a
// title may have any quotes in it.
type lineSplitter struct {
	splitter
	opening *opening
	batch   Batch
	values  [][]byte
	// err is the latest line's.
	err error
}

// valuesOf returns what the cells say, until the next call.
func (s *lineSplitter) valuesOf(line openingLine, separator byte) [][]byte {
	s.separator = separator
	s.err = s.split(s.opening.text[:line.upTo], line.from, true)
	s.batch.reset()
	s.batch.text = s.opening.text
	s.values = s.values[:0]
	for _, c := range s.cells {
		s.values = append(s.values, s.batch.value(c, new(Address)).Text)
	}
	return s.values
}

// rowAt returns the values of the row at an offset, which may have any number of lines.
func (s *lineSplitter) rowAt(from int, separator byte) [][]byte {
	return s.valuesOf(openingLine{from: from, upTo: len(s.opening.text)}, separator)
}

// record returns the values of the row at an offset, and where it ends. A line that can't be split is a row without cells.
func (s *lineSplitter) record(from int, separator byte) (cells [][]byte, end int) {
	cells = s.rowAt(from, separator)
	if s.err != nil {
		return nil, from + lineLength(s.opening.text[from:])
	}
	return cells, s.end
}
