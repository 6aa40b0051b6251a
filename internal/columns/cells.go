package columns

import (
	"bytes"
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file says what a cell means in the column of buttons, and in that of times.

// IsButton reports whether a cell names a button. A word for no response does only if it must be taken as it is.
func (r *Roles) IsButton(cell rows.Value) bool {
	if cell.Kind == rows.Null || len(cell.Text) == 0 {
		return false
	}
	if !r.AreOpenToDoubt() || !r.Button.Words.MeansNoButton(cell.Text) {
		return true
	}
	return r.Asked.asksFor(cell.Text)
}

// ButtonOf reads a cell as a button. A name is the cell's own text.
func (r *Roles) ButtonOf(cell rows.Value) (push.Button, *clock.Fault) {
	if cell.IsJSONNumber {
		number, fault := clock.ParseWhole(cell.Text)
		if number < 0 && r.ArePairs {
			fault = clock.Negative
		}
		return push.Button{Number: number}, fault
	}
	text := cell.Text
	if trimmed := bytes.TrimSpace(text); r.Head.Layout.Form != rows.JSON && len(trimmed) > 0 {
		// A spreadsheet may pad a number, and give it a decimal comma.
		text = clock.WithDecimalPoint(nil, trimmed, r.Head.Layout.Separator)
	}
	button, fault := push.ParseButton(text)
	if button.Name != nil {
		button.Name = cell.Text
	}
	return button, fault
}

// MayBeTime reports whether a cell has a digit, as every time has. A header or a note among the rows has none.
func (r *Roles) MayBeTime(cell rows.Value) bool {
	hasDigit := slices.ContainsFunc(cell.Text, func(c byte) bool { return '0' <= c && c <= '9' })
	return hasDigit && !r.LacksDuration(cell)
}

// LacksDuration reports whether the log is one of durations, and a cell says that its row has none.
func (r *Roles) LacksDuration(cell rows.Value) bool {
	if !r.Asked.IsDuration || cell.IsUnreadable() {
		return false
	}
	text := bytes.TrimSpace(cell.Text)
	return len(text) == 0 || words.IsNoResponse(text)
}

// TimeParser returns a parser for a look at the log's times.
func (r *Roles) TimeParser() clock.Parser {
	return clock.NewParser(r.Head.Layout.Separator, r.HasCompactTimes)
}
