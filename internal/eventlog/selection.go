package eventlog

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/push"
)

// Selection is what the user's options say of the log, before anything is known of its columns.
// A column is given by its name or its number. The zero value goes by the usual names.
type Selection struct {
	// Events is the member of a JSON document that holds the log.
	Events       string
	Button, Time string
	// Uses holds the options that name other columns.
	Uses []Use

	// Hold asks for the times of releases. If no column is given, one that is named so is taken.
	Hold bool
	// Auto lets longpush decide what the options leave open.
	Auto bool
}

// MostFilterValues is how many times where and except may each be given. Every row is compared with each value.
const MostFilterValues = 16

// Use is what one option says of a column.
type Use struct {
	// Option is where, except, by, restart or release.
	Option string
	Column string
	// Value picks some of the column's rows, if HasValue.
	Value    string
	HasValue bool
}

// ParseUse reads an option's column or column=value.
func ParseUse(option, text string) Use {
	if option == "by" || option == "restart" {
		return Use{Option: option, Column: strings.TrimSpace(text)}
	}
	column, value, hasValue := strings.Cut(text, "=")
	return Use{Option: option, Column: strings.TrimSpace(column), Value: withoutPadding(value), HasValue: hasValue}
}

// withoutPadding trims an option's value, but leaves a space that is all there is, since that is the space key.
func withoutPadding(value string) string { return cmp.Or(strings.TrimSpace(value), value) }

// ColumnsOf returns the columns that an option names.
func (s *Selection) ColumnsOf(option string) (columns []string) {
	for _, use := range s.Uses {
		if use.Option == option {
			columns = append(columns, use.Column)
		}
	}
	return columns
}

// Release returns the release option, or the zero Use if it is not given.
func (s *Selection) Release() Use {
	for _, use := range s.Uses {
		if use.Option == "release" {
			return use
		}
	}
	return Use{}
}

// asksFor reports whether a where option picks rows by a value.
func (s *Selection) asksFor(value []byte) bool {
	return slices.ContainsFunc(s.Uses, func(use Use) bool { return use.Option == "where" && use.Value == string(value) })
}

// widthByNumber returns how wide a row must be to have every column that is given by number.
func (s *Selection) widthByNumber() int {
	last := max(indexOfNumber(s.Button), indexOfNumber(s.Time))
	for _, use := range s.Uses {
		last = max(last, indexOfNumber(use.Column))
	}
	return last + 1
}

// indexOfNumber returns the index of a column that is given by its number, and absent for a name.
func indexOfNumber(column string) int {
	number, ok := push.WholeNumber([]byte(column))
	if !ok || column[0] == '0' || number > math.MaxInt32 {
		return absent
	}
	return int(number) - 1
}

func isNumbered(column string) bool { return indexOfNumber(column) != absent }
