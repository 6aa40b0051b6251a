package eventlog

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
)

// header is a table's header, or the names of an object's members.
type header [][]byte

// absent is the index of a column that a header lacks.
const absent = rows.NoIndex

func (h header) index(want string) int {
	return slices.IndexFunc(h, func(name []byte) bool { return rows.SameName(name, want) })
}

func (h header) count(want string) (count int) {
	for _, name := range h {
		if rows.SameName(name, want) {
			count++
		}
	}
	return count
}

// name is empty for a column that is absent.
func (h header) name(column int) string {
	if column == absent {
		return ""
	}
	return string(bytes.TrimSpace(h[column]))
}

// given returns the column that an option names or, if none has that name, numbers.
func (h header) given(column string) int {
	if index := h.index(column); index != absent || number(column) >= len(h) {
		return index
	}
	return number(column)
}

// option returns what to give an option so that it means the column.
func (h header) option(column int) string {
	if name := h.name(column); name != "" && h.count(name) == 1 && !strings.Contains(name, "=") && utf8.ValidString(name) {
		return name
	}
	return strconv.Itoa(column + 1)
}

// check refuses a column that is absent, or whose name another has too.
func (h header) check(given Use, column int) *problem.Problem {
	if column == absent {
		return h.missing(given)
	}
	if name := h.name(column); name != "" && number(given.Column) != column && h.count(name) > 1 {
		return problem.MissingColumn.Because(
			"more than one column is named %s; rename all but the one to use, or give its number", problem.Quote(name))
	}
	return nil
}

// missing explains that the header lacks an option's column.
func (h header) missing(given Use) *problem.Problem {
	names := slices.DeleteFunc(slices.Clone(h), func(name []byte) bool { return len(name) == 0 })
	broken := slices.IndexFunc(names, func(name []byte) bool { return !utf8.Valid(name) })
	switch {
	case len(names) == 0:
		return problem.MissingColumn.Because(
			"found no %s column, and no header; add a header such as button,time, or give each column's number, from 1", given.Option)
	case given.Column == "":
		return problem.MissingColumn.Because("found no %s column among %s; name it with the %[1]s option", given.Option, problem.List(names))
	case broken >= 0:
		return notUTF8(problem.MissingColumn, "column's name", names[broken])
	}
	return problem.MissingColumn.Because("the %s option names the column %s, but the columns are %s; name one of those",
		given.Option, problem.Quote(given.Column), problem.List(names))
}
