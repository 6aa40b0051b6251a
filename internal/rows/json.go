package rows

import (
	"errors"
	"io"

	"github.com/longpush/longpush/internal/problem"
)

// jsonRows is the form of JSON, in which each array or object is a row. The
// rows are in a document, in a bare array, or one after another.
type jsonRows struct {
	jsonScanner
	member   string
	reserved []string
	isPasted bool // any text may follow the array

	isOpen     bool
	search     memberSearch
	inDocument bool
	isArray    bool // the log is one array, and no document
	count      int  // of the rows that the general scanner has read

	names    []cell // of the object being read
	patterns patterns
}

// inArray is false for values one after another.
func (j *jsonRows) inArray() bool { return j.inDocument || j.isArray }

func (j *jsonRows) reset(w *window, config Config, isPasted bool) {
	*j = jsonRows{
		jsonScanner: jsonScanner{window: w},
		member:      config.Member,
		reserved:    config.Reserved,
		isPasted:    isPasted,
		names:       j.names,
		patterns:    patterns{known: j.patterns.known},
	}
}

func (j *jsonRows) split(b *Batch, limit int) error {
	j.patterns.forget()
	if err := j.firstRow(b); err != nil {
		return err
	}
	// A later row that is cut off or wrong ends the batch. The next call meets it again.
	for more := true; more && len(b.Rows) < limit && len(b.cells) < batchCells/2; {
		if !j.matchPattern(b) {
			more = j.attempt(b, func() error { return j.laterRow(b) }) == nil
		}
	}
	return nil
}

// attempt scans with the window pinned. After an error, it is as if it had not.
func (j *jsonRows) attempt(b *Batch, scan func() error) error {
	start := j.save()
	cells := len(b.cells)
	err := j.whilePinned(scan)
	if err != nil {
		j.restore(start)
		b.cells = b.cells[:cells]
	}
	return err
}

// persist is attempt, again with more text for as long as that is what it lacks.
func (j *jsonRows) persist(b *Batch, scan func() error) error {
	for {
		if err := j.attempt(b, scan); !errors.Is(err, errPartial) {
			return err
		}
		j.fill()
	}
}

// firstRow may move the window, since no row points into it yet.
func (j *jsonRows) firstRow(b *Batch) error {
	if !j.isOpen {
		j.isOpen = true
		if err := j.open(); err != nil {
			return err
		}
	}
	start := j.here()
	err := j.toRow()
	if errors.Is(err, io.EOF) {
		return j.finish()
	}
	if err != nil {
		return err
	}
	return j.persist(b, func() error { return j.row(b, start) })
}

func (j *jsonRows) laterRow(b *Batch) error {
	start := j.here()
	if err := j.toRow(); err != nil {
		return err
	}
	return j.row(b, start)
}

// toRow passes over what stands before a row. It returns io.EOF after the last.
func (j *jsonRows) toRow() error {
	line := j.line
	c := j.next()
	startsLine := j.count == 0 || j.line > line
	startsRow := c == '{' || c == '[' && startsLine
	switch {
	case !j.inArray() && j.atEnd(), j.inArray() && c == ']':
		return io.EOF
	case !j.inArray() && !startsRow:
		return j.unexpected("an event on a new line, or the end of the log")
	case j.inArray() && j.count > 0:
		if !j.accept(',') {
			return j.unexpected("a comma or ]")
		}
		j.next()
	}
	return nil
}

// row adds the array or object at pos, whose lead-in began at start.
func (j *jsonRows) row(b *Batch, start place) (err error) {
	from, first := j.pos, len(b.cells)
	row := Row{Line: j.line, first: int32(first), Shape: Array}
	keepValue := func() error {
		if len(b.cells)-first == MaxColumns {
			return tooManyColumns()
		}
		value, err := j.value()
		b.cells = append(b.cells, value)
		return err
	}
	j.names = j.names[:0]
	switch j.peek() {
	case '[':
		err = j.list(']', keepValue)
	case '{':
		row.Shape = Object
		err = j.object(func(name cell) error {
			j.names = append(j.names, name)
			if err := j.colon(); err != nil {
				return err
			}
			return keepValue()
		})
	default:
		return j.refuseValue()
	}
	switch {
	case err != nil:
		return err
	case j.pos-from > maxUnit:
		return unitTooLong()
	case j.starved:
		return errPartial
	}
	row.Width = int32(len(b.cells) - first)
	row.names = b.addNames(j.store, j.names)
	j.add(b, row, from)
	j.learnPattern(b, start)
	return nil
}

// add takes a row that lies from an index of the window up to pos.
func (j *jsonRows) add(b *Batch, row Row, from int) {
	b.add(row)
	b.places = append(b.places, j.placeOf(from, j.pos))
}

// refuseValue explains that the value at pos is no row.
func (j *jsonRows) refuseValue() error {
	value, err := j.value()
	if err != nil {
		return err
	}
	refusal := problem.Newf(problem.InvalidEvent, "found %s where an event should be; write it as [button, time] or as an object",
		problem.Quote(j.store[value.from:value.to]))
	refusal.Place = new(j.placeOf(int(value.from), int(value.to)))
	return refusal
}

// finish checks what follows the last row, and returns io.EOF if all is well.
func (j *jsonRows) finish() error {
	if j.inArray() {
		j.pos++
		j.depth--
	}
	if j.inDocument {
		if err := j.closeDocument(); err != nil {
			return err
		}
	}
	if j.isPasted {
		return j.skipProse()
	}
	if !j.atEnd() {
		return j.unexpected(endOfLog)
	}
	return io.EOF
}

const endOfLog = "nothing after the end of the log, since logs are read one at a time"
