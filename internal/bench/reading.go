package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"io"
	"strconv"
	"time"
	"unsafe"

	"github.com/bytedance/sonic"
	"github.com/bytedance/sonic/decoder"
	goccy "github.com/goccy/go-json"

	"github.com/longpush/longpush/internal/solve"
)

// peer decodes a log and applies the rule. It checks much less than longpush.
type peer struct {
	name  string
	solve func(log []byte) answer
}

func reading(r *report) {
	for _, irregular := range []bool{false, true} {
		goal, widths := target{must: 3, aim: 5}, ""
		if irregular {
			goal, widths = target{must: 2, aim: 3}, ", irregular"
		}
		tight, loose := compact, spaced
		tight.irregular, loose.irregular = irregular, irregular
		for _, s := range []size{thousandEvents, fourMB, twoHundredMB} {
			goal := goal
			if s == thousandEvents {
				goal.must = min(goal.must, 2.5) // setting up weighs more
			}
			compare(r, "Compact pairs"+widths, tight, s, pairPeers(), goal)
			compare(r, "Spaced pairs"+widths, loose, s, pairPeers(), goal)
		}
	}
	compare(r, "Indented pairs", indented, fourMB, pairPeers(), target{must: 1, aim: 2})
	compare(r, "JSON Lines of objects", objectLines, fourMB, linePeers((*numberedObject).values), target{must: 1, aim: 2})
	compare(r, "Table of integers", integerTable, fourMB, []peer{{"encoding/csv", csvIntegers}}, target{must: 1.5, aim: 4})
	compare(r, "Table of names and decimals", namedTable, fourMB, []peer{{"encoding/csv", csvNames}}, target{must: 1.5, aim: 4})
	compare(r, "JSON Lines with names and row numbers", wideLines, fourMB, linePeers((*namedObject).values), target{})
	compare(r, "Table of date-times", datedTable, fourMB, []peer{{"encoding/csv", csvDates}}, target{})
}

func solveLog(log io.Reader, query string) *solve.Result {
	var options solve.Options
	check(options.SetQuery(query))
	return must(solve.Solve(context.Background(), log, options))
}

func answerOf(result *solve.Result) answer { return answer{result.Button.String(), result.Count} }

func shipped(log []byte) answer { return answerOf(solveLog(bytes.NewReader(log), "")) }

// compare reports longpush against the fastest of peers.
func compare(r *report, measure string, f form, s size, peers []peer, goal target) {
	var log bytes.Buffer
	want := f.write(&log, s)
	peers = append([]peer{{"longpush", shipped}}, peers...)
	var contenders []contender
	for _, p := range peers {
		contenders = append(contenders, repeated(func() { want.check(p.name, p.solve(log.Bytes())) }))
	}
	rounds := map[size]int{thousandEvents: 51, fourMB: 15, twoHundredMB: 5}[s]
	times, best := race(rounds, contenders...), 1
	for i := 2; i < len(times); i++ {
		if times[i] < times[best] {
			best = i
		}
	}
	r.row(measure+", "+s.name, speed(log.Len(), times[0]), peers[best].name+" "+speed(log.Len(), times[best]), ratio(times[best], times[0]), goal)
}

// pairPeers decode into fixed-size pairs, in a slice that they reuse.
func pairPeers() []peer {
	var document struct {
		Events [][2]int64 `json:"events"`
	}
	fold := func(err error) answer {
		check(err)
		var l longest[int64, int64]
		for _, event := range document.Events {
			l.add(event[0], event[1])
		}
		document.Events = document.Events[:0]
		return l.answer()
	}
	return []peer{
		{"sonic", func(log []byte) answer {
			return fold(sonic.ConfigFastest.UnmarshalFromString(uncopied(log), &document))
		}},
		{"goccy", func(log []byte) answer {
			return fold(goccy.UnmarshalWithOption(log, &document, goccy.DecodeFieldPriorityFirstWin()))
		}},
	}
}

// linePeers has each library both a line at a time and over the whole input.
func linePeers[Event any, Button int64 | string, Time int64 | float64](values func(*Event) (Button, Time)) []peer {
	event := new(Event)
	whole := func(log []byte, next func() error) answer {
		var l longest[Button, Time]
		for range bytes.Count(log, []byte("\n")) {
			check(next())
			l.add(values(event))
		}
		return l.answer()
	}
	byLine := func(log []byte, decode func(line []byte) error) answer {
		return whole(log, func() error {
			var line []byte
			line, log, _ = bytes.Cut(log, []byte("\n"))
			return decode(line)
		})
	}
	return []peer{
		{"sonic", func(log []byte) answer {
			return byLine(log, func(line []byte) error { return sonic.ConfigFastest.UnmarshalFromString(uncopied(line), event) })
		}},
		{"sonic", func(log []byte) answer {
			d := decoder.NewDecoder(uncopied(log))
			return whole(log, func() error { return d.Decode(event) })
		}},
		{"goccy", func(log []byte) answer {
			return byLine(log, func(line []byte) error { return goccy.Unmarshal(line, event) })
		}},
		{"goccy", func(log []byte) answer {
			d := goccy.NewDecoder(bytes.NewReader(log))
			return whole(log, func() error { return d.Decode(event) })
		}},
	}
}

type numberedObject struct {
	Button int64 `json:"button"`
	Time   int64 `json:"time"`
}

func (o *numberedObject) values() (int64, int64) { return o.Button, o.Time }

type namedObject struct {
	Key  string  `json:"key"`
	Time float64 `json:"time"`
}

func (o *namedObject) values() (string, float64) { return o.Key, o.Time }

func uncopied(log []byte) string { return unsafe.String(unsafe.SliceData(log), len(log)) }

func csvRows(log []byte, add func(button, time string)) {
	reader := csv.NewReader(bytes.NewReader(log))
	reader.ReuseRecord = true
	must(reader.Read())
	for {
		row, err := reader.Read()
		if err == io.EOF {
			return
		}
		check(err)
		add(row[0], row[1])
	}
}

func csvIntegers(log []byte) answer {
	var l longest[int64, int64]
	csvRows(log, func(button, time string) { l.add(int64(must(strconv.Atoi(button))), int64(must(strconv.Atoi(time)))) })
	return l.answer()
}

func csvNames(log []byte) answer {
	var l longest[string, float64]
	csvRows(log, func(button, time string) { l.add(button, must(strconv.ParseFloat(time, 64))) })
	return l.answer()
}

func csvDates(log []byte) answer {
	var l longest[string, int64]
	csvRows(log, func(button, date string) { l.add(button, must(time.Parse(time.RFC3339, date)).UnixNano()) })
	return l.answer()
}
