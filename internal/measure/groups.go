package measure

import (
	"cmp"
	"hash/maphash"
	"strings"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
)

// The limits of by and restart.
const (
	MaxColumns    = 4
	MaxGroupBytes = 256 // in one group's values
	maxGroups     = 100_000
)

// valueEnd parts the values in a Key. No UTF-8 text has it.
const valueEnd = "\xff"

// Key is a row's values in some columns.
type Key string

// Values returns them in the order of the columns.
func (k Key) Values() []string { return strings.Split(string(k), valueEnd) }

// Groups puts each event in its group, which by gives, and marks where a run starts: at a group's
// first event, and wherever a column of restart changes. It keeps its buffers from one log to the next.
type Groups struct {
	Keys []Key // of each group, in the order of their first events

	by      []*rows.Column
	indexOf map[Key]int32
	latest  int32 // the group of the event before

	watched []runs
	keys    keyReader
}

// runs is where some columns change within a group.
type runs struct {
	columns []*rows.Column
	part    int      // as in push.Before, or 0 for the columns of restart
	current []uint64 // for each group a hash of its values, since those may be whole sentences
}

// Open takes the columns of by and of restart. With neither, the log is one run.
// A change in one of parts starts nothing, and is only noted in the event's Before.
func (g *Groups) Open(by, restart, parts []*rows.Column) {
	*g = Groups{by: by, keys: g.keys}
	if len(by) > 0 {
		g.indexOf = map[Key]int32{}
	}
	if len(restart) > 0 {
		g.watched = []runs{{columns: restart}}
	}
	for i := range parts {
		g.watched = append(g.watched, runs{columns: parts[i : i+1], part: i + 1})
	}
}

// Assign sets Group, StartsRun and Before.Part in each event. If one can have no group, b ends before it.
func (g *Groups) Assign(b *eventlog.Batch) {
	if len(g.by) > 0 {
		g.findGroups(b)
	} else if b.Position == 0 {
		b.Events[0].StartsRun = true
	}
	for i := range g.watched {
		g.markChanges(&g.watched[i], b)
	}
}

func (g *Groups) findGroups(b *eventlog.Batch) {
	keys := g.keys.read(g.by, b)
	for i := 0; i < len(b.Events); i++ { // which addGroup may end
		key := keys[i].Text
		e := &b.Events[i]
		isKnown := len(g.Keys) > 0 && string(g.Keys[g.latest]) == string(key)
		if !isKnown {
			g.latest, isKnown = g.indexOf[Key(key)]
		}
		if !isKnown {
			g.addGroup(Key(key), b, i)
		}
		e.Group = g.latest
		e.StartsRun = !isKnown
	}
}

// addGroup makes the group of b's event i the latest.
func (g *Groups) addGroup(key Key, b *eventlog.Batch, i int) {
	switch size := len(key) - strings.Count(string(key), valueEnd); {
	case size > MaxGroupBytes:
		b.EndAt(i, problem.TooLarge.Because(
			"a group's values are %d bytes long, and the limit is %d; give by a column of short ids", size, MaxGroupBytes))
	case len(g.Keys) == maxGroups:
		b.EndAt(i, problem.TooLarge.Because("the log has over 100,000 groups; split it, or give by another column"))
	default:
		g.latest = int32(len(g.Keys))
		g.indexOf[key] = g.latest
		g.Keys = append(g.Keys, key)
	}
}

var seed = maphash.MakeSeed()

func (g *Groups) markChanges(r *runs, b *eventlog.Batch) {
	all := b.Events
	if len(g.by) == 0 && len(r.columns) == 1 && b.HasOneValue(r.columns[0]) {
		b.Events = all[:1] // only that can have a change
	}
	keys := g.keys.read(r.columns, b)
	b.Events = all
	for i := range keys {
		e := &all[i]
		if i > 0 && e.Group == all[i-1].Group && string(keys[i].Text) == string(keys[i-1].Text) {
			continue
		}
		run := maphash.Bytes(seed, keys[i].Text)
		if isNew := int(e.Group) == len(r.current); isNew {
			r.current = append(r.current, run)
		}
		if run != r.current[e.Group] {
			r.current[e.Group] = run
			e.StartsRun = e.StartsRun || r.part == 0
			e.Before.Part = cmp.Or(e.Before.Part, r.part)
		}
	}
}

// keyReader gives the events of a batch their keys in some columns.
type keyReader struct {
	values [MaxColumns][]rows.Value
	joined []byte // that keys point into
}

// read returns each event's key as a Text, until the next call. A null is like an empty value.
func (r *keyReader) read(columns []*rows.Column, b *eventlog.Batch) []rows.Value {
	for i, column := range columns {
		r.values[i] = b.Values(column, r.values[i])
	}
	keys := r.values[0]
	r.joined = r.joined[:0]
	for event := range keys {
		if len(columns) == 1 && keys[event].Kind == rows.Text {
			continue
		}
		from := len(r.joined)
		for i := range columns {
			if value := &r.values[i][event]; value.Kind != rows.Null {
				r.joined = append(r.joined, value.Text...)
			}
			r.joined = append(r.joined, valueEnd...)
		}
		keys[event].Text = r.joined[from : len(r.joined)-len(valueEnd)]
	}
	return keys
}
