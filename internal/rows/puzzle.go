package rows

import (
	"bytes"

	"github.com/longpush/longpush/internal/problem"
)

// This file finds the puzzle's array in a text that was pasted with it.

// puzzleWithin is how far into a text the array may start.
const puzzleWithin = 4 << 10

// asJSON undoes what web pages and Markdown do to an array, and keeps its length.
var asJSON = [][2]string{{"\u00a0", "  "}, {"\u202f", "   "}, {`\[`, " ["}, {`\]`, "] "}}

// How the text before an array may end.
var (
	endsInLabel        = matcher(`(?i)events[\s\pZ\p{Cf}\x{fffd}]*=[\s\pZ\p{Cf}\x{fffd}]*$`)
	endsInCellOrMember = matcher(`((^|[^ ])["']|["']\s*:\s*|\S[\t;,|])$`)
)

// findPuzzle returns the offset of the first array that follows "events =", or is of pairs and stands in prose.
func findPuzzle(text []byte) (offset int, isLabelled, ok bool) {
	const longestLabel = 64
	text = mended(text[:min(len(text), 2*puzzleWithin)])
	for i, c := range text[:min(len(text), puzzleWithin)] {
		if c != '[' {
			continue
		}
		before := text[max(i-longestLabel, 0):i]
		isLabelled = bytes.IndexByte(before, '=') >= 0 && endsInLabel(before)
		if isLabelled || opensPairs(text[i:]) {
			return i, isLabelled, isLabelled || !endsInCellOrMember(before)
		}
	}
	return 0, false, false
}

// mended returns text as JSON would have it.
func mended(text []byte) []byte {
	for _, change := range asJSON {
		if bytes.Contains(text, []byte(change[0])) {
			text = bytes.ReplaceAll(text, []byte(change[0]), []byte(change[1]))
		}
	}
	return text
}

// opensPairs knows a text that starts like [[1, or [["a".
var opensPairs = matcher(`^\[\s*\[\s*("|\d[\d ]*,)`)

// pastedAt returns the layout of an array that any text may follow. It mends the array as far as it has no strings.
func (o *opening) pastedAt(offset int) *Layout {
	const longestPuzzle = 64 << 10
	array, _, _ := bytes.Cut(o.text[max(offset-1, 0):min(len(o.text), offset+longestPuzzle)], []byte(`"`))
	copy(array, mended(array))
	layout := o.jsonAt(offset)
	layout.isPasted = true
	return layout
}

// skipProse passes over what follows a pasted array, unless that may be more of a log.
func (j *jsonRows) skipProse() {
	line := j.line
	next := j.next()
	j.token = j.pos
	isMoreJSON := (next == '[' || next == '{') && (j.line == line || opensJSON(j.ahead(puzzleWithin)))
	if next == ',' || next == ']' || isMoreJSON {
		j.unexpected(endOfLog)
	}
	for j.fault == nil && j.pos < j.end {
		const overlap = 256 // for an array that lies across two windows
		j.token = j.pos
		rest := j.ahead(2 * overlap)
		rest = rest[:min(len(rest), puzzleWithin)]
		if offset, _, ok := findPuzzle(rest); ok {
			refusal := problem.Syntax.Because("the text has a second array; logs are read one at a time, so send each on its own")
			j.fail(refusal.OnLine(j.line + countLineBreaks(rest[:offset])))
		}
		if len(rest) >= 2*overlap {
			rest = bytes.TrimSuffix(rest[:len(rest)-overlap], []byte("\r")) // which may be half a CRLF
		}
		j.line += countLineBreaks(rest)
		j.pos += len(rest)
	}
}
