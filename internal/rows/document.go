package rows

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
)

// This file finds where in JSON the rows are.

// errFoundRows ends the scan of a document at its array of rows.
var errFoundRows = errors.New("the rows start here")

// findRows enters the array of rows. If there is none, the first value is a row, and others may follow it.
func (j *jsonRows) findRows() {
	start := j.position
	j.search = memberSearch{}
	if j.next() == '{' {
		j.list('}', j.examineMember)
		j.inDocument = errors.Is(j.fault, errFoundRows)
	} else {
		j.expect('[', "an array")
		j.isArray = strings.IndexByte("[{](", j.next()) >= 0
	}
	switch {
	case j.inDocument:
		j.fault = nil
		j.pos++
		j.depth = 2
	case j.isArray:
		j.depth = 1
	default:
		j.position = start
	}
}

// memberSearch is what a document's members have shown so far.
type memberSearch struct {
	// hasMember is true once a member has had the name of the rows.
	hasMember bool
	// reserved is the first of their names that Config reserves.
	reserved string
	// insideRowsOf is the name of the member that is being passed over, if that could hold rows.
	insideRowsOf string
}

// examineMember passes over a member, or stops with errFoundRows at its opening bracket.
func (j *jsonRows) examineMember() {
	written := j.name()
	name := appendUnescaped(nil, j.store[written.from:written.to])
	j.expect(':', "a colon")
	search := &j.search
	search.insideRowsOf = ""
	isMember := SameName(name, j.config.Member)
	switch isArray := j.next() == '['; {
	case isMember && search.hasMember:
		j.fail(problem.Syntax.Because("the document has %s twice", problem.Quote(j.config.Member)).
			Advise("merge them into one array"))
	case isMember && isArray:
		search.hasMember = true
		j.fail(errFoundRows)
		return
	case isArray && opensRows(j.rest()):
		search.insideRowsOf = string(name)
	}
	search.hasMember = search.hasMember || isMember
	if lower := strings.ToLower(string(name)); slices.Contains(j.config.Reserved, lower) {
		search.reserved = cmp.Or(search.reserved, lower)
	}
	j.value()
}

// checkReserved refuses a member beside the rows that is named like an option, which must not just be ignored.
func (j *jsonRows) checkReserved() {
	if j.inDocument && j.search.reserved != "" {
		j.fail(problem.InvalidOption.Because("%q stands beside %s, where options are not read",
			j.search.reserved, problem.Quote(j.config.Member)).
			Advise(`give it as a query parameter or a flag, or put it in the job's "options"`).
			AdviseOn(option.Events, "if it is data, give events=%s", j.config.Member))
	}
}

// HoldsRows reports whether a value is an array of arrays or objects.
func (v Value) HoldsRows() bool { return v.Kind == Nested && opensRows(v.Text) }

// opensRows reports whether a JSON value starts like an array of rows.
// A document may have very many members, so a pattern would be too costly.
func opensRows(value []byte) bool {
	first := byteAt(bytes.TrimLeft(value[1:], whiteSpace), 0)
	return value[0] == '[' && (first == '[' || first == '{')
}
