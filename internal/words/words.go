// Package words reads the names of columns, and the few words that stand in
// cells, in whatever style a program wrote them.
//
// A name or a column's values go in, and what they would mean comes out. The
// package never decides that a log does mean that. Start reading at [Split];
// the other files are its vocabularies.
package words

import (
	"slices"
	"strings"
	"unicode"
)

// List is some words in lower case, separated by spaces, so that constants can be joined.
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
		startsWord := from == 0 || list[from-1] == ' '
		endsWord := to == len(list) || list[to] == ' '
		if startsWord && endsWord {
			return true
		}
	}
	return false
}

// Name is the words of a name such as PRESS_TIME, keyCode or "Time (ms)", in lower case.
type Name []string

// longestName is the most bytes that Split reads. A longer text is a sentence, and no name.
const longestName = 64

// Split returns a name's words, or none if the text is too long to be a name.
func Split[Text string | []byte](text Text) Name {
	if len(text) > longestName {
		return nil
	}
	var buffer [2 * longestName]byte
	spaced := buffer[:0]
	for i := range len(text) {
		c := text[i]
		if isUpper(c) {
			followsLower := i > 0 && isLower(text[i-1])
			precedesLower := i+1 < len(text) && isLower(text[i+1])
			if followsLower || precedesLower {
				spaced = append(spaced, ' ')
			}
			c += 'a' - 'A' // That leaves ToLower nothing to copy, unless the name has other letters.
		}
		spaced = append(spaced, c)
	}
	const usualWords = 4
	name := make(Name, 0, usualWords)
	for word := range strings.FieldsFuncSeq(strings.ToLower(string(spaced)), isPunctuation) {
		name = append(name, word)
	}
	return name
}

func isPunctuation(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }

// HasAny reports whether one of the name's words is in one of the lists.
func (n Name) HasAny(lists ...List) bool {
	return slices.ContainsFunc(n, func(word string) bool { return isIn(lists, word) })
}

// hasOnly reports whether the name has words, and each is in one of the lists.
func (n Name) hasOnly(lists ...List) bool {
	return len(n) > 0 && !slices.ContainsFunc(n, func(word string) bool { return !isIn(lists, word) })
}

// without returns the words that are in none of the lists.
func (n Name) without(lists ...List) Name {
	return slices.DeleteFunc(slices.Clone(n), func(word string) bool { return isIn(lists, word) })
}

// isIn is a plain loop, since a closure would put every caller's lists on the heap.
func isIn(lists []List, word string) bool {
	for _, list := range lists {
		if list.Has(word) {
			return true
		}
	}
	return false
}

// joinable holds the words that programs write with nothing between them.
var joinable = strings.Fields("key button mouse code name id char value time timestamp stamp press pressed release released " +
	"down up event start end ms utc delta diff delay held taken spent")

// Unjoined splits each word that is made of known words, such as timepress.
// It leaves uptime whole, since that is not the time at which a key came up.
func (n Name) Unjoined() Name {
	unjoined := make(Name, 0, len(n))
	for _, word := range n {
		parts := partsOf(word)
		if parts == nil || word == "uptime" {
			unjoined = append(unjoined, word)
		} else {
			unjoined = append(unjoined, parts...)
		}
	}
	return unjoined
}

// partsOf returns the joinable words that make up word, or nil if they do not make up all of it.
func partsOf(word string) Name {
	if slices.Contains(joinable, word) {
		return Name{word}
	}
	for _, part := range joinable {
		if !strings.HasPrefix(word, part) {
			continue
		}
		if parts := partsOf(word[len(part):]); parts != nil {
			return append(Name{part}, parts...)
		}
	}
	return nil
}

func hasLetter[Text string | []byte](text Text) bool {
	for i := range len(text) {
		if isLower(text[i]) || isUpper(text[i]) {
			return true
		}
	}
	return false
}
