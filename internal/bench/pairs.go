package main

import (
	"bytes"
	"context"
	"io"
	"unsafe"

	"github.com/bytedance/sonic"
	goccy "github.com/goccy/go-json"

	"github.com/longpush/longpush/internal/solve"
)

// peer decodes a log and applies the rule. It checks much less than longpush.
type peer struct {
	name  string
	solve func(log []byte) answer
}

func pairs(r *report) {
	for _, f := range []form{compact, spaced, tenDigits, irregular} {
		compare(r, f, fourMB, target{aim: 2})
	}
	compare(r, compact, thousandEvents, target{aim: 1.3})
}

func solveLog(log io.Reader, query string) *solve.Result {
	var options solve.Options
	check(options.SetQuery(query))
	return must(solve.Solve(context.Background(), log, options))
}

func answerOf(result *solve.Result) answer { return answer{result.Button.String(), result.Count} }

func shipped(log []byte) answer { return answerOf(solveLog(bytes.NewReader(log), "")) }

// compare reports longpush against the fastest of peers.
func compare(r *report, f form, s size, goal target) {
	var log bytes.Buffer
	want := f.write(&log, s)
	peers := append([]peer{{"longpush", shipped}}, pairPeers()...)
	var contenders []contender
	for _, p := range peers {
		contenders = append(contenders, repeated(func() { want.check(p.name, p.solve(log.Bytes())) }))
	}
	times := race(21, contenders...)
	best := 1
	for i := 2; i < len(times); i++ {
		if times[i] < times[best] {
			best = i
		}
	}
	r.row(f.name+", "+s.name, speed(log.Len(), times[0]), peers[best].name+" "+speed(log.Len(), times[best]), ratio(times[best], times[0]), goal)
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

func uncopied(log []byte) string { return unsafe.String(unsafe.SliceData(log), len(log)) }
