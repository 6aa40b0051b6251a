package eventlog

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/longpush/longpush/internal/cases"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// reading is all that a caller can learn from a read.
type reading struct {
	fold    push.Fold
	summary Summary
	refusal string
}

// readWith reads log through a window of size bytes, and also returns how
// many events the general path visited.
func readWith(t rapid.TB, log []byte, size int, fast bool) (got reading, visited int) {
	t.Helper()
	var kind push.Kind
	config := Config{Member: func(string) error { return nil }, Visit: func(event push.Event) error {
		if visited++; visited == 1 {
			kind, got.fold.Last = event.Kind, event.Time
		}
		if event.Kind != kind {
			return invalidEvent("mixed")
		}
		if _, ok := got.fold.Add(event.Button, event.Time); !ok {
			return problem.New(problem.Unsorted, "back")
		}
		return nil
	}}
	if fast {
		config.Fold = &got.fold
	}
	// Stale digits in the store must never be taken for input.
	summary, err := read(bytes.NewReader(log), config, bytes.Repeat([]byte("1"), size+slack))
	refusal, ok := errors.AsType[*problem.Problem](err)
	switch {
	case err == nil:
		got.summary = summary
	case !ok:
		t.Fatalf("%v is not a problem", err)
	case strings.Contains(refusal.Detail, "gzip") || strings.Contains(refusal.Detail, "UTF-16 text"):
		// Damage is found when the window reaches it, so what was read by then varies.
		return reading{refusal: "damaged"}, visited
	default:
		got.refusal = fmt.Sprint(refusal.Code, refusal)
	}
	return got, visited
}

func checkPathsAgree(t rapid.TB, log []byte, size int) {
	t.Helper()
	want, _ := readWith(t, log, storeSize-slack, false)
	for _, size := range []int{size, storeSize - slack} {
		if got, _ := readWith(t, log, size, true); got != want && want.refusal != "damaged" {
			t.Fatalf("%q through %d bytes:\nfast    %+v\ngeneral %+v", log, size, got, want)
		}
	}
}

// shapes are a log's start, an event, what parts two events, and the log's end.
// An event has B for its button, T for its time and X for any other value.
var shapes = [][4]string{
	{"[", "[B,T]", ",", "]"},
	{`{"events": [`, "[B, T]", ", ", "]}"},
	{"[\n", "  [\n    B,\n    T\n  ]", ",\n", "\n]"},
	{"", "[B,T]", "\r", ""},
	{"", `{"button":B,"time":T}`, "\r\n", "\r\n"},
	{"[", `{"t":"T","type":"down","key":"B"}`, ",", "]"},
	{"", "B,T", "\n", ""},
	{"", "B\tT", "\r", "\r"},
	{"key;time\r\n", "B;T", "\r\n", "\r\n"},
	{"key;time\n0;0,0\n", "B;T,5", "\n", ""},
	{"n, time, key, note\n", `X, T, "B", "X",`, "\n", "\n"},
	{"", `{"rt":X,"key":B,"at":[null],"time":T,"note":"X"}`, "\n", ""},
}

func shapedLog(shape [4]string, values [][3]string) []byte {
	var events []string
	for _, v := range values {
		events = append(events, strings.NewReplacer("B", v[0], "T", v[1], "X", v[2]).Replace(shape[1]))
	}
	return []byte(shape[0] + strings.Join(events, shape[2]) + shape[3])
}

func steadyValues(count int) (values [][3]string) {
	for i := range count {
		values = append(values, [3]string{fmt.Sprint(1000 - i*37%1000), fmt.Sprint(99_999_900 + 7*i), fmt.Sprint(i)})
	}
	return values
}

// leadIn is enough events to tell the form by. Within those, a small window
// would grow, and so move the boundary under test.
func leadIn() [][3]string { return slices.Repeat([][3]string{{"1", "0", "1"}}, maxTitles+1) }

func TestFastPathTakesPlainEvents(t *testing.T) {
	for _, shape := range shapes {
		got, visited := readWith(t, shapedLog(shape, steadyValues(500)), storeSize-slack, true)
		if declined := shape[3] == "\r"; got.fold.Count < 500 || visited > 3 != declined {
			t.Errorf("%q: the general path read %d of %d events", shape, visited, got.fold.Count)
		}
	}
}

var oddValues = []string{
	"", "0", "00", "07", "-1", "+1", "1.0", "1.5", "1.", ".5", "1e2", "1,5", "1.500", "99999999", "100000000", "0.0000000000000000001",
	"9223372036854775807", "9223372036854775808", "18446744073709551617", "null", "Total", "a", "Key.up", "é", `"`, `"a"`, " ", "1 ",
	"1\x00", "1\n", "1\r", "\xb1", ":", "/", "'a'", "a-b", "Sum", "10:00:00", strings.Repeat("k", 257),
}

func TestFastPathAgreesAtEveryBoundary(t *testing.T) {
	cases.Property(t, 250, func(t *rapid.T) {
		random := cases.Random(t)
		time := rapid.SampledFrom([]int64{0, 90, 99_999_980, 1_699_999_999_990, 1<<63 - 200}).Draw(t, "start")
		suffix := rapid.SampledFrom([]string{"", "", "", ".5"}).Draw(t, "suffix")
		values := make([][3]string, 14)
		for i := range values {
			time += random.Int64N(3) * 5
			values[i] = [3]string{fmt.Sprint(random.Int64N(1e9) >> random.IntN(32)), fmt.Sprint(time, suffix), fmt.Sprint(i)}
		}
		// Most events can't win, so most faults fall in one that can't.
		for range rapid.IntRange(0, 2).Draw(t, "odd values") {
			values[random.IntN(len(values))][random.IntN(3)] = oddValues[random.IntN(len(oddValues))]
		}
		shape := shapes[random.IntN(len(shapes))]
		log, start := shapedLog(shape, append(leadIn(), values...)), len(shapedLog(shape, leadIn()))
		if random.IntN(3) == 0 {
			const strays = "09:/,]\n\r \x00"
			log[start+random.IntN(len(log)-start)] = strays[random.IntN(len(strays))]
		}
		want, _ := readWith(t, log, storeSize-slack, false)
		for size := start; size <= len(log)+1; size++ {
			if got, _ := readWith(t, log, size, true); got != want {
				t.Fatalf("%q through %d bytes:\nfast    %+v\ngeneral %+v", log, size, got, want)
			}
		}
	})
}

func TestFastPathChecksEveryByteOfAnEventThatCannotWin(t *testing.T) {
	for _, shape := range shapes {
		values := slices.Concat(leadIn(), [][3]string{{"1", "1710000000", "1"}, {"22", "1710000001", "2"}, {"33", "1710000002", "3"}})
		start := len(shapedLog(shape, values))
		log := shapedLog(shape, append(values, [3]string{"44", "1710000013", "4"}, [3]string{"55", "1719999999", "5"}))
		for at := start; at < len(log); at++ {
			for _, stray := range []byte("\x00\n\r \",./09:;]a\xb1\xff") {
				damaged := bytes.Clone(log)
				damaged[at] = stray
				checkPathsAgree(t, damaged, at)
			}
		}
	}
}

func TestFastPathAgreesOnLogsThatAlmostMatch(t *testing.T) {
	for _, log := range []string{
		"key,time\na,1,\"\n\"\na,2,\"\n\"\na,1\n",
		"key,time\ra,1\ra,2\r\na,1\r",
		"key;time\na;1.500\na;2.500\na;3.25\n",
		"n,key,time\n1,a,1\n2,a,2\nTotal,a,3\n",
		"[[1,9223372036854775000],[1,9223372036854775800],[1,9223372036854775805],[1,9223372036854775809],[1,1]]",
	} {
		checkPathsAgree(t, []byte(log), 1)
	}
}

// FuzzRead covers decoding, detection and both scanners: any input gives
// events or a problem, the same on the fast path and through any window.
func FuzzRead(f *testing.F) {
	for _, c := range cases.All(f) {
		f.Add(c.Input(), uint8(len(c.Name)))
	}
	f.Fuzz(func(t *testing.T, log []byte, size uint8) { checkPathsAgree(t, log, int(size)+1) })
}

// FuzzFastPath puts the fuzzer's bytes where the fast path is running.
func FuzzFastPath(f *testing.F) {
	for i, odd := range oddValues {
		f.Add(uint8(i), odd, "99999950", "5", "99999960", "1", uint8(7*i))
		f.Add(uint8(i), "5", "99999950", "4", odd, "1", uint8(255-i))
		f.Add(uint8(i), "5", "99999950", "4", "99999960", odd, uint8(i))
	}
	f.Fuzz(func(t *testing.T, shape uint8, button1, time1, button2, time2, other string, size uint8) {
		values := slices.Concat(leadIn(), steadyValues(3), [][3]string{{button1, time1, "1"}, {button2, time2, other}, {button1, time2, "2"}, {"1", time2, other}})
		log := shapedLog(shapes[int(shape)%len(shapes)], values)
		checkPathsAgree(t, log, len(log)-int(size))
	})
}
