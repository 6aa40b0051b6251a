// Package problem defines how every entry point refuses a request: an
// RFC 9457 problem with a fixed code.
//
// In go a [Code] and a sentence, and out comes a [Problem], which is both an
// error and JSON. Start reading at [Code.Because].
package problem

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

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

// Problem is a refusal, as an error and as JSON. Its Detail may quote the
// log, which may hold a password: show it to the caller, but never log it.
type Problem struct {
	Title    string `json:"title"`
	Status   int    `json:"status"`
	Code     Code   `json:"code"`
	Detail   string `json:"detail"`
	Position *int   `json:"position,omitempty"` // Position is the event's index among the counted pushes.
	Line     int    `json:"line,omitempty"`     // Line counts from 1.
	Place    *Place `json:"place,omitempty"`

	Suggest Options       `json:"suggest,omitempty"` // Suggest is sure to be right.
	Choices []Options     `json:"choices,omitempty"` // The caller must pick one of the choices.
	Columns []Description `json:"columns,omitempty"`

	// Cause is the same for problems that differ only in what they quote, such as a column's name.
	Cause string `json:"-"`
}

// Place is a range of a JSON log's text, in bytes of UTF-8. It is empty where something is missing.
type Place struct {
	Offset int64 `json:"offset"`
	Length int   `json:"length"`
}

// Because returns a problem whose detail says what was found and what to do.
func (c Code) Because(format string, args ...any) *Problem {
	return (&Problem{Detail: fmt.Sprintf(format, args...), Cause: format}).WithCode(c)
}

// WithCode sets the code, with its status and title, and returns p.
func (p *Problem) WithCode(code Code) *Problem {
	p.Code = code
	p.Status = Statuses[code]
	p.Title = titles[p.Status]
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
		return fmt.Sprintf("line %d, position %d: %s", p.Line, *p.Position, p.Detail)
	case p.Line > 0:
		return fmt.Sprintf("line %d: %s", p.Line, p.Detail)
	}
	return p.Detail
}

// longestQuote is how many bytes of a user's text a detail shows. It is enough to recognize a row by.
const longestQuote = 48

// Quote makes a user's text fit for a detail: short, and free of control characters.
func Quote[Text string | []byte](text Text) string {
	start, isCut := Shorten(text, longestQuote)
	if isCut {
		return strconv.Quote(start) + "…"
	}
	return strconv.Quote(start)
}

// Shorten returns up to most bytes of text, and cuts no character in two.
func Shorten[Text string | []byte](text Text, most int) (start string, isCut bool) {
	if len(text) <= most {
		return string(text), false
	}
	end := most
	for end > most-utf8.UTFMax+1 && !utf8.RuneStart(text[end]) {
		end--
	}
	return string(text[:end]), true
}

// Count writes a number and its noun, as in "1 row" and "2 rows".
func Count(number int, noun string) string {
	if number == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", number, noun)
}

// MostListed is how many texts List shows. It is enough for all the columns of most logs.
const MostListed = 12

// List quotes a user's texts for a detail, and keeps the list short enough to read.
func List[Text string | []byte](texts []Text) string {
	var quoted []string
	for _, text := range texts[:min(len(texts), MostListed)] {
		quoted = append(quoted, Quote(text))
	}
	if len(texts) > MostListed {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(texts)-MostListed))
	}
	return strings.Join(quoted, ", ")
}
