package rows

import (
	"bytes"
	"slices"
)

// Form is a way to write rows.
type Form uint8

// The forms.
const (
	Table   Form = iota
	JSON         // a document, an array, or values one after another
	Stamped      // lines of a clock reading and a message
)

// Layout is how an input is written.
type Layout struct {
	Form      Form
	Separator byte // of a table
	Width     int  // of a table's header, or else of its first row
	Line      int  // on which the rows start

	Header     [][]byte // nil if there is none
	HeaderLine int
	Titles     []Title // the lines above the header, but for comments
	IsReversed bool    // there is no header, and the rows read only from right to left

	offset int // of the first row in the head
	padded []bool
	stamp  stamp
}

// Title is a line above a header, split like it.
type Title struct {
	Line  int
	Text  []byte
	Cells [][]byte
}

// Column returns a table's column, or an array's.
func (l *Layout) Column(index int) Column {
	return Column{Index: index, padded: 0 < index && index < len(l.padded) && l.padded[index]}
}

// Fit is how well a line serves as the header.
type Fit uint8

// The fits, from worst to best.
const (
	NoFit      Fit = iota
	PartialFit     // it has one of the columns
	LooseFit       // it has all, going by the words in its names
	ExactFit       // it has all
	IsData         // it needs no header: the columns were given by number
)

// Reading is a set of ways in which two cells can be read as a row of data.
type Reading uint8

// The readings.
const (
	Forward  Reading = 1 << iota
	Backward         // from right to left
	NearMiss         // it looks meant as a row, and would get a clearer refusal as one
)

// Judge knows what the cells mean, which is what tells a table's layout.
type Judge interface {
	Header(cells [][]byte, separator byte) Fit
	Pair(left, right []byte, separator byte) Reading
}

// Head is the start of an input, from its first line that is not blank.
type Head struct {
	Text    []byte
	Line    int
	IsAll   bool // the input ends with Text
	CanGrow bool // a longer head can be had
}

// How far a header is looked for.
const (
	maxComments   = 10_000
	maxTitles     = 100
	maxBelowLoose = 8    // lines below one that fits loosely, which may yet be a title
	maxWrapped    = 4096 // bytes of a header past a line break in one of its names
)

// headLine is a line of the head that is not blank.
type headLine struct {
	text       []byte
	from, upTo int // the range of the head that its row lies in, if a quoted cell runs on
	number     int
}

func (l headLine) isComment() bool { return byteAt(bytes.TrimLeft(l.text, ` "`), 0) == '#' }

// lines yields the lines that the head holds whole.
func (h Head) lines(yield func(headLine) bool) {
	for from, number := 0, h.Line; from < len(h.Text); number++ {
		end := from + lineLength(h.Text[from:])
		line := headLine{text: h.Text[from:end], from: from, upTo: end + len("\r\n"), number: number}
		if bytes.Count(line.text, []byte(`"`))%2 == 1 && !line.isComment() {
			line.upTo += maxWrapped
		}
		if line.upTo > len(h.Text) && !h.IsAll {
			return
		}
		line.upTo = min(line.upTo, len(h.Text))
		from = end + lineEndSize(h.Text[end:])
		if len(bytes.Trim(line.text, " \t,;")) > 0 && !yield(line) {
			return
		}
	}
}

// lineSplitter splits lines of the head as far as they can be read, since a
// title may have any quotes in it.
type lineSplitter struct {
	head []byte
	splitter
	batch  Batch
	values [][]byte
	err    error
}

// valuesOf returns what the cells say, until the next call.
func (s *lineSplitter) valuesOf(line headLine, separator byte) [][]byte {
	s.separator = separator
	s.err = s.split(s.head[:line.upTo], line.from, true)
	b := &s.batch
	b.cells, b.scratch, b.isUTF8, s.values = append(b.cells[:0], s.cells...), b.scratch[:0], true, s.values[:0]
	if b.seal(s.head, line.upTo); !b.isUTF8 {
		b.decodeCells()
	}
	for _, c := range b.cells {
		s.values = append(s.values, b.value(c, new(Column)).Text)
	}
	return s.values
}

// CloneAll copies texts, so that they outlive the buffer that they point into.
func CloneAll(texts [][]byte) [][]byte {
	clones := slices.Clone(texts)
	for i, text := range clones {
		clones[i] = bytes.Clone(text)
	}
	return clones
}
