package rows

import "sort"

// The head ends at whichever of these comes first. So many rows show what a log is
// like, and so many bytes bound what a survey of wide rows costs.
const (
	HeadRows  = 1000
	headBytes = 256 << 10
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
	most += h.Layout.repeats // Copies of the header must not crowd out the rows.
	end := r.opening.offset + int64(h.Layout.offset) + headBytes
	// One row more is split, which shows whether the head is all.
	for r.inHead == len(r.ahead.Rows) && r.inHead <= most {
		if r.split(min(most+1-r.inHead, r.batchSize)) != nil {
			break
		}
		r.inHead += r.rowsBefore(end)
		r.ahead.appendAll(&r.batch, r.window.pos)
	}
	h.Batch = r.ahead.view(0, min(r.inHead, most))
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

// rowsBefore counts the rows just split that start before an offset of the text. A log's first row always counts.
func (r *Reader) rowsBefore(offset int64) int {
	b := &r.batch
	count := sort.Search(len(b.Rows), func(i int) bool {
		if len(b.places) > 0 {
			return b.places[i].Offset >= offset
		}
		return r.window.base+int64(b.cells[b.Rows[i].first].from) >= offset
	})
	return max(count, 1-r.inHead)
}
