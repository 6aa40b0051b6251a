package eventlog

import (
	"github.com/longpush/longpush/internal/problem"
)

// jsonLog finds the events in JSON: a document, a bare array or JSON Lines.
type jsonLog struct {
	jsonScanner

	// Where the previous event ended, for the fast path; endLine is 0 before the first.
	end     int64
	endLine int

	members []member // of the object being read
	objects objectColumns
}

type member struct{ name, value token }

func (r *reader) scanJSON() error {
	log := jsonLog{jsonScanner: jsonScanner{reader: r}, members: make([]member, 0, 2)}
	if err := log.top(); err != nil {
		return err
	}
	if !log.atEnd() {
		return log.unexpected("nothing after the end of the log")
	}
	return log.checkColumnsFound()
}

func (j *jsonLog) top() error {
	switch j.next() {
	case '{':
		return j.documentOrLines()
	case '[':
		if j.opensPair() {
			return j.lines()
		}
		return j.events()
	}
	return j.unexpected("an array")
}

// opensPair reports whether the array at pos is an event, not a list of them.
func (j *jsonLog) opensPair() bool {
	line := j.line
	j.pinned = true
	j.pos++
	first := j.next()
	j.pos, j.line, j.pinned = j.mark, line, false
	return first != '[' && first != '{' && first != ']'
}

func (j *jsonLog) events() error { return j.list(']', j.event) }

// lines reads events to the end of the input, each beginning on a new line.
func (j *jsonLog) lines() error {
	for !j.atEnd() {
		if c := j.next(); j.line == j.endLine || c != '[' && c != '{' {
			return j.unexpected("an event on a new line, or the end of the log")
		}
		if err := j.event(); err != nil {
			return err
		}
	}
	return nil
}

// documentOrLines reads the first object as the first of JSON Lines, unless
// and until it shows an array of events.
func (j *jsonLog) documentOrLines() error {
	line := j.line
	j.pinned = true
	isDocument, hasEvents := false, false
	var notArray token
	err := j.object(func(name token) error {
		text := j.text(name)
		isEvents := equalFold(text, "events")
		switch {
		case isEvents && hasEvents:
			return problem.New(problem.Syntax, `the document has "events" twice; merge them into one array`).OnLine(j.line)
		case isDocument:
			if err := j.Member(string(text)); err != nil {
				return err
			}
			return j.skipMember()
		case !isEvents:
			return j.keepMember(name)
		}
		hasEvents = true
		err := j.colon()
		if err != nil {
			return err
		}
		if isDocument = j.next() == '['; isDocument {
			return j.documentEvents()
		}
		notArray, err = j.value()
		j.members = append(j.members, member{name, notArray})
		return err
	})
	if err != nil || isDocument {
		return err
	}
	if hasEvents && !j.find(j.memberNames()).found() {
		return eventsNotArray(notArray).OnLine(line)
	}
	if err := j.finishEvent(line, j.objectEvent); err != nil {
		return err
	}
	return j.lines()
}

// documentEvents vets the members before a document's events, then reads those.
func (j *jsonLog) documentEvents() error {
	for _, name := range j.memberNames() {
		if err := j.Member(string(name)); err != nil {
			return err
		}
	}
	j.pinned = false
	return j.events()
}

func eventsNotArray(value token) *problem.Problem {
	switch {
	case value.kind == nullToken:
		return problem.New(problem.NoEvents, `"events" is null; send an array with at least one event`)
	case value.isString():
		return problem.New(problem.Syntax, `"events" is a string, as if encoded twice; send the array itself`)
	}
	return problem.New(problem.InvalidEvent, `"events" is not an array; send one like [[1,2],[2,5]]`)
}

// event reads one pair or object.
func (j *jsonLog) event() error {
	opening := j.next()
	line := j.line
	j.pinned, j.members = true, j.members[:0]
	var err error
	convert := j.pairEvent
	switch opening {
	case '[':
		err = j.list(']', func() error { return j.keepValue(token{}) })
	case '{':
		convert, err = j.objectEvent, j.object(j.keepMember)
	default:
		var value token
		if value, err = j.value(); err == nil {
			err = invalidEvent("found " + problem.Quote(j.text(value)) + " where an event should be; write it as [button, time] or as an object")
		}
	}
	if err != nil {
		return j.locate(err, line)
	}
	return j.finishEvent(line, convert)
}

func (j *jsonLog) keepMember(name token) error {
	if err := j.colon(); err != nil {
		return err
	}
	return j.keepValue(name)
}

func (j *jsonLog) keepValue(name token) error {
	if len(j.members) >= maxColumns {
		return tooManyColumns()
	}
	value, err := j.value()
	j.members = append(j.members, member{name, value})
	return err
}

// finishEvent emits the event that ends at pos, unless pick finds no push in it.
func (j *jsonLog) finishEvent(line int, pick func(line int) (button, time token, err error)) error {
	if j.pos-j.mark > maxUnit {
		return j.locate(unitTooLong(), line)
	}
	button, time, err := pick(line)
	if err != nil {
		return err
	}
	if button.kind == noToken {
		j.Skipped++
	} else {
		if err := j.emitTokens(button, time); err != nil {
			return j.locate(err, line)
		}
		j.noteDateMember(line)
		j.offerExample(button, time)
	}
	j.pinned, j.end, j.endLine = false, j.offset(), j.line
	return nil
}

// offerExample hands the event just emitted to the fast path.
func (j *jsonLog) offerExample(button, time token) {
	if j.endLine == 0 {
		return // the first has no comma or line break before it
	}
	if e := j.newExample(j.end, j.line-j.endLine, '.'); e != nil {
		for _, m := range j.members {
			if m.value.kind == numberToken || m.value.isString() {
				e.fields = append(e.fields, field{span: m.value.span, role: roleOf(m.value, button, time), isText: m.value.isString()})
			}
		}
		j.skim(e)
	}
}
