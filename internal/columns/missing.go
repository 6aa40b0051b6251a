package columns

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
)

// This file refuses a log that lacks a column in use.

// check refuses a header that lacks a column in use, or has its name twice. The refusal lists the names that are shown.
func (r *Roles) check(h *header, found indexes, shown *header) *problem.Problem {
	s := &r.Asked
	hasGivenTime := s.Time != "" && h.given(s.Time) != absent
	if hasGivenTime && found.time == absent {
		rival := option.Release
		if h.given(s.Time) == found.button {
			rival = option.Button
		}
		return problem.MissingColumn.Because("the column %s is both the %s and the %s", problem.Quote(s.Time), s.TimeOption(), rival).
			AdviseOn(s.TimeOption(), "give %s or %s another column", s.TimeOption(), rival)
	}
	refusal := cmp.Or(
		r.checkColumn(shown, Use{Option: option.Button, Column: s.Button}, found.button),
		r.checkColumn(shown, Use{Option: s.TimeOption(), Column: s.Time}, found.time))
	for _, use := range s.Uses {
		refusal = cmp.Or(refusal, r.checkColumn(shown, use, h.given(use.Column)))
	}
	return refusal
}

// checkColumn refuses a column that is absent, or whose name another has too.
func (r *Roles) checkColumn(h *header, given Use, column int) *problem.Problem {
	if column == absent {
		return r.missing(h, given)
	}
	name := h.name(column)
	if name == "" || indexOfNumber(given.Column) == column || h.count(name) == 1 {
		return nil
	}
	return problem.MissingColumn.Because("more than one column is named %s", problem.Quote(name)).
		AdviseOn(given.Option, "rename all but the one to use, or give its number")
}

// missing explains that the header lacks an option's column.
func (r *Roles) missing(h *header, given Use) *problem.Problem {
	names := slices.DeleteFunc(slices.Clone(h.names), func(name []byte) bool { return len(name) == 0 })
	broken := slices.IndexFunc(names, func(name []byte) bool { return !utf8.Valid(name) })
	switch {
	case len(names) == 0:
		return problem.MissingColumn.Because("found no %s column, and no header", given.Option).
			AdviseOn(given.Option, "add a header such as button,time, or give each column's number, from 1")
	case given.Column == "":
		return problem.MissingColumn.Because("found no %s column among %s", given.Option, problem.List(names)).
			AdviseOn(given.Option, "name it with the %s option", given.Option)
	case broken >= 0:
		return r.Head.Layout.NotText(problem.MissingColumn, "column's name", names[broken])
	}
	return problem.MissingColumn.Because("the %s option names the column %s, but the columns are %s",
		given.Option, problem.Quote(given.Column), problem.List(names)).
		AdviseOn(given.Option, "name one of those")
}
