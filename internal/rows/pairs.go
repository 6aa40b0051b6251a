package rows

import (
	"bytes"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/swar"
)

// This file is the fast path for the puzzle's own input: JSON arrays of two
// whole numbers, each written like the one before. It checks every byte, hands
// on every row and reports no error. It stops before any other row, which Next reads.

// Pair is a row of two whole numbers.
type Pair struct{ First, Second int64 }

// Pairs is some consecutive pairs.
type Pairs struct {
	Rows []Pair
	// Line is the first pair's, and each is LinesEach below the one before.
	Line, LinesEach int
}

// longestPair is the most bytes that Pairs looks at for one row: three gaps, and two numbers of two words each.
const longestPair = 3*gapWords + 4*swar.Size

// Pairs reads on for as long as the rows are pairs, up to as many as into
// holds and a batch may have. The batch that Next returned is void after it.
func (r *Reader) Pairs(into []Pair) Pairs {
	j := &r.json
	p := &j.patterns.known[0]
	isBetweenRows := !r.hasRowsAhead() && r.err == nil
	if r.head.Layout.Form != JSON || !isBetweenRows || r.batch.WantsCare {
		return Pairs{}
	}
	if j.patterns.count == 0 || !p.isPair() {
		return Pairs{}
	}
	if len(j.rest()) < longestPair {
		j.fill()
	}
	if !j.isPage() || isFailure(j.err) {
		return Pairs{}
	}
	count, end := readPairs(j.page, uint16(j.pos), (*[3]gap)(p.gaps), into[:min(len(into), r.batchSize)])
	pairs := Pairs{Rows: into[:count], Line: j.line + p.leadLines, LinesEach: p.gapLines}
	r.count += count
	r.latest = nil
	r.pairsFrom = j.pos
	j.pos = int(end)
	j.line += count * p.gapLines
	return pairs
}

// placeOfPair finds one of the latest pairs again, since keeping each one's place would cost time.
func (r *Reader) placeOfPair(index int) problem.Place {
	text := r.window.store
	from, to := 0, r.pairsFrom
	for range index + 1 {
		from = to + bytes.IndexByte(text[to:], '[')
		to = from + bytes.IndexByte(text[from:], ']') + 1
	}
	return r.window.placeOf(from, to)
}

// isPair reports whether the pattern is an array of two values, with gaps that their words hold whole.
func (p *pattern) isPair() bool {
	if p.row.Shape != Array || p.row.Width != 2 {
		return false
	}
	return max(p.gaps[0].size, p.gaps[1].size, p.gaps[2].size) <= gapWords
}

// readPairs returns how many rows it read from text[end] on, and where they end.
// No gap has a zero byte, so no row reaches past the window's text.
func readPairs(text *page, end uint16, gaps *[3]gap, into []Pair) (count int, _ uint16) {
	for count := range into {
		i := end
		if !gaps[0].isAt(text, i) {
			return count, end
		}
		first, i, ok := wholeNumberAt(text, i+uint16(gaps[0].size))
		if !ok || !gaps[1].isAt(text, i) {
			return count, end
		}
		second, i, ok := wholeNumberAt(text, i+uint16(gaps[1].size))
		if !ok || !gaps[2].isAt(text, i) {
			return count, end
		}
		into[count] = Pair{first, second}
		end = i + uint16(gaps[2].size)
	}
	return len(into), end
}

// isAt reports whether the text at i is the gap's. It is one expression, so that it is inlined.
func (g *gap) isAt(text *page, i uint16) bool {
	return wordAt(text, i)&g.masks[0] == g.words[0] && (g.size <= swar.Size || wordAt(text, i+swar.Size)&g.masks[1] == g.words[1])
}

// wholeNumberAt reads up to sixteen digits, and reports false for none and for a leading zero.
func wholeNumberAt(text *page, i uint16) (number int64, end uint16, ok bool) {
	word := wordAt(text, i)
	digits := swar.First(swar.NonDigits(word))
	startsAboveZero := byte(word)-'1' < 9
	ok = startsAboveZero || digits == 1
	if digits < swar.Size || !isDigit(text[i+swar.Size]) {
		return int64(swar.Leading(word, digits)), i + uint16(digits), ok
	}
	rest := wordAt(text, i+swar.Size)
	digits = swar.First(swar.NonDigits(rest))
	return int64(swar.Number(word)*swar.PowersOfTen[digits] + swar.Leading(rest, digits)), i + swar.Size + uint16(digits), ok
}
