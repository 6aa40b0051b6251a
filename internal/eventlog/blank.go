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
	line     int // of the first since the last event that has a time
	downLine int // of a press that has had no release, or 0
	downTime push.Time
	mark     []byte // of the row that put it down
}

// BlankHold is how long a row without a button was held. The zero value is none.
type BlankHold struct {
	Line     int
	Duration push.Time
}

func (r *Reader) skipBlank(b *rows.Batch, row int, button, time rows.Value) {
	r.Skipped++
	isWord := button.Kind == rows.Text && words.IsNoResponse(button.Text)
	if isWord && !slices.Contains(r.NoResponses, string(button.Text)) {
		r.NoResponses = append(r.NoResponses, string(button.Text))
	}
	if time.Kind != rows.Text || !hasDigit(time.Text) {
		return
	}
	r.blanks.line = cmp.Or(r.blanks.line, b.Rows[row].Line)
	if r.Columns.asked.Hold {
		r.measureBlank(b, row, time.Text)
	}
}

// measureBlank takes all rows without a button for one key.
func (r *Reader) measureBlank(b *rows.Batch, row int, timeText []byte) {
	k := &r.blanks
	time, _, ok := r.Columns.ParseTime(timeText)
	if !ok {
		return
	}
	var mark rows.Value
	release, _, isRelease := r.Columns.ParseTime(b.Value(r.Columns.ReleaseTime, row).Text)
	isPress := true
	if r.releases != nil {
		mark = b.Value(r.releases.Column, row)
		release = time
		isRelease = r.releases.has(&mark)
		isPress = !isRelease && (k.downLine == 0 || string(mark.Text) != string(k.mark)) // else it repeats
	}
	if isPress {
		*k = blanks{line: k.line, downLine: b.Rows[row].Line, downTime: time, mark: append(k.mark[:0], mark.Text...)}
	}
	if isRelease && k.downLine != 0 {
		if held := release.Sub(k.downTime); r.LongestBlank.Duration.Less(held) {
			r.LongestBlank = BlankHold{Line: k.downLine, Duration: held}
		}
		k.downLine = 0
	}
}
