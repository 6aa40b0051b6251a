package eventlog

import "github.com/longpush/longpush/internal/clock"

// Findings is what a Reader has met besides events. It only notes these.
// Package watch decides which of them refuse the log, and package solve which are warned of.
type Findings struct {
	// Skipped counts the rows that are not events.
	Skipped int
	// NoResponses holds the words for no response that have stood for a button.
	NoResponses []string
	// LongestBlank is the longest hold that was left out for want of a button.
	LongestBlank BlankHold
	// TotalsKey is a button that is named like a row of totals and came twice, as a till's Total key does.
	TotalsKey string

	// Swallowing is a row with a cell of several lines that look like rows.
	Swallowing Finding
	// SecondHeader is a header among the rows that differs from the first.
	SecondHeader Finding
	// UncountedDate is a new date in the column of dates, up to which the days can't be counted.
	UncountedDate Finding
	// OtherSpelling is a clock reading that is written unlike the first. Its text is what only one of them has.
	OtherSpelling Finding
	// ZeroBytes is a button that has zero bytes in it.
	ZeroBytes Finding
	// Thousands is the first time with a point, if all points to the log's end may be thousands separators.
	Thousands Finding
}

// Finding is where something was first met. Its line is 0 if it was not.
type Finding struct {
	Line int
	Text string
}

// note keeps the earliest line. The steps of a batch each go over all its rows, so that may not be the first noted.
func (f *Finding) note(line int, text []byte) {
	if f.Line == 0 || line < f.Line {
		*f = Finding{line, string(text)}
	}
}

// BlankHold is how long a row without a button was held. The zero value is none.
type BlankHold struct {
	Line     int
	Duration clock.Time
	// NoResponse is the word that the row has in place of a button, if any.
	NoResponse string
}
