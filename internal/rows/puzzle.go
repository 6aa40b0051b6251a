package rows

import (
	"bytes"
	"io"
	"regexp"
	"sync"

	"github.com/longpush/longpush/internal/problem"
)

// This file finds the puzzle's array in a text that was pasted with it.

// labelWithin is how far into a text the label may start.
const labelWithin = 4 << 10

// label is "events =". A no-break space that is not UTF-8 reads as U+FFFD.
var label = sync.OnceValue(func() *regexp.Regexp {
	const spaces = `[\s\v\p{Z}\x{85}\x{200b}\x{2060}\x{feff}\x{fffd}]*`
	return regexp.MustCompile(`(?i)events` + spaces + `=` + spaces)
})

// RestartAtPuzzle starts again at the array after "events =". It reports false,
// and changes nothing, if there is none or the head is no longer all that was read.
func (r *Reader) RestartAtPuzzle() bool {
	h := &r.head
	isPastHead := r.form != nil && r.window.base+int64(r.window.end) > h.offset+int64(len(h.text))
	if r.Layout.isPasted || r.InDocument() || isPastHead || isFailure(r.decoder.err) {
		return false
	}
	found := label().FindIndex(h.text[:min(len(h.text), 2*labelWithin)])
	if found == nil || found[0] >= labelWithin || byteAt(h.text, found[1]) != '[' {
		return false
	}
	layout := h.jsonAt(found[1])
	layout.isPasted = true
	r.sample = nil
	_ = r.begin(layout, &r.decoder) // a failure comes again with Next
	return true
}

// skipProse passes over what follows a pasted array, unless that may be more of a log.
func (j *jsonRows) skipProse() error {
	line := j.line
	next := j.next()
	j.token = j.pos
	isSecondArray := next == '[' && (j.line == line || opensJSON(j.ahead(labelWithin)))
	if next == ',' || next == ']' || isSecondArray {
		return j.unexpected(endOfLog)
	}
	for {
		const overlap = 256 // for a label that lies across two windows
		j.token = j.pos
		rest := j.ahead(2 * overlap)
		if found := label().FindIndex(rest); found != nil {
			refusal := problem.New(problem.Syntax, `the text has a second "events ="; logs are read one at a time, so send each on its own`)
			return refusal.OnLine(j.line + countLineBreaks(rest[:found[0]]))
		}
		if j.err != nil {
			return io.EOF
		}
		passed := bytes.TrimSuffix(rest[:len(rest)-overlap], []byte("\r")) // which may be half a CRLF
		j.line += countLineBreaks(passed)
		j.pos += len(passed)
	}
}
