// Package evidence tests whether some rows behave like a keyboard, on which
// each key goes down before it comes up.
//
// In go the rows, and a claim about which of them are presses and releases.
// Out comes a [Count] of what speaks for that claim and against it. The package
// knows nothing of words or messages. Start reading at [Log.Test].
package evidence

import "github.com/longpush/longpush/internal/clock"

const (
	// faultWeight is how many pairs one fault undoes. At 1, a long column of
	// anything pairs often enough by chance. At 3, a log may still lose a fifth of its releases.
	faultWeight = 3

	// speedUp is how many times longer than its last gap the first gap of a held key's repeats must be.
	// A keyboard waits a quarter of a second or more, and then repeats about 30 times a second.
	speedUp = 3

	// mostLeadingReleases is how often a key may come up before the first press:
	// once as the recording begins, and once in a doubled row.
	mostLeadingReleases = 2
)

// Action is what a row is claimed to be.
type Action uint8

// A row that is Neither, such as a mouse's move, is passed over.
const (
	Neither Action = iota
	Press
	Release
)

// Row is a row of a log. Keys and runs are numbered from 0, and no key is in two runs.
type Row struct {
	Key  int
	Run  int // A run is the rows of one keyboard, such as a participant's.
	Time clock.Time
}

// Log is the rows to be tested, in their order.
type Log []Row

// Count is the outcome of a test.
type Count struct {
	// Pairs counts the releases of a key that is down.
	Pairs int
	// Faults counts the releases of a key that is up, and the new presses of one that is down.
	Faults int
}

// Score is positive if the pairs outweigh the faults.
func (c Count) Score() int { return c.Pairs - faultWeight*c.Faults }

// Claim says what each row is.
type Claim struct {
	ActionOf func(row int) Action
	// TrustsRepeats takes any press of the last key for a repeat. Otherwise repeats must speed up, as a keyboard's do.
	TrustsRepeats bool
}

// Test makes one pass over the log. A recording may begin and end while keys are down, so
// a key's first releases before a run's first press are no faults, and neither are keys that never come up.
func (l Log) Test(claim Claim) Count {
	keys, runs := l.size()
	t := test{trustsRepeats: claim.TrustsRepeats, isDown: make([]bool, keys), leadingReleases: make([]int, keys)}
	keyboards := make([]keyboard, runs)
	for i, row := range l {
		switch claim.ActionOf(i) {
		case Press:
			t.press(&keyboards[row.Run], row)
		case Release:
			t.release(&keyboards[row.Run], row)
		}
	}
	for i := range keyboards {
		t.endRepeats(&keyboards[i])
	}
	return t.Count
}

// AsOneKey returns the log with one key in each run. Releases that spell their keys otherwise than presses do pair in that.
func (l Log) AsOneKey() Log {
	oneKey := make(Log, len(l))
	for i, row := range l {
		row.Key = row.Run
		oneKey[i] = row
	}
	return oneKey
}

func (l Log) size() (keys, runs int) {
	for _, row := range l {
		keys = max(keys, row.Key+1)
		runs = max(runs, row.Run+1)
	}
	return keys, runs
}

// test is the state of one pass.
type test struct {
	Count
	trustsRepeats bool
	isDown        []bool
	// leadingReleases counts each key's releases before the first press of its run.
	leadingReleases []int
}

// keyboard follows the key that was pressed last in one run, since only that one can repeat.
type keyboard struct {
	hasPress bool
	last     Row

	isRepeating       bool
	firstGap, lastGap clock.Time
}

func (t *test) press(k *keyboard, row Row) {
	if t.isDown[row.Key] && row.Key == k.last.Key {
		k.repeat(row)
		return
	}
	t.endRepeats(k)
	if t.isDown[row.Key] {
		t.Faults++
	}
	t.isDown[row.Key] = true
	k.hasPress = true
	k.last = row
}

func (k *keyboard) repeat(row Row) {
	k.lastGap = row.Time.Sub(k.last.Time)
	if !k.isRepeating {
		k.firstGap = k.lastGap
	}
	k.isRepeating = true
	k.last = row
}

func (t *test) release(k *keyboard, row Row) {
	switch {
	case t.isDown[row.Key]:
		t.Pairs++
	case k.hasPress || t.leadingReleases[row.Key] == mostLeadingReleases:
		t.Faults++
	default:
		t.leadingReleases[row.Key]++
	}
	t.isDown[row.Key] = false
}

// endRepeats counts the last key's repeats as one fault, unless they sped up.
func (t *test) endRepeats(k *keyboard) {
	if !k.isRepeating {
		return
	}
	k.isRepeating = false
	spedUp := k.lastGap.Times(speedUp).Less(k.firstGap)
	if !spedUp && !t.trustsRepeats {
		t.Faults++
	}
}
