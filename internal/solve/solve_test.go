package solve_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/longpush/longpush/internal/cases"
	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/solve"
)

func solveTuned(t rapid.TB, log io.Reader, settings cases.Options, tuning solve.Tuning) solve.Outcome {
	t.Helper()
	var options solve.Options
	var result *solve.Result
	err := options.SetQuery(cases.Case{Options: settings}.Query())
	if err == nil {
		result, err = solve.SolveTuned(log, options, tuning)
	}
	got, err := solve.OutcomeOf(result, err)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func outcome(t rapid.TB, log io.Reader, settings cases.Options) solve.Outcome {
	t.Helper()
	return solveTuned(t, log, settings, solve.Tuning{})
}

func encode(t rapid.TB, got solve.Outcome) []byte {
	t.Helper()
	var encoded bytes.Buffer
	if err := solve.Encode(&encoded, got); err != nil {
		t.Fatal(err)
	}
	return encoded.Bytes()
}

func wantCode(t *testing.T, got solve.Outcome, code problem.Code) {
	t.Helper()
	if got.Error == nil && code != "" || got.Error != nil && got.Error.Code != code {
		t.Errorf("want code %q, got %.300s", code, encode(t, got))
	}
}

func TestCases(t *testing.T) {
	cases.Run(t, func(t *testing.T, c cases.Case) {
		c.Verify(t, func(c cases.Case) []byte { return encode(t, outcome(t, bytes.NewReader(c.Input()), c.Options)) })
		c.Check(t, encode(t, outcome(t, iotest.DataErrReader(iotest.OneByteReader(bytes.NewReader(c.Input()))), c.Options)))
	})
}

// Each byte of a case comes to lie at the edge of a window, and each row at that of a batch.
func TestCasesThroughSmallWindowsAndBatches(t *testing.T) {
	t.Parallel()
	cases.Run(t, func(t *testing.T, c cases.Case) {
		want := encode(t, outcome(t, bytes.NewReader(c.Input()), c.Options))
		for window := 1; window <= min(len(c.Input()), 150); window++ {
			tuning := solve.Tuning{Window: window, Batch: window % 4}
			if got := solveTuned(t, bytes.NewReader(c.Input()), c.Options, tuning); !bytes.Equal(encode(t, got), want) {
				t.Fatalf("with %+v:\ngot  %s\nwant %s", tuning, encode(t, got), want)
			}
		}
	})
}

// Only a failed read is an error, so whatever the options, a log that ends early is refused or answered.
func TestEveryStartOfACaseHasAnOutcome(t *testing.T) {
	t.Parallel()
	cases.Run(t, func(t *testing.T, c cases.Case) {
		for size := range min(len(c.Input()), 60) {
			got := outcome(t, bytes.NewReader(c.Input()[:size]), c.Options)
			if (got.Result == nil) == (got.Error == nil) {
				t.Errorf("%d bytes give %+v", size, got)
			}
		}
	})
}

func TestCancelledReadStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	log := &endless{text: "a,1\n"}
	if _, err := solve.Solve(ctx, io.LimitReader(log, 100e6), solve.Options{}); !errors.Is(err, context.Canceled) || log.read > 1<<20 {
		t.Errorf("got %v after %d bytes", err, log.read)
	}
}

// A failure can come at any byte, and can be an error that a decoder also uses.
func TestFailedReadIsNeverAnAnswerOrAProblem(t *testing.T) {
	t.Parallel()
	cases.Run(t, func(t *testing.T, c cases.Case) {
		for _, failure := range []error{io.ErrUnexpectedEOF, fmt.Errorf("reset: %w", io.EOF)} {
			for size := len(c.Input()); size >= 0; size -= 1 + len(c.Input())/500 {
				log := io.MultiReader(bytes.NewReader(c.Input()[:size]), iotest.ErrReader(failure))
				if _, err := solve.Solve(t.Context(), log, solve.Options{}); !errors.Is(err, failure) {
					t.Fatalf("failing after %d bytes gave %v", size, err)
				}
			}
		}
	})
}

// chunks reads in the sizes given, over and over.
type chunks struct {
	src   io.Reader
	sizes []int
	reads int
}

func (c *chunks) Read(p []byte) (int, error) {
	c.reads++
	return c.src.Read(p[:min(len(p), c.sizes[c.reads%len(c.sizes)])])
}

// oracle applies the rule as it is worded: the winner is the push that no other beats.
func oracle(events [][2]int64) solve.Result {
	duration := func(i int) int64 {
		if i == 0 {
			return events[0][1]
		}
		return events[i][1] - events[i-1][1]
	}
	beaten := func(i int) bool {
		for j := range events {
			tie := duration(j) == duration(i)
			if duration(j) > duration(i) || tie && events[j][0] < events[i][0] || tie && events[j][0] == events[i][0] && j < i {
				return true
			}
		}
		return false
	}
	winner := 0
	for beaten(winner) {
		winner++
	}
	return solve.Result{
		Button: push.Button{Number: events[winner][0]}, Duration: clock.Time{Whole: duration(winner)},
		Position: winner, Count: len(events),
	}
}

func TestAgreesWithOracle(t *testing.T) {
	cases.Property(t, 300, func(t *rapid.T) {
		count := rapid.SampledFrom([]int{1, 2, 5, 40, 1000, 1000, 9000}).Draw(t, "count")
		buttons := rapid.SampledFrom([]int64{3, 1000, 999_999, 1e9, 1<<63 - 1}).Draw(t, "buttons")
		step := rapid.SampledFrom([]int64{1, 1, 333, 99_999, 1e7 + 1, 1e14}).Draw(t, "step")
		start := rapid.SampledFrom([]int64{0, 0, 99_999_000, 1_700_000_000_000, 1<<63 - 1 - 3*9000*step}).Draw(t, "start")
		random := cases.Random(t)
		events, shifted, time := make([][2]int64, count), make([][2]int64, count), int64(0)
		for i := range events {
			time += step * random.Int64N(4) // so few durations that most pushes tie
			button := random.Int64N(buttons) >> random.IntN(8)
			events[i], shifted[i] = [2]int64{button, time}, [2]int64{button, start + time}
		}
		log, _ := json.Marshal(shifted)
		sizes := rapid.SliceOfN(rapid.IntRange(1, 5000), 1, 4).Draw(t, "sizes")
		got := outcome(t, &chunks{src: bytes.NewReader(log), sizes: sizes}, cases.Options{"start": {fmt.Sprint(start)}})
		if want := oracle(events); !bytes.Equal(encode(t, got), encode(t, solve.Outcome{Result: &want})) {
			t.Fatalf("got %s, want %+v", encode(t, got), want)
		}
	})
}

func TestAgreesWithTheTenLines(t *testing.T) {
	cases.Property(t, 300, func(t *rapid.T) {
		random := cases.Random(t)
		events := make([][2]int, 1+random.IntN(push.PuzzleEvents))
		time := random.IntN(3) * 40_000
		for i := range events {
			time += 1 + random.IntN(9)
			events[i] = [2]int{1 + random.IntN(100_000), time}
		}
		log, _ := json.Marshal(map[string][][2]int{"events": events})
		if got := outcome(t, bytes.NewReader(log), nil); got.Result == nil || int(got.Button.Number) != longestPush(events) {
			t.Fatalf("%s gave %s", log, encode(t, got))
		}
	})
}

func rows(count int, button string) io.Reader {
	var log strings.Builder
	for i := range count {
		fmt.Fprintf(&log, "%s,%d\n", button, i+1)
	}
	return strings.NewReader(log.String())
}

func TestLimitsOfOptions(t *testing.T) {
	strict, explain := cases.Options{"strict": {"true"}}, cases.Options{"explain": {"true"}}
	wantCode(t, outcome(t, rows(1000, "1"), strict), "")
	wantCode(t, outcome(t, rows(1001, "1"), strict), problem.OutOfRange)
	wantCode(t, outcome(t, rows(10_000, "1"), explain), "")
	wantCode(t, outcome(t, rows(10_001, "1"), explain), problem.TooLarge)
	wantCode(t, outcome(t, rows(3000, strings.Repeat("k", 256)), explain), "")
	wantCode(t, outcome(t, rows(4000, strings.Repeat("k", 256)), explain), problem.TooLarge)
}

func TestTablePastThePuzzlesCountStartsAtFirst(t *testing.T) {
	for count, want := range map[int]int64{push.PuzzleEvents: 500, push.PuzzleEvents + 1: 1} {
		log := "button,time\n" + strings.Repeat("1,500\n", 50) + strings.Repeat("2,501\n", count-50)
		if got := outcome(t, strings.NewReader(log), nil); got.Result == nil || got.Duration.Whole != want || got.Warnings != nil {
			t.Errorf("%d events give %s", count, encode(t, got))
		}
	}
}

func TestOptionGivenTwice(t *testing.T) {
	var options solve.Options
	if first, second := options.Set("start", "1"), options.Set("start", "2"); first != nil || second == nil {
		t.Errorf("got %v, then %v", first, second)
	}
}

func TestWhatComesOnlyAfterTheHead(t *testing.T) {
	ask := func(c cases.Case) []byte { return encode(t, outcome(t, bytes.NewReader(c.Input()), c.Options)) }
	till := "key,time\n" + strings.Repeat("a,1\nb,1\n", 600) + "a,2\nTotal,3\nb,4\nTotal,9\n"
	cases.Case{Text: till, Want: cases.Members{"button": []byte(`"Total"`), "duration": []byte("5")}}.Verify(t, ask)

	clicks := strings.Repeat(`{"x":1,"t":0}`+"\n", 17_000) + `{"button":1,"t":2,"pressed":true}` + "\n" + `{"button":1,"t":9,"pressed":false}`
	cases.Case{
		Text:    clicks,
		Options: cases.Options{"hold": {"true"}},
		Want:    cases.Members{"code": []byte(`"ambiguous"`)},
		Then:    cases.Members{"button": []byte("1"), "duration": []byte("7")},
	}.Verify(t, ask)
}

func TestEventsThatAllComeAfterTheHead(t *testing.T) {
	log := "user,key,time\n" + strings.Repeat("p1,,1900000000\n", 17_000) + "p1,a,1900000001\np1,b,1900000003\n"
	ask := func(c cases.Case) []byte { return encode(t, outcome(t, bytes.NewReader(c.Input()), c.Options)) }
	two := cases.Members{"duration": []byte("2")}
	cases.Case{Text: log, Want: two, Applies: []string{"start"}}.Verify(t, ask)
	cases.Case{Text: log + "p2,c,1900000900\n", Want: two, Applies: []string{"by"}}.Verify(t, ask)
}
