package eventlog

import (
	"bytes"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/longpush/longpush/internal/problem"
)

// decode puts the decoders that the first bytes call for behind the window,
// which from then on holds UTF-8 without a byte order mark.
func (r *reader) decode() error {
	if r.startsWith("\x1f\x8b") {
		unzipped, err := unzip(r.detach(), r.MaxUnzipped)
		if err != nil {
			return err
		}
		r.src = unzipped
	}
	if r.startsWith("\xff\xfe") || r.startsWith("\xfe\xff") {
		decoder := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder()
		r.src = transform.NewReader(&wholeUnits{src: r.detach()}, decoder)
	}
	const mark = "\ufeff"
	if r.startsWith(mark) {
		r.pos += len(mark)
	}
	return nil
}

func (w *window) startsWith(prefix string) bool {
	return bytes.HasPrefix(w.ahead(len(prefix)), []byte(prefix))
}

// detach empties the window, and returns all the input as a reader for a
// decoder to wrap.
func (w *window) detach() *remainder {
	rest := &remainder{held: bytes.Clone(w.buf), src: w.src, err: w.err}
	*w = window{store: w.store}
	return rest
}

// remainder reads what a window held, then the rest of its source.
type remainder struct {
	held []byte
	src  io.Reader
	err  error // the source's, kept so that it is not blamed on the decoder
}

func (r *remainder) Read(p []byte) (n int, err error) {
	if len(r.held) > 0 {
		n = copy(p, r.held)
		r.held = r.held[n:]
		return n, nil
	}
	if r.err == nil {
		n, r.err = r.src.Read(p)
	}
	return n, r.err
}

// unzip returns a reader of src's content, which may be limit bytes long, or
// of any length if limit is 0.
func unzip(src *remainder, limit int64) (io.Reader, error) {
	if limit == 0 {
		return newUnzipper(src)
	}
	// Unzipping is much quicker than scanning, so a bomb costs least if its
	// size is found first. Damage is left for the second pass to report.
	zipped, err := io.ReadAll(src)
	if err != nil {
		return nil, err
	}
	if trial, err := gzip.NewReader(bytes.NewReader(zipped)); err == nil {
		if size, _ := io.CopyN(io.Discard, trial, limit+1); size > limit {
			return nil, problem.New(problem.TooLarge, fmt.Sprintf(
				"the body unzips to over %d MiB; upload it to the input bucket, which takes any size", limit>>20))
		}
	}
	return newUnzipper(&remainder{held: zipped, err: io.EOF})
}

type unzipper struct {
	gzip *gzip.Reader
	src  *remainder
}

func newUnzipper(src *remainder) (*unzipper, error) {
	reader, err := gzip.NewReader(src)
	u := &unzipper{reader, src}
	return u, u.blame(err)
}

func (u *unzipper) Read(p []byte) (int, error) {
	n, err := u.gzip.Read(p)
	return n, u.blame(err)
}

// blame tells a failure of the source from damage to the data.
func (u *unzipper) blame(err error) error {
	switch {
	case err == nil:
		return nil
	case isFailure(u.src.err):
		return u.src.err
	case !isFailure(err):
		return err
	}
	return problem.New(problem.Syntax, fmt.Sprintf("the gzip data is damaged or cut short (%v); zip the log again", err))
}

// wholeUnits refuses UTF-16 that ends in half a code unit, which the decoder
// would replace without a word.
type wholeUnits struct {
	src io.Reader
	odd bool
}

func (w *wholeUnits) Read(p []byte) (int, error) {
	n, err := w.src.Read(p)
	w.odd = w.odd != (n%2 == 1)
	if err != nil && !isFailure(err) && w.odd {
		err = problem.New(problem.Syntax, "the UTF-16 text is cut short in the middle of a character; save the log again")
	}
	return n, err
}

// cellToUTF8 takes a cell that is not UTF-8 for Windows-1252.
func cellToUTF8(cell []byte) []byte {
	if utf8.Valid(cell) {
		return cell
	}
	var text []byte
	for _, c := range cell {
		text = utf8.AppendRune(text, charmap.Windows1252.DecodeByte(c))
	}
	return text
}
