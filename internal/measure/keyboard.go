package measure

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/longpush/longpush/internal/push"
)

// mostRecent is about as many keys as two hands hold.
const mostRecent = 8

// keyboard is the keys that are down in one run. Each is in recent or in
// older, so that typing needs no map and stuck keys need no long search.
type keyboard struct {
	recent []*push.Press // the latest last
	older  map[string]*push.Press
	last   *push.Press // the key that was pressed last, while it is down

	hasPress  bool
	latest    push.Time   // of the last press
	latestNew push.Time   // of the last press that was no repeat
	before    push.Before // since that one

	// The group's holds so far, in this run and in those before it.
	holds int
	held  float64
}

// repeats reports whether a press is the last key again, soon enough for that to
// be still held. Real repeats come within a few mean holds, and a press after a lost release after thousands.
func (k *keyboard) repeats(press *push.Press) bool {
	const meanHolds = 20 * (1 + 1e-12) // so that rounding does not decide at exactly 20
	if k.last == nil || !k.last.Button.IsSameKey(&press.Button) {
		return false
	}
	return k.held == 0 || press.Time.Sub(k.latest).Float()*float64(k.holds) <= meanHolds*k.held
}

// carry keeps what lies before a release or a repeat for the next new press.
func (k *keyboard) carry(before *push.Before) {
	k.before.BlankLine = cmp.Or(k.before.BlankLine, before.BlankLine)
	k.before.Part = cmp.Or(k.before.Part, before.Part)
	*before = k.before
}

// add puts down a key that is up.
func (k *keyboard) add(press *push.Press) {
	if len(k.recent) == mostRecent {
		if k.older == nil {
			k.older = map[string]*push.Press{}
		}
		k.older[keyOf(&k.recent[0].Button)] = k.recent[0]
		k.recent = slices.Delete(k.recent, 0, 1)
	}
	k.recent = append(k.recent, press)
	k.last = press
}

// take lets a key up and returns its press, unless it is not down or went down after a time.
func (k *keyboard) take(button *push.Button, time push.Time) *push.Press {
	for i, press := range k.recent {
		if !press.Button.IsSameKey(button) {
			continue
		}
		if time.Less(press.Time) {
			return nil
		}
		if press == k.last {
			k.last = nil
		}
		for ; i+1 < len(k.recent); i++ { // slices.Delete makes holds a tenth slower
			k.recent[i] = k.recent[i+1]
		}
		k.recent = k.recent[:i]
		return press
	}
	if k.older == nil {
		return nil
	}
	key := keyOf(button)
	press := k.older[key]
	if press == nil || time.Less(press.Time) {
		return nil
	}
	delete(k.older, key)
	if len(k.older) == 0 {
		k.older = nil // a map keeps the memory of its largest size
	}
	return press
}

// down returns the keys that are down.
func (k *keyboard) down() []*push.Press { return slices.AppendSeq(k.recent, maps.Values(k.older)) }

// keyOf is equal for the buttons that are the same key. No name spells a number.
func keyOf(button *push.Button) string {
	return strings.Map(func(r rune) rune {
		least := r
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			least = min(least, other)
		}
		return least
	}, button.Unquoted().String())
}
