package solve

import (
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"github.com/longpush/longpush/internal/push"
)

// This file writes an outcome's JSON, on which callers' programs depend.
// encoding/json would hold all of it in memory, which for many groups is too much.

// Member is what an entry point adds to an outcome's JSON.
type Member struct {
	Name  string
	Value json.RawMessage
}

// Encode writes the outcome as a JSON object, with more members at its end.
func (o Outcome) Encode(w io.Writer, more ...Member) error {
	e := encoder{w: w, text: make([]byte, 0, 128)}
	e.open('{')
	if o.Error != nil {
		e.marshal("error", o.Error)
	} else {
		e.result(o.Result)
	}
	for _, member := range more {
		e.text = append(e.name(member.Name), member.Value...)
	}
	e.close('}')
	return e.flush()
}

// encoder writes JSON in pieces, and keeps the first error.
type encoder struct {
	w       io.Writer
	text    []byte
	isFirst bool // nothing is in the latest object or array yet
	err     error
}

func (e *encoder) flush() error {
	if e.err == nil {
		_, e.err = e.w.Write(e.text)
	}
	e.text = e.text[:0]
	return e.err
}

func (e *encoder) open(bracket byte) { e.text, e.isFirst = append(e.text, bracket), true }

func (e *encoder) close(bracket byte) { e.text, e.isFirst = append(e.text, bracket), false }

// next starts a member or an item.
func (e *encoder) next() []byte {
	if !e.isFirst {
		e.text = append(e.text, ',')
	}
	e.isFirst = false
	return e.text
}

func (e *encoder) name(name string) []byte {
	e.text = append(push.AppendJSONString(e.next(), name), ':')
	return e.text
}

func (e *encoder) count(name string, n int) { e.text = strconv.AppendInt(e.name(name), int64(n), 10) }

func (e *encoder) countIfAny(name string, n int) {
	if n > 0 {
		e.count(name, n)
	}
}

func (e *encoder) time(name string, t push.Time) { e.text = t.AppendJSON(e.name(name)) }

func (e *encoder) button(name string, b push.Button) { e.text = b.AppendJSON(e.name(name)) }

func (e *encoder) marshal(name string, value any) {
	text, err := json.Marshal(value)
	if e.text = append(e.name(name), text...); err != nil {
		e.err = err
	}
}

// objects writes an array of count objects, unless it is empty.
func (e *encoder) objects(name string, count int, members func(i int)) {
	const piece = 32 << 10
	if count == 0 {
		return
	}
	e.name(name)
	e.open('[')
	for i := 0; i < count && (len(e.text) < piece || e.flush() == nil); i++ {
		e.next()
		e.open('{')
		members(i)
		e.close('}')
	}
	e.close(']')
}

func (e *encoder) result(r *Result) {
	e.button("button", r.Button)
	e.time("duration", r.Duration)
	e.count("position", r.Position)
	e.count("count", r.Count)
	e.countIfAny("skipped", r.Skipped)
	e.countIfAny("breaks", r.Breaks)
	e.label(r.Group)
	if r.Clock != "" {
		e.text = push.AppendJSONString(e.name("clock"), r.Clock)
	}
	e.objects("top", len(r.Top), func(i int) {
		e.push(&r.Top[i].Push)
		e.label(r.Top[i].Group)
	})
	e.objects("steps", len(r.Steps), func(i int) { e.step(&r.Steps[i]) })
	if len(r.Warnings) > 0 {
		e.marshal("warnings", r.Warnings)
	}
	if !r.Suggest.IsZero() {
		e.marshal("suggest", r.Suggest)
	}
	e.objects("groups", len(r.Groups), func(i int) {
		group := r.Groups[i]
		if e.label(r.LabelOf(group)); group.HasLeader() {
			e.push(&group.Leader)
		}
		e.count("count", group.Count)
		e.countIfAny("breaks", group.Breaks)
	})
}

func (e *encoder) push(p *push.Push) {
	e.button("button", p.Button)
	e.time("duration", p.Duration)
	e.count("position", p.Position)
	e.time("time", p.Time)
	e.count("line", p.Line)
}

func (e *encoder) step(s *Step) {
	e.button("button", s.Button)
	e.time("time", s.Time)
	e.time("duration", s.Duration)
	if s.Leader != nil {
		e.button("leader", *s.Leader)
	}
	if e.label(s.Group); s.IsBreak {
		e.text = append(e.name("break"), "true"...)
	}
}

func (e *encoder) label(l Label) {
	if len(l.names) == 0 {
		return
	}
	e.name("group")
	e.open('{')
	rest := l.key
	for _, name := range l.names {
		var value string
		value, rest, _ = strings.Cut(rest, valueEnd)
		e.text = push.AppendJSONString(e.name(name), value)
	}
	e.close('}')
}
