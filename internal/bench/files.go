package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const studyFiles, studyFileSize = 2000, 100e3

// participantLog has the columns of a public study of typing, in which each row repeats its whole sentence twice.
func participantLog(id int) keyLog {
	const keysInSentence = 47
	header := "PARTICIPANT_ID\tTEST_SECTION_ID\tSENTENCE\tUSER_INPUT\tKEYSTROKE_ID\tPRESS_TIME\tRELEASE_TIME\tLETTER\tKEYCODE\r\n"
	sentences := strings.ReplaceAll(strings.ReplaceAll(prose, `"`, ""), "é", "e")
	return keyLog{file: fmt.Sprint(id, "_keystrokes.txt"), header: header, key: "KEYCODE", time: "PRESS_TIME", timeType: "BIGINT",
		row: func(out io.Writer, p press) {
			section := p.number / keysInSentence
			sentence := strings.TrimSpace(sentences[section*7%100:][:keysInSentence])
			fmt.Fprintf(out, "%d\t%d\t%s\t%[3]s\t%d\t%d\t%d\t%s\t%d\r\n", 100_000+id, 1_000_000+20*id+section, sentence,
				50_000_000+p.number, p.millis(), p.millis()+heldMillis, strings.ReplaceAll(p.key, `"`, "'"), p.key[0])
		}}
}

// manyFiles runs the command with no option but --json, on one core and with its start-up.
func manyFiles(r *report) {
	dir := must(os.MkdirTemp("", "longpush-bench"))
	defer os.RemoveAll(dir)
	tools := startDataTools()
	defer tools.stop()
	var paths []string
	var sum int64
	for id := range studyFiles {
		pause := int64(2000 + id)
		path, _ := participantLog(id).write(dir, studyFileSize, func(random *rand.Rand, number int) int64 {
			return min(typing(random, number), pause)
		}, nil)
		paths = append(paths, path)
		sum += pause
	}
	want := answer{fmt.Sprint(sum), studyFiles}
	times := race(7,
		runOnFiles(build(dir, root+"/internal/cmd/longpush"), paths, want),
		tools.contender("Polars", participantLog(0), filepath.Join(dir, "*.txt"), "", want))
	const name, size = "2,000 files of 100 KB", studyFiles * studyFileSize
	r.row(name, speed(size, times[0]), "Polars "+speed(size, times[1]), ratio(times[1], times[0]), target{aim: 1.5})
}

// runOnFiles checks the sum of the files' longest pushes.
func runOnFiles(binary string, args []string, want answer) contender {
	return func() time.Duration {
		command := exec.CommandContext(context.Background(), binary, append([]string{"--json"}, args...)...)
		command.Env = append(os.Environ(), "GOMAXPROCS=1")
		began := time.Now()
		output := must(command.Output())
		taken := time.Since(began)
		var sum int64
		for line := range bytes.Lines(output) {
			var result struct{ Duration int64 }
			check(json.Unmarshal(line, &result))
			sum += result.Duration
		}
		want.check(binary, answer{fmt.Sprint(sum), bytes.Count(output, []byte("\n"))})
		return taken
	}
}
