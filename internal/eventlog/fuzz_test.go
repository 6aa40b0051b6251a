package eventlog

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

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
var shapes = [][4]string{
	{"[", "[%s,%s]", ",", "]"},
	{`{"events": [`, "[%s, %s]", ", ", "]}"},
	{"[\n", "  [\n    %s,\n    %s\n  ]", ",\n", "\n]"},
	{"", "[%s,%s]", "\r", ""},
	{"", `{"button":%s,"time":%s}`, "\r\n", "\r\n"},
	{"[", `{"t":"%[2]s","type":"down","key":"%[1]s"}`, ",", "]"},
	{"", "%s,%s", "\n", ""},
	{"", "%s\t%s", "\r", "\r"},
	{"key;time\r\n", "%s;%s", "\r\n", "\r\n"},
	{"n, time, key\n", "\"1\n\", %[2]s, \"%[1]s\"", "\n", "\n"},
}

func shapedLog(shape [4]string, values [][2]string) []byte {
	var events []string
	for _, v := range values {
		events = append(events, fmt.Sprintf(shape[1], v[0], v[1]))
	}
	return []byte(shape[0] + strings.Join(events, shape[2]) + shape[3])
}

func steadyValues(count int) (values [][2]string) {
	for i := range count {
		values = append(values, [2]string{fmt.Sprint(1000 - i*37%1000), fmt.Sprint(99_999_900 + 7*i)})
	}
	return values
}

func TestFastPathTakesPlainEvents(t *testing.T) {
	for _, shape := range shapes {
		got, visited := readWith(t, shapedLog(shape, steadyValues(500)), storeSize-slack, true)
		if declined := shape[3] == "\r"; got.fold.Count != 500 || visited > 3 != declined {
			t.Errorf("%q: the general path read %d of %d events", shape, visited, got.fold.Count)
		}
	}
}

var oddValues = []string{
	"", "0", "00", "07", "-1", "+1", "1.0", "1.5", "1.", ".5", "1e2", "1,5", "1.500", "99999999", "100000000", "0.0000000000000000001",
	"9223372036854775807", "9223372036854775808", "18446744073709551617", "null", "Total", "a", "Key.up", "é", `"`, `"a"`, " ", "1 ",
	"1\x00", "1\n", "1\r", "\xb1", ":", "/", "10:00:00", strings.Repeat("k", 257),
}

func TestFastPathAgreesAtEveryBoundary(t *testing.T) {
	cases.Property(t, 400, func(t *rapid.T) {
		random := cases.Random(t)
		time := rapid.SampledFrom([]int64{0, 90, 99_999_980, 1_699_999_999_990, 1<<63 - 200}).Draw(t, "start")
		suffix := rapid.SampledFrom([]string{"", "", "", ".5"}).Draw(t, "suffix")
		values := make([][2]string, 14)
		for i := range values {
			time += random.Int64N(3) * 5
			values[i] = [2]string{fmt.Sprint(random.Int64N(1e9) >> random.IntN(32)), fmt.Sprint(time, suffix)}
		}
		// Most events can't win, so most faults fall in one that can't.
		for range rapid.IntRange(0, 2).Draw(t, "odd values") {
			values[random.IntN(len(values))][random.IntN(2)] = oddValues[random.IntN(len(oddValues))]
		}
		log := shapedLog(shapes[random.IntN(len(shapes))], values)
		if random.IntN(3) == 0 {
			const strays = "09:/,]\n\r \x00"
			log[random.IntN(len(log))] = strays[random.IntN(len(strays))]
		}
		want, _ := readWith(t, log, storeSize-slack, false)
		for size := 1; size <= len(log)+1; size++ {
			if got, _ := readWith(t, log, size, true); got != want {
				t.Fatalf("%q through %d bytes:\nfast    %+v\ngeneral %+v", log, size, got, want)
			}
		}
	})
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
		f.Add(uint8(i), odd, "99999950", "5", "99999960", uint8(7*i))
		f.Add(uint8(i), "5", "99999950", "4", odd, uint8(255-i))
	}
	f.Fuzz(func(t *testing.T, shape uint8, button1, time1, button2, time2 string, size uint8) {
		values := append(steadyValues(5), [2]string{button1, time1}, [2]string{button2, time2}, [2]string{button1, time2}, [2]string{"1", time2})
		checkPathsAgree(t, shapedLog(shapes[int(shape)%len(shapes)], values), int(size)+1)
	})
}

func FuzzJSONAgreesWithEncodingJSON(f *testing.F) {
	for _, c := range cases.All(f) {
		f.Add(c.Input())
	}
	for _, seed := range []string{`"\u12g4"`, `"\u+123"`, `"\ud83d\ude00\b"`, "-", "-0", "1e+", "tru", "\"\t\"", "{,}", "[1 2]", "1\x00"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		s := jsonScanner{pinned: true, reader: &reader{window: window{src: bytes.NewReader(text), store: make([]byte, 3+slack)}}}
		value, err := s.value()
		if refusal, ok := errors.AsType[*problem.Problem](err); ok && refusal.Code == problem.TooLarge || s.failed() {
			return
		}
		valid := err == nil && s.atEnd()
		if valid != json.Valid(text) {
			t.Fatalf("%q: valid is %t here (%v)", text, valid, err)
		}
		var want string
		if valid && value.isString() && utf8.Valid(s.text(value)) && (json.Unmarshal(text, &want) != nil || want != string(s.text(value))) {
			t.Fatalf("%q: got %q, want %q", text, s.text(value), want)
		}
	})
}

// FuzzRowAgreesWithEncodingCSV leaves out what the two read differently on
// purpose: padding, a lone CR, and text that is not UTF-8.
func FuzzRowAgreesWithEncodingCSV(f *testing.F) {
	for _, seed := range []string{"a,1\nb", `"a""b",,"`, "\"a\nb\",\"\"\n", `"""`, `a"b, "c" `, "\"\r\n\"\r"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		cells := row{separator: ','}
		err := cells.split(text, true)
		want, wantErr := csv.NewReader(bytes.NewReader(text)).Read()
		if bytes.ContainsAny(text, " \t\r") || !utf8.Valid(text) || byteAt(text, 0) == '\n' || len(text) == 0 || errors.Is(wantErr, csv.ErrBareQuote) {
			return
		}
		same := func(got []byte, want string) bool { return string(got) == want }
		if (err == nil) != (wantErr == nil) || err == nil && !slices.EqualFunc(cells.values(), want, same) {
			t.Fatalf("%q: got %v (%v), want %q (%v)", text, cells.values(), err, want, wantErr)
		}
	})
}
