package eventlog

import (
	"cmp"
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
)

// JSON's objects have no header, so the first that has the columns stands in
// for one. Those before it are skipped.

// members is what a log's objects have shown of their names.
type members struct {
	areFound bool
	areNotes bool // the events are arrays, read by number
	byWords  bool // none of the first objects has the usual names, so others will do

	// The object that has the columns, or until then the widest, for a refusal to list.
	listed     header
	listedLine int

	unseen []Use  // of the members that no object has had so far
	names  header // scratch
}

func isObject(row rows.Row) bool { return row.Shape == rows.Object }

// surveyObjects decides how their names are to be read.
func (c *Columns) surveyObjects() {
	const enough = 100 // rows
	first := c.head.Rows[:min(len(c.head.Rows), enough)]
	m := &c.members
	m.areNotes = c.AreByNumber && slices.ContainsFunc(first, func(row rows.Row) bool { return !isObject(row) })
	m.byWords = true
	for i := 0; i < len(first) && m.byWords; i++ {
		m.byWords = !isObject(first[i]) || c.asked.find(c.head.Names(nil, i), false).fit < rows.LooseFit
	}
}

// firstObjectIn returns the row of b from which on objects are events, and names the columns if b shows them.
func (c *Columns) firstObjectIn(b *rows.Batch) (first int) {
	m := &c.members
	if c.head.Layout.Form != rows.JSON || m.areNotes {
		return len(b.Rows)
	}
	for first < len(b.Rows) && !m.areFound && !c.tryObject(b, first) {
		first++
	}
	m.crossOff(b, first)
	return first
}

// tryObject reports whether a row is an object that has the columns, and names them after it.
func (c *Columns) tryObject(b *rows.Batch, i int) bool {
	m := &c.members
	isLikeLast := i > 0 && b.Rows[i].HasNamesOf(&b.Rows[i-1])
	isTooNarrow := b.Rows[i].Width < 2 && len(m.listed) > 0
	if !isObject(b.Rows[i]) || isLikeLast || isTooNarrow {
		return false
	}
	m.names = b.Names(m.names[:0], i)
	found := c.asked.find(m.names, m.byWords)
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

func (c *Columns) nameMembers(found roles) {
	m := &c.members
	c.Button.Name = m.listed.name(found.button)
	c.Time.Name = m.listed.name(found.time)
	c.ReleaseTime.Name = m.listed.name(found.releaseTime)
	if release := c.asked.Release(); c.asked.Hold && found.releaseTime == absent && !release.HasValue {
		c.ReleaseTime.Name = release.Column
	}
	for _, given := range c.given {
		index := m.listed.given(given.use.Column)
		given.Name = cmp.Or(m.listed.name(index), given.use.Column)
		if index == absent { // a later object may have it
			m.unseen = append(m.unseen, given.use)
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
		m.unseen = slices.DeleteFunc(m.unseen, func(use Use) bool { return m.names.index(use.Column) != absent })
	}
}

// checkMembers refuses a log, at its end, whose objects never had the columns.
func (c *Columns) checkMembers(events int) *problem.Problem {
	m := &c.members
	switch {
	case m.areFound && len(m.unseen) > 0:
		return m.listed.missing(m.unseen[0]).OnLine(m.listedLine)
	case m.areFound || len(m.listed) == 0:
		return nil
	}
	refusal := c.asked.check(m.listed, c.asked.find(m.listed, true), m.listed)
	if mayBeDocument := events == 0 && !c.head.InDocument; mayBeDocument {
		refusal = cmp.Or(explainDocument(c.head), refusal)
	}
	return refusal.OnLine(m.listedLine)
}

func member(name string) rows.Column { return rows.Column{Index: absent, Name: name} }
