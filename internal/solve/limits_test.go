package solve_test

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/solve"
)

// endless repeats a text, and counts what was read of it.
type endless struct {
	text string
	read int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = e.text[(e.read+i)%len(e.text)]
	}
	e.read += len(p)
	return len(p), nil
}

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestEndlessInputIsRefusedEarly(t *testing.T) {
	for _, input := range [][2]string{
		{"", "x"}, {"", "1"}, {"", ","}, {"", `"`}, {"", " "}, {"", "["}, {"", `{"a":`}, {`"`, "x\n"}, {"", "\x00"},
		{"key,time\n", "x"}, {"key,time\n", ","}, {"key,time\na,", "1"}, {"key,time\n\"", "a,1\n"}, {"1,2\n3,4\n", "k"},
		{"[[1,2],[3,4],[", "1"}, {"[[1,2],[3,4],[5,", "6"}, {"[[1,0.", "1"}, {`[["`, "x"}, {"[[", "1,"}, {"[[1,", " "}, {"[", "1,"},
		{`{"a":"`, `\n`}, {`{"a":[`, "1,"}, {"{", `"a":1,`}, {`{"events":[[1,2]],"a":"`, "x"}, {`{"events":[[1,2]],"a":`, "1"},
		{`[{"key":1,"time":1,"a":`, "["}, {"\xff\xfe", "x\x00"},
	} {
		t.Run(fmt.Sprintf("%q", input), func(t *testing.T) {
			rest := &endless{text: input[1]}
			allocated := allocatedBy(func() {
				wantCode(t, outcome(t, io.MultiReader(strings.NewReader(input[0]), io.LimitReader(rest, 100e6)), nil), problem.TooLarge)
			})
			if rest.read > 3<<20 || allocated > 48<<20 {
				t.Errorf("read %d bytes and allocated %d", rest.read, allocated)
			}
		})
	}
}

func TestUnitLimitIsExact(t *testing.T) {
	for _, form := range []struct{ before, unitStart, unitEnd, after string }{
		{"key,time,note\r\n", "a,1,", "", "\r\nb,2,\r\n"},
		{"key,time,note\n", `a,1,"`, `"`, ""},
		{"[[1,1], ", `{"key":1,"time":2,"note":"`, `"}`, "]"},
		{"", `{"key":1,"time":2,"note":"`, `"}`, "\n"},
	} {
		for over, code := range []problem.Code{"", problem.TooLarge} {
			filling := strings.Repeat("x", 1<<20+over-len(form.unitStart+form.unitEnd))
			wantCode(t, outcome(t, strings.NewReader(form.before+form.unitStart+filling+form.unitEnd+form.after), nil), code)
		}
	}
}

func TestLongStretchesWithoutEvents(t *testing.T) {
	blank := strings.Repeat(" \n", 1<<20)
	for _, log := range []string{
		blank + "[[1,2]," + blank + "[2,5]]" + blank,
		blank + "key,time\n1,2\n" + blank + "2,5\n" + blank,
		"1,2\n" + blank + "2,5\n",
		`{"events":[[1,2],[2,5]],"more":[` + strings.Repeat(`"x",`, 1<<20) + "1]}",
	} {
		if got := outcome(t, strings.NewReader(log), nil); got.Error != nil || got.Count != 2 {
			t.Errorf("%.30q gave %s", strings.TrimSpace(log), encode(t, got))
		}
	}
}

func TestUnzippedLimit(t *testing.T) {
	const limit = 1 << 20
	log := bytes.Repeat([]byte("1,2\n"), limit/4)
	for name, c := range map[string]struct {
		zipped []byte
		code   problem.Code
	}{
		"at the limit":           {zip(log), ""},
		"over it":                {zip(append(log, '\n')), problem.TooLarge},
		"over it, and not a log": {zip(append([]byte("[}"), log...)), problem.TooLarge},
		"over it in two members": {append(zip(log), zip([]byte("\n"))...), problem.TooLarge},
		"cut short":              {append(zip(log)[:100], 0xff, 0xff, 0xff, 0xff), problem.Syntax},
	} {
		t.Run(name, func(t *testing.T) {
			got, _ := solve.OutcomeOf(solve.Solve(bytes.NewReader(c.zipped), solve.Options{MaxUnzipped: limit}))
			wantCode(t, got, c.code)
		})
	}
}

func TestIntegerEventsDoNotAllocate(t *testing.T) {
	const events = 20_000
	for _, form := range [][2]string{{"[[0,0]", ",[%d,%d]"}, {"", "%d,%d\n"}, {"", "%d,%d\r"}, {"", `{"button":%d,"time":%d}` + "\n"}} {
		log := []byte(form[0])
		for i := range events {
			log = fmt.Appendf(log, form[1], i*7919%1000, i*i) // each push is the longest so far
		}
		if form[0] != "" {
			log = append(log, ']')
		}
		allocations := testing.AllocsPerRun(2, func() { wantCode(t, outcome(t, bytes.NewReader(log), nil), "") })
		if allocations > events/100 {
			t.Errorf("%q: %v allocations for %d events", form[1], allocations, events)
		}
	}
}
