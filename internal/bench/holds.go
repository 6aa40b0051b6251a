package main

import (
	"fmt"
	"io"
	"os"
	"strings"
)

// rolloverLog is releaseLog as fast typists write it: every third key comes up only after the next is down.
// It tells held of each hold.
func rolloverLog(held func(p press, millis int64)) keyLog {
	l := releaseLog
	var late *press
	l.name = "Holds that overlap"
	l.row = func(out io.Writer, p press) {
		release := func(p press, at int64) {
			fmt.Fprintf(out, "%s,up,%d\n", p.cell(), at)
			held(p, at-p.millis())
		}
		if late != nil && strings.EqualFold(late.key, p.key) { // A key must come up before it goes down again.
			release(*late, p.millis()-1)
			late = nil
		}
		fmt.Fprintf(out, "%s,down,%d\n", p.cell(), p.millis())
		if late != nil {
			release(*late, p.millis()+1)
		}
		late = &p
		if p.number%3 != 0 {
			release(p, p.millis()+heldMillis)
			late = nil
		}
	}
	return l
}

func holds(r *report) {
	dir := must(os.MkdirTemp("", "longpush-bench"))
	defer os.RemoveAll(dir)
	tools := startDataTools()
	defer tools.stop()
	var rule longest[string, int64]
	addHold := func(p press, millis int64) { rule.add(p.rank(), rule.last+millis) }
	for _, c := range []struct {
		keyLog
		each func(press)
	}{{releaseLog, func(p press) { addHold(p, heldMillis) }}, {rolloverLog(addHold), nil}} {
		rule = longest[string, int64]{}
		path, wantGaps := c.write(dir, keyLogSize, typing, c.each)
		gaps := repeated(func() { wantGaps.check("gaps", answerOf(solveFile(path, ""))) })
		held := repeated(func() { rule.answer().check("holds", answerOf(solveFile(path, "hold=true"))) })
		times := race(11, held, gaps)
		r.row(c.name, speed(keyLogSize, times[0]), "gaps "+speed(keyLogSize, times[1]), ratio(times[1], times[0]), target{})
		if c.name == releaseLog.name {
			c.release = "direction=up"
			tools.against(r, "The same, against the peers", held, c.keyLog, path, "", answer{fmt.Sprint(heldMillis), rule.count}, target{aim: 1})
		}
	}
}
