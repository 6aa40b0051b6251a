// Package problem defines how every entry point refuses a request: an
// RFC 9457 problem with a fixed code.
//
// In go a [Code], a fact and some advice, and out comes a [Problem], which is both an
// error and JSON. Start reading at [Code.Because].
package problem

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/option"
)

// Code names a kind of problem. Callers' programs depend on the values.
type Code string

// These are the codes. Statuses lists them all.
const (
	Syntax           Code = "syntax"
	InvalidOption    Code = "invalid_option"
	NoEvents         Code = "no_events"
	InvalidEvent     Code = "invalid_event"
	MissingColumn    Code = "missing_column"
	Unsorted         Code = "unsorted"
	Ambiguous        Code = "ambiguous"
	OutOfRange       Code = "out_of_range"
	TooLarge         Code = "too_large"
	NotFound         Code = "not_found"
	MethodNotAllowed Code = "method_not_allowed"
	Internal         Code = "internal"
	Busy             Code = "busy"
)

// Statuses gives each code's HTTP status.
var Statuses = map[Code]int{
	Syntax: 400, InvalidOption: 400, NotFound: 404, MethodNotAllowed: 405, TooLarge: 413,
	NoEvents: 422, InvalidEvent: 422, MissingColumn: 422, Unsorted: 422, Ambiguous: 422, OutOfRange: 422,
	Internal: 500, Busy: 503,
}

// titles are the statuses' phrases, as RFC 9457 asks of a problem with no type.
var titles = map[int]string{
	400: "Bad Request", 404: "Not Found", 405: "Method Not Allowed",
	413: "Content Too Large", 422: "Unprocessable Content", 500: "Internal Server Error", 503: "Service Unavailable",
}

// Problem is a refusal, as an error and as JSON.
type Problem struct {
	Code Code `json:"code"`
	Message
	Position *int   `json:"position,omitempty"` // Position is the event's index among the counted pushes.
	Line     int    `json:"line,omitempty"`     // Line counts from 1.
	Place    *Place `json:"place,omitempty"`

	Suggest Options       `json:"suggest,omitempty"` // Suggest is sure to be right.
	Choices []Options     `json:"choices,omitempty"` // The caller must pick one of the choices.
	Columns []Description `json:"columns,omitempty"`
	// Shortlist is empty unless the advice is to name a column.
	Shortlist Shortlist `json:"-"`
}

// Status returns the HTTP status.
func (p *Problem) Status() int { return Statuses[p.Code] }

// Detail returns the whole message as one sentence.
func (p *Problem) Detail() string { return strings.Join(p.clauses(), "; ") }

// MarshalJSON puts the members of RFC 9457 first.
func (p *Problem) MarshalJSON() ([]byte, error) {
	type members Problem
	return json.Marshal(struct {
		Title  string `json:"title"`
		Status int    `json:"status"`
		Code   Code   `json:"code"`
		Detail string `json:"detail"`
		*members
	}{titles[p.Status()], p.Status(), p.Code, p.Detail(), (*members)(p)})
}

// Place is a range of a JSON log's text, in bytes of UTF-8. It is empty where something is missing.
type Place struct {
	Offset int64 `json:"offset"`
	Length int   `json:"length"`
}

// Because returns a problem whose fact says what was found.
func (c Code) Because(format string, args ...any) *Problem {
	return &Problem{Code: c, Message: Stating(format, args...)}
}

// ForValue returns the problem of a text that was read as a number or a time. subject says whose text that is.
func (c Code) ForValue(subject string, text []byte, fault *clock.Fault) *Problem {
	return c.Because("the %s %s %s", subject, Quote(text), fault.Fact).Advise("%s", fault.Advice)
}

// Advise adds what to do to the log or the request, and returns p.
func (p *Problem) Advise(format string, args ...any) *Problem { return p.AdviseOn("", format, args...) }

// AdviseOn adds what to do with an option, and returns p.
func (p *Problem) AdviseOn(name option.Name, format string, args ...any) *Problem {
	p.Message = p.Advising(name, format, args...)
	return p
}

// WithCode sets the code, and returns p.
func (p *Problem) WithCode(code Code) *Problem {
	p.Code = code
	return p
}

// OnLine sets the line, and returns p.
func (p *Problem) OnLine(line int) *Problem {
	p.Line = line
	return p
}

// At sets the position, and returns p.
func (p *Problem) At(position int) *Problem {
	p.Position = &position
	return p
}

// Suggesting sets the suggestion, and returns p.
func (p *Problem) Suggesting(options Options) *Problem {
	p.Suggest = options
	return p
}

// Offering adds a choice for each value of an option, and returns p.
func (p *Problem) Offering(name option.Name, values ...string) *Problem {
	for _, value := range values[:min(len(values), MostListed)] {
		p.Choices = append(p.Choices, NewOptions(name, value))
	}
	return p
}

func (p *Problem) Error() string {
	switch {
	case p.Line > 0 && p.Position != nil:
		return fmt.Sprintf("line %d, position %d: %s", p.Line, *p.Position, p.Detail())
	case p.Line > 0:
		return fmt.Sprintf("line %d: %s", p.Line, p.Detail())
	}
	return p.Detail()
}
