package rows

import (
	"bytes"

	"github.com/longpush/longpush/internal/problem"
)

// This file finds the puzzle's array in a text that was pasted with it, such as a question or a line of a program.

const (
	// pastedWithin is how far into a text the array may start. The puzzle's whole statement is about half as long.
	pastedWithin = 4 << 10
	// longestPasted is how much of the array is mended. The puzzle's longest has 1,000 pairs, in a quarter of that.
	longestPasted = 64 << 10
	// longestLabel is how far before the array "events =" is looked for.
	longestLabel = 64
)

// mendings undo what web pages, Markdown and East Asian keyboards do to an array. Each keeps its length in bytes.
var mendings = [][2]string{{"\u00a0", "  "}, {"\u202f", "   "}, {"，", ",  "}, {`\[`, " ["}, {`\]`, "] "}}

const anySpace = `[\s\pZ\p{Cf}\x{fffd}]*`

// These tell how the text before an array ends.
var (
	endsInLabel        = matcher(`(?i)events` + anySpace + `=` + anySpace + `$`)
	endsInCellOrMember = matcher(`((^|[^ ])["']|["']\s*:\s*|\S[\t;,|])$`)
)

// opensPairs reports whether a text starts like [[1, or [["a", or like {{1, as in C, C++, Java and Go.
var opensPairs = matcher(`^(\[\s*\[\s*"|(\[\s*\[|\{\s*\{)\s*-?\d[\d. ]*,)`)

// pastedArray is where an array starts in a text.
type pastedArray struct {
	offset int
	// isLabelled is true if it follows "events =", and so is the puzzle even among a chat's stamped lines.
	isLabelled bool
}

// findPasted returns the first array of pairs, whatever declares it. It
// reports false if that stands in a table's cell or in JSON.
func findPasted(text []byte) (_ pastedArray, ok bool) {
	text = text[:min(len(text), 2*pastedWithin)]
	if bytes.IndexByte(text, '[') < 0 && bytes.IndexByte(text, '{') < 0 {
		return pastedArray{}, false // Most tables have no bracket, and are spared the mending.
	}
	text = mended(text)
	within := text[:min(len(text), pastedWithin)]
	for i := nextBracket(within, 0); i >= 0; i = nextBracket(within, i+1) {
		before := text[max(i-longestLabel, 0):i]
		if opensPairs(text[i:]) {
			return pastedArray{i, endsInLabel(before)}, !endsInCellOrMember(before)
		}
	}
	return pastedArray{}, false
}

// nextBracket returns the index from i on of a bracket or a brace that opens, or -1.
func nextBracket(text []byte, i int) int {
	ahead := bytes.IndexAny(text[i:], "[{")
	if ahead < 0 {
		return -1
	}
	return i + ahead
}

// mended returns text as JSON would have it.
func mended(text []byte) []byte {
	for _, mending := range mendings {
		if bytes.Contains(text, []byte(mending[0])) {
			text = bytes.ReplaceAll(text, []byte(mending[0]), []byte(mending[1]))
		}
	}
	return text
}

// pastedAt returns the layout of an array that any text may follow.
// It mends the array in place, up to its first string, whose text must stay as it is.
func (o *opening) pastedAt(offset int) *Layout {
	from := max(offset-len(`\`), 0)
	array, _, _ := bytes.Cut(o.text[from:min(len(o.text), offset+longestPasted)], []byte(`"`))
	copy(array, mended(array))
	layout := o.jsonAt(offset)
	layout.isPasted = true
	layout.isCode = len(bytes.TrimSpace(o.text[:offset])) > 0
	if o.text[offset] == '{' {
		bracesToBrackets(array[offset-from:])
		layout.isCode = true
	}
	return layout
}

// bracesToBrackets rewrites the array that text starts with, and leaves what follows it.
func bracesToBrackets(text []byte) {
	depth := 0
	for i, c := range text {
		switch c {
		case '{':
			text[i] = '['
			depth++
		case '}':
			text[i] = ']'
			depth--
		}
		if depth == 0 {
			return
		}
	}
}

// skipProse passes over what follows a pasted array, unless that may be more of a log.
func (j *jsonRows) skipProse() {
	line := j.line
	j.next()
	j.token = j.pos
	if mayContinueLog(j.ahead(pastedWithin), j.line == line) {
		j.unexpected(endOfLog)
	}
	// Each stretch of the text overlaps the next, for an array that lies across two.
	const overlap = 256
	for j.fault == nil && j.pos < j.end {
		j.token = j.pos
		stretch := j.ahead(2 * overlap)
		stretch = stretch[:min(len(stretch), pastedWithin)]
		if second, ok := findPasted(stretch); ok {
			refusal := problem.Syntax.Because("the text has a second array").
				Advise("logs are read one at a time, so send each on its own")
			j.fail(refusal.OnLine(j.line + countLineBreaks(stretch[:second.offset])))
		}
		if len(stretch) >= 2*overlap {
			// A CR at the end is left for the next stretch, since it may be half a CRLF.
			stretch = bytes.TrimSuffix(stretch[:len(stretch)-overlap], []byte("\r"))
		}
		j.line += countLineBreaks(stretch)
		j.pos += len(stretch)
	}
}

// mayContinueLog reports whether the text after an array looks like more events, as it does if a bracket closed the array early.
func mayContinueLog(text []byte, isOnSameLine bool) bool {
	switch byteAt(text, 0) {
	case ']':
		return true
	case '[', '{':
		return isOnSameLine || opensJSON(text)
	case ',':
		// A sentence may go on after a comma, but not with a bracket, and it closes none that it did not open.
		rest := bytes.TrimLeft(text[1:min(len(text), pastedWithin)], whiteSpace)
		bracket := bytes.IndexAny(rest, "[]{")
		if bracket < 0 {
			return false
		}
		return bracket == 0 || rest[bracket] == ']'
	}
	return false
}
