package words

import (
	"slices"
	"strconv"
	"strings"
)

// This file reads a column of yes and no, and the one that flags a held key's repeats.

func isYes(value string) bool { return List("1 true yes").Has(normal(value)) }

func isNo(value string) bool { return List("0 false no").Has(normal(value)) }

func normal(value string) string { return strings.ToLower(strings.TrimSpace(value)) }

// HaveYesAndNo reports whether one of the values says yes, and one says no.
func HaveYesAndNo(values []string) bool {
	return slices.ContainsFunc(values, isYes) && slices.ContainsFunc(values, isNo)
}

// IsTruthWord reports whether a value is true, false, yes or no. Unlike 0 and 1, these are never ids.
func IsTruthWord(value string) bool { return List("true false yes no").Has(normal(value)) }

const repeat List = "repeat repeated autorepeat isrepeat"

// noRepeat holds the ways to flag a press as no repeat, as programs and spreadsheets in several languages write them.
const noRepeat List = "0 0.0 0,0 false f no n falsch faux falso onwaar"

// FlagsRepeats reports whether a column of this name says which rows are a held key's repeats.
func (n Name) FlagsRepeats() bool {
	return n.HasAny(repeat) && n.hasOnly(repeat, "is auto key event count")
}

// Flags is the distinct values of a column that is named for repeats. A blank says nothing, and is in neither list.
type Flags struct {
	No, Yes []string
	// IsCount is true if the values go on to 2. They may then count a key's repeats, or the rounds of a task.
	IsCount bool
}

// FlagsIn takes any value for a yes that is not known to be a no.
func FlagsIn(values []string) (flags Flags) {
	for _, value := range values {
		switch {
		case noRepeat.Has(normal(value)):
			flags.No = append(flags.No, value)
		case normal(value) != "" && !IsNoResponse([]byte(value)):
			flags.Yes = append(flags.Yes, value)
			number, err := strconv.ParseFloat(normal(value), 64)
			flags.IsCount = flags.IsCount || err == nil && number > 1
		}
	}
	return flags
}

// RepeatsIn returns those of a column's distinct values that would mean a repeat:
// a yes in a column that is named so, or the word itself beside one for a press.
func RepeatsIn(column Name, values []string) (repeats []string) {
	if column.FlagsRepeats() {
		flags := FlagsIn(values)
		if isAlwaysYes := len(flags.Yes) == len(values); isAlwaysYes || flags.IsCount {
			return nil
		}
		return flags.Yes
	}
	if !MentionPress(values) {
		return nil
	}
	for _, value := range values {
		if name := Split(value); name.HasAny(repeat) && name.hasOnly(repeat, devices) {
			repeats = append(repeats, value)
		}
	}
	return repeats
}
