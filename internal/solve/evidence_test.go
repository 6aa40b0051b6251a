package solve_test

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/longpush/longpush/internal/cases"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/solve"
)

// These tests generate logs whose truth is known. A short one can't always show it, so they bound how many are missed.
// Run them with -v for the rates by kind, and with -evidence.logs for more logs.

var (
	evidenceLogs = flag.Int("evidence.logs", 2000, "how many logs of each length the tests of evidence generate")
	evidenceSeed = flag.Uint64("evidence.seed", 3386, "the seed of those logs")
)

// length is a range of rows, and the share of logs of so many that may be wrong or needlessly refused.
type length struct {
	least, most int
	allowed     float64
}

var lengths = []length{{6, 40, 0.06}, {41, 1200, 0.005}}

// draw favours the short end, where the evidence is thinnest.
func (l length) draw(random *rand.Rand) int {
	share := random.Float64()
	if l.most > 100 {
		share *= share * share
	}
	return l.least + int(share*float64(l.most-l.least+1))
}

// checkRate runs a trial on many logs of each length. A trial returns its kind, and whether it came out right.
func checkRate(t *testing.T, trial func(t *testing.T, random *rand.Rand, rows int) (kind string, isRight bool)) {
	t.Parallel()
	logs := *evidenceLogs
	if testing.Short() {
		logs /= 5
	}
	for _, length := range lengths {
		random := rand.New(rand.NewPCG(*evidenceSeed, uint64(length.least)))
		tried, missed := map[string]int{}, map[string]int{}
		misses := 0
		for range logs {
			kind, isRight := trial(t, random, length.draw(random))
			tried[kind]++
			if !isRight {
				missed[kind]++
				misses++
			}
		}
		for _, kind := range slices.Sorted(maps.Keys(missed)) {
			t.Logf("  %s: %d of %d", kind, missed[kind], tried[kind])
		}
		rate := float64(misses) / float64(logs)
		t.Logf("%d to %d rows: %.2f%% missed", length.least, length.most, 100*rate)
		if rate > length.allowed {
			t.Errorf("want at most %.1f%%", 100*length.allowed)
		}
	}
}

// stroke is a row of a generated log.
type stroke struct {
	key    string
	time   int
	action action
}

type action int

const (
	pressed action = iota
	released
	moved
)

// typist says what a generated log has besides its presses.
type typist struct {
	hasReleases, repeats, losesReleases, moves, hasOneButton bool
}

// strokes returns a number of rows. Keys may overlap, but none is pressed again while it is down.
func (ty typist) strokes(random *rand.Rand, rows int) (all []stroke) {
	keys := strings.Fields("a s d f j k l e i o n t")[:2+random.IntN(11)]
	if ty.hasOneButton {
		keys = keys[:1]
	}
	upAt := map[string]int{}
	for time := 100; len(all) < rows+2; time += 70 + random.IntN(400) {
		key := oneOf(random, keys...)
		time = max(time, upAt[key]+10)
		all = append(all, stroke{key, time, pressed})
		if ty.repeats && random.IntN(3) == 0 {
			time += 500 - 33
			for range 2 + random.IntN(12) {
				time += 33
				all = append(all, stroke{key, time, pressed})
			}
		}
		upAt[key] = time + 20 + random.IntN(110)
		if isLost := ty.losesReleases && random.IntN(10) == 0; ty.hasReleases && !isLost {
			all = append(all, stroke{key, upAt[key], released})
		}
		for range random.IntN(3) {
			if ty.moves {
				all = append(all, stroke{key, time + 1 + random.IntN(200), moved})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b stroke) int { return cmp.Compare(a.time, b.time) })
	return all[:rows]
}

func writeStrokes(strokes []stroke, others ...column) []byte {
	log := []byte("key,time")
	for _, other := range others {
		log = fmt.Append(log, ",", other.name)
	}
	for row, s := range strokes {
		log = fmt.Appendf(log, "\n%s,%d", s.key, s.time)
		for _, other := range others {
			log = fmt.Append(log, ",", other.value(row))
		}
	}
	return log
}

// answerOf writes what the manual promises to be the same, or the refusal's code.
func answerOf(got solve.Outcome) string {
	if got.Error != nil {
		return string(got.Error.Code)
	}
	return fmt.Sprint(got.Button, got.Duration, got.Position, got.Count)
}

func with(options cases.Options, more ...problem.Option) cases.Options {
	sum := cases.Options{}
	maps.Copy(sum, options)
	for _, one := range more {
		sum[string(one.Name)] = append(slices.Clip(sum[string(one.Name)]), one.Value)
	}
	return sum
}

// solveEveryWay fails unless describe changes nothing, and auto=false with what was applied gives the same gap and hold.
func solveEveryWay(t *testing.T, log []byte) solve.Outcome {
	t.Helper()
	ask := func(options cases.Options) solve.Outcome { return outcome(t, bytes.NewReader(log), options) }
	plain := ask(nil)
	if described := ask(cases.Options{"describe": {"true"}}); answerOf(described) != answerOf(plain) {
		t.Fatalf("%s\ngave %s, but %s with describe", log, answerOf(plain), answerOf(described))
	}
	hold := cases.Options{"hold": {"true"}}
	for i, got := range []solve.Outcome{plain, ask(hold)} {
		if got.Error != nil {
			continue
		}
		manual := with([]cases.Options{nil, hold}[i], got.Applied.With("auto", "false")...)
		if again := ask(manual); answerOf(again) != answerOf(got) {
			t.Fatalf("%s\ngave %s, but %s with %v", log, answerOf(got), answerOf(again), manual)
		}
	}
	return plain
}

// unrelated holds columns that say nothing of the buttons: their usual name, and their values.
var unrelated = []struct {
	kind, name string
	values     []string
}{
	{"phases", "phase", []string{"stimulus", "break"}},
	{"phases", "trial_type", []string{"practice", "main", "break"}},
	{"phases", "stage", []string{"hold", "release"}},
	{"colours", "color", []string{"R", "G", "B"}},
	{"colours", "ink", []string{"red", "green"}},
	{"letters", "letter", []string{"D", "R", "P", "U", "K"}},
	{"letters", "shown", []string{"X", "O"}},
	{"locks", "caps_lock", []string{"on", "off"}},
	{"locks", "num_lock", []string{"OFF", "ON"}},
	{"directions", "arrow", []string{"left", "right", "up", "down"}},
	{"directions", "motion", []string{"up", "down"}},
	{"directions", "hand", []string{"L", "R"}},
	{"flags", "correct", []string{"1", "0"}},
	{"flags", "shiftKey", []string{"false", "true"}},
	{"statuses", "result", []string{"ok", "error"}},
	{"statuses", "link", []string{"ok", "late", "timeout"}},
	{"titles", "window", []string{"Inbox", "Release notes", "Sign up", "Press kit"}},
	{"titles", "app", []string{"Break timer", "Key Release FAQ"}},
}

// drawUnrelated returns a column whose values come at random, or seldom differ, or last for some rows.
func drawUnrelated(random *rand.Rand) (kind string, _ column) {
	source := unrelated[random.IntN(len(unrelated))]
	name := oneOf(random, source.name, source.name, "type", "state")
	style := random.IntN(3)
	value := source.values[0]
	return source.kind, column{name, func(int) string {
		isUsual := random.IntN(6) > 0
		switch {
		case style == 1 && isUsual:
			value = source.values[0]
		case style == 2 && isUsual:
		default:
			value = oneOf(random, source.values...)
		}
		return value
	}}
}

func stateColumn(name string, strokes []stroke, words [3]string) column {
	return column{name, func(row int) string { return words[strokes[row].action] }}
}

func TestAnUnrelatedColumnChangesNothing(t *testing.T) {
	checkRate(t, func(t *testing.T, random *rand.Rand, rows int) (string, bool) {
		ty := typist{hasReleases: random.IntN(3) == 0}
		strokes := ty.strokes(random, rows)
		var columns []column
		if ty.hasReleases {
			columns = append(columns, stateColumn("event", strokes, [3]string{"keydown", "keyup"}))
		}
		want := outcome(t, bytes.NewReader(writeStrokes(strokes, columns...)), nil)
		if want.Error != nil {
			t.Fatalf("the log is refused without the column: %v", want.Error)
		}
		kind, other := drawUnrelated(random)
		got := solveEveryWay(t, writeStrokes(strokes, append(columns, other)...))
		return kind, answerOf(got) == answerOf(want)
	})
}

// vocabularies holds ways to write a press, a release and a move.
var vocabularies = []struct {
	kind, name string
	words      [3]string
}{
	{"sure words", "type", [3]string{"keydown", "keyup", "mousemove"}},
	{"sure words", "x", [3]string{"Pressed", "Released", "Drag"}},
	{"sure words", "pressed", [3]string{"True", "False", ""}},
	{"weak words", "event", [3]string{"down", "up", "move"}},
	{"weak words", "x", [3]string{"make", "break", "scan"}},
	{"weak words", "kind", [3]string{"KEY_DOWN", "KEY_UP", "MOTION"}},
	{"no words", "state", [3]string{"1", "0", "2"}},
	{"no words", "pin", [3]string{"LOW", "HIGH", "FLOAT"}},
	{"no words", "Aktion", [3]string{"gedrückt", "losgelassen", "bewegt"}},
}

func TestTrueReleasesAreNeverCountedAsPresses(t *testing.T) {
	checkRate(t, func(t *testing.T, random *rand.Rand, rows int) (string, bool) {
		trait := oneOf(random, "plain", "heavy repeats", "lost releases", "moves", "one button")
		ty := typist{true, trait == "heavy repeats", trait == "lost releases", trait == "moves", trait == "one button"}
		strokes := ty.strokes(random, rows)
		vocabulary := vocabularies[random.IntN(len(vocabularies))]
		log := writeStrokes(strokes, stateColumn(vocabulary.name, strokes, vocabulary.words))
		kind := vocabulary.kind + ", " + trait

		got := solveEveryWay(t, log)
		if !slices.ContainsFunc(strokes, func(s stroke) bool { return s.action == released }) {
			return kind, got.Error == nil // The log was cut before its first release.
		}
		want := answerOf(outcome(t, bytes.NewReader(log), cases.Options{
			"release": {vocabulary.name + "=" + vocabulary.words[released]},
			"where":   {vocabulary.name + "=" + vocabulary.words[pressed]},
			"repeats": {"true"},
		}))
		return kind, leadsTo(t, want, log, nil)
	})
}

// leadsTo reports whether a log has an answer, at once or by way of the choices of its questions.
func leadsTo(t *testing.T, want string, log []byte, options cases.Options) bool {
	t.Helper()
	got := outcome(t, bytes.NewReader(log), options)
	if got.Error == nil || got.Error.Code != problem.Ambiguous {
		return answerOf(got) == want
	}
	return slices.ContainsFunc(got.Error.Choices, func(choice problem.Options) bool { return leadsTo(t, want, log, with(options, choice...)) })
}
