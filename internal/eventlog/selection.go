package eventlog

import (
	"cmp"
	"math"
	"strings"

	"github.com/longpush/longpush/internal/push"
)

// Selection picks the log, its columns and the rows that count. A column is
// given by its name or its number. The zero value goes by the usual names.
type Selection struct {
	Events       string // the member of a document that holds the log
	Button, Time string
	Uses         []Use // of the other columns

	// Hold asks for the times of releases, in a column that is named so if none is given.
	Hold bool
	// Auto takes a word for no response for no button, and refuses what can be read in two ways.
	Auto bool
}

// Use is what one option says of a column.
type Use struct {
	Option    string // where, except, by, restart or release
	Column    string
	Value     string
	HasValue  bool // it means the rows that have Value
	IsApplied bool // the user did not give it
}

// ParseUse reads an option's column or column=value. Padding goes, but a space alone is the space key.
func ParseUse(option, text string) Use {
	column, value, hasValue := strings.Cut(text, "=")
	if option == "by" || option == "restart" {
		return Use{Option: option, Column: strings.TrimSpace(text)}
	}
	value = cmp.Or(strings.TrimSpace(value), value)
	return Use{Option: option, Column: strings.TrimSpace(column), Value: value, HasValue: hasValue}
}

// ColumnsOf returns the columns that an option names.
func (s *Selection) ColumnsOf(option string) (columns []string) {
	for _, use := range s.Uses {
		if use.Option == option {
			columns = append(columns, use.Column)
		}
	}
	return columns
}

// Release returns where the log says that a button came up: in some rows, in a column of times, or nowhere.
func (s *Selection) Release() Use {
	for _, use := range s.Uses {
		if use.Option == "release" {
			return use
		}
	}
	return Use{}
}

// HasReleaseRows reports whether some rows are releases.
func (s *Selection) HasReleaseRows() bool { return s.Release().HasValue }

// widthByNumber returns how wide a row must be to have every column that is given by number.
func (s *Selection) widthByNumber() int {
	last := max(number(s.Button), number(s.Time))
	for _, use := range s.Uses {
		last = max(last, number(use.Column))
	}
	return last + 1
}

// number returns the index that an option's column stands for, if it is a number.
func number(column string) int {
	n, ok := push.WholeNumber([]byte(column))
	if !ok || column[0] == '0' || n > math.MaxInt32 {
		return absent
	}
	return int(n) - 1
}
