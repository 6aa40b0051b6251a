package main

import (
	"fmt"
	"io"
	"log"
	"os"
)

// rolloverLog is releaseLog as fast typists write it: every third key comes up only after the next is down.
func rolloverLog() keyLog {
	l := releaseLog
	var late string
	l.name = "Holds that overlap"
	l.row = func(out io.Writer, p press) {
		fmt.Fprintf(out, "%s,down,%d\n", p.cell(), p.millis())
		if late != "" && late != p.cell() {
			fmt.Fprintf(out, "%s,up,%d\n", late, p.millis()+1)
		}
		late = p.cell()
		if p.number%3 != 0 {
			fmt.Fprintf(out, "%s,up,%d\n", late, p.millis()+heldMillis)
			late = ""
		}
	}
	return l
}

func holds(r *report) {
	dir := must(os.MkdirTemp("", "longpush-bench"))
	defer os.RemoveAll(dir)
	tools := startDataTools()
	defer tools.stop()
	const query = "hold=true&release=direction=up"
	for _, l := range []keyLog{releaseLog, rolloverLog()} {
		path, want := l.write(dir, keyLogSize, typing, nil)
		gaps := repeated(func() { want.check("gaps", answerOf(solveFile(path, l.query()))) })
		held := repeated(func() {
			if got := solveFile(path, query); got.Count+got.Skipped+got.Unpaired != want.count {
				log.Fatalf("holds accounted for %d of %d presses", got.Count+got.Skipped+got.Unpaired, want.count)
			}
		})
		times := race(11, held, gaps)
		r.row(l.name, speed(keyLogSize, times[0]), "gaps "+speed(keyLogSize, times[1]), ratio(times[1], times[0]), target{must: 0.6})
		if l.name == releaseLog.name {
			l.release = "direction=up"
			tools.against(r, "The same, against the peers", held, l, path, "", answer{fmt.Sprint(heldMillis), want.count}, target{must: 1})
		}
	}
}
