package rows

import (
	"errors"
	"io"

	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
)

// jsonRows is the form of JSON, in which each array or object is a row. The
// rows are in a document, in a bare array, or one after another.
type jsonRows struct {
	jsonScanner
	config Config
	// These are the Layout's.
	isPasted, isCode bool

	search memberSearch
	// inDocument is true if the rows are in a member of an object, and isArray if the whole log is their array.
	inDocument, isArray bool
	// first is where the JSON starts.
	first place
	// count is how many rows the general scanner has read.
	count int

	// names holds those of the object that is being read.
	names    []cell
	patterns patterns
}

// inArray reports whether the rows are in an array, and not one after another.
func (j *jsonRows) inArray() bool { return j.inDocument || j.isArray }

// open moves to where the rows start.
func (j *jsonRows) open(w *window, config Config, layout *Layout) {
	*j = jsonRows{
		jsonScanner: jsonScanner{window: w},
		config:      config,
		first:       w.here(),
		isPasted:    layout.isPasted,
		isCode:      layout.isCode,
		names:       j.names,
		patterns:    patterns{known: j.patterns.known},
	}
	j.persist(new(Batch), j.findRows)
	refusal, isRefused := errors.AsType[*problem.Problem](j.err)
	outgrewRow := isRefused && refusal.Code == problem.TooLarge
	if outgrewRow && j.search.insideRowsOf != "" {
		refusal = problem.MissingColumn.Because(`the document has no "events" in its first 1 MiB`).Advise(`put "events" first`)
		j.err = refusal.AdviseOn(option.Events, "or, if %s holds the log, name it with the events option", problem.Quote(j.search.insideRowsOf)).
			Suggesting(problem.NewOptions(option.Events, j.search.insideRowsOf))
	}
	j.checkReserved()
}

func (j *jsonRows) split(b *Batch, limit int) error {
	j.patterns.forget()
	start := j.here()
	j.toRow() // It may move the window, since no row points into that yet.
	j.persist(b, func() { j.row(b, start) })

	// A later row that is cut off or wrong ends the batch. The next call meets it again.
	laterRow := func() {
		start = j.here()
		j.toRow()
		j.row(b, start)
	}
	if j.fault != nil {
		return j.fault
	}
	for len(b.Rows) < limit && len(b.cells) < batchCells/2 {
		isRead := !b.WantsCare && j.matchPattern(b) || j.attempt(b, laterRow) == nil
		if !isRead {
			break
		}
	}
	return nil
}

// attempt scans with the window pinned. After a fault, which it returns, it is as if it had not.
func (j *jsonRows) attempt(b *Batch, scan func()) error {
	start := j.position
	cells := len(b.cells)
	j.pinned = true
	scan()
	j.pinned = false
	fault := j.fault
	if fault != nil {
		j.fault = nil
		j.position = start
		b.cells = b.cells[:cells]
	}
	return fault
}

// persist attempts a scan again with more text, for as long as that is what it lacks. It keeps any other fault.
func (j *jsonRows) persist(b *Batch, scan func()) {
	for j.fault == nil {
		if fault := j.attempt(b, scan); !errors.Is(fault, errPartial) {
			j.fault = fault
			return
		}
		j.fill()
	}
}

// toRow passes over what stands before a row. After the last, its fault is io.EOF if all is well.
func (j *jsonRows) toRow() {
	line := j.line
	c := j.next()
	startsLine := j.count == 0 || j.line > line
	startsArray := c == '[' && startsLine
	startsRow := c == '{' || startsArray
	switch {
	case j.fault != nil:
	case !j.inArray() && j.atEnd(), j.inArray() && c == ']':
		j.finish()
	case !j.inArray() && c == ',' && j.count == 1:
		j.fail(lacksOpeningBracket(j.first))
	case !j.inArray() && !startsRow:
		j.unexpected("an event on a new line, or the end of the log")
	case j.inArray() && j.count > 0:
		j.expect(',', "a comma or ]")
		if j.next() == ']' && j.isCode {
			j.finish()
		}
	}
}

// lacksOpeningBracket is the refusal of rows that have commas between them, but no bracket before the first.
func lacksOpeningBracket(first place) *problem.Problem {
	refusal := problem.Syntax.Because("the events have commas between them, but no [ before the first").
		Advise("put [ before the first event, and ] after the last")
	refusal.Place = &problem.Place{Offset: first.offset}
	return refusal.OnLine(first.line)
}

// row adds the array or object at pos, whose lead-in began at start.
func (j *jsonRows) row(b *Batch, start place) {
	from, first := j.pos, len(b.cells)
	row := Row{Line: j.line, first: int32(first), Shape: Array}
	keep := func(value cell) {
		if len(b.cells)-first == MaxColumns {
			j.fail(tooManyColumns())
		}
		b.cells = append(b.cells, value)
	}
	j.names = j.names[:0]
	switch c := j.peek(); {
	case j.fault != nil:
	case c == '[':
		j.list(']', func() { keep(j.value()) })
	case c == '{':
		row.Shape = Object
		j.list('}', func() {
			j.names = append(j.names, j.name())
			keep(j.memberValue())
		})
	default:
		j.refuseValue(j.value())
	}
	if j.pos-from > maxUnit {
		j.fail(unitTooLong())
	}
	if j.fault == nil {
		row.Width = int32(len(b.cells) - first)
		row.names = b.addNames(j.store, j.names)
		j.add(b, row, from)
		j.learnPattern(b, start)
	}
}

// add takes a row that lies from an index of the window up to pos.
func (j *jsonRows) add(b *Batch, row Row, from int) {
	b.add(row)
	b.places = append(b.places, j.placeOf(from, j.pos))
}

func (j *jsonRows) refuseValue(value cell) {
	refusal := problem.InvalidEvent.Because("found %s where an event should be", problem.Quote(j.store[value.from:value.to])).
		Advise("write it as [button, time] or as an object")
	refusal.Place = new(j.placeOf(int(value.from), int(value.to)))
	j.fail(refusal)
}

// finish checks what follows the last row. The members after a document's rows may be of any size.
func (j *jsonRows) finish() {
	if j.inArray() {
		j.pos++
	}
	if j.inDocument {
		j.depth = 1
		j.restOfList('}', j.examineMember)
		j.checkReserved()
	}
	if j.isPasted {
		j.skipProse()
	}
	if !j.atEnd() {
		j.unexpected(endOfLog)
	}
	j.fail(io.EOF)
}

const endOfLog = "nothing after the end of the log, since logs are read one at a time"
