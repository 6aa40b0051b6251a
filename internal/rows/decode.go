package rows

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/longpush/longpush/internal/problem"
)

// IsZipped reports whether bytes that start with head are gzip.
func IsZipped(head []byte) bool { return len(head) >= 2 && head[0] == 0x1f && head[1] == 0x8b }

// decoder turns a source's bytes into text. It is reused, since its buffers
// would cost a small request more than reading it does.
type decoder struct {
	source   source
	buffered *bufio.Reader // the text decoder alone would ask the source for 4 KB at a time
	content  struct{ io.Reader }

	encoding     transform.Transformer
	text, unused transform.Reader // which has no Reset, so a copy of unused serves as one
}

func (d *decoder) open(src io.Reader) (io.Reader, error) {
	if d.buffered == nil {
		d.buffered, d.encoding = bufio.NewReaderSize(nil, 32<<10), unicode.BOMOverride(transform.Nop)
		d.unused = *transform.NewReader(&d.content, d.encoding)
	}
	d.source, d.content.Reader, d.text = source{src: src}, d.buffered, d.unused
	d.buffered.Reset(&d.source)
	d.encoding.Reset()
	if head, _ := d.buffered.Peek(2); IsZipped(head) { // an error comes again with the next read
		unzipped, err := gzip.NewReader(d.buffered)
		if err != nil {
			return nil, d.blame(err)
		}
		d.content.Reader = unzipped
	}
	return &d.text, nil
}

func (d *decoder) close() { d.source, d.content.Reader = source{}, nil }

// blame tells a failure of the source from damage to the data, which only gzip reports.
func (d *decoder) blame(err error) error {
	switch {
	case isFailure(d.source.err):
		return d.source.err
	case isFailure(err):
		return problem.New(problem.Syntax, fmt.Sprintf("the gzip data is damaged or cut short (%v); zip the log again", err))
	}
	return err
}

// source keeps its reader's error, which a decoder may pass off as its own.
type source struct {
	src io.Reader
	err error
}

func (s *source) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.src.Read(p)
	}
	return n, s.err
}

func isFailure(err error) bool {
	return err != nil && err != io.EOF //nolint:errorlint // an error that wraps io.EOF is a broken connection, not the end
}

var windows1252 = charmap.Windows1252.NewDecoder() // it has no state, so all may share it

// decodeCells takes each cell of a table that is not UTF-8 for Windows-1252. It
// writes the cells anew, each followed by the byte that ended it.
func (b *Batch) decodeCells() {
	from, to := b.cells[0].from, b.cells[len(b.cells)-1].to
	b.decoded = slices.Grow(b.decoded[:0], utf8.UTFMax*int(to-from+1))
	decoded, size := b.decoded[:cap(b.decoded)], 0
	for i := range b.cells {
		c := &b.cells[i]
		raw, end := b.raw(*c), byteAt(b.text, int(c.to))
		c.from = uint32(size)
		switch {
		case len(raw) == 1 && raw[0] < utf8.RuneSelf:
			decoded[size] = raw[0]
			size++
		case len(raw) != 1 && utf8.Valid(raw):
			size += copy(decoded[size:], raw)
		default:
			written, _, _ := windows1252.Transform(decoded[size:], raw, true) // every byte has a reading, and there is room
			size += written
		}
		c.to, decoded[size] = uint32(size), end
		size++
	}
	b.text, b.isUTF8 = decoded, true
}
