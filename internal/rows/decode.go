package rows

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
)

// IsZipped reports whether bytes that start so are gzip.
func IsZipped(start []byte) bool { return len(start) >= 2 && start[0] == 0x1f && start[1] == 0x8b }

// sourceBuffer is how much is asked of the source at a time. The text decoder alone would ask for 4 KB.
const sourceBuffer = 32 << 10

// decoder turns a source's bytes into text. Once it has returned an error, it returns that again.
type decoder struct {
	source           source
	buffered         *bufio.Reader
	text             io.Reader
	hasByteOrderMark bool
}

// open takes a nil charset for UTF-8, whose broken bytes it passes on as they are.
// It ignores errors, since each comes again with the next read.
func (d *decoder) open(ctx context.Context, src io.Reader, charset encoding.Encoding) {
	if d.buffered == nil {
		d.buffered = bufio.NewReaderSize(nil, sourceBuffer)
	}
	*d = decoder{source: source{ctx: ctx, src: src}, buffered: d.buffered}
	d.buffered.Reset(&d.source)

	encoded := d.buffered
	if start, _ := encoded.Peek(2); IsZipped(start) {
		unzipped := new(gzip.Reader)
		_ = unzipped.Reset(encoded)
		encoded = bufio.NewReader(unzipped)
	}
	start, _ := encoded.Peek(len("\ufeff"))
	d.hasByteOrderMark = startsWithByteOrderMark(string(start))
	d.text = encoded
	if charset != nil || d.hasByteOrderMark { // Otherwise there is nothing to decode, and a copy is saved.
		d.text = transform.NewReader(encoded, leavingFaults{unicode.BOMOverride(cmp.Or(charset, encoding.Nop).NewDecoder())})
	}
}

func startsWithByteOrderMark(start string) bool {
	const utf8, littleEndian, bigEndian = "\ufeff", "\xff\xfe", "\xfe\xff"
	return start == utf8 || strings.HasPrefix(start, littleEndian) || strings.HasPrefix(start, bigEndian)
}

// leavingFaults writes bytes that are not UTF-8 where its decoder would write U+FFFD, which would pass for a key.
type leavingFaults struct{ transform.Transformer }

func (l leavingFaults) Transform(text, encoded []byte, atEOF bool) (written, read int, err error) {
	written, read, err = l.Transformer.Transform(text, encoded, atEOF)
	if fault := []byte("\ufffd"); bytes.Contains(text[:written], fault) && !bytes.Contains(encoded[:read], fault) {
		copy(text, bytes.ReplaceAll(text[:written], fault, []byte("\xff\xff\xff")))
	}
	return written, read, err
}

func (d *decoder) close() { *d = decoder{buffered: d.buffered} }

// Read tells a failure of the source from damage to the data, which only gzip reports.
func (d *decoder) Read(p []byte) (int, error) {
	// The source checks this too, but one read of it may unzip to a thousand times as much.
	if err := d.source.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := d.text.Read(p)
	switch {
	case isFailure(d.source.err):
		return n, d.source.err
	case isFailure(err):
		return n, problem.Syntax.Because("the gzip data is damaged or cut short (%v)", err).Advise("zip the log again")
	}
	return n, err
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
	return err != nil && err != io.EOF //nolint:errorlint // An error that wraps io.EOF is a broken connection, and not the end.
}

// NotText is the refusal of a cell whose bytes could not be decoded. role says whose it is.
func (l *Layout) NotText(code problem.Code, role string, text []byte) *problem.Problem {
	if l.hasByteOrderMark { // The mark overrules any encoding that could be given.
		return code.Because("the %s %s is cut short, or not written as the log's byte order mark says",
			role, problem.Quote(text)).
			Advise("mend or remove this row")
	}
	refusal := code.Because("the %s %s is cut short, or not UTF-8", role, problem.Quote(text)).
		AdviseOn(option.Encoding, "give the log's encoding, such as windows-1252")
	return refusal.Offering(option.Encoding, "windows-1252", "windows-1250", "windows-1251", "shift_jis")
}
