package columns

import (
	"bytes"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/rows"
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

// namesButtonAndTime reports whether a line is a header that has both columns, by the first header's names or by any that
// would have served there. It splits the line at every separator, since the second file may have another.
func (r *Roles) namesButtonAndTime(line []byte) bool {
	separator := rune(r.Head.Layout.Separator)
	isSeparator := func(c rune) bool { return c == separator || bytes.ContainsRune([]byte(",;\t|"), c) }
	var asked Selection
	r.scratch = r.scratch[:0]
	for cell := range bytes.FieldsFuncSeq(line, isSeparator) {
		name := bareName(cell)
		switch {
		case clock.StartsLikeNumber(name):
			return false
		case len(name) == 0:
			continue
		case rows.SameName(name, r.Button.Label):
			asked.Button = r.Button.Label
		case rows.SameName(name, r.Time.Label):
			asked.Time = r.Time.Label
		}
		r.scratch = append(r.scratch, name)
	}
	return r.attempts.hasColumns(&asked, r.scratch, true)
}
