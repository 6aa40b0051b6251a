package doubt

import "github.com/longpush/longpush/internal/problem"

// This file doubts that the rows that were counted are the pushes.

func noResponse(e *Evidence) *Warning {
	if e.Noted.NoResponseLine == 0 {
		return nil
	}
	warning := Warn("From line %d on, %s was counted as a button. If it means that there was no response, leave those rows out with except.",
		e.Noted.NoResponseLine, problem.List(e.Noted.NoResponses))
	for _, word := range e.Noted.NoResponses {
		warning.Suggest.Add("except", e.Button.condition(word))
	}
	return warning
}

func zeroBytes(e *Evidence) *Warning {
	return warnIf(e.Noted.ZeroByteLine, "The button on line %d has zero bytes in it. "+
		"A crash or a power cut leaves those in place of rows, so a push may span presses that were lost.")
}

func swallowedRows(e *Evidence) *Warning {
	return warnIf(e.Noted.SwallowingLine, "The row on line %d has a cell of several lines that look like rows, and they were not counted. "+
		`If a stray quote swallowed them, write the key " as """".`)
}

func spansBlankRows(e *Evidence) *Warning {
	if !e.gapIsAtIssue() || e.Answer.Winner.Duration.IsZero() {
		return nil
	}
	return warnIf(lastOf(e.AtIssue).BlankLine, "Line %d has a time but no button, and lies inside the longest push, which ends on line %d. "+
		"If a key was pressed there, name a column that has every key with the button option.", e.Answer.Winner.Line)
}

func commentedRows(e *Evidence) *Warning {
	if 2*e.Noted.Comments > e.Answer.Count { // then # starts an id or a colour
		return nil
	}
	return warnIf(e.Noted.CommentLine, "The row on line %d looks commented out, but was counted as a push. If it is none, delete it.")
}

func lostTitle(e *Evidence) *Warning {
	return warnIf(e.Noted.TitleLine,
		"Line %d reads as an event, but was left out because it stands above the header. If it is a push, move it below.")
}

func headerMayBeData(e *Evidence) *Warning {
	return warnIf(e.Noted.HeaderLine,
		"Line %d was taken for the header, since it has the numbers that the options give. If it is a push, put a header above it.")
}
