package main

import (
	"fmt"
	"io"
	"os"
	"slices"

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
	for _, order := range []struct {
		name        string
		participant func(press) int
	}{
		{"1,000 participants in turn", func(p press) int { return p.number / 900 % studyGroups }},
		{"1,000 participants interleaved", func(p press) int { return p.number * 7919 % studyGroups }},
	} {
		l := studyLog(order.participant)
		right := studyAnswers{}
		path, _ := l.write(dir, studySize, typing, func(p press) { right.add(order.participant(p), p) })
		want := right.sumOfGroups()
		ours := repeated(func() { want.check("longpush", sumOfGroups(solveFile(path, "by=id"))) })
		tools.against(r, order.name, ours, l, path, "id", want, target{aim: 1.5})
	}
}

// studyAnswers is the rule for each participant.
type studyAnswers map[int]*longest[string, int64]

func (s studyAnswers) add(participant int, p press) {
	if s[participant] == nil {
		s[participant] = &longest[string, int64]{last: p.millis()}
	}
	s[participant].add(p.rank(), p.millis())
}

func (s studyAnswers) sumOfGroups() answer {
	var sum int64
	for _, group := range s {
		sum += group.duration
	}
	return answer{fmt.Sprint(sum), len(s)}
}

func sumOfGroups(result *solve.Result) answer {
	var sum int64
	for group := range result.Groups {
		sum += group.Duration.Whole
	}
	return answer{fmt.Sprint(sum), len(slices.Collect(result.Groups))}
}
