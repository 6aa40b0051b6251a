package measure

import (
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

const maxKeysDown = 100_000 // over all groups

// Pairing measures a log whose releases are rows of their own. It knows which
// keys are down, and so tells a new press from a held key's repeat.
type Pairing struct {
	// Holds measures from each press to its release. Otherwise a push is the gap between two new presses.
	Holds bool
	Start Start

	keyboards []keyboard // one for each group
	keysDown  int
	count     int
	leftOut   LeftOut

	// A press that is down is a copy, since it outlives its batch. Once it is
	// released, it is ended until the next batch, and then spare.
	ended, spare []*push.Press
}

// Pushes gives a hold at each release, or a gap at each new press.
func (p *Pairing) Pushes(b *eventlog.Batch, into []push.Push) ([]push.Push, *Unsorted) {
	p.spare = append(p.spare, p.ended...)
	p.ended = p.ended[:0]
	pushes := room(into, b)
	count := 0
	for i := range b.Events {
		e := &b.Events[i]
		if int(e.Group) == len(p.keyboards) {
			p.keyboards = append(p.keyboards, keyboard{})
		}
		k := &p.keyboards[e.Group]
		if e.StartsRun {
			p.letGo(k)
		}
		if e.Before != (push.Before{}) || k.before != (push.Before{}) {
			k.carry(&e.Before)
		}
		if e.IsRelease {
			if press := p.release(k, e); press != nil && p.Holds {
				setPush(&pushes[count], press, e.Time.Sub(press.Time), p.count+count, e.Group)
				count++
			}
			continue
		}
		isFirst := !k.hasPress
		if isFirst {
			k.hasPress = true
			k.latest = p.Start.Of(&e.Press)
			k.latestNew = k.latest
		}
		if e.Time.Less(k.latest) {
			return pushes[:count], &Unsorted{Event: i, Previous: k.latest, IsBeforeStart: isFirst}
		}
		isRepeat := k.repeats(&e.Press)
		k.latest = e.Time
		if isRepeat {
			p.leftOut.Skipped++
			continue
		}
		if !p.press(k, e) {
			b.EndAt(i, problem.TooLarge.Because("over 100,000 keys are down at once; "+
				"check that release marks the rows which are releases, and that button names the key"))
			break
		}
		if !p.Holds {
			setPush(&pushes[count], &e.Press, e.Time.Sub(k.latestNew), p.count+count, e.Group)
			count++
		}
		k.latestNew = e.Time
		k.before = push.Before{}
	}
	p.count += count
	return pushes[:count], nil
}

// letGo takes all of a keyboard's keys for unpaired.
func (p *Pairing) letGo(k *keyboard) {
	for _, press := range k.down() {
		p.leftOut.addUnpaired(press.Line)
		p.keysDown--
	}
	*k = keyboard{recent: k.recent[:0], holds: k.holds, held: k.held}
}

// press puts a key down, and reports false if too many are.
func (p *Pairing) press(k *keyboard, e *eventlog.Event) bool {
	// It does not repeat, so if it is down it has lost its release.
	press := k.take(&e.Button, push.NoLimit)
	switch last := len(p.spare) - 1; {
	case press != nil:
		p.leftOut.addUnpaired(press.Line)
		p.keysDown--
	case last >= 0:
		press = p.spare[last]
		p.spare = p.spare[:last]
	default:
		press = new(push.Press)
	}
	p.keysDown++
	press.CopyFrom(&e.Press)
	k.add(press)
	return p.keysDown <= maxKeysDown
}

// release returns the press that e ends, or nil.
func (p *Pairing) release(k *keyboard, e *eventlog.Event) *push.Press {
	p.leftOut.Releases++
	press := k.take(&e.Button, e.Time)
	if press == nil {
		p.leftOut.addUnpaired(e.Line)
		return nil
	}
	k.holds++
	k.held += e.Time.Sub(press.Time).Float()
	p.keysDown--
	p.ended = append(p.ended, press)
	return press
}

// KeysDown returns how many presses are kept for their releases, in all groups.
func (p *Pairing) KeysDown() int { return p.keysDown }

// Finish reports the repeats, and for holds what was unpaired.
func (p *Pairing) Finish() LeftOut {
	if !p.Holds {
		return LeftOut{Skipped: p.leftOut.Skipped + p.leftOut.Releases, Releases: p.leftOut.Releases}
	}
	for i := range p.keyboards {
		p.letGo(&p.keyboards[i])
	}
	return p.leftOut
}
