package solve_test

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/longpush/longpush/internal/cases"
	"github.com/longpush/longpush/internal/solve"
)

// carefully turns the fast paths off. In a batch of one row and a window of one byte, no fingerprint serves either.
var carefully = solve.Tuning{Batch: 1, Window: 1, WantsCare: true}

// answerWith asks for the top, whose lines and times a shortcut could also get wrong.
func answerWith(t rapid.TB, log []byte, tuning solve.Tuning) string {
	t.Helper()
	got := solveTuned(t, bytes.NewReader(log), cases.Options{"top": {"2"}}, tuning)
	// Damage is found when the window reaches it, so what was read by then varies.
	if got.Error != nil && strings.Contains(got.Error.Fact, "gzip data") {
		return damaged
	}
	return string(encode(t, got))
}

const damaged = "damaged"

func checkPathsAgree(t rapid.TB, log []byte, window int) {
	t.Helper()
	want := answerWith(t, log, carefully)
	for _, tuning := range []solve.Tuning{{Window: min(max(window, 1), 60_000)}, {}} {
		if got := answerWith(t, log, tuning); got != want && want != damaged {
			t.Fatalf("%q with %+v:\nfast    %s\ncareful %s", log, tuning, got, want)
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

// leadIn is enough events for the fast paths to be running.
func leadIn() [][3]string { return slices.Repeat([][3]string{{"1", "0", "1"}}, 12) }

func TestFastPathFollowsTimesAsTheyGainDigits(t *testing.T) {
	logWith := func(shape [4]string, times ...string) []byte {
		values := leadIn()
		for _, time := range times {
			values = append(values, [3]string{"2", time, "1"})
		}
		return shapedLog(shape, values)
	}
	for _, shape := range shapes {
		for _, after := range []string{"100", "099", "0100", "1000", "10x", "98", "9"} {
			checkPathsAgree(t, logWith(shape, "9", "10", "99", after, "1000", "1000"), 1)
		}
		for _, after := range []string{"10000000", "09999999", "100000000"} {
			checkPathsAgree(t, logWith(shape, "9999998", "9999999", after, after, after), 1)
		}
	}
}

var oddValues = []string{
	"", "0", "00", "07", "-1", "+1", "1.0", "1.5", "1.", ".5", "1e2", "1,5", "1.500", "99999999", "100000000", "0.0000000000000000001",
	"9223372036854775807", "9223372036854775808", "18446744073709551617", "null", "Total", "a", "Key.up", "é", `"`, `"a"`, " ", "1 ",
	"1\x00", "1\n", "1\r", "\xb1", ":", "/", "'a'", "a-b", "Sum", "10:00:00", strings.Repeat("k", 257),
}

func TestFastPathAgreesAtEveryBoundary(t *testing.T) {
	cases.Property(t, 120, func(t *rapid.T) {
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
		want := answerWith(t, log, carefully)
		for window := start; window <= len(log)+1; window++ {
			if got := answerWith(t, log, solve.Tuning{Window: window}); got != want {
				t.Fatalf("%q through %d bytes:\nfast    %s\ncareful %s", log, window, got, want)
			}
		}
	})
}

func TestFastPathChecksEveryByteOfAnEventThatCannotWin(t *testing.T) {
	t.Parallel()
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
		"key;time\na;0,1\na;0,2\na; ,5\na;,6\n",
		"key;time\na;1\na;9\na;2\na;1.500\n",
		"key time n\na    1\n\x80",
		"n,key,time\n1,a,1\n2,a,2\nTotal,a,3\n",
		"a,5\nb,2\n2,22\nc,9\nd,3\n",
		"\t1\n\"\t\"a\t1\n\"",
		"key,time,mark\na,0\na,5\na,0,6",
		`[3,8]{"events":[[9,4]]}`,
		`[3,8]{"name":"a","at":5}{"name":"b","at":7}`,
		"[[1,9223372036854775000],[1,9223372036854775800],[1,9223372036854775805],[1,9223372036854775809],[1,1]]",
	} {
		for window := 1; window <= len(log); window++ {
			checkPathsAgree(t, []byte(log), window)
		}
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

func TestFastPathAgreesOnCellsOfSeveralLines(t *testing.T) {
	drawn, answered := 0, 0
	cases.Property(t, 3000, func(t *rapid.T) {
		drawn++
		random := cases.Random(t)
		separator, lineEnd := oneOf(random, ",", ",", ";", "\t", "|"), oneOf(random, "\n", "\r\n", "\r")
		drawCell := func() (cell string) {
			for range random.IntN(6) {
				cell += oneOf(random, "\n", "\r\n", "\r", lineEnd, lineEnd, "<p>", "5", `""`, " ", "\t", separator)
			}
			return `"` + cell + `"`
		}
		log := strings.Join([]string{"before", "key", "note", "time", "after"}, separator) + lineEnd
		for row := range 12 {
			cells := []string{drawCell(), oneOf(random, "a", "7", `"b"`, `"`+lineEnd+`"`), drawCell(), fmt.Sprint(row * row), drawCell()}
			if random.IntN(40) == 0 {
				cells[random.IntN(len(cells))] = oneOf(random, `"`, drawCell(), drawCell()+"x", "")
			}
			log += strings.Join(cells, separator) + lineEnd
		}
		checkPathsAgree(t, []byte(log), random.IntN(len(log)))

		// The last push is the longest, so its line shows that every line break before it was counted once.
		got := outcome(t, strings.NewReader(log+"x"+separator+"z"+separator+separator+"999"+separator), cases.Options{"top": {"1"}})
		if got.Error != nil {
			return
		}
		answered++
		if want := len(regexp.MustCompile(`\r\n|\r|\n`).FindAllString(log, -1)) + 1; got.Top[0].Line != want {
			t.Fatalf("%q: the last row is on line %d, not %d", log, want, got.Top[0].Line)
		}
	})
	if 2*answered < drawn {
		t.Errorf("only %d of %d logs were answered", answered, drawn)
	}
}
