package main

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const largestBody = 64 << 20

// run times a command on one core, and checks that its output has a part.
func run(want, binary string, args ...string) contender {
	return func() time.Duration {
		command := exec.CommandContext(context.Background(), binary, append(args, "--json")...)
		command.Env = append(os.Environ(), "GOMAXPROCS=1")
		began := time.Now()
		output, _ := command.Output() // a refusal is an answer too
		taken := time.Since(began)
		if !bytes.Contains(output, []byte(want)) {
			log.Fatalf("%s: want %s in %.300s", command, want, output)
		}
		return taken
	}
}

// againstReleased races the command against that of the release, whose source is in RELEASED.
func againstReleased(r *report) {
	dir := must(os.MkdirTemp("", "longpush-bench"))
	defer os.RemoveAll(dir)
	ours := build(dir, root+"/internal/cmd/longpush")
	released := build(must(os.MkdirTemp(dir, "")), os.Getenv("RELEASED")+"/internal/cmd/longpush")
	writePairs := func(s size) (path, want string) {
		file := must(os.Create(filepath.Join(dir, s.name)))
		out := bufio.NewWriter(file)
		right := compact.write(out, s)
		check(out.Flush())
		check(file.Close())
		return file.Name(), `{"button":` + right.button + ","
	}
	tiny, wantTiny := writePairs(fourEvents)
	for s, rounds := range map[size]int{fourMB: 201, twoHundredMB: 15} {
		path, want := writePairs(s)
		times := race(rounds, run(want, ours, path), run(wantTiny, ours, tiny), run(want, released, path), run(wantTiny, released, tiny))
		now, then := times[0]-times[1], times[2]-times[3]
		r.row("Integer pairs, less start-up, "+s.name, speed(s.bytes, now), "release "+speed(s.bytes, then), ratio(then, now), target{must: 0.8, aim: 1})
	}

	path := filepath.Join(dir, "slow")
	check(os.WriteFile(path, slowLogs[0].text(), 0o600))
	// The release parsed this value again for each row, so its length sets no bound.
	slowWhere := "--where=time=1." + strings.Repeat("0", 100)
	first := slowLogs[0].want
	times := race(5, run(first, ours, path), run(first, released, path), run(first, released, path, slowWhere))
	seconds := func(taken time.Duration) string { return taken.Round(time.Millisecond).String() }
	r.row("The release's slowest log, without options", seconds(times[0]), "release "+seconds(times[1]), ratio(times[1], times[0]), target{must: 3, aim: 10})
	then := times[2]
	var slowest time.Duration
	for _, l := range slowLogs {
		check(os.WriteFile(path, l.text(), 0o600))
		taken := race(3, run(l.want, ours, append(l.flags, path)...))[0]
		r.row("64 MiB of "+l.name+", seconds", "", "", taken.Seconds(), target{})
		slowest = max(slowest, taken)
	}
	r.row("The slowest of each, with any options", seconds(slowest), "release "+seconds(then), ratio(then, slowest), target{must: 3, aim: 10})
}

// slowLog is the shortest rows that take some slow path.
type slowLog struct {
	name, start, rows, want string
	flags                   []string
}

func (l slowLog) text() []byte {
	return append([]byte(l.start), bytes.Repeat([]byte(l.rows), (largestBody-len(l.start))/len(l.rows))...)
}

func manyFlags(name, format string) (flags []string) {
	for i := range 16 {
		flags = append(flags, "--"+name+"="+fmt.Sprintf(format, i))
	}
	return flags
}

// slowLogs starts with the release's slowest.
var slowLogs = []slowLog{
	{name: "Windows-1252", rows: "\xe9,1\n", want: `{"button":"é",`},
	{name: "the same with every option", start: "key,time\n", rows: "\xe9,1\n\xe8,1\n", want: `{"button":"è",`, flags: slices.Concat(
		[]string{"--by=key", "--by=time", "--by=1", "--by=2", "--top=1000", "--max=5", "--where=time=1." + strings.Repeat("0", 100), "--except=key=" + strings.Repeat("9", 100_000)},
		manyFlags("where", "time=%d1")[1:], manyFlags("except", "key=%dé")[1:])},
	{name: "blank rows", start: "a,1\n", rows: "\n", want: `{"button":"a",`},
	{name: "rows without a button", start: "time,key\n1,a\n", rows: "1\n", want: `{"button":"a",`},
	{name: "spaces between values", rows: "a 1\n", want: `{"button":"a",`},
	{name: "exponents", rows: "a;1e0\n", want: `{"button":"a",`},
	{name: "changing minutes", start: "id,key,time\n", rows: "1,a,0:00:00\n2,a,0:01:00\n", want: `{"button":"a",`, flags: []string{"--by=id"}},
	{name: "changing objects", start: `{"key":1,"t":1,"x0":1}`, rows: `{}{"a":1}{"b":1}{"c":1}{"d":1}{"e":1}`, want: `"missing_column"`, flags: manyFlags("except", "x%d=1")},
}
