package words

import (
	"slices"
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

// FlagsRepeats reports whether a column of this name says which rows are a held key's repeats.
func (n Name) FlagsRepeats() bool { return n.HasAny(repeat) && n.HasOnly(repeat, "is auto key event") }

// RepeatsIn returns those of a column's distinct values that would mean a repeat:
// a yes in a column that is named so, or the word itself beside one for a press.
func RepeatsIn(column Name, values []string) []string {
	isRepeat := isYes
	if column.FlagsRepeats() {
		// A column that is always yes, or that goes on to 2, counts the rounds of a task.
		if !slices.ContainsFunc(values, isNoOrEmpty) || slices.ContainsFunc(values, isCount) {
			return nil
		}
	} else {
		if !MentionPress(values) {
			return nil
		}
		isRepeat = func(value string) bool {
			name := Split(value)
			return name.HasAny(repeat) && name.HasOnly(repeat, devices)
		}
	}
	var repeats []string
	for _, value := range values {
		if isRepeat(value) {
			repeats = append(repeats, value)
		}
	}
	return repeats
}

func isNoOrEmpty(value string) bool { return value == "" || isNo(value) }

func isCount(value string) bool { return len(value) > 0 && '2' <= value[0] && value[0] <= '9' }
