package eventlog

import (
	"slices"

	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file shows a log's head as a Reader would take it, for a survey before the reading.

// FindColumns returns the columns that the head shows, even if it refuses them.
func FindColumns(head *rows.Head, asked *Selection) (*Columns, error) {
	c := new(Columns)
	err := c.find(head, asked)
	c.firstObjectIn(&head.Batch)
	if m := &c.members; !m.areFound && len(m.listed) > 0 { // those that the widest object has are better than none
		c.nameMembers(asked.find(m.listed, true))
	}
	return c, err
}

// IsButton reports whether a cell names a button. With Auto, a word for no response does only if where asks for it.
func (c *Columns) IsButton(cell rows.Value) bool {
	if cell.Kind == rows.Null || len(cell.Text) == 0 {
		return false
	}
	isAskedFor := func(use Use) bool { return use.Option == "where" && use.Value == string(cell.Text) }
	return !c.asked.Auto || !words.IsNoResponse(cell.Text) || slices.ContainsFunc(c.asked.Uses, isAskedFor)
}

// Judged returns the rows of the head that have a button and a time, and if asked, pass the filters.
func (c *Columns) Judged(isFiltered bool) []int32 {
	b := &c.head.Batch
	judged := b.All(nil)
	keep := func(column rows.Column, isKept func(rows.Value) bool) {
		kept := judged[:0]
		for i, cell := range b.Each(column, judged) {
			if isKept(cell) {
				kept = append(kept, judged[i])
			}
		}
		judged = kept
	}
	if isFiltered {
		for _, f := range c.filters(false) {
			keep(f.Column, func(cell rows.Value) bool { return f.passes(&cell) })
		}
	}
	keep(c.Button, c.IsButton)
	keep(c.Time, func(cell rows.Value) bool { return hasDigit(cell.Text) })
	return judged
}
