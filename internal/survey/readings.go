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
	// fewRowsOfStates is how many rows are too few to reach a score, if one of them is lost or doubled.
	fewRowsOfStates = 12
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
		if r.count.Score() >= r.scoreNeeded() || r.mayPairInFewRows() {
			r.verdict = ask // Nothing says which of the values is the release, so it is never applied.
		}
	case r.count.Score() > 0:
		r.verdict = accept
	case r.wording == sureWords && r.count.Faults == 0:
		r.verdict = accept // The only releases are of keys that were down when the recording began.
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
	if r.column.areMostly(slices.Concat(r.presses, r.releases)) {
		return score
	}
	// The more other values are common, the more ways there are to pair by chance. So three need twice the score, and more thrice.
	return score * min(len(r.column.distinct)-1, mostUnwordedValues)
}

// mayPairInFewRows reports whether a few rows of 0 and 1, under a name such as state, pair at least as often as not.
func (r *reading) mayPairInFewRows() bool {
	column := r.column
	areBits := len(column.distinct) == 2 && len(without(column.distinct, "0", "1")) == 0
	if len(column.ofRow) > fewRowsOfStates || !areBits || !column.Words.NamesOnlyStates() {
		return false
	}
	return r.count.Pairs > 0 && r.count.Pairs >= r.count.Faults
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
	if len(releases) == 0 && (column.Words.FlagsRepeats() || words.RepeatsIn(column.Words, column.distinct) != nil) {
		return nil
	}
	readings := unwordedReadings(column)
	for _, r := range readings {
		r.weigh(log())
	}
	return bestOf(slices.DeleteFunc(readings, func(r *reading) bool { return r.verdict == ignore }))
}

// unwordedReadings returns the ways to pair a column's values, whatever they say.
func unwordedReadings(column *values) (readings []*reading) {
	add := func(presses, releases []string) {
		readings = append(readings, &reading{column: column, presses: presses, releases: releases, wording: noWords})
	}
	if commonest := column.commonest(mostUnwordedValues); column.areMostly(commonest) {
		for _, press := range commonest {
			for _, release := range without(commonest, press) {
				add([]string{press}, []string{release})
			}
		}
	}
	// MIDI writes a release as a press whose velocity is 0.
	if zero := column.zero(); zero != nil && len(column.filled()) > 2 {
		add(without(column.filled(), zero...), zero)
	}
	return readings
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
