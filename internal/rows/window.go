package rows

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"math"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/swar"
)

const (
	defaultWindow = 1<<16 - 16 // so that an index in it is a uint16
	maxWindow     = maxUnit + len("\r\n")

	// slack is how far past the text a scanner may look: as far as wordAt reaches.
	slack = math.MaxUint8 + swar.Size
)

// page is a store in which any uint16 is an index that needs no bounds check.
type page = [1<<16 + slack]byte

func wordAt(text *page, i uint16, offset uint8) uint64 {
	return binary.LittleEndian.Uint64(text[uint(i)+uint(offset):])
}

// window is the one buffer that every form reads through.
//
// It keeps the text from pos on, and grows only to hold that, up to maxWindow.
// It always fills itself, so that nothing depends on the sizes that reads come
// in. After the text, store has slack more bytes. The first is zero, which
// stops every scanning loop, so those need not test for the end.
type window struct {
	ctx     context.Context
	decoder decoder
	text    io.Reader

	store []byte
	usual *page // the store, unless a long row needs a larger one
	large []byte
	size  int   // of the text that usual takes
	end   int   // of the text in store
	pos   int   // the next byte to scan
	line  int   // of that byte, from 1
	base  int64 // the offset in the whole text of store[0]
	err   error // why there is no more: io.EOF, or a failure
}

func (w *window) open(ctx context.Context, src io.Reader, size int) (err error) {
	if w.usual == nil {
		w.usual = new(page)
	}
	w.ctx, w.size, w.store, w.end, w.pos, w.line, w.base, w.err = ctx, size, w.usual[:size+slack], 0, 0, 1, 0, nil
	if w.text, err = w.decoder.open(src); err == nil {
		w.fill()
	}
	return err
}

func (w *window) close() {
	w.ctx, w.text, w.store, w.large = nil, nil, nil, nil
	w.decoder.close()
}

// rest returns the text at hand from pos on.
func (w *window) rest() []byte { return w.store[w.pos:w.end] }

// fill reads on, and reports whether it got anything. It moves the text that it
// keeps to the front, so indexes and slices of store are void after it.
func (w *window) fill() bool {
	if w.err != nil {
		return false
	}
	kept, size := w.rest(), len(w.store)-slack
	if len(kept) >= maxWindow {
		w.err = unitTooLong()
		return false
	}
	if len(kept) <= w.size/2 {
		size, w.store = w.size, w.usual[:w.size+slack]
	} else if len(kept) > size/2 {
		if size = min(2*size, maxWindow); cap(w.large) < size+slack {
			w.large = make([]byte, size+slack)
		}
		w.store = w.large[:size+slack]
	}
	w.base, w.pos, w.end = w.base+int64(w.pos), 0, copy(w.store, kept)
	var err error
	for w.end < size && err == nil {
		var n int
		n, err = w.text.Read(w.store[w.end:size])
		w.end += n
	}
	w.store[w.end] = 0
	if w.err = w.decoder.blame(err); w.err == nil {
		w.err = w.ctx.Err()
	} else if !w.failed() && bytes.HasSuffix(w.rest(), []byte("\ufffd")) {
		w.err = problem.New(problem.Syntax, "the text ends in a broken character, as if it was cut short; save the log again")
	}
	return w.end > len(kept)
}

// shrink gives text back to the source, if telling the layout grew the window.
func (w *window) shrink() {
	if !w.isUsual() {
		w.text = io.MultiReader(bytes.NewReader(w.rest()), w.text)
		w.large, w.base, w.pos, w.end, w.err = nil, w.base+int64(w.pos), 0, 0, nil
		w.fill()
	}
}

func (w *window) isUsual() bool { return len(w.store) == w.size+slack }

// skipBlankLines leaves the spaces that start a line, since one may be a key.
func (w *window) skipBlankLines() {
	for {
		rest := w.rest()
		indent := skipPadding(rest, 0, 0)
		if len(rest)-indent < len("\r\n") && w.fill() {
			continue
		}
		size := lineEndSize(w.rest()[indent:])
		if size == 0 {
			return
		}
		w.pos += indent + size
		w.line++
	}
}

func (w *window) failed() bool { return isFailure(w.err) }

// blame returns the window's failure in place of err: a scanner takes a
// failure for the end of the text, so its verdict is void.
func (w *window) blame(err error) error {
	if !w.failed() {
		return err
	}
	return onLine(w.err, w.line)
}
