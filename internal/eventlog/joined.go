package eventlog

import (
	"bytes"
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
)

// This file detects a header among a table's rows. A logger that restarts leaves one, and so does joining files.

type headerKind int

const (
	noHeader headerKind = iota
	sameHeader
	otherHeader
)

// classify says whether row i is a header, and notes one that differs from the first.
func (l sharedLog) classify(b *rows.Batch, i int) headerKind {
	c := l.columns
	switch {
	case c.Head.Layout.Form != rows.Table, rows.StartsLikeNumber(b.Raw(i, c.Time.Index)):
		return noHeader
	case c.repeatsHeader(b, i):
		return sameHeader
	case c.namesButtonAndTime(b.Text(i)):
		l.findings.SecondHeader.note(b.Rows[i].Line, b.Text(i))
		return otherHeader
	}
	return noHeader
}

// secondHeader is the refusal of another header that no filter leaves out.
func secondHeader(b *rows.Batch, i int) *problem.Problem {
	return invalidEvent("the header %s differs from the columns above it, as if files were joined; send each file on its own",
		problem.Quote(b.Text(i)))
}

// bareName leaves out quotes, padding, and the byte order mark that an appended file brings along.
func bareName(text []byte) []byte { return bytes.Trim(bytes.TrimPrefix(text, []byte("\ufeff")), ` "`) }

func (c *Columns) repeatsHeader(b *rows.Batch, i int) bool {
	names := c.Head.Layout.Header
	for column, name := range names {
		if !bytes.EqualFold(bareName(b.Raw(i, column)), bareName(name)) {
			return false
		}
	}
	return names != nil && b.IsBlankFrom(i, len(names))
}

// namesButtonAndTime reports whether a line is a header that has both columns.
// It splits the line at every separator, since the second file may have another.
func (c *Columns) namesButtonAndTime(line []byte) bool {
	separator := rune(c.Head.Layout.Separator)
	isSeparator := func(r rune) bool { return r == separator || bytes.ContainsRune([]byte(",;\t|"), r) }
	var hasButton, hasTime bool
	for cell := range bytes.FieldsFuncSeq(line, isSeparator) {
		name := bareName(cell)
		if rows.StartsLikeNumber(name) {
			return false
		}
		hasButton = hasButton || c.isNameOf(name, c.Button, buttonNames)
		hasTime = hasTime || c.isNameOf(name, c.Time, timeNames)
	}
	return hasButton && hasTime
}

// isNameOf reports whether a name is a column's own, or one of the usual ones for its role.
func (c *Columns) isNameOf(name []byte, column Column, usualNames []string) bool {
	if bytes.EqualFold(name, c.header.names[column.Index]) {
		return true
	}
	return slices.ContainsFunc(usualNames, func(usual string) bool { return rows.SameName(name, usual) })
}
