package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// run times a command on one core, and checks that its output has a part.
func run(want, binary string, args ...string) contender {
	return func() time.Duration {
		command := exec.CommandContext(context.Background(), binary, append(args, "--json")...)
		command.Env = append(os.Environ(), "GOMAXPROCS=1")
		began := time.Now()
		output := must(command.Output())
		taken := time.Since(began)
		if !bytes.Contains(output, []byte(want)) {
			log.Fatalf("%s: want %s in %.300s", command, want, output)
		}
		return taken
	}
}

// buildReleased builds a package of the release, whose source is in RELEASED.
func buildReleased(dir, path string) string {
	return build(must(os.MkdirTemp(dir, "")), filepath.Join(os.Getenv("RELEASED"), path))
}

// againstRelease races the command against that of the release.
func againstRelease(r *report) {
	dir := must(os.MkdirTemp("", "longpush-bench"))
	defer os.RemoveAll(dir)
	ours := build(dir, root+"/internal/cmd/longpush")
	released := buildReleased(dir, "internal/cmd/longpush")
	raceRelease := func(name, want string, args []string, goal target) {
		times := race(15, run(want, ours, args...), run(want, released, args...))
		r.row(name, speed(keyLogSize, times[0]), "release "+speed(keyLogSize, times[1]), ratio(times[1], times[0]), goal)
	}
	for _, l := range keyLogs {
		path, right := l.write(dir, keyLogSize, typing, nil)
		want := fmt.Sprintf(`{"button":%q,"duration":`, right.button)
		args := []string{path, "--start=first"}
		if l.where != "" {
			args = append(args, "--where="+l.where)
		}
		goal := target{must: 0.95}
		if l.isTable() {
			goal.must = 1.15
		}
		raceRelease(l.name, want, args, goal)
	}
	path, _ := releaseLog.write(dir, keyLogSize, typing, nil)
	holdArgs := []string{path, "--hold", "--release=direction=up"}
	raceRelease("The holds of presses and releases", fmt.Sprintf(`"duration":%d,`, heldMillis), holdArgs, target{must: 0.95})
}
