package clock

import (
	"bytes"
	"strings"
)

// cursor is the text that a parser has yet to read.
type cursor []byte

func (c *cursor) skip(want byte) bool {
	found := len(*c) > 0 && (*c)[0] == want
	if found {
		*c = (*c)[1:]
	}
	return found
}

// sign passes over an optional sign, and reports whether it was a minus.
func (c *cursor) sign() (negative bool) {
	return !c.skip('+') && c.skip('-')
}

func (c *cursor) digits() []byte {
	text, n := *c, 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	*c = text[n:]
	return text[:n]
}

func isDigit(c byte) bool { return c-'0' <= 9 }

// smallNumber converts digits, stopping at a value that no field of a date
// reaches and no mantissa is long enough to cancel.
func smallNumber(digits []byte) (n int) {
	for _, c := range digits {
		n = min(n*10+int(c-'0'), 1e8)
	}
	return n
}

// skipAny passes over any of marks, and returns the first that it met, or 0.
func (c *cursor) skipAny(marks string) (first byte) {
	for ; len(*c) > 0 && strings.IndexByte(marks, (*c)[0]) >= 0; *c = (*c)[1:] {
		if first == 0 {
			first = (*c)[0]
		}
	}
	return first
}

// field reads a number of minDigits to two digits.
func (c *cursor) field(minDigits int) (int, bool) {
	digits := c.digits()
	return smallNumber(digits), minDigits <= len(digits) && len(digits) <= 2
}

// word passes over want, in any case.
func (c *cursor) word(want string) bool {
	found := len(*c) >= len(want) && bytes.EqualFold((*c)[:len(want)], []byte(want))
	if found {
		*c = (*c)[len(want):]
	}
	return found
}

// name passes over the English name of a month or a weekday, whole or in three letters.
func (c *cursor) name(whole string) bool {
	const lowerCase = 0x20
	if len(*c) == 0 || (*c)[0]|lowerCase != whole[0]|lowerCase {
		return false // The first letter rules out most names, and is quick to compare.
	}
	return c.word(whole) || c.word(whole[:len("Jan")])
}

// DigitCount returns how many digits text starts with.
func DigitCount(text []byte) int {
	rest := cursor(text)
	return len(rest.digits())
}
