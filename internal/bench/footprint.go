package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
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

	allocations := func(events int) float64 {
		var log bytes.Buffer
		compact.write(&log, size{events: events})
		return testing.AllocsPerRun(20, func() { shipped(log.Bytes()) })
	}
	r.row("Allocations for 200,000 more integer events", "", "", allocations(300_000)-allocations(100_000), target{atMost: true})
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

	_, peak, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid)))), "VmHWM:")
	var kibibytes float64
	must(fmt.Sscan(peak, &kibibytes))
	check(input.Close())
	check(command.Wait())
	if output.String() != want.button+"\n" {
		log.Fatalf("the command answered %q, not %s", output.String(), want.button)
	}
	return kibibytes / 1024
}
