package eventlog

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// Selection picks the columns of a table, or the members of objects, and the
// rows that count. The zero value finds the columns by their usual names.
type Selection struct {
	Button, Time            string
	WhereColumn, WhereValue string
}

// The usual names, best first.
var (
	buttonNames  = []string{"button", "key", "keycode", "response"}
	timeNames    = []string{"time", "timestamp", "time_elapsed", "t", "ts"}
	releaseNames = []string{"direction", "action", "event", "state", "type"}
	dateNames    = []string{"date", "day"}
)

// pairNames stand in for the header that pairs and bare tables lack.
var pairNames = names{[]byte("button"), []byte("time")}

const absent = -1

// names are a table's header, or the names of an object's members.
type names [][]byte

// columns are indexes in names, or absent.
type columns struct{ button, time, where int }

func (c columns) found() bool { return c.button != absent && c.time != absent }

// find looks for the selection's columns.
func (s *Selection) find(header names) columns {
	found := columns{header.choose(s.Button, buttonNames), header.choose(s.Time, timeNames), header.choose(s.WhereColumn, nil)}
	// Beside other columns, "index" is usually a row number.
	if found.button == absent && s.Button == "" && len(header)-header.count("") == 2 {
		found.button = header.index("index")
	}
	if found.time == absent && s.Time == "" {
		found.time = header.onlyWithPrefix("time")
	}
	if found.time == found.button {
		found.time = absent
	}
	return found
}

// require is find for a header that must have each column, and only once.
func (s *Selection) require(header names, line int) (columns, error) {
	found := s.find(header)
	if !found.found() || s.WhereColumn != "" && found.where == absent {
		return found, s.missing(header).OnLine(line)
	}
	for _, column := range [...]int{found.button, found.time, found.where} {
		if column != absent && header.count(string(bytes.TrimSpace(header[column]))) > 1 {
			return found, problem.New(problem.MissingColumn, fmt.Sprintf(
				"more than one column is named %s; rename all but the one to use", problem.Quote(header[column]))).OnLine(line)
		}
	}
	return found, nil
}

// missing explains which of the selection's columns header lacks.
func (s *Selection) missing(header names) *problem.Problem {
	option, given := "where", s.WhereColumn
	if found := s.find(header); found.button == absent {
		option, given = "button", s.Button
	} else if found.time == absent {
		option, given = "time", s.Time
	}
	if given != "" {
		return problem.New(problem.MissingColumn, fmt.Sprintf(
			"the %s option names the column %s, but the columns are %s; name one of those", option, problem.Quote(given), header))
	}
	return problem.New(problem.MissingColumn, fmt.Sprintf(
		"found no %s column among %s; name it with the %s option", option, header, option))
}

// wants reports whether a row counts whose where column holds value. Numbers
// match by value, since a spreadsheet may save 1 as 1.0.
func (s *Selection) wants(value []byte) bool {
	if string(value) == s.WhereValue {
		return true
	}
	if !startsLikeNumber(value) {
		return false
	}
	got, gotKind, gotErr := push.ParseTime(value)
	want, wantKind, wantErr := push.ParseTime([]byte(s.WhereValue))
	return gotErr == nil && wantErr == nil && got == want && gotKind == wantKind
}

// noteReleaseColumn remembers name if it suggests that the log has releases too.
func (s *Summary) noteReleaseColumn(name []byte) {
	for _, usual := range releaseNames {
		if s.ReleaseColumn == "" && equalFold(name, usual) {
			s.ReleaseColumn = usual
		}
	}
}

// noteDate watches the date of an event whose time is a time of day. Such
// times may well be in order though days lie between them.
func (r *reader) noteDate(date []byte, line int) {
	if r.date == "" {
		r.date = string(date)
	} else if len(date) > 0 && string(date) != r.date && r.NewDateLine == 0 {
		r.NewDateLine = line
	}
}

// isNamed compares without regard to case or name's padding.
func isNamed(name []byte, want string) bool { return equalFold(bytes.TrimSpace(name), want) }

// equalFold is small enough to inline, and most names fail on their length.
func equalFold(text []byte, want string) bool {
	return len(text) == len(want) && bytes.EqualFold(text, []byte(want))
}

func (n names) index(want string) int {
	return slices.IndexFunc(n, func(name []byte) bool { return isNamed(name, want) })
}

func (n names) count(want string) (count int) {
	for _, name := range n {
		if isNamed(name, want) {
			count++
		}
	}
	return count
}

// choose finds the column that an option gave, or else the best of the usual.
func (n names) choose(given string, usual []string) int {
	if given != "" {
		return n.index(given)
	}
	for _, name := range usual {
		if column := n.index(name); column != absent {
			return column
		}
	}
	return absent
}

func (n names) onlyWithPrefix(prefix string) int {
	only := absent
	for column, name := range n {
		if hasPrefixFold(bytes.TrimSpace(name), prefix) {
			if only != absent {
				return absent
			}
			only = column
		}
	}
	return only
}

func (n names) String() string {
	const most = 100
	var quoted []string
	for _, name := range n[:min(len(n), most)] {
		quoted = append(quoted, problem.Quote(name))
	}
	if len(n) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(n)-most))
	}
	return strings.Join(quoted, ", ")
}

func hasPrefixFold(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && equalFold(text[:len(prefix)], prefix)
}
