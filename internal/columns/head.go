package columns

import (
	"github.com/longpush/longpush/internal/rows"
)

// This file shows a log's head as a Reader would take it, so that it can be surveyed before the reading.
// Each function takes indexes of the head's rows, and returns those that it keeps. It changes none of them.

// Filtered returns the rows that pass the filters.
func (r *Roles) Filtered(picked []int32) []int32 {
	for i := range r.Filters {
		matcher := r.MatcherOf(&r.Filters[i])
		picked = r.keep(picked, matcher.Column, func(cell rows.Value) bool { return matcher.Passes(&cell) })
	}
	return picked
}

// Releasing returns the rows that are releases.
func (r *Roles) Releasing(picked []int32) []int32 {
	matcher := r.MatcherOf(&r.Releases)
	return r.keep(picked, matcher.Column, func(cell rows.Value) bool { return matcher.Has(&cell) })
}

// WithButton returns the rows that have a button.
func (r *Roles) WithButton(picked []int32) []int32 {
	if r.Head.AllAreWritten(r.Button.Address, picked, startsWithDigit) {
		return picked
	}
	return r.keep(picked, r.Button, r.IsButton)
}

// WithoutButton returns the rows that have none.
func (r *Roles) WithoutButton(picked []int32) []int32 {
	return r.keep(picked, r.Button, func(cell rows.Value) bool { return !r.IsButton(cell) })
}

// WithTime returns the rows that may have a time.
func (r *Roles) WithTime(picked []int32) []int32 {
	if r.Head.AllAreWritten(r.Time.Address, picked, startsWithDigit) {
		return picked
	}
	return r.keep(picked, r.Time, r.MayBeTime)
}

func (r *Roles) keep(picked []int32, column Column, isKept func(rows.Value) bool) []int32 {
	kept := make([]int32, 0, len(picked))
	for i, cell := range r.Head.Each(column.Address, picked) {
		if isKept(cell) {
			kept = append(kept, picked[i])
		}
	}
	return kept
}

func startsWithDigit(raw []byte) bool { return len(raw) > 0 && '0' <= raw[0] && raw[0] <= '9' }
