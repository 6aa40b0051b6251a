package eventlog

import (
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
)

// JSON's objects have no header, so the first that has the columns stands in
// for one. Those before it are skipped.

// lookAhead is how many rows are searched for an object with the usual names,
// before one will do whose names fit by their words.
const lookAhead = 100

// members is what a log's objects have shown of their names.
type members struct {
	areFound bool
	areNotes bool // the events are arrays, read by number

	hasMetObject bool
	byWords      int // for so many more rows, names may fit by their words

	// The object that has the columns, or until then the widest, for a refusal to list.
	listed     header
	listedLine int

	unseen []option // the members that options name, but no object has had so far
	names  header   // scratch
}

func isObject(row rows.Row) bool { return row.Shape == rows.Object }

// firstObjectIn returns the row of b from which on objects are events, and
// names the columns if b shows them. isFirst is whether b starts the log.
func (c *Columns) firstObjectIn(b *rows.Batch, isFirst bool) int {
	if c.head.Layout.Form != rows.JSON {
		return len(b.Rows)
	}
	m := &c.members
	first := 0
	for ; first < len(b.Rows) && !m.areFound; first++ {
		if isObject(b.Rows[first]) && c.tryObject(b, first, isFirst && first == 0) {
			break
		}
		m.byWords--
	}
	m.crossOff(b, first)
	return first
}

// tryObject names the columns after an object, and reports whether it has them.
func (c *Columns) tryObject(b *rows.Batch, i int, startsLog bool) bool {
	m := &c.members
	if !m.hasMetObject {
		m.hasMetObject = true
		if c.byNumber || !c.hasUsualNames(b, i) {
			c.lookAtNextObjects(startsLog)
		}
	}
	isLikeLast := i > 0 && b.Rows[i].HasNamesOf(&b.Rows[i-1])
	isTooNarrow := b.Rows[i].Width < 2 && len(m.listed) > 0
	if m.areNotes || isLikeLast || isTooNarrow {
		return false
	}
	m.names = b.Names(m.names[:0], i)
	found := c.asked.find(m.names, m.byWords > 0)
	m.areFound = found.fit >= rows.LooseFit
	if m.areFound || len(m.names) > len(m.listed) {
		m.listed = rows.CloneAll(m.names)
		m.listedLine = b.Rows[i].Line
	}
	if m.areFound {
		c.nameMembers(found)
	}
	return m.areFound
}

func (c *Columns) hasUsualNames(b *rows.Batch, i int) bool {
	return c.asked.find(b.Names(nil, i), false).fit >= rows.LooseFit
}

// lookAtNextObjects decides, at the first object, how names are to be read.
func (c *Columns) lookAtNextObjects(startsLog bool) {
	head := &c.head.Batch
	first := max(slices.IndexFunc(head.Rows, isObject), 0)
	hasArrays := !startsLog
	c.members.byWords = lookAhead
	for i := first; i < min(first+lookAhead, len(head.Rows)); i++ {
		if !isObject(head.Rows[i]) {
			hasArrays = true
		} else if c.members.byWords > 0 && c.hasUsualNames(head, i) {
			c.members.byWords = 0
		}
	}
	c.members.areNotes = c.byNumber && hasArrays
}

func (c *Columns) nameMembers(found roles) {
	m := &c.members
	c.Button.Name = m.listed.name(found.button)
	c.Time.Name = m.listed.name(found.time)
	c.ReleaseTime.Name = m.listed.name(found.releaseTime)
	if c.asked.Hold && found.releaseTime == absent {
		c.ReleaseTime.Name = c.asked.ReleaseTime
	}
	for _, given := range c.given {
		index := m.listed.given(given.column)
		given.Name = m.listed.name(index)
		if index == absent { // a later object may have it
			given.Name = given.column
			m.unseen = append(m.unseen, given.option)
		}
	}
}

// crossOff takes the members of b's objects off the unseen, from a row on.
func (m *members) crossOff(b *rows.Batch, from int) {
	for i := from; i < len(b.Rows) && len(m.unseen) > 0; i++ {
		if i > from && b.Rows[i].HasNamesOf(&b.Rows[i-1]) {
			continue
		}
		m.names = b.Names(m.names[:0], i)
		m.unseen = slices.DeleteFunc(m.unseen, func(given option) bool { return m.names.index(given.column) != absent })
	}
}

// checkMembers refuses a log, at its end, whose objects never had the columns.
func (c *Columns) checkMembers(events, skipped int) error {
	m := &c.members
	switch {
	case c.asked.Events != "" && !c.head.InDocument:
		return noSuchMember(c.asked.Events, nil)
	case m.areFound && len(m.unseen) > 0:
		return m.listed.missing(m.unseen[0]).OnLine(m.listedLine)
	case m.areFound || len(m.listed) == 0:
		return nil
	}
	mayBeDocument := events == 0 && !c.head.InDocument && len(c.head.Rows) > 0
	if mayBeDocument {
		if refusal := explainDocument(&c.head.Batch, skipped == 1 && !c.head.IsArray); refusal != nil {
			return refusal.OnLine(c.head.Rows[0].Line)
		}
	}
	found := c.asked.find(m.listed, true)
	c.nameMembers(found)
	refusal := c.asked.check(m.listed, found, m.listed)
	if refusal == nil { // its names fit only by their words, and it came too late for that
		columns := problem.Use("button", m.listed.option(found.button)).With("time", m.listed.option(found.time))
		return m.listed.missing(option{name: "button"}).Suggesting(columns).OnLine(m.listedLine)
	}
	if skipped == 1 && !c.head.InDocument {
		refusal.Detail += `, or put the log in "events"`
	}
	if events > 0 {
		return refusal.OnLine(m.listedLine)
	}
	return UnfoundError{refusal.OnLine(m.listedLine), member(c.Button.Name), member(c.Time.Name)}
}

func member(name string) rows.Column { return rows.Column{Index: absent, Name: name} }
