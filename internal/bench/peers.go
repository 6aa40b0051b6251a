package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/longpush/longpush/internal/solve"
)

const keyLogSize = 50e6

// dataTools is Polars and DuckDB, in a process that has already started.
type dataTools struct {
	process  *exec.Cmd
	requests io.WriteCloser
	replies  *json.Decoder
}

func startDataTools() *dataTools {
	process := exec.CommandContext(context.Background(), os.Getenv("PEERS_PYTHON"), "peers.py")
	process.Stderr = os.Stderr
	t := &dataTools{process, must(process.StdinPipe()), json.NewDecoder(must(process.StdoutPipe()))}
	check(process.Start())
	return t
}

func (t *dataTools) stop() {
	check(t.requests.Close())
	check(t.process.Wait())
}

func (t *dataTools) contender(peer string, l keyLog, path, by string, want answer) contender {
	return func() time.Duration {
		check(json.NewEncoder(t.requests).Encode(map[string]string{
			"peer": peer, "path": path, "key": l.key, "time": l.time, "time_type": l.timeType, "where": l.where, "by": by,
			"release": l.release,
		}))
		var reply struct {
			Winner      string
			Count       int
			Nanoseconds time.Duration
		}
		check(t.replies.Decode(&reply))
		want.check(peer, answer{reply.Winner, reply.Count})
		return reply.Nanoseconds
	}
}

// against reports ours against the faster of the two tools.
func (t *dataTools) against(r *report, measure string, ours contender, l keyLog, path, by string, want answer, goal target) {
	times := race(9, ours, t.contender("Polars", l, path, by, want), t.contender("DuckDB", l, path, by, want))
	size := int(must(os.Stat(path)).Size())
	figure := ratio(min(times[1], times[2]), times[0])
	r.row(measure, speed(size, times[0]), fmt.Sprintf("Polars %.0f, DuckDB %.0f", perSecond(size, times[1]), perSecond(size, times[2])), figure, goal)
}

// solveFile reads from the file, as the peers do.
func solveFile(path, query string) *solve.Result {
	file := must(os.Open(path))
	defer file.Close()
	return solveLog(file, query)
}

func keyLogsAgainstPeers(r *report) {
	dir := must(os.MkdirTemp("", "longpush-bench"))
	defer os.RemoveAll(dir)
	tools := startDataTools()
	defer tools.stop()
	for _, l := range keyLogs {
		path, want := l.write(dir, keyLogSize, typing, nil)
		ours := repeated(func() { want.check("longpush", answerOf(solveFile(path, ""))) })
		goal := target{aim: 1} // On a table, the ratio depends on the processor.
		if l.name == dateLog.name || l.name == browserLog.name {
			goal = target{must: 1, aim: 2}
		}
		tools.against(r, l.name, ours, l, path, "", want, goal)
	}
}
