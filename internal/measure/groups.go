package measure

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
)

// These limits of by and restart bound the memory that groups take.
const (
	// MaxGroupBytes is the most bytes in one group's values.
	MaxGroupBytes = 256
	maxGroups     = 100_000
)

// Groups puts each event in its group, which by gives. It also marks where a run starts: at a group's
// first event, and wherever a column of restart changes. It keeps its buffers from one log to the next.
type Groups struct {
	By, Restart []KeyColumn
	// Keys holds each group's, in the order of their first events.
	Keys []Key

	indexOf map[Key]int32
	// latest is the group of the event before.
	latest int32

	changes []changes
	keys    keyReader
}

// changes follows some columns within each group.
type changes struct {
	columns []KeyColumn
	// boundary is what to note in push.Inside. It is 0 for the columns of restart.
	boundary uint8
	// current holds a hash of each group's latest values, since those may be whole sentences.
	current []uint64
}

// Open takes the columns of by and of restart. With neither, the log is one run.
// A change in one of the boundaries starts no run, and is only noted in the event's Inside.
func (g *Groups) Open(by, restart []columns.GroupColumn, boundaries []columns.Column) {
	*g = Groups{By: keyColumnsOf(by), Restart: keyColumnsOf(restart), keys: g.keys}
	if len(by) > 0 {
		g.indexOf = map[Key]int32{}
	}
	if len(restart) > 0 {
		g.changes = []changes{{columns: g.Restart}}
	}
	for i, boundary := range boundaries {
		columns := keyColumnsOf([]columns.GroupColumn{{Column: boundary}})
		g.changes = append(g.changes, changes{columns: columns, boundary: uint8(i + 1)})
	}
}

// Close lets go of the log's groups.
func (g *Groups) Close() { *g = Groups{keys: g.keys} }

// Exist reports whether a column of by or restart is in force, and not only tentative.
func (g *Groups) Exist() bool {
	isInForce := func(column KeyColumn) bool { return !column.IsTentative }
	return slices.ContainsFunc(g.By, isInForce) || slices.ContainsFunc(g.Restart, isInForce)
}

// Assign sets Group, StartsRun and Inside.Boundary in each event. If one can have no group, b ends before it.
func (g *Groups) Assign(b *eventlog.Batch) {
	if len(g.By) > 0 {
		g.findGroups(b)
	} else if b.Position == 0 {
		b.Events[0].StartsRun = true
	}
	for i := range g.changes {
		g.markChanges(&g.changes[i], b)
	}
}

func (g *Groups) findGroups(b *eventlog.Batch) {
	for i, key := range g.keys.read(g.By, b) {
		isKnown := len(g.Keys) > 0 && string(g.Keys[g.latest]) == string(key.Text)
		if !isKnown {
			g.latest, isKnown = g.indexOf[Key(key.Text)]
		}
		if !isKnown {
			if refusal := g.addGroup(Key(key.Text)); refusal != nil {
				b.EndAt(i, refusal)
				return
			}
		}
		b.Events[i].Group = g.latest
		b.Events[i].StartsRun = !isKnown
	}
}

// addGroup makes a new group the latest.
func (g *Groups) addGroup(key Key) *problem.Problem {
	if size := len(key) - strings.Count(string(key), valueEnd); size > MaxGroupBytes {
		return problem.TooLarge.Because("a group's values are %d bytes long, and the limit is %d", size, MaxGroupBytes).
			AdviseOn(option.By, "give by a column of short ids")
	}
	if len(g.Keys) == maxGroups {
		return problem.TooLarge.Because("the log has over 100,000 groups").
			AdviseOn(option.By, "split it, or give by another column")
	}
	g.latest = int32(len(g.Keys))
	g.indexOf[key] = g.latest
	g.Keys = append(g.Keys, key)
	return nil
}

var seed = maphash.MakeSeed()

func (g *Groups) markChanges(c *changes, b *eventlog.Batch) {
	events := b.Events
	isOneColumn := len(g.By) == 0 && len(c.columns) == 1
	if isOneColumn && len(events) > 0 && b.HasOneValue(&c.columns[0].Address) {
		b.Events = events[:1] // Only the first event can have a change, so only its key is read.
	}
	keys := g.keys.read(c.columns, b)
	b.Events = events
	for i := range keys {
		e := &events[i]
		followsOwnGroup := i > 0 && e.Group == events[i-1].Group
		if followsOwnGroup && string(keys[i].Text) == string(keys[i-1].Text) {
			continue
		}
		c.take(e, maphash.Bytes(seed, keys[i].Text))
	}
}

// take marks an event whose values are not those of the last one in its group.
func (c *changes) take(e *eventlog.Event, values uint64) {
	if isNewGroup := int(e.Group) == len(c.current); isNewGroup {
		c.current = append(c.current, values)
	}
	if values == c.current[e.Group] {
		return
	}
	c.current[e.Group] = values
	if c.boundary == 0 {
		e.StartsRun = true
	}
	e.Inside.Boundary = cmp.Or(e.Inside.Boundary, c.boundary)
}
