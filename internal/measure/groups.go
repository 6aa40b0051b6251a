package measure

import (
	"bytes"
	"cmp"
	"hash/maphash"
	"strconv"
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

	restart runs
	parts   []runs
	keys    keyReader
}

// Open takes the columns of by and of restart. With neither, the log is one run.
// A change in one of parts starts nothing, and is only noted in the event's Before.
func (g *Groups) Open(by, restart, parts []*rows.Column) {
	*g = Groups{by: by, restart: runs{columns: restart}, keys: g.keys}
	for i := range parts {
		g.parts = append(g.parts, runs{columns: parts[i : i+1]})
	}
}

// Assign sets Group, StartsRun and Before.Part in each event. If one can have no group, b ends before it.
func (g *Groups) Assign(b *eventlog.Batch) (fault *problem.Problem) {
	if len(g.by)+len(g.restart.columns) == 0 {
		b.Events[0].StartsRun = b.Position == 0
	} else {
		fault = g.findGroups(b)
	}
	if len(g.restart.columns) > 0 {
		fault = cmp.Or(g.markChanges(&g.restart, b, func(e *eventlog.Event) { e.StartsRun = true }), fault)
	}
	for i := range g.parts {
		fault = cmp.Or(g.markChanges(&g.parts[i], b, func(e *eventlog.Event) { e.Before.Part = cmp.Or(e.Before.Part, i+1) }), fault)
	}
	return fault
}

func (g *Groups) findGroups(b *eventlog.Batch) *problem.Problem {
	keys, fault := g.keys.read(g.by, b)
	for i := range keys {
		key := keys[i].Text
		isKnown := len(g.Keys) > 0 && string(g.Keys[g.latest]) == string(key)
		if !isKnown {
			g.latest, isKnown = g.indexOf[Key(key)]
		}
		if !isKnown {
			if refusal := g.add(Key(key)); refusal != nil {
				return b.EndAt(i, refusal)
			}
		}
		b.Events[i].Group = g.latest
		b.Events[i].StartsRun = !isKnown
	}
	return fault
}

// runs finds where some columns change within a group.
type runs struct {
	columns []*rows.Column
	current []uint64 // for each group a hash of its values, since those may be whole sentences
}

var seed = maphash.MakeSeed()

func (g *Groups) markChanges(r *runs, b *eventlog.Batch, mark func(*eventlog.Event)) *problem.Problem {
	all := b.Events
	if len(g.by) == 0 && len(r.columns) == 1 && b.HasOneValue(r.columns[0]) {
		b.Events = all[:1] // only that can have a change
		defer func() { b.Events = all }()
	}
	keys, fault := g.keys.read(r.columns, b)
	for i := range keys {
		e := &b.Events[i]
		if i > 0 && e.Group == b.Events[i-1].Group && string(keys[i].Text) == string(keys[i-1].Text) {
			continue
		}
		run := maphash.Bytes(seed, keys[i].Text)
		if isNew := int(e.Group) == len(r.current); isNew {
			r.current = append(r.current, run)
		}
		if run != r.current[e.Group] {
			r.current[e.Group] = run
			mark(e)
		}
	}
	return fault
}

// add makes a new group the latest.
func (g *Groups) add(key Key) *problem.Problem {
	if size := len(key) - strings.Count(string(key), valueEnd); size > MaxGroupBytes {
		return problem.Newf(problem.TooLarge,
			"a group's values are %d bytes long, and the limit is %d; give by a column of short ids", size, MaxGroupBytes)
	}
	if len(g.Keys) == maxGroups {
		return problem.New(problem.TooLarge, "the log has over 100,000 groups; split it, or give by another column")
	}
	if g.indexOf == nil {
		g.indexOf = map[Key]int32{}
	}
	g.latest = int32(len(g.Keys))
	g.indexOf[key] = g.latest
	g.Keys = append(g.Keys, key)
	return nil
}

// keyReader gives the events of a batch their keys in some columns.
type keyReader struct {
	columns []*rows.Column
	values  [MaxColumns][]rows.Value
	joined  []byte // that keys point into
}

// read returns each event's key as a Text, until the next call. If one has none, b ends before it.
func (r *keyReader) read(columns []*rows.Column, b *eventlog.Batch) ([]rows.Value, *problem.Problem) {
	r.columns = columns
	for i, column := range r.columns {
		r.values[i] = b.Values(column, r.values[i])
	}
	if len(r.columns) == 0 {
		r.values[0] = append(r.values[0][:0], make([]rows.Value, len(b.Events))...)
	}
	keys := r.values[0]
	r.joined = r.joined[:0]
	for event := range keys {
		if len(r.columns) <= 1 && keys[event].Kind == rows.Text {
			continue
		}
		from := len(r.joined)
		if refusal := r.join(event); refusal != nil {
			return keys[:event], b.EndAt(event, refusal)
		}
		keys[event].Text = r.joined[from:]
	}
	return keys, nil
}

// join adds an event's values to r.joined.
func (r *keyReader) join(event int) *problem.Problem {
	for i, column := range r.columns {
		if i > 0 {
			r.joined = append(r.joined, valueEnd...)
		}
		switch value := &r.values[i][event]; value.Kind {
		case rows.Null, rows.Absent:
		case rows.Twice:
			return eventlog.MemberTwice(column.Name)
		case rows.Broken:
			r.joined = strconv.AppendQuote(r.joined, string(value.Text))
		case rows.Nested:
			r.joined = append(r.joined, bytes.ToValidUTF8(value.Text, []byte("\ufffd"))...)
		default:
			r.joined = append(r.joined, value.Text...)
		}
	}
	return nil
}
