package eventlog

import (
	"cmp"
	"strconv"
	"strings"
)

// Selection picks the log, its columns and the rows that count. A column is
// given by its name or its number. The zero value goes by the usual names.
type Selection struct {
	Events        string // the member of a document that holds the log
	Button, Time  string
	Where, Except []Condition
	By, Restart   []string

	// At most one of these says where a button came up.
	ReleaseTime string
	ReleaseRows Condition

	// Hold asks for the times of releases, in a column that is named so if none is given.
	Hold bool
	// Auto takes a word for no response for no button, and refuses what can be read in two ways.
	Auto bool
}

// Condition is a column and a value that it may have.
type Condition struct {
	Column, Value string
	IsApplied     bool // the user did not give it
}

// ParseCondition reads column=value. Padding goes, but a space alone is the space key.
func ParseCondition(text string) (c Condition, ok bool) {
	column, value, ok := strings.Cut(text, "=")
	c = Condition{Column: strings.TrimSpace(column), Value: cmp.Or(strings.TrimSpace(value), value)}
	return c, ok && c.Column != ""
}

// HasReleaseRows reports whether some rows are releases.
func (s *Selection) HasReleaseRows() bool { return s.ReleaseRows.Column != "" }

// NamesColumns reports whether an option says anything of the columns.
func (s *Selection) NamesColumns() bool {
	return s.Button != "" || s.Time != "" || s.Hold || s.others() != nil
}

// option is a column as an option gave it.
type option struct{ name, column string }

// others returns the columns that the options give, but for the button and the time.
func (s *Selection) others() (given []option) {
	for _, condition := range s.Where {
		given = append(given, option{"where", condition.Column})
	}
	for _, condition := range s.Except {
		given = append(given, option{"except", condition.Column})
	}
	for _, column := range s.By {
		given = append(given, option{"by", column})
	}
	for _, column := range s.Restart {
		given = append(given, option{"restart", column})
	}
	if release := cmp.Or(s.ReleaseTime, s.ReleaseRows.Column); release != "" {
		given = append(given, option{"release", release})
	}
	return given
}

// widthByNumber returns how wide a row must be to have every column that is given by number.
func (s *Selection) widthByNumber() int {
	last := max(number(s.Button), number(s.Time))
	for _, given := range s.others() {
		last = max(last, number(given.column))
	}
	return last + 1
}

// number returns the index that an option's column stands for, if it is a number.
func number(column string) int {
	if column == "" || column[0] < '1' || column[0] > '9' {
		return absent
	}
	n, err := strconv.ParseInt(column, 10, 32)
	if err != nil {
		return absent
	}
	return int(n) - 1
}
