package watch

import (
	"bytes"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// messages follows a logger's lines. They name a button only if all differ in the same one word.
type messages struct {
	// first holds the words of the first message.
	first [][]byte
	// differsAt says in which of them others have differed, from 1. It is 0 while none has.
	differsAt int
	// otherLine is the line of the first message that differs in more, or 0.
	otherLine int
	scratch   [][]byte
}

func (m *messages) see(events []eventlog.Event) {
	for i := 0; i < len(events) && m.otherLine == 0; i++ {
		m.scratch = appendWords(m.scratch[:0], events[i].Button.Name)
		if m.first == nil {
			m.first = rows.CloneAll(m.scratch)
		}
		if !m.fit(m.scratch) {
			m.otherLine = events[i].Line
		}
	}
}

// fit takes a message's words, and reports whether they differ from the first's in no other place than earlier ones did.
func (m *messages) fit(message [][]byte) bool {
	if len(message) != len(m.first) {
		return false
	}
	for i, word := range message {
		if bytes.Equal(word, m.first[i]) {
			continue
		}
		if m.differsAt != 0 && m.differsAt != i+1 {
			return false
		}
		m.differsAt = i + 1
	}
	return true
}

// appendWords splits a message at its spaces, but for the space key and those in a key's name.
func appendWords(into [][]byte, message []byte) [][]byte {
	from := 0
	for i := 1; i < len(message)-1; i++ {
		if separatesWords(message[i-1:i+2]) && !words.IsKeyOfTwoWords(message[from:]) {
			into = append(into, message[from:i])
			from = i + 1
		}
	}
	return append(into, message[from:])
}

// separatesWords takes a byte with one on each side. The space key follows another space, or stands in quotes.
func separatesWords(around []byte) bool {
	if around[1] != ' ' || around[0] == ' ' {
		return false
	}
	return string(around) != `' '` && string(around) != `" "`
}

func checkMessages(w *Watcher, _ End) *problem.Problem {
	if w.messages.otherLine == 0 {
		return nil
	}
	return ambiguous(w.messages.otherLine, "the lines differ in more than one word after the clock, so they may not all be presses").
		AdviseOn(option.Button, "give button=2 to take each whole message for a button").Offering(option.Button, "2")
}
