package eventlog

import (
	"bytes"
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
)

// shapes is the step that picks the rows whose cells are sure to be in their columns.
type shapes struct {
	sharedLog
	filters *filters

	// A row of this shape and width needs no closer look.
	shape rows.Shape
	width int
	// awaitsWidth is true in a table without a header, until the first row that counts has set the width.
	awaitsWidth bool

	// lastUsed is the highest index of a column in use.
	lastUsed int
	// latestWidth is the width of the table's latest row.
	latestWidth int
}

// noWidth is a width that no row has, so that each gets a closer look.
const noWidth = -1

func newShapes(log sharedLog, filters *filters) shapes {
	c := log.roles
	layout := &c.Head.Layout
	s := shapes{sharedLog: log, filters: filters, shape: rows.Cells, width: layout.Width}
	s.lastUsed = max(c.Button.Index, c.Time.Index)
	for _, column := range c.Marking() {
		s.lastUsed = max(s.lastUsed, column.Index)
	}
	for _, filter := range c.Filters {
		s.lastUsed = max(s.lastUsed, filter.Index)
	}
	if layout.Form == rows.JSON {
		s.shape = rows.Array
		s.width = 2
	}
	if c.ArraysRefusal != nil {
		s.width = noWidth
	}
	s.awaitsWidth = layout.Form == rows.Table && layout.Header == nil && c.AreByNumber
	return s
}

// pickRows picks the rows of b that may be events, up to the first whose shape is wrong.
func (s *shapes) pickRows(b *Batch) {
	all := b.Rows.Rows
	firstObject := s.roles.SkipToEvents(b.Rows)
	if !b.Rows.IsRagged && !s.awaitsWidth && s.isRegular(&all[0], firstObject == 0) {
		b.picked = b.Rows.All(b.picked)
		s.latestWidth = s.width
		return
	}
	b.picked = b.picked[:0]
	for i := range all {
		if row := &all[i]; s.hasAllInUse(row) && !s.hasStrayQuote(b.Rows, i) {
			s.latestWidth = int(row.Width)
			b.picked = append(b.picked, int32(i))
			continue
		}
		isPicked, refusal := s.examine(b, i, i >= firstObject)
		if refusal != nil {
			b.refuseRow(i, refusal)
			return
		}
		s.latestWidth = int(all[i].Width)
		if !isPicked {
			s.findings.Skipped++
			continue
		}
		if all[i].MaySwallow {
			s.findings.Swallowing.note(all[i].Line, nil)
		}
		b.picked = append(b.picked, int32(i))
	}
}

func (s *shapes) isRegular(row *rows.Row, objectsAreEvents bool) bool {
	if row.Shape == rows.Object {
		return objectsAreEvents && row.Width > 1
	}
	return row.Shape == s.shape && int(row.Width) == s.width && !row.HasBreak
}

// hasAllInUse reports whether a table's row has every column in use and no more than the header, as a logger leaves
// off the cells that one kind of event has no use for. Spaces can't show which cells those are.
func (s *shapes) hasAllInUse(row *rows.Row) bool {
	width := int(row.Width)
	if row.Shape != rows.Cells || row.MaySwallow || s.awaitsWidth {
		return false
	}
	lacksOnlyUnused := s.lastUsed < width && width < s.width
	return width == s.width || lacksOnlyUnused && s.separator() != ' '
}

// examine takes a closer look at row i.
func (s *shapes) examine(b *Batch, i int, objectsAreEvents bool) (isPicked bool, _ *problem.Problem) {
	if s.awaitsWidth && !s.isLeftOut(b, i) {
		s.takeWidth(b, i)
	}
	row := &b.Rows.Rows[i]
	switch {
	case s.isRegular(row, objectsAreEvents):
		return true, nil
	case row.Shape == rows.Array:
		return true, s.checkArray(b, i)
	case row.Shape == rows.Object:
		// An object with a single member matters only if that is the button, which then lacks its time.
		return objectsAreEvents && !b.Rows.Lacks(&s.roles.Button.Address, i), nil
	case s.isLeftOut(b, i):
		s.classify(b.Rows, i) // It may be a second header, which is then noted.
		return false, nil
	}
	return true, s.checkCells(b, i)
}

// takeWidth lets row i set the table's width, unless its cells may have shifted.
func (s *shapes) takeWidth(b *Batch, i int) {
	s.awaitsWidth = false
	width := int(b.Rows.Rows[i].Width)
	if width > s.width && !s.mayHaveShifted(b, i) {
		s.width = width
	}
	// Among spaces, a first row that is left out may be a longer message.
	if s.separator() == ' ' && s.lastUsed < width && width < s.width {
		s.width = width
	}
}

// checkArray refuses an array that is no pair, unless its columns are given by number.
func (s *shapes) checkArray(b *Batch, i int) *problem.Problem {
	width := int(b.Rows.Rows[i].Width)
	if s.roles.AreByNumber || width == 2 {
		return s.roles.ArraysRefusal
	}
	if LacksBracket(b.Rows, i) {
		refusal := invalidEvent("a ] seems to be missing after this event's time, since the next events lie inside it").
			Advise("add it")
		refusal.Place = b.input.PlaceAfter(i, 1)
		return refusal
	}
	refusal := invalidEvent("an event is [button, time], but this one has %s", problem.Count(width, "value"))
	if s.roles.ArePairs {
		return refusal.Advise("look for a missing bracket or comma")
	}
	return refusal.AdviseOn(option.Button, "if all do, give button and time their numbers, from 1")
}

// LacksBracket reports whether an array goes on after its second value with only other arrays, as [2,5,[3,9]] does.
func LacksBracket(b *rows.Batch, i int) bool {
	isArray := func(column int) bool { return bytes.HasPrefix(b.Raw(i, column), []byte("[")) }
	return !isArray(1) && isArray(2) && isArray(int(b.Rows[i].Width)-1)
}

// checkCells refuses a table's row whose cells may have shifted or swallowed others.
func (s *shapes) checkCells(b *Batch, i int) *problem.Problem {
	if s.classify(b.Rows, i) == columns.OtherHeader {
		return secondHeader(b.Rows, i)
	}
	if s.hasStrayQuote(b.Rows, i) {
		return rows.StrayQuote()
	}
	width := int(b.Rows.Rows[i].Width)
	if width > s.width && s.hasExtraCell(b, i) {
		return invalidEvent("the row has %d cells where %d are expected, as with a thousands separator or a bare %q",
			width, s.width, s.separator()).
			Advise("quote any key or number that contains the separator")
	}
	if width < s.width && s.width > 2 && s.separator() == ' ' {
		return invalidEvent("the row %s is short, and spaces can't show which value is missing",
			problem.Quote(b.Rows.Text(i))).
			Advise("use commas or tabs")
	}
	if width <= s.lastUsed && !clock.IsTime(b.Rows.Value(s.roles.Time.Address, i).Text, s.separator()) {
		return invalidEvent("the row %s is short and has no time", problem.Quote(b.Rows.Text(i))).
			Advise("remove any title, comment or code fence below the header")
	}
	return nil
}

func (l sharedLog) separator() byte { return l.roles.Head.Layout.Separator }

// hasStrayQuote reports whether a row's time or button runs over several lines. Only the Enter key may.
func (s *shapes) hasStrayQuote(b *rows.Batch, i int) bool {
	return b.Rows[i].HasBreak && s.hasBreakInUse(b, i)
}

func (s *shapes) hasBreakInUse(b *rows.Batch, i int) bool {
	isBreak := func(c byte) bool { return c == '\r' || c == '\n' }
	if slices.ContainsFunc(b.Raw(i, s.roles.Time.Index), isBreak) {
		return true
	}
	button := b.Raw(i, s.roles.Button.Index)
	isEnter := len(button) == 1 || string(button) == "\r\n"
	return !isEnter && slices.ContainsFunc(button, isBreak)
}

// hasExtraCell reports whether a row that is too wide has more than the empty cells that a spreadsheet adds.
func (s *shapes) hasExtraCell(b *Batch, i int) bool {
	if !b.Rows.IsBlankFrom(i, s.width) {
		return true
	}
	isWiderThanLatest := int(b.Rows.Rows[i].Width) > s.latestWidth
	return isWiderThanLatest && s.mayHaveShifted(b, i)
}

// mayHaveShifted reports whether a row's cells may have been pushed along by a separator
// that was not quoted. That is either the key itself, or a time's thousands separator.
func (s *shapes) mayHaveShifted(b *Batch, i int) bool {
	if len(s.buttonOf(b, i)) == 0 {
		return true
	}
	afterTime, _, _ := bytes.Cut(b.Rows.Raw(i, s.roles.Time.Index+1), []byte("."))
	endsThousands := len(afterTime) == len("234") && clock.DigitCount(afterTime) == len(afterTime)
	return endsThousands && s.separator() == ','
}

// buttonOf returns row i's button. Whether a lone space is the space key or padding, the picked rows before it show.
func (s *shapes) buttonOf(b *Batch, i int) (button []byte) {
	column := s.roles.Button.Address
	if string(b.Rows.Raw(i, column.Index)) != " " {
		return b.Rows.Value(column, i).Text
	}
	for _, cell := range b.Rows.Each(column, append(slices.Clip(b.picked), int32(i))) {
		button = cell.Text
	}
	return button
}

// isLeftOut reports whether the filters are sure to leave out a row, whatever its width.
func (s *shapes) isLeftOut(b *Batch, i int) bool {
	if b.Rows.Rows[i].HasBreak {
		return false
	}
	return s.filters.anyIs(func(f *sieve) bool {
		cell := b.Rows.Value(f.Address, i)
		return !f.Passes(&cell) && !s.mayHaveMoved(f, b, i)
	})
}

// mayHaveMoved reports whether a value that a where wants stands as far from
// its column as the row is too wide or too short.
func (s *shapes) mayHaveMoved(f *sieve, b *Batch, i int) bool {
	if f.Index == 0 || f.Excludes {
		return false
	}
	shift := int(b.Rows.Rows[i].Width) - s.width
	moved := b.Rows.Value(rows.Address{Index: f.Index + shift}, i)
	if !f.Has(&moved) {
		return false
	}
	if !clock.StartsLikeNumber(moved.Text) {
		return true
	}
	// A number may stand there by chance, unless something before it could have moved it.
	return s.roles.Button.Index < f.Index || s.mayHaveShifted(b, i)
}

// classify says whether row i is a header, and notes one that differs from the first.
func (l sharedLog) classify(b *rows.Batch, i int) columns.HeaderKind {
	kind := l.roles.Classify(b, i)
	if kind == columns.OtherHeader {
		l.findings.SecondHeader.note(b.Rows[i].Line, b.Text(i))
	}
	return kind
}

// secondHeader is the refusal of another header that no filter leaves out.
func secondHeader(b *rows.Batch, i int) *problem.Problem {
	return invalidEvent("the header %s differs from the columns above it, as if files were joined",
		problem.Quote(b.Text(i))).
		Advise("send each file on its own")
}
