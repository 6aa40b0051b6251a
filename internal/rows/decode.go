package rows

import (
	"bufio"
	"context"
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

// decoder turns a source's bytes into text. Once it has returned an error, it returns that again.
type decoder struct {
	source   source
	buffered *bufio.Reader // the text decoder alone would ask the source for 4 KB at a time
	text     io.Reader
	tail     []byte // the last bytes of the text so far
	err      error
}

const brokenCharacter = "\ufffd"

func (d *decoder) open(ctx context.Context, src io.Reader) {
	if d.buffered == nil {
		d.buffered = bufio.NewReaderSize(nil, 32<<10)
	}
	*d = decoder{source: source{ctx: ctx, src: src}, buffered: d.buffered}
	d.buffered.Reset(&d.source)

	var content io.Reader = d.buffered
	var err error
	head, _ := d.buffered.Peek(2) // an error comes again with the next read
	if IsZipped(head) {
		content, err = gzip.NewReader(d.buffered)
	}
	d.text = transform.NewReader(content, unicode.BOMOverride(transform.Nop))
	d.err = d.blame(err)
}

func (d *decoder) close() { *d = decoder{buffered: d.buffered} }

func (d *decoder) Read(p []byte) (int, error) {
	if d.err == nil {
		d.err = d.source.ctx.Err() // one read of the source may unzip to a thousand times as much
	}
	if d.err != nil {
		return 0, d.err
	}
	n, err := d.text.Read(p)
	d.tail = append(d.tail, p[max(n-len(brokenCharacter), 0):n]...)
	d.tail = slices.Delete(d.tail, 0, max(len(d.tail)-len(brokenCharacter), 0))
	d.err = d.blame(err)
	return n, d.err
}

// blame tells a failure of the source from damage to the data, which only gzip reports.
func (d *decoder) blame(err error) error {
	switch {
	case isFailure(d.source.err):
		return d.source.err
	case isFailure(err):
		return problem.Newf(problem.Syntax, "the gzip data is damaged or cut short (%v); zip the log again", err)
	case err != nil && string(d.tail) == brokenCharacter:
		return problem.New(problem.Syntax, "the text ends in a broken character, as if it was cut short; save the log again")
	}
	return err
}

// source keeps its reader's error, which a decoder may pass off as its own.
type source struct {
	ctx context.Context
	src io.Reader
	err error
}

func (s *source) Read(p []byte) (n int, _ error) {
	if s.err == nil {
		s.err = s.ctx.Err()
	}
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
	span := b.cells[len(b.cells)-1].to - b.cells[0].from
	b.decoded = slices.Grow(b.decoded[:0], utf8.UTFMax*int(span+1))
	decoded := b.decoded[:cap(b.decoded)]
	size := 0
	for i := range b.cells {
		c := &b.cells[i]
		raw := b.raw(*c)
		ending := byteAt(b.text, int(c.to))
		c.from = uint32(size)
		if utf8.Valid(raw) {
			size += copy(decoded[size:], raw)
		} else {
			written, _, _ := windows1252.Transform(decoded[size:], raw, true) // every byte has a reading, and there is room
			size += written
		}
		c.to = uint32(size)
		decoded[size] = ending
		size++
	}
	b.text = decoded
	b.isUTF8 = true
}
