package evidence_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/evidence"
)

// parse reads rows such as +a5, a press of a at 5. A minus is a release, a dot neither, and a capital key is in a second run.
func parse(text string) (log evidence.Log, claim evidence.Claim) {
	var actions []evidence.Action
	for row := range strings.FieldsSeq(text) {
		time, _ := strconv.ParseInt(row[2:], 10, 64)
		run := 0
		if row[1] < 'a' {
			run = 1
		}
		log = append(log, evidence.Row{Key: int(row[1]), Run: run, Time: clock.Time{Whole: time}})
		actions = append(actions, map[byte]evidence.Action{'+': evidence.Press, '-': evidence.Release}[row[0]])
	}
	return log, evidence.Claim{ActionOf: func(row int) evidence.Action { return actions[row] }}
}

func TestPairsAndFaults(t *testing.T) {
	for _, c := range []struct {
		name, log     string
		pairs, faults int
	}{
		{"keys that overlap", "+a +b -a .a -b", 2, 0},
		{"a release of a key that is up", "+a -a -a", 1, 1},
		{"a new press of a key that is down", "+a +b +a -a -b", 2, 1},
		{"releases before the first press", "-a -b +a -a", 1, 0},
		{"a key that comes up twice before it", "-a -a +b -b", 1, 0},
		{"three times", "-a -a -a +b -b", 1, 1},
		{"each run has its own first press", "+a -B +B -B -a", 2, 0},
		{"keys that are still down", "+a -a +b +c", 1, 0},
		{"repeats that speed up", "+a0 +a301 +a350 +a450 -a", 1, 0},
		{"repeats that speed up too little", "+a0 +a300 +a350 +a450 -a", 1, 1},
		{"a lone repeat", "+a0 +a500 -a +a", 1, 1},
		{"repeats at the end", "+a0 +a1 +a2", 0, 1},
		{"repeats around another run's", "+a0 +B1 +a500 +B501 +a530 +B531", 0, 0},
	} {
		log, claim := parse(c.log)
		if got := log.Test(claim); got != (evidence.Count{Pairs: c.pairs, Faults: c.faults}) {
			t.Errorf("%s: got %+v", c.name, got)
		}
	}
}

func TestTrustedRepeatsAreNoFaults(t *testing.T) {
	log, claim := parse("+a0 +a1 +a2 -a")
	claim.TrustsRepeats = true
	if got := log.Test(claim); got != (evidence.Count{Pairs: 1}) {
		t.Errorf("got %+v", got)
	}
}

func TestAsOneKeyKeepsTheRunsApart(t *testing.T) {
	log, claim := parse("+a +B -c -D")
	if got := log.AsOneKey().Test(claim); got != (evidence.Count{Pairs: 2}) {
		t.Errorf("got %+v", got)
	}
}

func TestAFaultUndoesThreePairs(t *testing.T) {
	if got := (evidence.Count{Pairs: 7, Faults: 2}).Score(); got != 1 {
		t.Errorf("got %d", got)
	}
}
