package measure

import (
	"cmp"
	"maps"
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/push"
)

// mostRecent is about as many keys as two hands hold.
const mostRecent = 8

// keyboard is the keys that are down in one run.
type keyboard struct {
	// Each key is in recent or in older, so that typing needs no map and stuck keys need no long search.
	recent []*push.Press
	older  map[string]*push.Press
	// last is the key that was pressed last, for as long as it is down. Only that one can repeat.
	last *push.Press
	// run is that key's repeats.
	run run

	hasPress bool
	// latest is the time of the last press or repeat, and latestNew that of the last press.
	latest, latestNew clock.Time
	// inside is what has lain between the events since latestNew.
	inside push.Inside
}

// isRepeat reports whether a press is the last key again, soon enough for that to be still held.
func (k *keyboard) isRepeat(press *push.Press, limit clock.Time) bool {
	if k.last == nil || !k.last.Button.IsSameKey(&press.Button) {
		return false
	}
	return !limit.Less(press.Time.Sub(k.latest))
}

// carry keeps what lies before a release or a repeat, so that the next new press has it too.
func (k *keyboard) carry(inside *push.Inside) {
	if k.inside.BlankLine == 0 {
		k.inside.BlankLine = inside.BlankLine
		k.inside.NoResponse = inside.NoResponse
	}
	k.inside.Boundary = cmp.Or(k.inside.Boundary, inside.Boundary)
	*inside = k.inside
}

// add puts down a key that is up.
func (k *keyboard) add(press *push.Press) {
	if len(k.recent) == mostRecent {
		if k.older == nil {
			k.older = map[string]*push.Press{}
		}
		k.older[k.recent[0].Button.Key()] = k.recent[0]
		k.recent = slices.Delete(k.recent, 0, 1)
	}
	press.Inside = push.Inside{} // What lay in the gap before it is no part of its hold.
	k.recent = append(k.recent, press)
	k.last = press
	k.run = run{}
	k.latest = press.Time
	k.latestNew = press.Time
	k.inside = push.Inside{}
}

// take lets a key up and returns its press. It returns nil if the key is not down, or went down after a time.
func (k *keyboard) take(button *push.Button, time clock.Time) *push.Press {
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
		// slices.Delete would make holds a tenth slower.
		for ; i+1 < len(k.recent); i++ {
			k.recent[i] = k.recent[i+1]
		}
		k.recent = k.recent[:i]
		return press
	}
	if k.older == nil {
		return nil
	}
	return k.takeOlder(button.Key(), time)
}

func (k *keyboard) takeOlder(key string, time clock.Time) *push.Press {
	press := k.older[key]
	if press == nil || time.Less(press.Time) {
		return nil
	}
	delete(k.older, key)
	if len(k.older) == 0 {
		k.older = nil // A map would keep the memory of its largest size.
	}
	return press
}

// down returns the keys that are down.
func (k *keyboard) down() []*push.Press { return slices.AppendSeq(k.recent, maps.Values(k.older)) }
