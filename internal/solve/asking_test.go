package solve_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/longpush/longpush/internal/cases"
	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
)

// plainNumber matches what the manual calls a number, or a fraction.
var plainNumber = regexp.MustCompile(`^(-?(0|[1-9]\d{0,14})(\.0+)?|-?\d\.\d+e[+-]\d\d|[+-]?\d*\.\d*[1-9]\d*)$`)

func TestTextThatIsNoPlainNumberComesBackUnchanged(t *testing.T) {
	cases.Property(t, 5000, func(t *rapid.T) {
		random := cases.Random(t)
		alphabet := oneOf(random, "0123456789abcdef", "0123456789", "0011e", "019eE+-.", "01x_é:")
		var button string
		for range 1 + random.IntN(1+random.IntN(22)) {
			button += string([]rune(alphabet)[random.IntN(utf8.RuneCountInString(alphabet))])
		}
		if plainNumber.MatchString(button) {
			return
		}
		// The rows before it start the fast paths.
		logs := []string{
			fmt.Sprintf(`[%s[%q,5]]`, strings.Repeat("[1,0],", 9), button),
			fmt.Sprintf(`%s{"key":%q,"time":5}`, strings.Repeat(`{"key":1,"time":0}`+"\n", 9), button),
		}
		if !clock.IsSeparatedNumber([]byte(button)) { // A table's 1.234.567 is refused.
			logs = append(logs, fmt.Sprintf("key,time\n%s%s,5\n", strings.Repeat("k,0\n", 9), button))
		}
		for _, log := range logs {
			if got := outcome(t, strings.NewReader(log), nil); got.Error != nil || string(got.Button.Name) != button {
				t.Fatalf("%s gave %s", log, encode(t, got))
			}
		}
	})
}

// typeWithALostRelease returns one participant's rows, and the longest hold that they show whole.
// One key loses its release, and is the next to be pressed.
func typeWithALostRelease(random *rand.Rand, who string) (rows string, longest int) {
	time := 1000
	write := func(key, state string, wait int) {
		time += wait
		rows += fmt.Sprintf("%s,%s,%s,%d\n", who, key, state, time)
	}
	presses := 3 + random.IntN(30)
	lost := random.IntN(presses)
	for i := range presses {
		key := oneOf(random, "a", "b", "c", "d")
		if i == lost {
			write(key, "keydown", 50+random.IntN(300))
			time += random.IntN(oneOf(random, 4000, 60_000))
		}
		write(key, "keydown", 50+random.IntN(300))
		from := time
		if isHeld := random.IntN(10) == 0; isHeld {
			write(key, "keydown", 500)
			write(key, "keydown", 33)
			write(key, "keydown", 33)
		}
		write(key, "keyup", 20+random.IntN(200))
		longest = max(longest, time-from)
	}
	return rows, longest
}

func TestALostReleaseNeverGivesAWrongHold(t *testing.T) {
	answered := 0
	cases.Property(t, 3000, func(t *rapid.T) {
		random := cases.Random(t)
		log := "who,key,type,time\n"
		var want []string
		for i := range 1 + random.IntN(3) {
			rows, longest := typeWithALostRelease(random, fmt.Sprint("p", i))
			log += rows
			want = append(want, fmt.Sprint(longest))
		}
		got := outcome(t, strings.NewReader(log), cases.Options{"hold": {"true"}, "by": {"who"}})
		if got.Error != nil && got.Error.Code == problem.Ambiguous {
			return
		}
		answered++
		var holds []string
		for group := range got.Groups {
			holds = append(holds, group.Duration.String())
		}
		if !slices.Equal(holds, want) {
			t.Fatalf("%s\ngave %s, want %s", log, encode(t, got), want)
		}
	})
	if answered < 100 {
		t.Errorf("only %d logs were answered", answered)
	}
}

func TestEveryRefusalHasAWayOnAndEveryChoiceCanBeGiven(t *testing.T) {
	cases.Run(t, func(t *testing.T, c cases.Case) {
		refusal := outcome(t, bytes.NewReader(c.Input()), c.Options).Error
		if refusal == nil {
			return
		}
		if len(refusal.Advice)+len(refusal.Suggest)+len(refusal.Choices) == 0 {
			t.Errorf("%q has no way on", refusal.Detail())
		}
		for _, advice := range refusal.Advice {
			if _, isOption := option.Find(advice.Option); advice.Text == "" || !isOption && advice.Option != "" {
				t.Errorf("%+v is no advice", advice)
			}
		}
		for _, choice := range refusal.Choices {
			next := outcome(t, bytes.NewReader(c.Input()), with(c.Options, slices.Concat(refusal.Suggest, choice)...)).Error
			if next != nil && (next.Code == problem.InvalidOption || next.Detail() == refusal.Detail()) {
				t.Errorf("%s leads to %v", choice, next)
			}
		}
	})
}

func TestARowWithoutAButtonIsWarnedOfOnlyIfItCouldHaveWon(t *testing.T) {
	for log, asked := range map[string]cases.Options{
		"key,press_time,release_time\na,0,5\n,10,60\n": {"hold": {"true"}},
		"key,rt\na,5\n,50\n":                           {"duration": {"rt"}},
	} {
		for limit, warnings := range map[string]int{"50": 1, "49": 0} {
			got := outcome(t, strings.NewReader(log), with(asked, problem.Option{Name: option.Max, Value: limit}))
			if got.Error != nil || len(got.Warnings) != warnings || len(got.WarningParts) != warnings {
				t.Errorf("%q with max=%s gave %s", log, limit, encode(t, got))
			}
		}
	}
}
