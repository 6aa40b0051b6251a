package columns

import (
	"bytes"
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file detects a header among a table's rows. A logger that restarts leaves one, and so does joining files.

// HeaderKind says whether a row is a header.
type HeaderKind int

// These are the kinds.
const (
	NoHeader HeaderKind = iota
	SameHeader
	OtherHeader
)

// Classify says whether row i is the first header again, another one, or neither.
func (r *Roles) Classify(b *rows.Batch, i int) HeaderKind {
	switch {
	case r.Head.Layout.Form != rows.Table, clock.StartsLikeNumber(b.Raw(i, r.Time.Index)):
		return NoHeader
	case r.repeatsHeader(b, i):
		return SameHeader
	case r.namesButtonAndTime(b.Text(i)):
		return OtherHeader
	}
	return NoHeader
}

// bareName leaves out quotes, padding, and the byte order mark that an appended file brings along.
func bareName(text []byte) []byte { return bytes.Trim(bytes.TrimPrefix(text, []byte("\ufeff")), ` "`) }

func (r *Roles) repeatsHeader(b *rows.Batch, i int) bool {
	names := r.Head.Layout.Header
	for column, name := range names {
		if !bytes.EqualFold(bareName(b.Raw(i, column)), bareName(name)) {
			return false
		}
	}
	return names != nil && b.IsBlankFrom(i, len(names))
}

// namesButtonAndTime reports whether a line is a header that has both columns.
// It splits the line at every separator, since the second file may have another.
func (r *Roles) namesButtonAndTime(line []byte) bool {
	separator := rune(r.Head.Layout.Separator)
	isSeparator := func(r rune) bool { return r == separator || bytes.ContainsRune([]byte(",;\t|"), r) }
	var hasButton, hasTime bool
	for cell := range bytes.FieldsFuncSeq(line, isSeparator) {
		name := bareName(cell)
		if clock.StartsLikeNumber(name) {
			return false
		}
		hasButton = hasButton || r.isNameOf(name, r.Button, words.UsualButtons)
		hasTime = hasTime || r.isNameOf(name, r.Time, words.UsualTimes)
	}
	return hasButton && hasTime
}

// isNameOf reports whether a name is a column's own, or one of the usual ones for its role.
func (r *Roles) isNameOf(name []byte, column Column, usualNames []string) bool {
	if bytes.EqualFold(name, r.header.names[column.Index]) {
		return true
	}
	return slices.ContainsFunc(usualNames, func(usual string) bool { return rows.SameName(name, usual) })
}
