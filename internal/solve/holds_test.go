package solve_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/longpush/longpush/internal/cases"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/solve"
)

// keyEvent is a row of a log that has releases: as rows of their own, or in a column of times.
type keyEvent struct {
	key, team, trial string
	time, up         int // up is absent if negative
	isRelease        bool
	line             int
}

// holdQuestion is a question with the options that concern releases.
type holdQuestion struct {
	question
	hold, restart bool
	release       string // "", "up" or "type=up"
}

func drawHoldQuestion(random *rand.Rand) holdQuestion {
	q := holdQuestion{question: drawQuestion(random, false), restart: random.IntN(2) == 0}
	q.by = [][]int{nil, {2}}[random.IntN(2)]
	q.release = []string{"", "up", "type=up", "type=up"}[random.IntN(4)]
	q.hold = q.release != "" && random.IntN(3) > 0
	return q
}

func (q holdQuestion) options() cases.Options {
	options := q.question.options(studyForm{})
	options["hold"] = cases.Values{strconv.FormatBool(q.hold)}
	if q.release != "" {
		options["release"] = cases.Values{q.release}
	}
	if q.restart {
		options["restart"] = cases.Values{"trial"}
	}
	return options
}

func (q holdQuestion) groupOf(e keyEvent) string {
	if q.by == nil {
		return ""
	}
	return e.team
}

// drawKeyEvents has repeats, lost releases, late stamps, both cases of a key, and many keys down at once.
func (q holdQuestion) drawKeyEvents(random *rand.Rand) []keyEvent {
	keys := strings.Fields("a A b 7 é É c d e f g h i j k l")[:[]int{3, 6, 16}[random.IntN(3)]]
	events := make([]keyEvent, []int{2, 10, 80, 600}[random.IntN(4)])
	clocks, trials := map[string]int{}, map[string]int{}
	for i := range events {
		e := keyEvent{key: keys[random.IntN(len(keys))], team: fmt.Sprint("t", random.IntN(3)), line: i + 2}
		group := q.groupOf(e)
		if random.IntN(40) == 0 {
			trials[group] = random.IntN(3)
		}
		clocks[group] += random.IntN(3)
		e.time = clocks[group]
		e.trial = strconv.Itoa(trials[group])
		e.up = e.time + random.IntN(8) - 2
		e.isRelease = q.release == "type=up" && (i == 1 || random.IntN(5) < 2)
		if e.isRelease {
			e.time = max(e.time-random.IntN(3), 0)
		}
		events[i] = e
	}
	return events
}

func writeKeyEvents(events []keyEvent) string {
	log := "key,time,team,trial,type,up\n"
	for _, e := range events {
		kind := map[bool]string{false: "down", true: "up"}[e.isRelease]
		up := map[bool]string{true: strconv.Itoa(e.up)}[e.up >= 0]
		log += fmt.Sprintf("%s,%d,%s,%s,%s,%s\n", e.key, e.time, e.team, e.trial, kind, up)
	}
	return log
}

// plainRun is a group's presses since its last restart.
type plainRun struct {
	trial    string
	down     map[string]keyEvent
	lastKey  string
	previous *keyEvent // the last press that was no repeat
}

// plainModel follows the rules as the manual words them.
type plainModel struct {
	holdQuestion
	runs              map[string]*plainRun
	pushes            []plainPush
	skipped, unpaired int
}

func (m *plainModel) add(press keyEvent, duration int) {
	p := plainPush{Button: []byte(jsonValue(press.key)), Duration: duration, Position: len(m.pushes), Time: press.time, Line: press.line}
	if m.by != nil {
		p.Group = map[string]string{"team": press.team}
	}
	m.pushes = append(m.pushes, p)
}

func (m *plainModel) runOf(e keyEvent) *plainRun {
	run := m.runs[m.groupOf(e)]
	if run != nil && (!m.restart || run.trial == e.trial) {
		return run
	}
	if run != nil {
		m.unpaired += len(run.down)
	}
	m.runs[m.groupOf(e)] = &plainRun{trial: e.trial, down: map[string]keyEvent{}}
	return m.runs[m.groupOf(e)]
}

func (m *plainModel) take(e keyEvent) {
	run := m.runOf(e)
	key := strings.ToLower(e.key)
	_, isDown := run.down[key]
	switch {
	case m.hold && m.release == "up" && e.up < e.time:
		m.unpaired++
	case m.hold && m.release == "up":
		m.add(e, e.up-e.time)
	case e.isRelease:
		m.takeRelease(run, e)
	case isDown && run.lastKey == key:
		m.skipped++
	default:
		m.takePress(run, e)
	}
}

func (m *plainModel) takeRelease(run *plainRun, e keyEvent) {
	key := strings.ToLower(e.key)
	press, isDown := run.down[key]
	ends := isDown && press.time <= e.time
	if ends {
		delete(run.down, key)
	}
	switch {
	case !m.hold:
		m.skipped++
	case ends:
		m.add(press, e.time-press.time)
	default:
		m.unpaired++
	}
}

func (m *plainModel) takePress(run *plainRun, e keyEvent) {
	key := strings.ToLower(e.key)
	if _, isDown := run.down[key]; isDown {
		m.unpaired++
	}
	if m.release == "type=up" {
		run.down[key] = e
		run.lastKey = key
	}
	startsAtZero := m.start == "0" || m.start == "" && m.by == nil && !m.restart
	switch {
	case m.hold:
	case run.previous != nil:
		m.add(e, e.time-run.previous.time)
	case startsAtZero:
		m.add(e, e.time)
	default:
		m.add(e, 0)
	}
	run.previous = &e
}

func (q holdQuestion) answer(events []keyEvent) cases.Members {
	m := plainModel{holdQuestion: q, runs: map[string]*plainRun{}}
	for _, e := range events {
		m.take(e)
	}
	for _, run := range m.runs {
		m.unpaired += len(run.down)
	}
	want := q.resultOf(m.pushes, m.skipped)
	if want["code"] == nil {
		want["unpaired"] = nil
		if q.hold {
			want["unpaired"] = unlessZero(m.unpaired)
		}
	}
	return want
}

func TestReleasesAgreeWithAPlainModel(t *testing.T) {
	cases.Property(t, 2000, func(rt *rapid.T) {
		random := cases.Random(rt)
		q := drawHoldQuestion(random)
		events := q.drawKeyEvents(random)
		log := writeKeyEvents(events)
		got := solveTuned(rt, strings.NewReader(log), q.options(), solve.Tuning{Batch: random.IntN(3) * 5})
		if got.Result != nil {
			got.Warnings = nil // the doubts have tests of their own
		}
		cases.Case{Want: q.answer(events)}.Check(t, encode(rt, got))
		if t.Failed() {
			rt.Fatalf("%v on %q", q.options(), log)
		}
	})
}

func TestKeysDownAreLimitedOverAllGroups(t *testing.T) {
	t.Parallel()
	options := cases.Options{"hold": {"true"}, "release": {"type=up"}, "by": {"id"}}
	for down, code := range map[int]problem.Code{100_000: "", 100_001: problem.TooLarge} {
		log := []byte("id,key,type,time\n0,a,down,0\n0,a,up,1\n")
		for i := range down {
			log = fmt.Appendf(log, "%d,k%d,down,1\n", i%3, i)
		}
		wantCode(t, outcome(t, bytes.NewReader(log), options), code)
	}
}

func TestRestartLetsItsKeysGo(t *testing.T) {
	t.Parallel()
	log := []byte("trial,key,type,time\n0,a,down,0\n0,a,up,1\n")
	for trial := range 100_001 {
		log = fmt.Appendf(log, "%d,a,down,1\n", trial)
	}
	wantCode(t, outcome(t, bytes.NewReader(log), cases.Options{"hold": {"true"}, "release": {"type=up"}, "restart": {"trial"}}), "")
}

func TestStrictCountsOnlyPresses(t *testing.T) {
	log := "key,type,time\n" + strings.Repeat("1,down,1\n1,up,1\n", push.PuzzleEvents)
	wantCode(t, outcome(t, strings.NewReader(log), cases.Options{"strict": {"true"}, "auto": {"false"}, "release": {"type=up"}}), "")
}
