package eventlog

import (
	"bytes"
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
)

// This file knows a header among a table's rows, as a logger that restarts or a joining of files leaves it.

// checkHeader reports whether a row is the header again, and refuses any other header.
func (c *Columns) checkHeader(b *rows.Batch, i int) (isHeaderAgain bool, _ *problem.Problem) {
	if c.head.Layout.Form != rows.Table || rows.StartsLikeNumber(b.Raw(i, c.Time.Index)) {
		return false, nil
	}
	if c.repeatsHeader(b, i) {
		return true, nil
	}
	if !c.namesButtonAndTime(b.Text(i)) {
		return false, nil
	}
	return false, invalidEvent("the header %s differs from the columns above it, as if files were joined; send each file on its own",
		problem.Quote(b.Text(i)))
}

// bareName leaves out the byte order mark that an appended file brings along.
func bareName(text []byte) []byte { return bytes.Trim(bytes.TrimPrefix(text, []byte("\ufeff")), ` "`) }

func (c *Columns) repeatsHeader(b *rows.Batch, i int) bool {
	names := c.head.Layout.Header
	for column, name := range names {
		if !bytes.EqualFold(bareName(b.Raw(i, column)), bareName(name)) {
			return false
		}
	}
	return names != nil && b.IsBlankFrom(i, len(names))
}

// namesButtonAndTime splits a line at every separator, since the second file may have another.
func (c *Columns) namesButtonAndTime(line []byte) bool {
	separator := rune(c.head.Layout.Separator)
	isSeparator := func(r rune) bool { return r == separator || r == ',' || r == ';' || r == '\t' || r == '|' }
	var hasButton, hasTime bool
	for cell := range bytes.FieldsFuncSeq(line, isSeparator) {
		name := bareName(cell)
		isNamed := func(want string) bool { return rows.SameName(name, want) }
		hasButton = hasButton || bytes.EqualFold(name, c.names[c.Button.Index]) || slices.ContainsFunc(buttonNames, isNamed)
		hasTime = hasTime || bytes.EqualFold(name, c.names[c.Time.Index]) || slices.ContainsFunc(timeNames, isNamed)
		if rows.StartsLikeNumber(name) {
			return false
		}
	}
	return hasButton && hasTime
}
