package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func footprint(r *report) {
	for _, zip := range []struct {
		name string
		most float64
	}{{"api", 3.5}, {"worker", 6}} {
		info := must(os.Stat(root + "/.build/" + zip.name + ".zip"))
		r.row("Zip of "+zip.name+", MB", "", "", float64(info.Size())/1e6, target{must: zip.most, atMost: true})
	}

	dir := must(os.MkdirTemp("", "longpush-bench"))
	defer os.RemoveAll(dir)
	command := build(dir, root+"/internal/cmd/longpush")
	for _, s := range []size{{name: "20 MB", bytes: 20e6}, {name: "2 GB", bytes: 2e9}} {
		r.row("The command's peak memory at "+s.name+", MiB", "", "", peakMemory(command, s), target{must: 32, atMost: true})
	}
	manyGroups(r, dir, command)

	allocations := func(events int) float64 {
		var log bytes.Buffer
		compact.write(&log, size{events: events})
		return testing.AllocsPerRun(20, func() { shipped(log.Bytes()) })
	}
	r.row("Allocations for 200,000 more integer events", "", "", allocations(300_000)-allocations(100_000), target{atMost: true, isNone: true})
}

// manyGroups reads files with the most groups that a log may have.
func manyGroups(r *report, dir, binary string) {
	const groups = 100_000
	path, _ := studyLog(func(p press) int { return p.number % groups }).write(dir, 10e6, typing, nil)
	for _, c := range []struct {
		files int
		most  float64
	}{{1, 100}, {16, 256}} {
		files, most := c.files, c.most
		command := exec.CommandContext(context.Background(), binary, append(slices.Repeat([]string{path}, files), "--by=id")...)
		command.Env = append(os.Environ(), "GOMAXPROCS=16")
		output := must(command.StdoutPipe())
		check(command.Start())
		// The last rows are still to be read, so the command is still there.
		lines := bufio.NewScanner(output)
		for range files*groups - 10_000 {
			lines.Scan()
		}
		peak := peakOf(command)
		must(io.Copy(io.Discard, output))
		check(command.Wait())
		r.row(fmt.Sprintf("The same with 100,000 groups, %d times, MiB", files), "", "", peak, target{must: most, atMost: true})
	}
}

func peakOf(command *exec.Cmd) (mebibytes float64) {
	_, peak, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid)))), "VmHWM:")
	var kibibytes float64
	must(fmt.Sscan(peak, &kibibytes))
	return kibibytes / 1024
}

// peakMemory pipes a log to the command. It asks /proc before the input ends,
// since the figure that wait gives includes this process's memory at the fork.
func peakMemory(binary string, s size) float64 {
	var output strings.Builder
	command := exec.CommandContext(context.Background(), binary)
	command.Stdout, command.Stderr = &output, os.Stderr
	input := must(command.StdinPipe())
	check(command.Start())
	buffered := bufio.NewWriterSize(input, 1<<16)
	want := compact.write(buffered, s)
	check(buffered.Flush())

	peak := peakOf(command)
	check(input.Close())
	check(command.Wait())
	if output.String() != want.button+"\n" {
		log.Fatalf("the command answered %q, not %s", output.String(), want.button)
	}
	return peak
}
