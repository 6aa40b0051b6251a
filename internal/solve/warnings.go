package solve

import (
	"fmt"

	"github.com/longpush/longpush/internal/problem"
)

// Warning tells what a right answer left out. Its JSON is its sentence.
type Warning struct {
	Kind  string // the same for warnings that differ only in what they quote, such as a line
	Count int    // of the events that it speaks of, if it counts them

	Text    string
	suggest problem.Options
}

// Warn returns a warning whose Kind is its format.
func Warn(format string, args ...any) Warning {
	return Warning{Text: fmt.Sprintf(format, args...), Kind: format}
}

func (w Warning) String() string {
	if w.Count == 0 {
		return w.Text
	}
	return fmt.Sprintf("%s: %d in all.", w.Text, w.Count)
}

// MarshalText gives the sentence alone.
func (w Warning) MarshalText() ([]byte, error) { return []byte(w.String()), nil }

func (w Warning) suggesting(options problem.Options) Warning {
	w.Text += fmt.Sprintf(" give %s.", options)
	w.suggest = options
	return w
}

func (s *solver) warnings() (warnings []Warning) {
	winner := s.standings.overall.Leader()
	if s.hadNoRelease() {
		warnings = append(warnings, Warn("No row was a release, so a key pressed twice in a row was taken to repeat: %s.", s.releaseChoices()))
	}
	winsFromZero := winner.Position == 0 && !s.startsAtFirst()
	if winsFromZero && s.plan.DoubtsFirstPush && s.standings.overall.Count > 1 {
		warnings = append(warnings, Warn("The longest push is the first, counted from 0. To count from the first press,").
			suggesting(problem.Use("start", "first")))
	}
	if unpaired := s.leftOut.Unpaired; unpaired > 0 {
		warning := Warn("From line %d on, presses without a release and releases without a press were left out", s.leftOut.UnpairedLine)
		warning.Count = unpaired
		warnings = append(warnings, warning)
	}
	if blank := s.log.LongestBlank; winner.Duration.Less(blank.Duration) && !s.limit().Less(blank.Duration) {
		warnings = append(warnings, Warn("Line %d has no button, but was held longer than the answer: %s. "+
			"If another column has every key, name it with the button option.", blank.Line, blank.Duration))
	}
	isGap := !s.selection.Hold && !winner.Duration.IsZero()
	if line := winner.Before.BlankLine; isGap && line != 0 {
		warnings = append(warnings, Warn("Line %d has a time but no button, and lies inside the longest push, which ends on line %d. "+
			"If another column has every key, name it with the button option.", line, winner.Line))
	}
	if isGap && winner.Before.Part > 0 {
		part := s.plan.Parts[winner.Before.Part-1]
		warnings = append(warnings, Warn("The longest push, on line %d, spans a change of %s. To start anew at each,",
			winner.Line, part).suggesting(problem.Use("restart", part.Option)))
	}
	if line := s.log.SwallowingLine; line != 0 {
		warnings = append(warnings, Warn("The row on line %d has a cell of several lines that look like rows, and they were not counted. "+
			`If a stray quote swallowed them, write the key " as """".`, line))
	}
	return warnings
}
