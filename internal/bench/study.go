package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/longpush/longpush/internal/solve"
)

const (
	studyGroups = 1000
	studySize   = 20e6
)

// studyLog is typing by many participants on one clock, so that it can be read without by too.
func studyLog(participant func(press) int) keyLog {
	return keyLog{file: "study.csv", header: "id,key,time\n", key: "key", time: "time", timeType: "BIGINT",
		row: func(out io.Writer, p press) { fmt.Fprintf(out, "p%04d,%s,%d\n", participant(p), p.cell(), p.millis()) }}
}

func study(r *report) {
	dir := must(os.MkdirTemp("", "longpush-bench"))
	defer os.RemoveAll(dir)
	tools := startDataTools()
	defer tools.stop()
	inTurn := func(p press) int { return p.number / 900 % studyGroups }
	interleaved := func(p press) int { return p.number * 7919 % studyGroups }
	for _, c := range []struct {
		name string
		gap  pace
		max  int64
	}{
		{"typing", typing, 300},
		{"ever longer", func(_ *rand.Rand, number int) int64 { return int64(number) }, 600_000},
		{"all tie", func(*rand.Rand, int) int64 { return 100 }, 300},
	} {
		for order, participant := range []func(press) int{inTurn, interleaved} {
			l, right := studyLog(participant), studyAnswers{max: c.max, groups: map[int]*longest[string, int64]{}}
			path, want := l.write(dir, studySize, c.gap, func(p press) { right.add(participant(p), p) })
			read := func(query string, answerOf func(*solve.Result) answer, want answer) contender {
				return repeated(func() { want.check(query, answerOf(solveFile(path, "start=first&"+query))) })
			}
			plain, grouped := read("", answerOf, want), read("by=id", sumOfGroups, right.sumOfGroups())
			compare := func(option string, with contender) {
				times := race(11, with, plain)
				r.row(option+", "+c.name, speed(studySize, times[0]), "without "+speed(studySize, times[1]), ratio(times[1], times[0]), target{must: 0.7})
			}
			by := []string{"by, in turn", "by, interleaved"}[order]
			if order == 0 {
				compare("top=100", read("top=100", answerOf, want))
				compare("max", read(fmt.Sprint("max=", c.max), answerOf, right.withoutBreaks.answer()))
			}
			if compare(by, grouped); c.name == "typing" {
				tools.against(r, by+", against the peers", grouped, l, path, "id", right.sumOfGroups(), target{must: 1})
			}
		}
	}
	optionsOnPairs(r)
	manyFiles(r, dir)
}

// studyAnswers is the rule with max, and with by.
type studyAnswers struct {
	max           int64
	withoutBreaks longest[string, int64]
	groups        map[int]*longest[string, int64]
}

func (s *studyAnswers) add(participant int, p press) {
	if all := &s.withoutBreaks; p.number == 0 || p.millis()-all.last > s.max {
		all.last = p.millis() // a push of 0 can't win either
	}
	s.withoutBreaks.add(p.rank(), p.millis())
	if s.groups[participant] == nil {
		s.groups[participant] = &longest[string, int64]{last: p.millis()}
	}
	s.groups[participant].add(p.rank(), p.millis())
}

func (s *studyAnswers) sumOfGroups() answer {
	var sum int64
	for _, group := range s.groups {
		sum += group.duration
	}
	return answer{fmt.Sprint(sum), len(s.groups)}
}

func sumOfGroups(result *solve.Result) answer {
	var sum int64
	for _, group := range result.Groups {
		sum += group.Leader.Duration.Whole
	}
	return answer{fmt.Sprint(sum), len(result.Groups)}
}

// optionsOnPairs shows that the options keep the fast path.
func optionsOnPairs(r *report) {
	var pairs bytes.Buffer
	want := compact.write(&pairs, fourMB)
	read := func(query string, duration int64) contender {
		return repeated(func() {
			if got := solveLog(bytes.NewReader(pairs.Bytes()), query); got.Duration.Whole != duration || got.Count != want.count {
				log.Fatalf("%s answered %v of %d", query, got.Duration, got.Count)
			}
		})
	}
	for _, c := range []struct {
		query    string
		duration int64
	}{{"top=100", 100}, {"max=50", 50}} {
		times := race(21, read(c.query, c.duration), read("", 100))
		r.row(c.query+", integer pairs", speed(pairs.Len(), times[0]), "without "+speed(pairs.Len(), times[1]), ratio(times[1], times[0]), target{must: 0.7})
	}
}

// manyFiles runs the command, which has every core.
func manyFiles(r *report, dir string) {
	const files, each = 2000, 100e3
	command := build(dir, root+"/internal/cmd/longpush")
	small, wantSmall := releaseLog.write(dir, each, typing, nil)
	var paths []string
	for i := range files {
		paths = append(paths, filepath.Join(dir, fmt.Sprint(i, ".csv")))
		check(os.WriteFile(paths[i], must(os.ReadFile(small)), 0o600))
	}
	large, wantLarge := releaseLog.write(dir, files*each, typing, nil)
	run := func(paths []string, want answer) contender {
		return func() time.Duration {
			began := time.Now()
			output := string(must(exec.CommandContext(context.Background(), command, append([]string{"--json", "--start=first", "--where", releaseLog.where}, paths...)...).Output()))
			taken := time.Since(began)
			if strings.Count(output, fmt.Sprintf(`{"button":%q,"duration":9000,"position":500,"count":%d,`, want.button, want.count)) != len(paths) {
				log.Fatalf("the command answered %.200s", output)
			}
			return taken
		}
	}
	times := race(7, run(paths, wantSmall), run([]string{large}, wantLarge))
	r.row("2,000 files of 100 KB, on all cores", times[0].Round(time.Millisecond).String(), "one file "+times[1].Round(time.Millisecond).String(), ratio(times[1], times[0]), target{must: 1})
}
