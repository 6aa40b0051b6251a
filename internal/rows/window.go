package rows

import (
	"encoding/binary"
	"io"
	"math"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/swar"
)

const (
	// defaultWindow is a little under 64 KiB, so that an index in it is a uint16.
	defaultWindow = 1<<16 - 16
	// maxWindow holds the longest row and its line end.
	maxWindow = maxUnit + len("\r\n")

	// slack is how far past the text a scanner may look.
	slack = math.MaxUint8 + swar.Size
)

// page is a store in which any uint16 is an index that needs no bounds check.
type page = [1<<16 + slack]byte

func wordAt(text *page, i uint16) uint64 { return binary.LittleEndian.Uint64(text[i:]) }

// place is a place in the whole text, which stays valid when the window moves.
type place struct {
	offset int64
	line   int
}

// position is a place in a window's store, for as long as the window does not move.
type position struct {
	pos  int
	line int // line is that of store[pos], from 1.
}

// window is the one buffer that every form reads through:
//
//	store: [ scanned | not yet scanned | 0 | slack ]
//	       0        pos               end
//
// The zero stops every scanning loop, so those need not test for the end. The
// window always fills itself, so nothing depends on the sizes that reads come in.
type window struct {
	source io.Reader
	// err says why there is no more. It is io.EOF, or a failure.
	err error

	// store is page, or large for as long as a long row needs that.
	store []byte
	position
	end int
	// base is the offset of store[0] in the whole text.
	base int64

	page *page
	// pageSize is how much text page takes.
	pageSize int
	large    []byte
}

func (w *window) open(source io.Reader, start place, size int) {
	if w.page == nil {
		w.page = new(page)
	}
	*w = window{
		source:   source,
		store:    w.page[:size+slack],
		position: position{line: start.line},
		base:     start.offset,
		page:     w.page,
		pageSize: size,
	}
	w.fill()
}

func (w *window) close() { *w = window{page: w.page} }

// rest returns the text at hand from pos on.
func (w *window) rest() []byte { return w.store[w.pos:w.end] }

func (w *window) here() place { return place{offset: w.base + int64(w.pos), line: w.line} }

// placeOf returns where a range of store is in the whole text.
func (w *window) placeOf(from, to int) problem.Place {
	return problem.Place{Offset: w.base + int64(from), Length: to - from}
}

// isPage reports whether the text is in w.page.
func (w *window) isPage() bool { return len(w.store) == w.pageSize+slack }

// fill reads on, and reports whether it got anything. Indexes and slices of store are void after it.
func (w *window) fill() bool {
	if w.err != nil {
		return false
	}
	kept := len(w.rest())
	if kept >= maxWindow {
		w.err = unitTooLong()
		return false
	}
	w.slide()
	for size := len(w.store) - slack; w.end < size && w.err == nil; {
		var n int
		n, w.err = w.source.Read(w.store[w.end:size])
		w.end += n
	}
	w.store[w.end] = 0
	return w.end > kept
}

// slide moves the text that is not yet scanned to the front of a store with room after it.
func (w *window) slide() {
	kept := w.rest()
	size := len(w.store) - slack
	switch {
	case len(kept) <= w.pageSize/2:
		w.store = w.page[:w.pageSize+slack]
	case len(kept) > size/2:
		size = min(2*size, maxWindow)
		if cap(w.large) < size+slack {
			w.large = make([]byte, size+slack)
		}
		w.store = w.large[:size+slack]
	}
	w.base += int64(w.pos)
	w.pos = 0
	w.end = copy(w.store, kept)
}
