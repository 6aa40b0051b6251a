package rows

import "sort"

// The head ends at whichever of these comes first. So many rows show what a log is like,
// and so many bytes and cells bound what a survey of wide rows costs. A head of more rows may have as many more bytes.
const (
	HeadRows  = 1000
	headBytes = 256 << 10
	headCells = 128 << 10
)

// Head is a log's first rows, and how it is written. It is valid until its Reader is closed.
type Head struct {
	Batch
	Layout Layout

	// IsAll is true if the log has no other rows.
	IsAll bool
	// Fault says why the row after these can't be split, if that is known.
	Fault error

	// InDocument is true if the rows are in the member that Config names.
	InDocument bool
	// IsArray is true if the whole log is one array of rows.
	IsArray bool
}

// Head returns up to a number of the first rows. It may be called again for more, until Next is called.
func (r *Reader) Head(most int) *Head {
	h := &r.head
	end := r.opening.offset + int64(h.Layout.offset) + int64(headBytes*max(most/HeadRows, 1))
	most += h.Layout.repeats // Copies of the header must not crowd out the rows.
	isPast := func(i int) bool {
		if i == 0 {
			return false
		}
		return i >= most || r.starts[i].offset >= end || r.starts[i].cells >= headCells
	}
	// One row more is split, which shows whether the head is all.
	for len(r.starts) == 0 || !isPast(len(r.starts)-1) {
		if r.split(min(most+1-len(r.starts), r.batchSize)) != nil {
			break
		}
		r.noteStarts()
		r.ahead.appendAll(&r.batch, r.window.pos)
	}
	h.Batch = r.ahead.view(0, sort.Search(len(r.starts), isPast))
	if hasEnded := len(h.Rows) == len(r.ahead.Rows) && r.err != nil; !hasEnded {
		return h
	}
	if isFailure(r.err) {
		h.Fault = r.err
	} else {
		h.IsAll = true
	}
	return h
}

// rowStart is how many bytes of the text, and how many cells, come before a row.
type rowStart struct {
	offset int64
	cells  int
}

// noteStarts keeps those of the rows just split.
func (r *Reader) noteStarts() {
	b := &r.batch
	for i, row := range b.Rows {
		start := rowStart{cells: r.cellsAhead}
		if len(b.places) > 0 {
			start.offset = b.places[i].Offset
		} else {
			start.offset = r.window.base + int64(b.cells[row.first].from)
		}
		r.starts = append(r.starts, start)
		r.cellsAhead += int(row.Width)
	}
}
