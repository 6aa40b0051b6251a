package problem

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// This file makes a user's text fit for a message.

// longestQuote is how many bytes of a user's text a detail shows. It is enough to recognize a row by.
const longestQuote = 48

// Quote makes a user's text fit for a detail: short, and free of control characters.
func Quote[Text string | []byte](text Text) string {
	start, isCut := Shorten(text, longestQuote)
	if isCut {
		return strconv.Quote(start) + "…"
	}
	return strconv.Quote(start)
}

// Abridge is Shorten, with a mark where it has cut.
func Abridge(text string, most int) string {
	if start, isCut := Shorten(text, most); isCut {
		return start + "…"
	}
	return text
}

// Shorten returns up to most bytes of text, and cuts no character in two.
func Shorten[Text string | []byte](text Text, most int) (start string, isCut bool) {
	if len(text) <= most {
		return string(text), false
	}
	end := most
	for end > most-utf8.UTFMax+1 && !utf8.RuneStart(text[end]) {
		end--
	}
	return string(text[:end]), true
}

// Count writes a number and its noun, as in "1 row" and "2 rows".
func Count(number int, noun string) string {
	if number == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", number, noun)
}

// MostListed is how many texts List shows. It is enough for all the columns of most logs.
const MostListed = 12

// List quotes a user's texts for a detail, and keeps the list short enough to read.
func List[Text string | []byte](texts []Text) string {
	var quoted []string
	for _, text := range texts[:min(len(texts), MostListed)] {
		quoted = append(quoted, Quote(text))
	}
	if len(texts) > MostListed {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(texts)-MostListed))
	}
	return strings.Join(quoted, ", ")
}
