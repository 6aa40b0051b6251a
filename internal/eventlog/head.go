package eventlog

import (
	"slices"

	"github.com/longpush/longpush/internal/rows"
)

// This file shows a log's head as a Reader would take it, so that it can be surveyed before the reading.
// Each function takes indexes of the head's rows, and returns those that it keeps. It changes none of them.

// Filtered returns the rows that pass the filters.
func (c *Columns) Filtered(picked []int32) []int32 {
	for i := range c.Filters {
		sieve := c.sieveOf(&c.Filters[i])
		picked = c.keep(picked, sieve.Column, func(cell rows.Value) bool { return sieve.passes(&cell) })
	}
	return picked
}

// Releasing returns the rows that are releases.
func (c *Columns) Releasing(picked []int32) []int32 {
	sieve := c.sieveOf(&c.Releases)
	return c.keep(picked, sieve.Column, func(cell rows.Value) bool { return sieve.has(&cell) })
}

// WithButton returns the rows that have a button.
func (c *Columns) WithButton(picked []int32) []int32 {
	if c.Head.AllStartWithDigits(c.Button.Column, picked) {
		return picked
	}
	return c.keep(picked, c.Button, c.IsButton)
}

// WithoutButton returns the rows that have none.
func (c *Columns) WithoutButton(picked []int32) []int32 {
	return c.keep(picked, c.Button, func(cell rows.Value) bool { return !c.IsButton(cell) })
}

// WithTime returns the rows that may have a time.
func (c *Columns) WithTime(picked []int32) []int32 {
	if c.Head.AllStartWithDigits(c.Time.Column, picked) {
		return picked
	}
	return c.keep(picked, c.Time, MayBeTime)
}

// MayBeTime reports whether a cell has a digit, as every time has. A header or a note among the rows has none.
func MayBeTime(cell rows.Value) bool {
	return slices.ContainsFunc(cell.Text, func(c byte) bool { return '0' <= c && c <= '9' })
}

func (c *Columns) keep(picked []int32, column Column, isKept func(rows.Value) bool) []int32 {
	kept := make([]int32, 0, len(picked))
	for i, cell := range c.Head.Each(column.Column, picked) {
		if isKept(cell) {
			kept = append(kept, picked[i])
		}
	}
	return kept
}
