// Package words reads the names of columns, and the few words that stand in
// cells, in whatever style a program wrote them.
package words

import (
	"slices"
	"strings"
	"unicode"
)

// List is some words in lower case, parted by spaces, so that constants can be joined.
type List string

// Has reports whether word is in the list.
func (list List) Has(word string) bool {
	for from := 0; word != ""; from++ {
		ahead := strings.Index(string(list[from:]), word)
		if ahead < 0 {
			break
		}
		from += ahead
		to := from + len(word)
		if (from == 0 || list[from-1] == ' ') && (to == len(list) || list[to] == ' ') {
			return true
		}
	}
	return false
}

// Name is the words of a name such as PRESS_TIME, keyCode or "Time (ms)", in lower case.
type Name []string

// Split returns a name's words. A text that is long enough to be a sentence has none.
func Split[Text string | []byte](text Text) Name {
	const longest = 64
	if len(text) > longest {
		return nil
	}
	var space [2 * longest]byte
	parted := space[:0]
	for i := range len(text) {
		touchesLower := i > 0 && isLower(text[i-1]) || i+1 < len(text) && isLower(text[i+1])
		if isUpper(text[i]) && touchesLower {
			parted = append(parted, ' ')
		}
		parted = append(parted, text[i])
	}
	return strings.FieldsFunc(strings.ToLower(string(parted)), isMark)
}

func isMark(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }

// HasAny reports whether one of the name's words is in one of the lists.
func (n Name) HasAny(lists ...List) bool {
	return slices.ContainsFunc(n, func(word string) bool { return isIn(lists, word) })
}

// HasOnly reports whether the name has words, and each is in one of the lists.
func (n Name) HasOnly(lists ...List) bool {
	return len(n) > 0 && !slices.ContainsFunc(n, func(word string) bool { return !isIn(lists, word) })
}

func isIn(lists []List, word string) bool {
	for _, list := range lists { // a closure here would put every caller's lists on the heap
		if list.Has(word) {
			return true
		}
	}
	return false
}

// Unjoined parts each word that is made of known words, such as timepress.
func (n Name) Unjoined() Name {
	parted := make(Name, 0, len(n))
	for _, word := range n {
		parts := partsOf(word)
		if parts == nil || word == "uptime" { // which is no release's time
			parted = append(parted, word)
		} else {
			parted = append(parted, parts...)
		}
	}
	return parted
}

// partsOf returns nil unless all of word is known words.
func partsOf(word string) Name {
	if slices.Contains(joinable, word) {
		return Name{word}
	}
	for _, part := range joinable {
		if part[0] != word[0] || !strings.HasPrefix(word, part) {
			continue
		}
		if parts := partsOf(word[len(part):]); parts != nil {
			return append(Name{part}, parts...)
		}
	}
	return nil
}
