package columns

import (
	"cmp"
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
)

// JSON's objects have no header, so the first that has the columns stands in
// for one, and those before it are skipped. It is usually in the head. If it is
// not, as in a log that starts with a mouse's moves, the Reader goes on looking.

// rowsToNameMembers is how many rows show whether any object has the usual names.
// The notes that a logger writes before its events are a few lines.
const rowsToNameMembers = 100

// members is what a log's objects have shown of their names.
type members struct {
	// areFound is true once an object has had the columns.
	areFound bool
	// rowsBefore counts the rows before that object which have yet to be skipped.
	rowsBefore int
	// areNotes is true if the events are arrays, so that no object is one.
	areNotes bool
	// byWords is true if none of the first objects has the usual names, so that others will do.
	byWords bool

	// listed holds the names of the object that has the columns. Until then it holds the widest's, for a refusal to list.
	listed     *header
	listedLine int

	// unseen holds the options whose member no object has had so far.
	unseen []Use
}

func isObject(row rows.Row) bool { return row.Shape == rows.Object }

// findMembers names the columns after the head's objects.
func (r *Roles) findMembers() {
	m := &r.members
	first := r.Head.Rows[:min(len(r.Head.Rows), rowsToNameMembers)]
	m.areNotes = r.AreByNumber && slices.ContainsFunc(first, func(row rows.Row) bool { return !isObject(row) })
	m.byWords = true
	for i := range first {
		if !mayHaveNewNames(first, i) {
			continue
		}
		if found := r.Asked.find(newHeader(r.Head.Names(nil, i)), false); found.fit >= rows.LooseFit {
			m.byWords = false
			break
		}
	}
	r.searchObjects(&r.Head.Batch)
	if !m.areFound && m.listed != nil {
		// The columns that the widest object has are better than none, for advice.
		r.nameMembers(r.Asked.find(m.listed, true))
	}
}

// mayHaveNewNames reports whether row i is an object that is unlike the row before.
func mayHaveNewNames(all []rows.Row, i int) bool {
	isLikeLast := i > 0 && all[i].HasNamesOf(&all[i-1])
	return isObject(all[i]) && !isLikeLast
}

// searchObjects looks in b for the first object that has the columns, and names them after it.
func (r *Roles) searchObjects(b *rows.Batch) {
	m := &r.members
	for i := 0; i < len(b.Rows) && !m.areNotes && !m.areFound; i++ {
		m.rowsBefore = i
		r.tryObject(b, i)
	}
}

func (r *Roles) tryObject(b *rows.Batch, i int) {
	m := &r.members
	if !mayHaveNewNames(b.Rows, i) {
		return
	}
	row := &b.Rows[i]
	widest := 0
	if m.listed != nil {
		widest = len(m.listed.names)
	}
	if row.Width < 2 && widest > 0 {
		return
	}
	r.scratch = b.Names(r.scratch[:0], i)
	m.areFound = r.attempts.hasColumns(&r.Asked, r.scratch, m.byWords)
	if m.areFound || len(r.scratch) > widest {
		m.listed = newHeader(rows.CloneAll(r.scratch))
		m.listedLine = row.Line
	}
	if m.areFound {
		r.nameMembers(r.Asked.find(m.listed, m.byWords))
	}
}

// nameMembers gives every column in use its name in the listed object. Each keeps its index, for any arrays.
func (r *Roles) nameMembers(found indexes) {
	listed := r.members.listed
	r.Button.takeName(listed.name(found.button))
	r.Time.takeName(listed.name(found.time))
	r.ReleaseTime.takeName(listed.name(found.releaseTime))
	if release := r.Asked.Release(); r.Asked.Hold && found.releaseTime == absent && !release.HasValue {
		r.ReleaseTime.takeName(release.Column)
	}
	nameOf := func(column Column) string { return cmp.Or(listed.name(listed.given(column.Option)), column.Option) }
	if r.Releases.Exists() {
		r.Releases.Name = nameOf(r.Releases.Column)
	}
	for i, filter := range r.Filters {
		r.Filters[i].Name = nameOf(filter.Column)
	}
	for _, groups := range [...][]GroupColumn{r.By, r.Restart} {
		for i, group := range groups {
			groups[i].Name = nameOf(group.Column)
		}
	}
	isListed := func(use Use) bool { return listed.given(use.Column) != absent }
	r.members.unseen = slices.DeleteFunc(slices.Clone(r.Asked.Uses), isListed)
}

// takeName makes the column an object's member too. An empty name leaves it a column of arrays only.
func (c *Column) takeName(name string) {
	if name == "" {
		c.Name = ""
		return
	}
	index := c.Index
	*c = Member(name)
	c.Index = index
}

// SkipToEvents takes the log's next batch, and returns the row of it from which on objects are events.
func (r *Roles) SkipToEvents(b *rows.Batch) (first int) {
	m := &r.members
	if r.Head.Layout.Form != rows.JSON {
		return len(b.Rows)
	}
	r.searchObjects(b)
	if !m.areFound {
		return len(b.Rows)
	}
	first = min(m.rowsBefore, len(b.Rows))
	m.rowsBefore -= first
	r.crossOff(b, first)
	return first
}

// crossOff takes the members of b's objects off the unseen, from a row on.
func (r *Roles) crossOff(b *rows.Batch, from int) {
	m := &r.members
	for i := from; i < len(b.Rows) && len(m.unseen) > 0; i++ {
		if i > from && b.Rows[i].HasNamesOf(&b.Rows[i-1]) {
			continue
		}
		r.scratch = b.Names(r.scratch[:0], i)
		names := header{names: r.scratch}
		m.unseen = slices.DeleteFunc(m.unseen, func(use Use) bool { return names.index(use.Column) != absent })
	}
}

// CheckMembers refuses a log, at its end, whose objects never had the columns.
func (r *Roles) CheckMembers(hasEvents bool) *problem.Problem {
	m := &r.members
	switch {
	case m.areFound && len(m.unseen) > 0:
		return r.missing(m.listed, m.unseen[0]).OnLine(m.listedLine)
	case m.areFound || m.listed == nil:
		return nil
	}
	refusal := r.check(m.listed, r.Asked.find(m.listed, true), m.listed)
	if mayBeDocument := !hasEvents && !r.Head.InDocument; mayBeDocument {
		refusal = cmp.Or(explainDocument(r.Head), refusal)
	}
	if refusal == nil {
		return nil
	}
	return refusal.OnLine(m.listedLine)
}
