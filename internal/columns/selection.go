package columns

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
)

// Selection is what the user's options say of the log, before anything is known of its columns.
// A column is given by its name or its number. The zero value goes by the usual names.
type Selection struct {
	// Events is the member of a JSON document that holds the log.
	Events       string
	Button, Time string
	// IsDuration is true if Time names a column of durations, as the duration option does.
	IsDuration bool
	// Uses holds the options that name other columns.
	Uses []Use
	// Applied holds those of the options above that longpush gave itself.
	Applied problem.Options

	// Hold asks for the times of releases. If no column is given, one that is named so is taken.
	Hold bool
	// Auto lets longpush decide what the options leave open.
	Auto bool
}

// Applying returns the selection with a button, a time or events that the user did not give.
func (s Selection) Applying(name option.Name, value string) Selection {
	switch name {
	case option.Button:
		s.Button = value
	case option.Time:
		s.Time = value
	case option.Events:
		s.Events = value
	}
	s.Applied = s.Applied.With(name, value)
	return s
}

// IsButtonGiven reports whether the user has said which column holds the buttons.
func (s *Selection) IsButtonGiven() bool { return s.Button != "" && !s.Applied.Has(option.Button) }

// Use is what one option says of a column.
type Use struct {
	// Option is where, except, by, restart or release.
	Option option.Name
	Column string
	// Value picks some of the column's rows, if HasValue.
	Value    string
	HasValue bool
}

// ParseUse reads an option's column or column=value.
func ParseUse(name option.Name, text string) Use {
	if name == option.By || name == option.Restart {
		return Use{Option: name, Column: strings.TrimSpace(text)}
	}
	column, value, hasValue := strings.Cut(text, "=")
	return Use{Option: name, Column: strings.TrimSpace(column), Value: withoutPadding(value), HasValue: hasValue}
}

// withoutPadding trims an option's value, but leaves a space that is all there is, since that is the space key.
func withoutPadding(value string) string { return cmp.Or(strings.TrimSpace(value), value) }

// ColumnsOf returns the columns that an option names.
func (s *Selection) ColumnsOf(name option.Name) (named []string) {
	for _, use := range s.Uses {
		if use.Option == name {
			named = append(named, use.Column)
		}
	}
	return named
}

// Release returns the release option, or the zero Use if it is not given.
func (s *Selection) Release() Use {
	for _, use := range s.Uses {
		if use.Option == option.Release {
			return use
		}
	}
	return Use{}
}

// asksFor reports whether a where option picks rows by a value.
func (s *Selection) asksFor(value []byte) bool {
	return slices.ContainsFunc(s.Uses, func(use Use) bool { return use.Option == option.Where && use.Value == string(value) })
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
	number, ok := clock.WholeNumber([]byte(column))
	if !ok || number == 0 || number > math.MaxInt32 {
		return absent
	}
	return int(number) - 1
}

func isNumbered(column string) bool { return indexOfNumber(column) != absent }

// TimeOption returns the option that names the column of Time.
func (s *Selection) TimeOption() option.Name {
	if s.IsDuration {
		return option.Duration
	}
	return option.Time
}
