package eventlog

import (
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
)

// This file words the refusals of a cell that has no text.

// unreadable is the refusal of such a cell. role says whose it is.
func unreadable(role string, column *Column, cell rows.Value) *problem.Problem {
	switch cell.Kind {
	case rows.Twice:
		return invalidEvent("the event has the member %s twice; keep one", problem.Quote(column.Name))
	case rows.Broken:
		return notUTF8(problem.InvalidEvent, role, cell.Text)
	}
	return invalidEvent("the %s %s is neither a number nor a string; give one of those", role, problem.Quote(cell.Text))
}

const encodingAdvice = "not UTF-8; give the log's encoding, such as windows-1252"

func notUTF8(code problem.Code, role string, text []byte) *problem.Problem {
	refusal := code.Because("the %s %s is cut short, or %s", role, problem.Quote(text), encodingAdvice)
	return refusal.Offering("encoding", "windows-1252", "windows-1250", "windows-1251", "shift_jis")
}

// WithdrawEncodings takes back a refusal's advice to give an encoding. That is for a log with a byte order mark, which overrules any.
func WithdrawEncodings(refusal *problem.Problem) {
	cause, hasAdvice := strings.CutSuffix(refusal.Detail, encodingAdvice)
	if !hasAdvice {
		return
	}
	refusal.Detail = cause + "not written as the log's byte order mark says; mend or remove this row"
	refusal.Choices = slices.DeleteFunc(refusal.Choices, func(choice problem.Options) bool { return choice[0].Name == "encoding" })
}
