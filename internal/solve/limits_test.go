package solve_test

import (
	"bytes"
	"fmt"
	"io"
	"net/url"
	"runtime"
	"strings"
	"testing"

	"github.com/longpush/longpush/internal/cases"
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

func TestLimitsOfGroups(t *testing.T) {
	study := func(groups, idSize int) io.Reader {
		log := []byte("id,key,time\n")
		for i := range groups {
			log = fmt.Appendf(log, "%0*d,a,1\n", idSize, i)
		}
		return bytes.NewReader(fmt.Appendf(log, "%0*d,a,2\n", idSize, 0))
	}
	by := cases.Options{"by": {"id"}}
	wantCode(t, outcome(t, study(100_000, 1), by), "")
	wantCode(t, outcome(t, study(100_001, 1), by), problem.TooLarge)
	wantCode(t, outcome(t, study(1, 256), by), "")
	wantCode(t, outcome(t, study(1, 256), cases.Options{"by": {"id", "key"}}), problem.TooLarge)
}

// The peak of a process varies with the collector's timing. What its groups keep does not.
func TestAGroupKeepsLittleBesidesItsNames(t *testing.T) {
	const groups, nameSize, mostBesides = 50_000, 16, 180
	log := []byte("id,key,time\n")
	for i := range 2 * groups {
		log = fmt.Appendf(log, "%016d,k%015[1]d,%d\n", i/2, i)
	}
	before := liveBytes()
	got := outcome(t, bytes.NewReader(log), cases.Options{"by": {"id"}})
	besides := (liveBytes()-before)/groups - 2*nameSize
	wantCode(t, got, "")
	if besides > mostBesides {
		t.Errorf("a group keeps %d bytes besides its names", besides)
	}
	runtime.KeepAlive(log)
}

func liveBytes() int {
	runtime.GC()
	runtime.GC() // The second empties the pools.
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestLongDocumentWithAnotherMember(t *testing.T) {
	log := `{"user":7,"keys":[` + strings.Repeat(`{"key":"a","t":1},`, 100_000) + `{"key":"b","t":9}]}`
	cases.Case{Want: cases.Members{"code": []byte(`"missing_column"`)}, Then: cases.Members{"count": []byte("100001")}}.Verify(t, func(c cases.Case) []byte {
		return encode(t, outcome(t, strings.NewReader(log), c.Options))
	})
}

func TestEventsDoNotAllocate(t *testing.T) {
	const events = 10_000
	small := solve.Tuning{Window: 150, Batch: 4} // so that an allocation at each edge shows too
	for _, form := range []struct{ start, event, end, query string }{
		{"[[0,0]", ",[%d,%d]", "]", ""},
		{`{"events":[{"key":0,"t":0}`, `, {"key": "%d", "t": %d, "on": true}`, "]}", ""},
		{"", "%d,%d\r", "", "top=100&max=1000"},
		{"", "clé%d,%d.5\n", "", "except=button=x"},
		{"", "\xe9%d;%d,5\n", "", "encoding=latin1"},
		{"user,type,key,time\n", "p1,down,k%[1]d,%[2]d\np1,up,k%[1]d,%[2]d\n", "", ""},
		{"", "10:00:00.%012[2]d - Key pressed: k%[1]d\n", "", ""},
		{"", "\"a\"\"%d\",%d\n", "", ""},
		{"", "%d\t10:00:00.%012d\n", "", "except=button=1"},
		{"", `{"type":"down","key":"\u00e9%d","at":[null],"time":%d}` + "\n", "", "where=type=down&by=type"},
	} {
		options, _ := url.ParseQuery(form.query)
		settings := cases.Options{}
		for name, values := range options {
			settings[name] = values
		}
		allocations := func(events int) float64 {
			log := []byte(form.start)
			for i := range events {
				log = fmt.Appendf(log, form.event, i*7919%1000, i*i) // each push is the longest so far
			}
			log = append(log, form.end...)
			return testing.AllocsPerRun(2, func() { wantCode(t, solveTuned(t, bytes.NewReader(log), settings, small), "") })
		}
		if more := allocations(2*events) - allocations(events); more > events/50 {
			t.Errorf("%q: %v allocations for %d more events", form.event, more, events)
		}
	}
}

// What is allocated in all bounds both the memory and the work.
func TestTheWidestRowsCostLittle(t *testing.T) {
	const most = 100 << 20 // with room for the race detector, under which short strings take more
	members := func(value string) string {
		var all []string
		for i := range 60_000 {
			all = append(all, fmt.Sprintf(`"m%d":%s`, i, value))
		}
		return strings.Join(all, ",")
	}
	event := func(time string) string { return `{"key":"a","t":` + time + "," + members("1") + "}\n" }
	for log, code := range map[string]problem.Code{
		"{" + members("[[1]]") + "}":                                            problem.MissingColumn,
		event("0") + strings.Repeat(event("1"), 19):                             "",
		strings.Repeat(strings.Repeat(",", 10_000)+"x\n", 99) + "key,time\na,1": "",
	} {
		if allocated := allocatedBy(func() { wantCode(t, outcome(t, strings.NewReader(log), nil), code) }); allocated > most {
			t.Errorf("%.30q took %d MiB", log, allocated>>20)
		}
	}
}
