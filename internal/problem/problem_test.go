package problem_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
)

func TestEveryCodeHasAStatusAndATitle(t *testing.T) {
	for code, status := range problem.Statuses {
		var got struct {
			Status int
			Title  string
		}
		text, _ := json.Marshal(code.Because("detail"))
		if err := json.Unmarshal(text, &got); err != nil || got.Status != status || got.Title == "" {
			t.Errorf("%s gives %s", code, text)
		}
	}
}

func TestErrorNamesThePlaceThatIsKnown(t *testing.T) {
	bad := func() *problem.Problem { return problem.Syntax.Because("bad") }
	for want, p := range map[string]*problem.Problem{
		"bad":                     bad(),
		"line 3: bad":             bad().OnLine(3),
		"line 3, position 0: bad": bad().OnLine(3).At(0),
	} {
		if p.Error() != want {
			t.Errorf("got %q, want %q", p, want)
		}
	}
}

func TestQuote(t *testing.T) {
	for text, want := range map[string]string{
		"a b":                          `"a b"`,
		"\x1b[2J\n":                    `"\x1b[2J\n"`,
		strings.Repeat("a", 48):        `"` + strings.Repeat("a", 48) + `"`,
		strings.Repeat("a", 49):        `"` + strings.Repeat("a", 48) + `"…`,
		strings.Repeat("a", 46) + "€€": `"` + strings.Repeat("a", 46) + `"…`,
	} {
		if got := problem.Quote(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestListCountsWhatItLeavesOut(t *testing.T) {
	letters := strings.Split("abcdefghijklmn", "")
	for count, end := range map[int]string{2: `"a", "b"`, 12: `"k", "l"`, 14: `"l", and 2 more`} {
		if got := problem.List(letters[:count]); !strings.HasSuffix(got, end) {
			t.Errorf("%d texts give %s", count, got)
		}
	}
}

func TestOptionsAreWrittenAsAJobsAndForASentence(t *testing.T) {
	options := problem.NewOptions(option.Release, "type=up").With(option.Where, "type=down").With(option.Where, "type=\x1b")
	got, err := json.Marshal(options)
	if want := `{"release":"type=up","where":["type=down","type=\u001b"]}`; err != nil || string(got) != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
	if want := `release=type=up and where=type=down and where="type=\x1b"`; options.String() != want {
		t.Errorf("got %s, want %s", options, want)
	}
}

func TestDetailJoinsThePartsThatTheJSONAlsoHas(t *testing.T) {
	got, err := json.Marshal(problem.Syntax.Because("it is %s", "odd").Advise("mend it").AdviseOn(option.Time, "name the time"))
	const want = `{"title":"Bad Request","status":400,"code":"syntax","detail":"it is odd; mend it; name the time",` +
		`"fact":"it is odd","advice":[{"text":"mend it"},{"text":"name the time","option":"time"}]}`
	if err != nil || string(got) != want {
		t.Errorf("got %s (%v)", got, err)
	}
}
