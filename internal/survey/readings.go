package survey

import (
	"slices"

	"github.com/longpush/longpush/internal/evidence"
	"github.com/longpush/longpush/internal/words"
)

// This file weighs the ways to read one column as presses and releases. Words say which
// value would be which, and the test of evidence says whether the head behaves so.

// wording is how much a column's words say by themselves. The less they say, the more evidence is needed.
type wording int

const (
	// noWords is for values such as 1 and 0, or LOW and HIGH.
	noWords wording = iota
	// weakWords may mean something else, as down and up may. A sure word for the release alone is weak too.
	weakWords
	// sureWords mean nothing else, as keydown and keyup do.
	sureWords
)

const (
	// scoreBeyondChance is the score that values without words need. Two pairs come by chance in any short column.
	scoreBeyondChance = 3
	// scoreUnderStateName is enough for a column with a name such as state.
	scoreUnderStateName = 2
	// mostUnwordedValues allows for a press, a release, and a repeat or a move.
	mostUnwordedValues = 3
)

// verdict is what to do with a reading.
type verdict int

const (
	ignore verdict = iota
	ask
	accept
)

// reading is one way to take a column's values for presses and releases, and what the evidence says of it.
type reading struct {
	column            *values
	presses, releases []string
	wording           wording
	// hasPressWord is false if the presses are only the values that are left over.
	hasPressWord bool
	// hasOtherValues is true if the column has values besides its words for a press and a release.
	hasOtherValues bool
	// keyRows, if not nil, says which rows the reading is about.
	keyRows *rowsWith

	count   evidence.Count
	verdict verdict
}

// rowsWith is the rows that have a value in a column.
type rowsWith struct {
	column *values
	value  string
}

// actionOf says what a row is under the reading.
func (r *reading) actionOf() func(row int) evidence.Action {
	actions := make([]evidence.Action, len(r.column.distinct))
	for i, value := range r.column.distinct {
		if slices.Contains(r.releases, value) {
			actions[i] = evidence.Release
		} else if slices.Contains(r.presses, value) {
			actions[i] = evidence.Press
		}
	}
	return func(row int) evidence.Action {
		if r.keyRows != nil && r.keyRows.column.at(row) != r.keyRows.value {
			return evidence.Neither
		}
		return actions[r.column.ofRow[row]]
	}
}

func (r *reading) test(log evidence.Log) evidence.Count {
	return log.Test(evidence.Claim{ActionOf: r.actionOf(), TrustsRepeats: r.wording == sureWords})
}

// weigh tests the reading, and gives it its verdict.
func (r *reading) weigh(log evidence.Log) {
	r.count = r.test(log)
	switch {
	case r.wording == noWords:
		if r.count.Score() >= r.scoreNeeded() {
			r.verdict = ask // Nothing says which of the values is the release, so it is never applied.
		}
	case r.count.Score() > 0:
		r.verdict = accept
	case r.wording == sureWords, r.mayPair(log):
		r.verdict = ask
	}
}

// scoreNeeded returns the score at which values without words are asked about.
func (r *reading) scoreNeeded() int {
	score := scoreBeyondChance
	if r.column.Words.HasAny(words.State) {
		score = scoreUnderStateName
	}
	// Three values can be read in three times as many ways, so their pairs count half.
	if len(r.column.distinct) > 2 {
		score *= 2
	}
	return score
}

// mayPair reports whether a reading that scores poorly may yet be true: of a log
// that lost many rows, or whose releases spell their keys otherwise than its presses.
func (r *reading) mayPair(log evidence.Log) bool {
	if r.count.Pairs == 0 {
		return false
	}
	return r.count.Pairs >= r.count.Faults || r.test(log.AsOneKey()).Score() >= scoreBeyondChance
}

// isBetterThan reports whether a reading has more evidence than another, or as much and surer words.
func (r *reading) isBetterThan(other *reading) bool {
	if r.count.Score() != other.count.Score() {
		return r.count.Score() > other.count.Score()
	}
	return r.wording > other.wording
}

// addOtherPresses takes another value for a press too, if most of its rows give a release the press that it lacked.
// The second press of a double click is such a value, and a mouse's move is not.
func (r *reading) addOtherPresses(log evidence.Log) {
	count := r.test(log)
	for _, value := range without(r.column.distinct, slices.Concat(r.presses, r.releases)...) {
		wider := *r
		wider.presses = append(slices.Clip(r.presses), value)
		widerCount := wider.test(log)
		rows := r.column.count(func(other string) bool { return other == value })
		mostlyPairs := 2*(widerCount.Pairs-count.Pairs) > rows
		if mostlyPairs && widerCount.Faults <= count.Faults {
			*r, count = wider, widerCount
		}
	}
}

// readingOf returns the reading in which some values are the releases, and the words say which are the presses.
func readingOf(column *values, releases []string, log evidence.Log) *reading {
	states := words.StatesIn(column.Words, column.distinct)
	r := &reading{column: column, releases: releases, presses: states.PressesFor(releases...), wording: weakWords}
	if states.AreSure() {
		r.wording = sureWords
	}
	r.hasPressWord = len(r.presses) > 0
	if r.hasPressWord {
		r.hasOtherValues = len(r.presses)+len(releases) < len(column.distinct)
	} else {
		r.presses = without(column.distinct, releases...)
	}
	if r.hasOtherValues {
		r.addOtherPresses(log)
	}
	r.weigh(log)
	return r
}

// bestReadingOf returns what a column most likely says of releases, or nil if it is to be ignored.
// It calls log only for a column that may say something, since making the evidence costs more than reading the head.
func bestReadingOf(column *values, log func() evidence.Log) *reading {
	releases := words.StatesIn(column.Words, column.distinct).Releases()
	if len(releases) > 0 && len(releases) < len(column.distinct) {
		if r := readingOf(column, releases, log()); r.verdict != ignore {
			return r
		}
	}
	flagsRepeats := len(releases) == 0 && words.RepeatsIn(column.Words, column.distinct) != nil
	if flagsRepeats || len(column.distinct) > mostUnwordedValues {
		return nil
	}
	var readings []*reading
	for _, press := range column.distinct {
		for _, release := range without(column.distinct, press) {
			r := &reading{column: column, presses: []string{press}, releases: []string{release}, wording: noWords}
			r.weigh(log())
			if r.verdict != ignore {
				readings = append(readings, r)
			}
		}
	}
	return bestOf(readings)
}

// bestOf returns the first of the best readings, or nil if there are none.
func bestOf(readings []*reading) (best *reading) {
	for _, r := range readings {
		if best == nil || r.isBetterThan(best) {
			best = r
		}
	}
	return best
}
