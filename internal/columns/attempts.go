package columns

import (
	"hash/maphash"

	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// mostAttempts is how many different sets of names are read by their words. A logger writes a few dozen kinds of row.
const mostAttempts = 1024

// attempts remembers the sets of names that lacked the columns. Reading names by their words is slow,
// and a small zipped body may have millions of rows that are all names.
type attempts struct{ failed map[uint64]bool }

var seed = maphash.MakeSeed()

// hasColumns reports whether some names have both the button and the time. Past mostAttempts, only the usual names count.
func (a *attempts) hasColumns(asked *Selection, names [][]byte, byWords bool) bool {
	h := header{names: names}
	if len(a.failed) == mostAttempts {
		return asked.hasUsualNames(&h)
	}
	var hash uint64
	for _, name := range names {
		hash = 31*hash + maphash.Bytes(seed, name)
	}
	if a.failed[hash] {
		return false
	}
	if asked.find(&h, byWords).fit >= rows.LooseFit {
		return true
	}
	if a.failed == nil {
		a.failed = map[uint64]bool{}
	}
	a.failed[hash] = true
	return false
}

// hasUsualNames reads no name by its words, unless it has found both columns.
func (s *Selection) hasUsualNames(h *header) bool {
	has := func(given string, usual []string) bool {
		if given != "" {
			return h.given(given) != absent
		}
		return h.firstOf(usual) != absent
	}
	return has(s.Button, words.UsualButtons) && has(s.Time, words.UsualTimes) && s.find(h, false).fit >= rows.LooseFit
}
