package solve

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

const (
	maxBy         = 4 // columns
	maxGroups     = 100_000
	maxGroupBytes = 256 // in one group's values

	// valueEnd parts a group's values in its key. No UTF-8 text has it.
	valueEnd = "\xff"
)

// Group is the pushes that share their values in the columns of by.
type Group struct {
	push.Tally
	last push.Time
	key  string
}

// Label is a group's values, under the names given in by.
type Label struct {
	names []string
	key   string
}

// Values returns the values, in the order of by.
func (l Label) Values() []string { return strings.SplitN(l.key, valueEnd, len(l.names)) }

// groups finds each event's group.
type groups struct {
	columns []rows.Column
	all     []*Group // in the order of their first pushes
	byKey   map[string]*Group

	cache groupCache

	values [maxBy][]rows.Value
	key    []byte
	ofRow  []*Group
}

var spareGroups = sync.Pool{New: func() any { return new(groups) }}

func newGroups(columns []rows.Column) *groups {
	g := spareGroups.Get().(*groups)
	g.columns, g.byKey = columns, map[string]*Group{}
	return g
}

// close gives the buffers back for reuse. The groups themselves stay valid.
func (g *groups) close() {
	g.cache.clear()
	clear(g.ofRow[:cap(g.ofRow)])
	g.columns, g.all, g.byKey = nil, nil, nil
	spareGroups.Put(g)
}

// find returns the group of each event of b, up to the first that has none.
func (g *groups) find(b *eventlog.Batch) ([]*Group, *problem.Problem) {
	for i := range g.columns {
		g.values[i] = b.Values(&g.columns[i], g.values[i])
	}
	found := slices.Grow(g.ofRow[:0], len(b.Events))[:len(b.Events)]
	g.ofRow = found
	for i := 0; i < len(found); i++ {
		if len(g.columns) == 1 {
			if i += g.cache.findAll(g.values[0][i:], found[i:]); i == len(found) {
				break
			}
		}
		key, refusal := g.keyOf(i)
		if refusal != nil {
			return found[:i], refusal
		}
		if found[i] = g.cache.get(key); found[i] == nil {
			if found[i], refusal = g.lookUp(key); refusal != nil {
				return found[:i], refusal
			}
			g.cache.put(key, found[i])
		}
	}
	return found, nil
}

func (g *groups) keyOf(i int) ([]byte, *problem.Problem) {
	if only := &g.values[0][i]; len(g.columns) == 1 && only.Kind == rows.Text {
		return only.Text, nil
	}
	key := g.key[:0]
	for k := range g.columns {
		if k > 0 {
			key = append(key, valueEnd[0])
		}
		switch value := &g.values[k][i]; value.Kind {
		case rows.Null, rows.Absent:
		case rows.Twice:
			return nil, eventlog.MemberTwice(g.columns[k].Name)
		case rows.Broken, rows.Nested:
			key = append(key, bytes.ToValidUTF8(value.Text, []byte("\ufffd"))...)
		default:
			key = append(key, value.Text...)
		}
	}
	g.key = key
	return key, nil
}

func (g *groups) lookUp(key []byte) (*Group, *problem.Problem) {
	if group, ok := g.byKey[string(key)]; ok {
		return group, nil
	}
	if size := len(key) - (len(g.columns) - 1); size > maxGroupBytes {
		return nil, problem.New(problem.TooLarge, fmt.Sprintf(
			"a group's values are %d bytes long, and the limit is %d; give by a column of short ids", size, maxGroupBytes))
	}
	if len(g.all) == maxGroups {
		return nil, problem.New(problem.TooLarge, "the log has over 100,000 groups; check that by names the right column, or split the log")
	}
	group := &Group{key: string(key)}
	group.Leader.Group = len(g.all) // as all its pushes will have
	g.byKey[group.key], g.all = group, append(g.all, group)
	return group, nil
}
