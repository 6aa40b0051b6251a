package problem

import (
	"fmt"
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/option"
)

// Message is what a problem or a warning says, in parts, so that no caller need take a sentence apart.
// Each part is a clause that starts in lower case. It may quote the log, which may hold a password: never log it.
type Message struct {
	// Fact says what was found.
	Fact   string   `json:"fact"`
	Advice []Advice `json:"advice,omitempty"`
	// Cause is the same for messages that differ only in what they quote, such as a column's name.
	Cause string `json:"-"`
}

// Advice is one thing to do about a fact.
type Advice struct {
	Text string `json:"text"`
	// Option is the one to give or to change. It is empty if the advice is about the log itself.
	Option option.Name `json:"option,omitempty"`
}

// Stating returns a message of a fact, whose Cause is its format.
func Stating(format string, args ...any) Message {
	return Message{Fact: fmt.Sprintf(format, args...), Cause: format}
}

// Advising returns the message with one more piece of advice, about an option or about none.
func (m Message) Advising(name option.Name, format string, args ...any) Message {
	m.Advice = append(slices.Clip(m.Advice), Advice{fmt.Sprintf(format, args...), name})
	return m
}

// IsAbout reports whether any advice is about an option.
func (m Message) IsAbout(name option.Name) bool {
	return slices.ContainsFunc(m.Advice, func(advice Advice) bool { return advice.Option == name })
}

// clauses returns the fact, and then the advice.
func (m Message) clauses() []string {
	clauses := []string{m.Fact}
	for _, advice := range m.Advice {
		clauses = append(clauses, advice.Text)
	}
	return clauses
}

// Sentences writes each clause as a sentence.
func (m Message) Sentences() string {
	var sentences []string
	for _, clause := range m.clauses() {
		sentences = append(sentences, strings.ToUpper(clause[:1])+clause[1:]+".")
	}
	return strings.Join(sentences, " ")
}
