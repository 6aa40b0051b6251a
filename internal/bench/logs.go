package main

import (
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"
)

// form is how a log is written.
type form struct {
	start, event, between, end string
	irregular                  bool // buttons of 1 to 6 digits and gaps of 1 to 5, evenly; else 1 to 100,000 and 1 to 100
	named                      bool // names for buttons, and times in seconds with three decimals
	dated                      bool // as named, but with date-times
}

var (
	compact      = form{start: `{"events":[`, event: "[{button},{time}]", between: ",", end: "]}"}
	spaced       = form{start: `{"events": [`, event: "[{button}, {time}]", between: ", ", end: "]}"}
	indented     = form{start: "{\n  \"events\": [\n", event: "    [\n      {button},\n      {time}\n    ]", between: ",\n", end: "\n  ]\n}"}
	objectLines  = form{event: `{"button":{button},"time":{time}}`, between: "\n", end: "\n"}
	integerTable = form{start: "button,time\n", event: "{button},{time}", between: "\n", end: "\n"}
	namedTable   = form{start: "key,time\n", event: "{button},{time}", between: "\n", end: "\n", named: true}
	wideLines    = form{event: `{"n":{row},"key":"{button}","time":{time}}`, between: "\n", end: "\n", named: true}
	datedTable   = form{start: "key,time\n", event: "{button},{time}", between: "\n", end: "\n", named: true, dated: true}
)

var keyNames = []string{"a", "e", "t", "o", "n", "s", "Key.space", "Key.shift", "Key.backspace", "Key.enter"}

// size is a number of events or of bytes, whichever is not 0.
type size struct {
	name          string
	events, bytes int
}

var (
	fourEvents     = size{name: "4 events", events: 4}
	thousandEvents = size{name: "1,000 events", events: 1000}
	fourMB         = size{name: "4 MB", bytes: 4e6}
	twoHundredMB   = size{name: "200 MB", bytes: 200e6}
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
	var numbers longest[int64, int64]
	var names longest[string, int64]
	written, millis := must(io.WriteString(out, f.start)), int64(0)
	format := strings.NewReplacer("{button}", "%[1]s", "{time}", "%[2]s", "{row}", "%[3]d").Replace(f.event)
	for between := ""; numbers.count < s.events || written < s.bytes; between = f.between {
		button, gap := 1+random.Int64N(100_000), 1+random.Int64N(100)
		if f.irregular {
			button, gap = withDigits(random, 1+random.IntN(6)), withDigits(random, 1+random.IntN(5))
		}
		if f.named && numbers.count == 500 {
			gap = 500 // a clear winner, since the peer's floats would break a tie at random
		}
		millis += gap
		numbers.add(button, millis)
		buttonText, timeText := strconv.FormatInt(button, 10), strconv.FormatInt(millis, 10)
		if f.named {
			buttonText, timeText = keyNames[button%int64(len(keyNames))], fmt.Sprintf("%d.%03d", millis/1000, millis%1000)
			names.add(buttonText, millis)
		}
		if f.dated {
			timeText = time.UnixMilli(millis).UTC().Format(time.RFC3339Nano)
		}
		written += must(fmt.Fprintf(out, between+format, buttonText, timeText, numbers.count))
	}
	must(io.WriteString(out, f.end))
	if f.named {
		return names.answer()
	}
	return numbers.answer()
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
	if duration := time - l.last; l.count == 0 || duration > l.duration || duration == l.duration && button < l.leader {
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
