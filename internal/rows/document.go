package rows

import (
	"errors"
	"fmt"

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
	pos, line := j.pos, j.line
	j.pos++
	if first := j.next(); first == '[' || first == '{' || first == ']' {
		j.state, j.depth, j.isArray = inArray, 1, true
	} else if first == '(' {
		return tuples()
	} else {
		j.state, j.pos, j.line = inLines, pos, line
	}
	return nil
}

// openObject takes the first object for a row, unless it has the array of rows.
func (j *jsonRows) openObject(none *Batch) error {
	var others []string // names before the array
	var longMember string
	err := j.persist(none, func() error {
		pos, line, hasMember := j.pos, j.line, false
		others, longMember = others[:0], ""
		err := j.object(func(cell cell) error {
			name := appendUnescaped(nil, j.store[cell.from:cell.to])
			if err := j.colon(); err != nil {
				return err
			}
			isMember, isArray := SameName(name, j.member), j.next() == '['
			switch {
			case isMember && hasMember:
				return j.memberTwice()
			case isMember && isArray:
				return errFoundRows
			case len(others) == MaxColumns:
				return tooManyColumns()
			}
			if longMember = ""; isArray && opensRows(j.rest()) {
				longMember = string(name)
			}
			hasMember, others = hasMember || isMember, append(others, string(name))
			return j.skipValue()
		})
		if j.inDocument = errors.Is(err, errFoundRows); j.inDocument {
			j.state, j.pos, j.depth = inArray, j.pos+1, 2
			return nil
		}
		if err == nil {
			j.state, j.pos, j.line = inLines, pos, line
		}
		return err
	})
	if refusal, ok := errors.AsType[*problem.Problem](j.err); ok && refusal.Code == problem.TooLarge && longMember != "" {
		j.err = LongMemberError{refusal, longMember}
	}
	for i := 0; err == nil && j.inDocument && i < len(others); i++ {
		err = j.beside(others[i])
	}
	return err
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
		if err := j.beside(string(name)); err != nil {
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
	return problem.New(problem.Syntax, fmt.Sprintf("the document has %s twice; merge them into one array", problem.Quote(j.member))).OnLine(j.line)
}

// InDocument reports whether the rows so far were in the member that Config names.
func (r *Reader) InDocument() bool {
	j, ok := r.form.(*jsonRows)
	return ok && j.inDocument
}

// IsArray reports whether the whole log is one array of rows.
func (r *Reader) IsArray() bool {
	j, ok := r.form.(*jsonRows)
	return ok && j.isArray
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
