package rows

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/problem"
)

// This file finds where in JSON the rows are.

// errFoundRows ends the scan of a document at its array of rows.
var errFoundRows = errors.New("the rows start here")

// LogInMembers is the refusal of a document that has no "events", but other arrays that could be the log.
func LogInMembers(names ...string) *problem.Problem {
	refusal := problem.Newf(problem.MissingColumn,
		`the document has no "events", but %s may hold the log; name the member with the events option`, problem.List(names))
	if len(names) == 1 {
		return refusal.Suggesting(problem.Use("events", names[0]))
	}
	return refusal.Offering("events", names...)
}

// open moves to where the rows start.
func (j *jsonRows) open() error {
	err := j.persist(new(Batch), j.findRows)
	refusal, isRefused := errors.AsType[*problem.Problem](j.err)
	if isRefused && refusal.Code == problem.TooLarge && j.search.insideRowsOf != "" {
		j.err = LogInMembers(j.search.insideRowsOf) // the object outgrew the limit for a row
	}
	return cmp.Or(err, j.checkReserved())
}

// findRows enters the array of rows. If there is none, the first value is a row, and others may follow it.
func (j *jsonRows) findRows() error {
	start := j.save()
	j.search = memberSearch{}
	switch j.next() {
	case '{':
		err := j.object(j.examineMember)
		j.inDocument = errors.Is(err, errFoundRows)
		if j.inDocument {
			j.pos++
			j.depth = 2
			return nil
		}
		if err != nil {
			return err
		}
	case '[':
		j.pos++
		next := j.next()
		j.isArray = next == '[' || next == '{' || next == ']' || next == '('
		if j.isArray {
			j.depth = 1
			return nil
		}
	default:
		return j.unexpected("an array")
	}
	j.restore(start)
	return nil
}

// memberSearch is what a document's members have shown so far.
type memberSearch struct {
	hasMember    bool   // one has the name of the rows
	reserved     string // the first name that Config reserves
	insideRowsOf string // the member being passed, if it could hold rows
}

// examineMember passes over the member after name, or returns errFoundRows at its opening bracket.
func (j *jsonRows) examineMember(name cell) error {
	text := appendUnescaped(nil, j.store[name.from:name.to])
	if err := j.colon(); err != nil {
		return err
	}
	search := &j.search
	isMember := SameName(text, j.member)
	if isMember && search.hasMember {
		return problem.Newf(problem.Syntax, "the document has %s twice; merge them into one array", problem.Quote(j.member))
	}
	search.hasMember = search.hasMember || isMember
	search.insideRowsOf = ""
	switch isArray := j.next() == '['; {
	case isMember && isArray:
		return errFoundRows
	case isArray && opensRows(j.rest()):
		search.insideRowsOf = string(text)
	}
	if lower := strings.ToLower(string(text)); slices.Contains(j.reserved, lower) {
		search.reserved = cmp.Or(search.reserved, lower)
	}
	return j.skipValue()
}

// checkReserved refuses a member beside the rows that is named like an option, since ignoring it could give a wrong answer.
func (j *jsonRows) checkReserved() error {
	if !j.inDocument || j.search.reserved == "" {
		return nil
	}
	return problem.Newf(problem.InvalidOption, `%q stands beside "events", where options are not read; `+
		`give it as a query parameter or a flag, or put it in the job's "options". If it is data, give events=events`, j.search.reserved)
}

// closeDocument reads the members after the array of rows, which may be of any size.
func (j *jsonRows) closeDocument() error {
	for j.next() == ',' {
		j.pos++
		name, err := j.name()
		if err == nil {
			err = j.examineMember(name)
		}
		if err != nil {
			return err
		}
	}
	if !j.accept('}') {
		return j.unexpected("a comma or }")
	}
	return j.checkReserved()
}

// HoldsRows reports whether a value is an array of arrays or objects.
func (v Value) HoldsRows() bool { return v.Kind == Nested && opensRows(v.Text) }

func opensRows(text []byte) bool {
	inside := bytes.TrimLeft(text[1:], whiteSpace)
	return text[0] == '[' && (byteAt(inside, 0) == '[' || byteAt(inside, 0) == '{')
}
