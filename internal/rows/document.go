package rows

import (
	"errors"
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/problem"
)

// This file finds where in JSON the rows are.

// errFoundRows ends the scan of a document at its array of rows.
var errFoundRows = errors.New("the rows start here")

// LongMemberError is the refusal of a first object that outgrew the limit for a
// row while in an array of arrays or objects, which may well be the rows.
type LongMemberError struct {
	*problem.Problem
	Name string
}

func (e LongMemberError) Unwrap() error { return e.Problem }

// open moves to where the rows start.
func (j *jsonRows) open() error {
	var none Batch
	switch j.next() {
	case '{':
		return j.openObject(&none)
	case '[':
		return j.persist(&none, j.openArray)
	}
	return j.unexpected("an array")
}

// openArray tells an array of rows from the first of lines of arrays.
func (j *jsonRows) openArray() error {
	start := j.save()
	j.pos++
	switch j.next() {
	case '[', '{', ']':
		j.state = inArray
		j.depth = 1
		j.isArray = true
	case '(':
		return tuples()
	default:
		j.state = inLines
		j.restore(start)
	}
	return nil
}

// openObject takes the first object for a row, unless it has the array of rows.
func (j *jsonRows) openObject(none *Batch) error {
	var search memberSearch
	err := j.persist(none, func() error {
		start := j.save()
		search = memberSearch{passed: search.passed[:0]}
		err := j.object(func(name cell) error { return j.examineMember(&search, name) })
		j.inDocument = errors.Is(err, errFoundRows)
		switch {
		case j.inDocument:
			j.state = inArray
			j.depth = 2
			j.pos++
			return nil
		case err == nil:
			j.state = inLines
			j.restore(start)
		}
		return err
	})
	refusal, isRefused := errors.AsType[*problem.Problem](j.err)
	if isRefused && refusal.Code == problem.TooLarge && search.insideRowsOf != "" {
		j.err = LongMemberError{refusal, search.insideRowsOf}
	}
	if err != nil || !j.inDocument {
		return err
	}
	for _, name := range search.passed {
		if err := j.checkName(name); err != nil {
			return err
		}
	}
	return nil
}

// memberSearch is how far the search for a document's array of rows has got.
type memberSearch struct {
	passed       []string // the members so far
	passedMember bool     // one of them has the name, but is no array
	insideRowsOf string   // the member being passed, if it could hold rows
}

// examineMember passes over the member after name, or returns errFoundRows at its opening bracket.
func (j *jsonRows) examineMember(search *memberSearch, name cell) error {
	text := appendUnescaped(nil, j.store[name.from:name.to])
	if err := j.colon(); err != nil {
		return err
	}
	isMember := SameName(text, j.member)
	isArray := j.next() == '['
	switch {
	case isMember && search.passedMember:
		return j.memberTwice()
	case isMember && isArray:
		return errFoundRows
	case len(search.passed) == MaxColumns:
		return tooManyColumns()
	}
	search.passed = append(search.passed, string(text))
	search.passedMember = search.passedMember || isMember
	search.insideRowsOf = ""
	if opensRows(j.rest()) {
		search.insideRowsOf = string(text)
	}
	return j.skipValue()
}

// ReservedMemberError is a member beside a document's rows whose name Config reserves.
type ReservedMemberError struct{ Name string }

func (ReservedMemberError) Error() string { return "the document has a member with a reserved name" }

func (j *jsonRows) checkName(name string) error {
	if name = strings.ToLower(name); slices.Contains(j.reserved, name) {
		return ReservedMemberError{name}
	}
	return nil
}

// closeDocument reads the members after the array of rows, which may be of any size.
func (j *jsonRows) closeDocument() error {
	for j.next() == ',' {
		j.pos++
		cell, err := j.name()
		if err != nil {
			return err
		}
		name := appendUnescaped(nil, j.store[cell.from:cell.to])
		if SameName(name, j.member) {
			return j.memberTwice()
		}
		if err := j.checkName(string(name)); err != nil {
			return err
		}
		if err := j.skipMember(); err != nil {
			return err
		}
	}
	if !j.accept('}') {
		return j.unexpected("a comma or }")
	}
	return nil
}

func (j *jsonRows) memberTwice() error {
	refusal := problem.Newf(problem.Syntax, "the document has %s twice; merge them into one array", problem.Quote(j.member))
	return refusal.OnLine(j.line)
}

// HoldsRows reports whether a value is an array of arrays or objects.
func (v Value) HoldsRows() bool { return v.Kind == Nested && opensRows(v.Text) }

func opensRows(text []byte) bool {
	i := 1
	for isSpace(byteAt(text, i)) {
		i++
	}
	return byteAt(text, 0) == '[' && (byteAt(text, i) == '[' || byteAt(text, i) == '{')
}
