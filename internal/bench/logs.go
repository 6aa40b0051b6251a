package main

import (
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"strings"
)

// form is how a log of pairs is written, and what its numbers are like.
type form struct {
	name, start, event, between, end string
	draw                             func(*rand.Rand) (button, gap int64)
}

func narrowNumbers(random *rand.Rand) (button, gap int64) {
	return 1 + random.Int64N(100_000), 1 + random.Int64N(100)
}

var (
	compact   = form{"Compact", `{"events":[`, "[%d,%d]", ",", "]}", narrowNumbers}
	spaced    = form{"Spaced", `{"events": [`, "[%d, %d]", ", ", "]}", narrowNumbers}
	tenDigits = form{"Ten-digit buttons", `{"events":[`, "[%d,%d]", ",", "]}", func(random *rand.Rand) (button, gap int64) {
		return withDigits(random, 10), 1 + random.Int64N(100)
	}}
	irregular = form{"Irregular", `{"events":[`, "[%d,%d]", ",", "]}", func(random *rand.Rand) (button, gap int64) {
		return withDigits(random, 1+random.IntN(5)), withDigits(random, 1+random.IntN(7))
	}}
)

// size is a number of events or of bytes, whichever is not 0.
type size struct {
	name          string
	events, bytes int
}

var (
	fourEvents     = size{name: "4 events", events: 4}
	thousandEvents = size{name: "1,000 events", events: 1000}
	fourMB         = size{name: "4 MB", bytes: 4e6}
)

// answer is a log's winner, as text, and its number of events.
type answer struct {
	button string
	count  int
}

func (want answer) check(who string, got answer) {
	if got != want {
		log.Fatalf("%s answered %v, not %v", who, got, want)
	}
}

// write writes a seeded log and returns its answer.
func (f form) write(out io.Writer, s size) answer {
	random := rand.New(rand.NewPCG(3386, 0))
	var rule longest[int64, int64]
	written := must(io.WriteString(out, f.start))
	for between := ""; rule.count < s.events || written < s.bytes; between = f.between {
		button, gap := f.draw(random)
		rule.add(button, rule.last+gap)
		written += must(fmt.Fprintf(out, between+f.event, button, rule.last))
	}
	must(io.WriteString(out, f.end))
	return rule.answer()
}

func withDigits(random *rand.Rand, digits int) int64 {
	least := int64(1)
	for range digits - 1 {
		least *= 10
	}
	return least + random.Int64N(9*least)
}

// longest is the rule as a peer would write it.
type longest[Button int64 | string, Time int64 | float64] struct {
	leader         Button
	last, duration Time
	count          int
}

func (l *longest[Button, Time]) add(button Button, time Time) {
	duration := time - l.last
	winsTie := duration == l.duration && button < l.leader
	if l.count == 0 || duration > l.duration || winsTie {
		l.leader, l.duration = button, duration
	}
	l.last = time
	l.count++
}

// numberMark starts a button that is a number, among names.
const numberMark = "\x00"

func (l *longest[Button, Time]) answer() answer {
	return answer{strings.TrimPrefix(fmt.Sprint(l.leader), numberMark), l.count}
}
