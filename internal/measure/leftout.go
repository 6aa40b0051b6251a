package measure

import (
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/push"
)

// namedUnpaired is how many unpaired events are kept to be named. A sentence has room for so many.
const namedUnpaired = 3

// LeftOut is the events that made no push.
type LeftOut struct {
	// Skipped counts the repeats and, unless holds are measured, the releases.
	Skipped int
	// Releases counts the rows that were releases, paired or not.
	Releases int
	// Unpaired counts the presses without their release, and the releases without their press.
	Unpaired int
	// FirstUnpaired holds the first few of those, by their lines.
	FirstUnpaired []Unpaired
	Repeats       Repeats
}

// Unpaired is a press or a release that lacks the other.
type Unpaired struct {
	Button    push.Button
	Line      int
	IsRelease bool

	time clock.Time
}

// isBefore puts events in one order, even where a whole log is one line.
func (u *Unpaired) isBefore(other *Unpaired) bool {
	switch {
	case u.Line != other.Line:
		return u.Line < other.Line
	case u.time != other.time:
		return u.time.Less(other.time)
	case u.Button.Number != other.Button.Number:
		return u.Button.Number < other.Button.Number
	}
	return string(u.Button.Name) < string(other.Button.Name)
}

// addUnpaired takes events in any order, since a press is known to be unpaired only later.
func (l *LeftOut) addUnpaired(event *push.Press, isRelease bool) {
	l.Unpaired++
	added := Unpaired{Button: event.Button, Line: event.Line, IsRelease: isRelease, time: event.Time}
	place := len(l.FirstUnpaired)
	for place > 0 && added.isBefore(&l.FirstUnpaired[place-1]) {
		place--
	}
	if place == namedUnpaired {
		return
	}
	added.Button = added.Button.Clone()
	l.FirstUnpaired = slices.Insert(l.FirstUnpaired, place, added)
	l.FirstUnpaired = l.FirstUnpaired[:min(len(l.FirstUnpaired), namedUnpaired)]
}
