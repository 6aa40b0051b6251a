package eventlog

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

func open(t *testing.T, log string, asked columns.Selection) (*Reader, error) {
	t.Helper()
	input := new(rows.Reader)
	if err := input.Open(t.Context(), strings.NewReader(log), rows.Config{Judge: &asked, Member: "events"}); err != nil {
		t.Fatal(err)
	}
	roles := new(columns.Roles)
	if err := roles.Find(input.Head(3), asked); err != nil {
		return nil, err
	}
	r := new(Reader)
	r.Open(input, roles, nil)
	return r, nil
}

// listEvents writes each event as its button and time, with ^ for a release, and then any problem's code and line.
func listEvents(r *Reader, err error) string {
	var listed []string
	for err == nil {
		var b *Batch
		b, err = r.Next()
		for i := 0; err == nil && i < len(b.Events); i++ {
			e := &b.Events[i]
			listed = append(listed, e.Button.String()+map[bool]string{false: "@", true: "^"}[e.IsRelease]+e.Time.String())
		}
	}
	if refusal, ok := errors.AsType[*problem.Problem](err); ok {
		listed = append(listed, fmt.Sprintf("%s:%d", refusal.Code, refusal.Line))
	}
	return strings.Join(listed, " ")
}

func where(column, value string) columns.Selection {
	return columns.Selection{Uses: []columns.Use{columns.ParseUse(option.Where, column+"="+value)}}
}

func TestEvents(t *testing.T) {
	releases := where("type", "down")
	releases.Uses = append(releases.Uses, columns.ParseUse(option.Release, "type=up"))
	for _, c := range []struct {
		name, log string
		asked     columns.Selection
		want      string
	}{
		{"numbers and names", "key,time\n007,1\n7.0,2.50\nShift,3e1\n", columns.Selection{}, "007@1 7@2.5 Shift@30"},
		{"a row without a button", "key,time\n,1\nnull,2\na,3\n", columns.Selection{}, "a@3"},
		{"a pair without a button", "[[1,1],[null,2]]", columns.Selection{}, "1@1 invalid_event:1"},
		{"the header again", "key,time\na,1\nkey,time\nb,2\n", columns.Selection{}, "a@1 b@2"},
		{"decimal commas", "key;time\na;1,5\nb;2.5\n", columns.Selection{}, "a@1.5 invalid_event:3"},
		{"two kinds of time", "key,time\na,1\nb,10:00:00\n", columns.Selection{}, "a@1 invalid_event:3"},
		{"dates beside times of day", "key,date,time\na,2024-02-28,00:00:01\nb,2024-03-01,00:00:01\n", columns.Selection{}, "a@1 b@172801"},
		{"a name at the limit and past it", "a,1\n" + strings.Repeat("k", push.MaxName) + ",2\n" + strings.Repeat("k", push.MaxName+1) + ",3\n", columns.Selection{},
			"a@1 " + strings.Repeat("k", push.MaxName) + "@2 too_large:3"},
		{"a thousands separator", "key,time\na,1\nb,1,500\n", columns.Selection{}, "a@1 invalid_event:3"},
		{"objects before the first event", `{"version":1,"by":"x"}` + "\n" + `{"key":"a","t":1}`, columns.Selection{}, "a@1"},
		{"a member twice", `{"key":"a","t":1}` + "\n" + `{"key":"a","t":2,"T":3}`, columns.Selection{}, "a@1 invalid_event:2"},
		{"where by value", "key,time,n\na,1,1.0\nb,2,01\nc,3,10\n", where("n", "1"), "a@1 b@2"},
		{"where by kind", "key,time,n\na,1,60\nb,2,00:01:00\n", where("n", "60"), "a@1"},
		{"where by case", "key,time,n\na,1,X\nb,2,x\n", where("n", "x"), "b@2"},
		{"where empty, not absent", `[{"key":"a","t":1,"n":""},{"key":"b","t":2}]`, where("n", ""), "a@1"},
		{"a row left out, of any width", "type,key,time\nmove,1,2,3\nend\ndown,a,5\n", where("type", "down"), "a@5"},
		{"a row that has shifted", "key,time,type\n,,1,down\n", where("type", "down"), "invalid_event:2"},
		{"where lets releases pass", "key,time,type\na,1,down\na,2,move\na,3,up\n", releases, "a@1 a^3"},
		{"a bracket that is missing", "[[1,2],[2,5,[3,9]]]", columns.Selection{}, "1@2 invalid_event:1"},
		{"a column that is missing", "key,time\na,1\n", where("type", "down"), "missing_column:1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := listEvents(open(t, c.log, c.asked)); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

// The second copy of the header has the first's cell in the filter's column, and must be looked at all the same.
func TestAnotherHeaderIsNotedBehindARepeatedOne(t *testing.T) {
	r, err := open(t, "type,key,time\ndown,a,1\ntype,key,time\ndown,b,2\ntype,time,key\ndown,3,4\nup,3,5\n", where("type", "down"))
	listEvents(r, err)
	if got, want := r.Findings.SecondHeader, (Finding{5, "type,time,key"}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAMissingBracketIsPlacedAfterItsTime(t *testing.T) {
	// The head has three rows, so the last of these is not read from its copy.
	for _, log := range []string{`[[2,5|,[3,9]]]`, `[[1,2], [ "a" , "5"| , [3,9] ] ]`, `[[1,1],[1,1],[1,1],[1,1],[1,1],[2,5|,[3,9],[4,9]]]`} {
		r, err := open(t, strings.Replace(log, "|", "", 1), columns.Selection{})
		for err == nil {
			_, err = r.Next()
		}
		refusal, _ := errors.AsType[*problem.Problem](err)
		if want := (problem.Place{Offset: int64(strings.Index(log, "|"))}); refusal == nil || *refusal.Place != want {
			t.Errorf("%s: got %+v", log, refusal)
		}
	}
}

func TestOnlyAnArrayThatGoesOnWithArraysLacksABracket(t *testing.T) {
	for log, want := range map[string]bool{"[[2,5,[3,9],[4,9]]]": true, "[[2,5,[3,9],7]]": false, "[[2,[5],[3,9]]]": false, "[[2,5,7]]": false} {
		if r, _ := open(t, log, columns.Selection{}); LacksBracket(&r.roles.Head.Batch, 0) != want {
			t.Errorf("%s: want %t", log, want)
		}
	}
}

func TestPointsMayBeThousandsOnlyBeforeThreeDigits(t *testing.T) {
	for time, want := range map[string]bool{"1.500": true, "999.500": true, "1000.500": false, "0.500": false, "1.50": false, "1.5000": false} {
		r, err := open(t, "key;time\na;"+time+"\n", columns.Selection{})
		if listEvents(r, err); (r.Findings.Thousands.Line != 0) != want {
			t.Errorf("%s: want %t", time, want)
		}
	}
}

func TestPairsSkipTheRows(t *testing.T) {
	r, err := open(t, "["+strings.Repeat("[1,2],", 100)+"[1,2]]", columns.Selection{})
	var b *Batch
	for i := 0; i < 2 && err == nil; i++ {
		b, err = r.Next()
	}
	if err != nil || b.Rows != nil {
		t.Errorf("the second batch did not take the fast path (%v)", err)
	}
}
