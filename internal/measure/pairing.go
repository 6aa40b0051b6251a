package measure

import (
	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// maxKeysDown bounds the memory of the keys that are down, over all groups.
const maxKeysDown = 100_000

// Pairing measures a log whose releases are rows of their own. It follows which
// keys are down, and so tells a new press from a held key's repeat.
type Pairing struct {
	// Holds measures from each press to its release. Otherwise a push is the gap between two new presses.
	Holds bool
	Start Start
	// InfersRepeats takes a press of the last key for a repeat, if that key is still down and the log does not say otherwise.
	InfersRepeats bool
	// RepeatLimit is the longest that a held key waits before it repeats. A later press means that a release was lost.
	RepeatLimit clock.Time

	// keyboards has one for each group.
	keyboards []keyboard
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
		k := p.keyboardOf(e)
		if e.Inside != (push.Inside{}) || k.inside != (push.Inside{}) {
			k.carry(&e.Inside)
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
		if p.InfersRepeats && k.isRepeat(&e.Press, p.RepeatLimit) && !b.IsFlaggedNew(e) {
			p.leftOut.Repeats.add(k, e)
			p.leftOut.Skipped++
			continue
		}
		gap := e.Time.Sub(k.latestNew)
		p.press(k, e)
		if p.keysDown > maxKeysDown {
			b.EndAt(i, problem.TooLarge.Because("over 100,000 keys are down at once").
				AdviseOn(option.Release, "check that release marks the rows which are releases, and that button names the key"))
			break
		}
		if !p.Holds {
			setPush(&pushes[count], &e.Press, gap, p.count+count, e.Group)
			count++
		}
	}
	p.count += count
	return pushes[:count], nil
}

// keyboardOf returns the keyboard of an event's run.
func (p *Pairing) keyboardOf(e *eventlog.Event) *keyboard {
	if e.StartsRun {
		p.startRun(e.Group)
	}
	return &p.keyboards[e.Group]
}

// startRun gives a group a keyboard on which all keys are up. Any that were down are unpaired.
func (p *Pairing) startRun(group int32) {
	if int(group) == len(p.keyboards) {
		p.keyboards = append(p.keyboards, keyboard{})
	}
	k := &p.keyboards[group]
	for _, press := range k.down() {
		p.leftOut.addUnpaired(press, false)
		p.keysDown--
	}
	*k = keyboard{recent: k.recent[:0]}
}

// press puts a key down. It is no repeat, so if it is down already, it has lost its release.
func (p *Pairing) press(k *keyboard, e *eventlog.Event) {
	press := k.take(&e.Button, clock.NoLimit)
	switch last := len(p.spare) - 1; {
	case press != nil:
		p.leftOut.addUnpaired(press, false)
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
}

// release returns the press that e ends, or nil.
func (p *Pairing) release(k *keyboard, e *eventlog.Event) *push.Press {
	p.leftOut.Releases++
	press := k.take(&e.Button, e.Time)
	if press == nil {
		e.LacksPress = true
		p.leftOut.addUnpaired(&e.Press, true)
		return nil
	}
	p.keysDown--
	p.ended = append(p.ended, press)
	return press
}

// KeysDown returns how many presses are kept for their releases, in all groups.
func (p *Pairing) KeysDown() int { return p.keysDown }

// Finish reports the repeats, and for holds what was unpaired.
func (p *Pairing) Finish() LeftOut {
	if !p.Holds {
		return LeftOut{Skipped: p.leftOut.Skipped + p.leftOut.Releases, Releases: p.leftOut.Releases, Repeats: p.leftOut.Repeats}
	}
	for group := range p.keyboards {
		p.startRun(int32(group))
	}
	return p.leftOut
}
