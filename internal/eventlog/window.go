package eventlog

import (
	"io"
	"sync"
)

const (
	storeSize = 64<<10 + slack // small enough to stay in cache
	maxWindow = maxUnit + len("\r\n")
)

var stores = sync.Pool{New: func() any { return new([storeSize]byte) }}

// window is the one buffer that all scanners read through.
//
// It keeps the bytes from mark on, and grows only to hold them, up to
// maxWindow. It always fills itself, so that nothing depends on the sizes that
// reads come in. Past buf, store has slack more bytes, the first of them zero.
type window struct {
	src   io.Reader
	store []byte
	buf   []byte // the input held, a prefix of store
	base  int64  // the offset in the input of buf[0]
	mark  int    // the first byte still needed; mark <= pos <= len(buf)
	pos   int    // the next byte to scan
	err   error  // why there is no more: io.EOF, or a failure
}

// span is a range of offsets in the input. Unlike a slice, it survives more.
type span struct{ from, to int64 }

// more reads on, and reports whether it got anything. It moves the bytes it
// keeps, so slices of buf are void after it.
func (w *window) more() bool {
	if w.err != nil {
		return false
	}
	kept, size := w.buf[w.mark:], len(w.store)-slack
	if len(kept) >= maxWindow {
		w.err = unitTooLong()
		return false
	}
	if len(kept) > size/2 && size < maxWindow {
		size = min(2*size, maxWindow)
		w.store = make([]byte, size+slack)
	}
	end := copy(w.store, kept)
	for end < size && w.err == nil {
		var n int
		n, w.err = w.src.Read(w.store[end:size])
		end += n
	}
	w.store[end] = 0
	w.buf, w.base, w.pos, w.mark = w.store[:end], w.base+int64(w.mark), w.pos-w.mark, 0
	return end > len(kept)
}

// ahead returns the bytes from pos on: at least n, unless the input ends first.
func (w *window) ahead(n int) []byte {
	for len(w.buf)-w.pos < n {
		if !w.more() {
			break
		}
	}
	return w.buf[w.pos:]
}

// peek returns the next byte, or 0 at the end.
func (w *window) peek() byte {
	if w.pos == len(w.buf) {
		w.more()
	}
	return w.store[w.pos]
}

func (w *window) offset() int64 { return w.base + int64(w.pos) }

func (w *window) bytes(s span) []byte { return w.buf[s.from-w.base : s.to-w.base] }

func (w *window) failed() bool { return isFailure(w.err) }

func isFailure(err error) bool {
	return err != nil && err != io.EOF //nolint:errorlint // an error that wraps io.EOF is a broken connection, not the end
}
