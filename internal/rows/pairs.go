package rows

import (
	"github.com/longpush/longpush/internal/swar"
)

// This file is the fast path for the puzzle's own input: JSON arrays of two
// whole numbers, each written like the one before. It checks every byte, hands
// on every row and reports no error. It stops before any other row, which Next reads.

// Pair is a row of two whole numbers.
type Pair struct {
	First, Second int64
	Line          int
}

// longestPair is the most bytes that Pairs looks at for one row.
const longestPair = 3*gapWords + 4*swar.Size

// Pairs reads on for as long as the rows are pairs, and returns how many it put
// in into. The batch that Next returned is void after it.
func (r *Reader) Pairs(into []Pair) int {
	j := &r.json
	if r.Layout.Form != JSON || j.patterns.count == 0 {
		return 0
	}
	p := &j.patterns.known[0]
	if !p.isPair() {
		return 0
	}
	if len(j.rest()) < longestPair {
		j.fill()
	}
	if !j.isPage() || j.failed() {
		return 0
	}
	count, end := readPairs(j.page, uint16(j.pos), (*[3]gap)(p.gaps), into)
	for i := range into[:count] {
		into[i].Line = j.line + i*p.gapLines + p.leadIn
	}
	j.pos = int(end)
	j.line += count * p.gapLines
	return count
}

// isPair reports whether the pattern is an array of two values, with gaps that their words hold whole.
func (p *pattern) isPair() bool {
	if p.row.Shape != Array || p.row.Width != 2 {
		return false
	}
	return max(p.gaps[0].size, p.gaps[1].size, p.gaps[2].size) <= gapWords
}

// readPairs returns how many rows it read from text[start] on, and where they end.
// No gap has a zero byte, so no row reaches past the window's text.
func readPairs(text *page, start uint16, gaps *[3]gap, into []Pair) (count int, end uint16) {
	for count = range into {
		i := start
		var numbers [2]int64
		for k := range numbers {
			if !gaps[k].startMatches((*[gapWords]byte)(text[i:])) {
				return count, start
			}
			i += uint16(gaps[k].size)
			word := wordAt(text, i)
			digits := swar.First(swar.NonDigits(word))
			hasLeadingZero := byte(word) == '0' && digits > 1
			if digits == 0 || hasLeadingZero {
				return count, start
			}
			number := swar.Leading(word, digits)
			i += uint16(digits)
			if digits == swar.Size {
				word = wordAt(text, i)
				digits = swar.First(swar.NonDigits(word))
				number = number*swar.PowersOfTen[digits] + swar.Leading(word, digits)
				i += uint16(digits)
			}
			numbers[k] = int64(number)
		}
		if !gaps[2].startMatches((*[gapWords]byte)(text[i:])) {
			return count, start
		}
		into[count].First = numbers[0]
		into[count].Second = numbers[1]
		start = i + uint16(gaps[2].size)
	}
	return len(into), start
}
