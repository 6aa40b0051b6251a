package eventlog

import (
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// blanks follows the rows that have a time but no button. A key that a logger
// had no name for leaves such a row, so one that would have changed the answer is warned of.
type blanks struct {
	// behind is the first such row since the last event.
	behind push.Inside

	// For hold, all those rows are taken for one key. downLine is 0 while that is up.
	downLine  int
	downTime  clock.Time
	downState []byte
	downWord  string
	times     clock.Parser
}

func (k *blanks) lieBehind() bool { return k.behind.BlankLine != 0 }

// takeBehind returns what lies before the event that was just read.
func (k *blanks) takeBehind() push.Inside {
	behind := k.behind
	k.behind = push.Inside{}
	return behind
}

func (p *parser) skipBlank(b *rows.Batch, row int, button, time rows.Value) {
	p.findings.Skipped++
	word := p.noteNoResponse(button)
	if time.Kind != rows.Text || !p.roles.MayBeTime(time) {
		return
	}
	if !p.blanks.lieBehind() {
		p.blanks.behind = push.Inside{BlankLine: b.Rows[row].Line, NoResponse: word}
	}
	if p.roles.Asked.Hold || p.roles.Asked.IsDuration {
		p.measureBlank(b, row, time.Text, word)
	}
}

// noteNoResponse returns which of the log's words for no response a cell has, from 1, or 0.
func (p *parser) noteNoResponse(button rows.Value) uint8 {
	if button.Kind != rows.Text || !p.roles.Button.Words.MeansNoButton(button.Text) {
		return 0
	}
	known := &p.findings.NoResponses
	index := slices.IndexFunc(*known, func(word string) bool { return word == string(button.Text) })
	if index < 0 {
		index = len(*known)
		*known = append(*known, string(button.Text))
	}
	return uint8(index + 1)
}

// measureBlank keeps the longest hold of the rows without a button.
func (p *parser) measureBlank(b *rows.Batch, row int, timeText []byte, word uint8) {
	k := &p.blanks
	time, _, ok := k.times.Parse(timeText)
	if !ok {
		return
	}
	press := func() {
		k.downLine, k.downTime, k.downWord = b.Rows[row].Line, time, ""
		if word > 0 {
			k.downWord = p.findings.NoResponses[word-1]
		}
	}
	if p.roles.Asked.IsDuration {
		press()
		k.downTime = clock.Time{}
		k.release(time, &p.findings.LongestBlank)
		return
	}
	if p.releases == nil {
		press()
		if release, _, ok := k.times.Parse(b.Value(p.roles.ReleaseTime.Address, row).Text); ok {
			k.release(release, &p.findings.LongestBlank)
		}
		return
	}
	state := b.Value(p.releases.Address, row)
	if p.releases.Has(&state) {
		k.release(time, &p.findings.LongestBlank)
		return
	}
	if isRepeat := k.downLine != 0 && string(state.Text) == string(k.downState); !isRepeat {
		press()
		k.downState = append(k.downState[:0], state.Text...)
	}
}

func (k *blanks) release(time clock.Time, longest *BlankHold) {
	if held := time.Sub(k.downTime); k.downLine != 0 && longest.Duration.Less(held) {
		*longest = BlankHold{Line: k.downLine, Duration: held, NoResponse: k.downWord}
	}
	k.downLine = 0
}
