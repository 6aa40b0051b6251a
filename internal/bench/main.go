// Command bench measures longpush against its peers.
//
// It generates its logs, checks every contender's answer, and prints a row for
// each figure. It fails if one is under its floor. A floor is kept only where it
// holds with room on any processor, and the other figures have aims. Run it with
// make bench; an argument keeps only the sections whose names contain it.
// Start reading at main, and then at race.
package main

import (
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"
)

// root is the project's folder, seen from this one.
const root = "../.."

func main() {
	log.SetFlags(0)
	runtime.GOMAXPROCS(1) // A small Lambda function has no second core to collect garbage on.
	fmt.Println(runtime.Version(), runtime.GOOS+"/"+runtime.GOARCH)
	var r report
	for _, section := range []struct {
		name string
		run  func(*report)
	}{
		{"key logs", keyLogsAgainstPeers}, {"holds", holds}, {"study", study}, {"many files", manyFiles},
		{"pairs", pairs}, {"invocation", invocations}, {"cold start", coldStarts}, {"footprint", footprint},
	} {
		if len(os.Args) < 2 || strings.Contains(section.name, os.Args[1]) {
			fmt.Printf("\n%-48s %14s %28s %9s %6s %6s\n", strings.ToUpper(section.name), "longpush", "peer", "figure", "floor", "aim")
			section.run(&r)
		}
	}
	if r.misses > 0 {
		log.Fatalf("\n%d figures miss what they must reach", r.misses)
	}
}

type report struct{ misses int }

// target is what a figure must reach and should reach. The zero value asks nothing.
type target struct {
	must, aim float64
	// atMost is true of a figure that should be low, such as a size.
	atMost bool
	// isNone demands a figure of 0, which must alone would take for no floor.
	isNone bool
}

func (r *report) row(measure, ours, peer string, figure float64, t target) {
	reaches := func(bound float64) bool {
		if t.atMost {
			return figure <= bound
		}
		return figure >= bound
	}
	required, aim, verdict := "", "", ""
	hasFloor := t.must != 0 || t.isNone
	if hasFloor {
		required = fmt.Sprint(t.must)
	}
	if t.aim != 0 {
		aim = fmt.Sprint(t.aim)
	}
	if hasFloor && !reaches(t.must) {
		verdict = "MISSED"
		r.misses++
	} else if t.aim != 0 && !reaches(t.aim) {
		verdict = "short of the aim"
	}
	fmt.Printf("%-48s %14s %28s %9.2f %6s %6s  %s\n", measure, ours, peer, figure, required, aim, verdict)
}

// contender does the work once, checks its answer, and returns the time taken.
type contender func() time.Duration

// repeated times work in batches long enough for the clock and the collector.
func repeated(work func()) contender {
	work()
	return func() time.Duration {
		runtime.GC() // Nobody pays for another's garbage.
		began, runs := time.Now(), 0
		for batch := 1; time.Since(began) < 40*time.Millisecond; batch = runs/2 + 1 {
			for range batch {
				work()
			}
			runs += batch
		}
		return time.Since(began) / time.Duration(runs)
	}
}

// race runs the contenders in turn, and returns a typical time for each. The
// machine's speed drifts, so each is compared with the first in the same round.
func race(rounds int, contenders ...contender) []time.Duration {
	var firsts []float64
	ratios := make([][]float64, len(contenders))
	for round := range rounds {
		for i, run := range contenders {
			taken := float64(run())
			if i == 0 {
				firsts = append(firsts, taken)
			}
			ratios[i] = append(ratios[i], taken/firsts[round])
		}
	}
	var times []time.Duration
	for i := range contenders {
		times = append(times, time.Duration(median(ratios[i])*median(firsts)))
	}
	return times
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func perSecond(bytes int, taken time.Duration) float64 { return float64(bytes) / 1e6 / taken.Seconds() }

func speed(bytes int, taken time.Duration) string {
	return fmt.Sprintf("%.0f MB/s", perSecond(bytes, taken))
}

func ratio(a, b time.Duration) float64 { return float64(a) / float64(b) }

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
