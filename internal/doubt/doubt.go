// Package doubt holds the reasons to distrust an answer. Each is a pure function
// of the Evidence that keeps its test, its sentence and its suggestion together.
// A doubt never changes the answer.
package doubt

import (
	"fmt"
	"strings"

	"github.com/longpush/longpush/internal/problem"
)

// Warning is a sentence for people, and options that would remove its cause.
type Warning struct {
	Text    string
	Suggest problem.Suggestion

	// Kind is the same for warnings that differ only in what they quote, such as a line.
	Kind string
}

// MarshalText gives the sentence alone.
func (w Warning) MarshalText() ([]byte, error) { return []byte(w.Text), nil }

// doubts are in the order in which their warnings are given.
var doubts = []func(*Evidence) *Warning{
	timeComesFirst, unusedButton, timeStandsStill, countedFromZero, unpaired,
	releases, repeats, noResponse, spansBlankRows, spansTwoGroups,
	roundedTimes, pointsMayBeThousands, twoClockStyles, unreadDates, datesLeftOut, fractionsLeftOut,
	zeroBytes, swallowedRows, commentedRows, totals, lostTitle, headerMayBeData,
}

// Warnings returns the reasons to distrust an answer.
func Warnings(e *Evidence) (warnings []Warning) {
	for _, doubt := range doubts {
		if warning := doubt(e); warning != nil {
			warnings = append(warnings, *warning)
		}
	}
	return warnings
}

// Warn returns a warning whose Kind is its format.
func Warn(format string, args ...any) *Warning {
	return &Warning{Text: fmt.Sprintf(format, args...), Kind: format}
}

func (w *Warning) suggesting(suggestion problem.Suggestion) *Warning {
	w.Suggest = suggestion
	return w
}

// advise ends a warning with a suggestion, as its options would stand in a query.
func (w *Warning) advise(purpose string, suggestion problem.Suggestion) *Warning {
	w.Text += " " + purpose + ", use " + spell(suggestion) + "."
	return w.suggesting(suggestion)
}

func spell(suggestion problem.Suggestion) string {
	var options []string
	for name, value := range suggestion.All {
		if quoted := problem.Quote(value); quoted != `"`+value+`"` {
			value = quoted
		}
		options = append(options, name+"="+value)
	}
	return strings.Join(options, " and ")
}

// warnIf is Warn for a doubt that is only a line which was noted.
func warnIf(line int, format string, args ...any) *Warning {
	if line == 0 {
		return nil
	}
	return Warn(format, append([]any{line}, args...)...)
}
