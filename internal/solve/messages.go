package solve

import (
	"bytes"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// messages follows a logger's lines. They name a button only if all differ in the same one word.
type messages struct {
	first     [][]byte // the words of the first
	differsAt int      // which of them, from 1, or 0
	otherLine int      // of the first that differs in more
	scratch   [][]byte
}

func (m *messages) add(events []eventlog.Event) {
	for i := 0; i < len(events) && m.otherLine == 0; i++ {
		m.scratch = appendWords(m.scratch[:0], events[i].Button.Name)
		if m.first == nil {
			m.first = rows.CloneAll(m.scratch)
		}
		if len(m.scratch) != len(m.first) {
			m.otherLine = events[i].Line
			return
		}
		for place, word := range m.scratch {
			if place+1 == m.differsAt || bytes.Equal(word, m.first[place]) {
				continue
			}
			if m.differsAt != 0 {
				m.otherLine = events[i].Line
			}
			m.differsAt = place + 1
		}
	}
}

// appendWords splits a message at its spaces, but for the space key and those in a key's name.
func appendWords(into [][]byte, message []byte) [][]byte {
	from := 0
	for i := 1; i < len(message)-1; i++ {
		isQuoted := message[i-1] == message[i+1] && (message[i-1] == '\'' || message[i-1] == '"')
		if message[i] == ' ' && message[i-1] != ' ' && !isQuoted && !words.IsKeyOfTwoWords(message[from:]) {
			into = append(into, message[from:i])
			from = i + 1
		}
	}
	return append(into, message[from:])
}

func (s *solver) checkMessages() error {
	if s.messages.otherLine == 0 {
		return nil
	}
	return problem.Ambiguous.Because("the lines differ in more than one word after the clock, so they may not all be presses; "+
		"give button=2 to take each whole message for a button").OnLine(s.messages.otherLine).Offering("button", "2")
}
