package columns

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// absent is the index of a column that a header lacks.
const absent = rows.NoIndex

// header is a table's header, or the names of an object's members.
type header struct {
	names [][]byte
	// words holds each name's words, from when they are first needed. Splitting is slow, and most lines need none.
	words []words.Name
}

func newHeader(names [][]byte) *header { return &header{names: names} }

func (h *header) wordsAt(column int) words.Name {
	if h.words == nil {
		h.words = make([]words.Name, len(h.names))
	}
	if h.words[column] == nil {
		h.words[column] = words.Split(h.names[column])
	}
	return h.words[column]
}

func (h *header) index(want string) int {
	return slices.IndexFunc(h.names, func(name []byte) bool { return rows.SameName(name, want) })
}

func (h *header) count(want string) (count int) {
	for _, name := range h.names {
		if rows.SameName(name, want) {
			count++
		}
	}
	return count
}

// name returns a column's name, or nothing for a column that is absent.
func (h *header) name(column int) string {
	if column == absent {
		return ""
	}
	return string(bytes.TrimSpace(h.names[column]))
}

// given returns the column that an option means. A name comes before a number.
func (h *header) given(column string) int {
	if index := h.index(column); index != absent {
		return index
	}
	if index := indexOfNumber(column); index < len(h.names) {
		return index
	}
	return absent
}

// option returns what to give an option so that it means a column: its name if that will do, or else its number.
func (h *header) option(column int, name string) string {
	canBeTyped := name != "" && !strings.Contains(name, "=") && utf8.ValidString(name)
	if canBeTyped && h.count(name) == 1 {
		return name
	}
	number := strconv.Itoa(column + 1)
	for h.index(number) != absent {
		number = "0" + number // A name comes before a number, and another column has this one for its name.
	}
	return number
}

// addNew adds the names that h lacks, up to mostColumns.
func (h *header) addNew(names [][]byte) {
	for i, name := range names[:min(len(names), mostColumns)] {
		if len(h.names) == mostColumns {
			return
		}
		if i < len(h.names) && bytes.Equal(h.names[i], name) {
			continue // Most objects have their members in one order, which spares a search.
		}
		if trimmed := string(bytes.TrimSpace(name)); trimmed != "" && h.index(trimmed) == absent {
			h.names = append(h.names, name)
		}
	}
}
