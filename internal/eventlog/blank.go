package eventlog

import (
	"cmp"
	"slices"

	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// blanks is what the rows without a button have shown. A key that a logger had no name for leaves such a row.
type blanks struct {
	line        int      // of the first since the last event that has a time
	noResponses []string // the words that stood for a button

	longest  BlankHold
	downLine int // of a press that has had no release, or 0
	downTime push.Time
	mark     []byte // of the row that put it down
	times    push.TimeReader
}

// BlankHold is how long a row without a button was held. The zero value is none.
type BlankHold struct {
	Line     int
	Duration push.Time
}

// LongestBlank returns the longest hold that was left out for want of a button.
func (r *Reader) LongestBlank() BlankHold { return r.blanks.longest }

// NoResponses returns the words for no response that have stood for a button.
func (r *Reader) NoResponses() []string { return r.blanks.noResponses }

func (r *Reader) skipBlank(b *rows.Batch, row int, button, time rows.Value) {
	k := &r.blanks
	r.Skipped++
	isWord := button.Kind == rows.Text && words.IsNoResponse(button.Text)
	if isWord && !slices.Contains(k.noResponses, string(button.Text)) {
		k.noResponses = append(k.noResponses, string(button.Text))
	}
	if time.Kind != rows.Text || !hasDigit(time.Text) {
		return
	}
	k.line = cmp.Or(k.line, b.Rows[row].Line)
	if r.Columns.asked.Hold {
		r.measureBlank(b, row, time.Text)
	}
}

// measureBlank takes all rows without a button for one key.
func (r *Reader) measureBlank(b *rows.Batch, row int, timeText []byte) {
	k := &r.blanks
	read := func(text []byte) (push.Time, bool) {
		time, _, err := k.times.Read(withDecimalPoint(r.times.scratch, text, r.times.separator))
		return time, err == nil
	}
	time, ok := read(timeText)
	if !ok {
		return
	}
	if r.releases == nil {
		k.press(b.Rows[row].Line, time)
		if release, ok := read(b.Value(r.Columns.ReleaseTime, row).Text); ok {
			k.release(release)
		}
		return
	}
	switch mark := b.Value(r.releases.Column, row); {
	case r.releases.has(&mark):
		k.release(time)
	case k.downLine == 0 || string(mark.Text) != string(k.mark): // else it repeats
		k.press(b.Rows[row].Line, time)
		k.mark = append(k.mark[:0], mark.Text...)
	}
}

func (k *blanks) press(line int, time push.Time) {
	k.downLine = line
	k.downTime = time
}

func (k *blanks) release(time push.Time) {
	if held := time.Sub(k.downTime); k.downLine != 0 && k.longest.Duration.Less(held) {
		k.longest = BlankHold{Line: k.downLine, Duration: held}
	}
	k.downLine = 0
}
