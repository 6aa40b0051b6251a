package survey

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
)

// read takes a log in which a space stands for a line break, and a tilde for a space.
func read(t *testing.T, log string, asked columns.Selection) (*columns.Roles, Plan, error) {
	t.Helper()
	asked.Auto = true
	input := new(rows.Reader)
	text := strings.NewReplacer(" ", "\n", "~", " ").Replace(log)
	if err := input.Open(t.Context(), strings.NewReader(text), rows.Config{Judge: &asked, Member: "events"}); err != nil {
		t.Fatal(err)
	}
	roles := new(columns.Roles)
	plan, err := OfLog(input, asked, roles)
	return roles, plan, err
}

func columnsOf(t *testing.T, log string, asked columns.Selection) (*columns.Roles, error) {
	t.Helper()
	roles, _, err := read(t, log, asked)
	return roles, err
}

func planOf(t *testing.T, log string, asked columns.Selection) (Plan, error) {
	t.Helper()
	_, plan, err := read(t, log, asked)
	return plan, err
}

func mustPlan(t *testing.T, log string) Plan {
	t.Helper()
	plan, err := planOf(t, log, columns.Selection{})
	if err != nil {
		t.Fatalf("%.80s: %v", log, err)
	}
	return plan
}

// decide writes what the plan applies, with ? after a tentative group. For a refusal it writes the code, the line and what is offered.
func decide(t *testing.T, log string, asked columns.Selection) string {
	t.Helper()
	plan, err := planOf(t, log, asked)
	if refusal, isRefused := errors.AsType[*problem.Problem](err); isRefused {
		decided := fmt.Sprintf("%s@%d", refusal.Code, refusal.Line)
		if refusal.Suggest != nil {
			decided += " suggest " + refusal.Suggest.String()
		}
		for _, choice := range refusal.Choices {
			decided += " | " + choice.String()
		}
		return decided
	}
	applied := plan.Applied
	for i, group := range slices.Concat(plan.Roles.By, plan.Roles.Restart) {
		name := map[bool]option.Name{true: option.By, false: option.Restart}[i < len(plan.Roles.By)]
		if group.IsApplied {
			applied = applied.With(name, group.Option+map[bool]string{true: "?"}[group.IsTentative])
		}
	}
	return applied.String()
}

// decision is a log, and what decide must write. A want that ends in … is only the start of that.
type decision struct{ name, log, want string }

func checkDecisions(t *testing.T, decisions []decision) {
	t.Helper()
	for _, d := range decisions {
		t.Run(d.name, func(t *testing.T) {
			got := decide(t, d.log, columns.Selection{})
			if start, isStart := strings.CutSuffix(d.want, "…"); got != d.want && (!isStart || !strings.HasPrefix(got, start)) {
				t.Errorf("got %q, want %q", got, d.want)
			}
		})
	}
}

func using(name option.Name, values ...string) (asked columns.Selection) {
	for _, value := range values {
		asked.Uses = append(asked.Uses, columns.ParseUse(name, value))
	}
	return asked
}

// numbered returns some rows, each of which has its number wherever the format has #.
func numbered(count int, format string) string {
	var log strings.Builder
	for i := range count {
		log.WriteString(strings.ReplaceAll(format, "#", fmt.Sprint(i)) + " ")
	}
	return log.String()
}

// pastHead returns enough such rows to fill the head.
func pastHead(format string) string { return numbered(rows.HeadRows+1, format) }

func TestStart(t *testing.T) {
	for _, c := range []struct {
		name, log string
		first     int64
		want      bool
	}{
		{"just under Unix time", "key,time a,999999999 b,1999999999", 999_999_999, false},
		{"Unix time", "key,time a,1000000000 b,2000000000", 1e9, true},
		{"just ten times the longest gap", "key,time a,50 b,51 c,56 d,57", 50, false},
		{"over ten times the longest gap", "key,time a,51 b,52 c,57 d,58", 51, true},
		{"the gaps are between presses", "key,time,x a,500,down a,501,up b,502,down b,900,up", 500, true},
		{"a table without a header that moves nine times", numbered(10, "a,90000# b,90000#"), 900_000, false},
		{"ten times", numbered(10, "a,90000#") + "b,900010", 900_000, true},
		{"times that all tie", "key,time a,5 b,5", 5, true},
		{"a lone event", "key,time a,900000", 900_000, false},
		{"the puzzle as a table", "button,time,note 7,99999,x 2,100000,y", 99_999, false},
		{"a time past the puzzle's", "button,time 7,99999 2,100001", 99_999, true},
		{"a button past the puzzle's", "button,time 0,99999 2,100000", 99_999, true},
		{"pairs", "[[7,900000],[2,900001]]", 900_000, false},
	} {
		plan := mustPlan(t, c.log)
		if got := plan.StartsAtFirst(clock.Time{Whole: c.first}); got != c.want {
			t.Errorf("%s: got %t", c.name, got)
		}
	}
}

func TestAShortTableWithAThirdColumnIsNoTypedPuzzle(t *testing.T) {
	plan, err := planOf(t, "a,900000,x b,900001,x", using(option.Where, "3=x"))
	if err != nil || !plan.StartsAtFirst(clock.Time{Whole: 900_000}) {
		t.Errorf("it does not start at its first press (%v)", err)
	}
}

func TestOnlyPairsThatCannotHaveTheirTimeFirstArePlain(t *testing.T) {
	for log, want := range map[string]bool{"[[999999999,1]]": true, "[[1000000000,1]]": false, "[[1,2,3]]": false, "1,2": false} {
		roles, _ := columnsOf(t, log, columns.Selection{})
		if got := IsPlainPairs(roles.Head, &roles.Asked); got != want {
			t.Errorf("%s: got %t", log, got)
		}
	}
}

func TestGroups(t *testing.T) {
	id := strings.Repeat("x", longestID)
	checkDecisions(t, []decision{
		{"participants and sessions", "key,time,sessionid,user a,1,1,x b,2,2,x c,3,2,y", "by=user and by=sessionid"},
		{"other languages", "key,time,Proefpersoonnummer,sesión a,1,1,x b,2,2,x c,3,2,y", "by=Proefpersoonnummer and by=sesión"},
		{"one participant", "key,time,subject a,1,s1 b,2,s1", ""},
		{"one participant so far", "key,time,subject " + pastHead("a,#,s1"), "by=subject?"},
		{"one name beside blanks", "key,time,subject a,1,s1 b,2, c,3,s1", ""},
		{"two names beside a blank", "key,time,subject a,1,s1 b,2,s1 c,3, d,4,s2", "by=subject"},
		{"half the rows blank", "key,time,subject a,1,s1 b,2, c,3,s2 d,4,", "by=subject"},
		{"most rows blank", "key,time,subject a,1,s1 b,2, c,3,s2 d,4, e,5,", ""},
		{"true and false", "key,time,recording a,1,true b,2,false", ""},
		{"0 and 1", "key,time,recording a,1,0 b,2,1", "by=recording"},
		{"four rows of their own", "key,time,recording " + numbered(4, "a,#,r#"), "by=recording"},
		{"a recording for each of five rows", "key,time,recording " + numbered(5, "a,#,r#"), ""},
		{"the longest id", "key,time,user a,1,u b,2," + id, "by=user"},
		{"too long for an id", "key,time,user a,1,u b,2,x" + id, ""},
		{"a column that is only likely", "key,time,pid a,1,x b,2,x c,3,y", ""},
		{
			"no more than four", "key,time,user,subject,player,session,recording a,1,1,1,1,1,1 b,2,2,2,2,2,2",
			"by=user and by=subject and by=player and by=session",
		},
	})
}

func TestBoundaries(t *testing.T) {
	for log, want := range map[string]string{
		"key,time,trial,block a,1,1,1 b,2,1,1 c,3,2,1":                                       `["block" "trial"]`,
		"key,time,trial a,1,1 b,2,1 c,3,2 d,4,3 e,5,3":                                       `["trial"]`,
		"key,time,trial a,1,1 b,2,1 c,3,2 d,4,3":                                             `[]`,
		"key,time,item,sentence a,1,1,x b,2,1,x c,3,2,y d,4,2,y":                             `["item" "sentence"]`,
		"key,time,item,sentence a,1,1,x b,2,1,x c,3,2,y d,4,2,y e,5,3,z":                     `["item"]`,
		"key,time,trial " + numbered(100, "a,1,#") + numbered(100, "a,2,99"):                 `["trial"]`,
		"key,time,trial " + numbered(101, "a,1,#") + numbered(500, "a,2,100"):                `[]`,
		"key,time,trial " + numbered(101, "a,1,0") + numbered(rowsToSeeBoundaries, "a,2,1#"): `["trial"]`,
	} {
		if got := fmt.Sprint(mustPlan(t, log).Boundaries); got != want {
			t.Errorf("%.70s: got %s, want %s", log, got, want)
		}
	}
}

func TestColumnsThatDoNotHoldWhatTheySeemTo(t *testing.T) {
	const timeFirst = "ambiguous@1 suggest time=1 and button=2"
	checkDecisions(t, []decision{
		{"a button of 0", "button,key,time 0,a,1 0,b,2", "ambiguous@2 suggest button=key"},
		{"a button of 0 beside a click", "button,key,time 0,a,1 2,,2", "ambiguous@2 | button=key | button=button"},
		{"a key's code of 0 beside clicks", "button,keycode,time 0,0,1 0,0,2", ""},
		{"the time first, in 16 digits", "1900000000000000,1 1900000000500000,1", timeFirst},
		{"a button of 1", "button,key,time 1,a,1 1,b,2", ""},
		{"a button that is 0 at first", "button,key,time 0,a,1 1,b,2", ""},
		{"the time first", "1900000000,1 1900000005,1 1900000009,1", timeFirst},
		{"the time first in pairs", "[[1900000000,1],[1900000005,1]]", timeFirst},
		{"the time first, and still in the head", strings.Repeat("1900000000,1 ", 1200) + "1900000005,1", timeFirst},
		{"buttons under Unix time", "999999990,1 999999995,1", ""},
		{"buttons that count up", "1900000000,1 1900000001,1", ""},
		{"buttons two apart", "1900000000,1 1900000002,1", timeFirst},
		{"the largest small step", "1900000000,1 1901899999,1", timeFirst},
		{"a large step", "1900000000,1 1901900000,1", ""},
		{"times that rise too", "1900000000,1 1900000005,2", ""},
		{"one large button", "1900000000,1 " + pastHead("1900000000,1#"), ""},
		{"fractions", "key,time,usec a,1900000000,900 b,1900000001,50", "ambiguous@2"},
		{"fractions of what may not be seconds", "key,time,usec a,19,900 b,20,50", ""},
		{"fractions of what is named seconds", "key,time_s,usec a,19,900 b,20,50", "ambiguous@2"},
		{"fractions that fall within a second", "key,time,usec a,1900000000,900 b,1900000000,50", ""},
		{"milliseconds that have passed", "key,time,ms a,1900000000,900 b,1900000001,1900", ""},
		{"a logger's milliseconds", "10:00:00;050:a 10:00:01;050:b", "ambiguous@1"},
		{"a button that starts with two digits", "10:00:00;05ab 10:00:01;05cd", ""},
		{"a button that starts with four digits", "10:00:00;0500a 10:00:01;0500b", ""},
		{"a button of three digits", "10:00:00;100 10:00:01;105", ""},
		{"an event above the header", "b,9 key,time a,10", "syntax@1"},
		{"a note with a date unlike the log's", "Exported,25.06.2031~10:00 key,time a,10", ""},
		{"one with a date like the log's", "b,25.06.2031~10:00 key,time a,25.06.2031~10:01", "ambiguous@1"},
	})
}

func TestTheUsersWordStands(t *testing.T) {
	const log = "key,time,x,user a,1,keydown,p1 a,2,keypress,p1 a,3,keyup,p1 b,4,keydown,p2"
	for want, asked := range map[string]columns.Selection{
		"release=x=keyup and where=x=keydown and by=user":      {},
		"release=x=keyup and where=x=keydown and restart=user": using(option.By, "key"),
		"release=x=keyup and where=x=keydown":                  using(option.Where, "user=p1"),
		"release=x=keyup and by=user":                          using(option.Except, "x=keypress"),
		"where=x=keydown and by=user":                          using(option.Release, "x=keyup"),
		"by=user":                                              using(option.Where, "x=keydown", "x=keyup"),
	} {
		if got := decide(t, log, asked); got != want {
			t.Errorf("%+v: got %q, want %q", asked, got, want)
		}
	}
	if got := decide(t, "key,time,user a,1,x b,2,y c,3,x", using(option.By, "key")); got != "" {
		t.Errorf("participants who take turns got %q", got)
	}
	if got := decide(t, "key,time,session a,1,x b,2,y c,3,x", using(option.By, "key")); got != "restart=session" {
		t.Errorf("sessions whose ids come again got %q", got)
	}
}

func TestRowsAfterTheHeadAreReadLikeThoseInIt(t *testing.T) {
	log := "key,time,x,user " + pastLongestHead("k#,#,down,p1 k#,#.5,up,p1") + "b,5000,down,p2"
	plan, err := planOf(t, log, using(option.Where, "user=p2"))
	if got, want := plan.Applied.String(), "release=x=up and where=x=down"; err != nil || got != want {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
	if got := plan.RepeatLimit(clock.Number); got != (clock.Time{Whole: 20}) {
		t.Errorf("the limit for repeats is %v", got)
	}
}

func TestOneRowOfTheUsersIsTooFewToJudgeBy(t *testing.T) {
	others := pastLongestHead("k#,#,down,p1 k#,#,up,p1")
	for own, want := range map[string]string{"a,0,down,p2 ": "release=x=up and where=x=down", "a,0,down,p2 b,0,down,p2 ": ""} {
		if plan, _ := planOf(t, "key,time,x,who "+own+others, using(option.Where, "who=p2")); plan.Applied.String() != want {
			t.Errorf("%s: got %q, want %q", own, plan.Applied, want)
		}
	}
}

func TestNoMoreThanEightColumnsAreWatchedForEachCause(t *testing.T) {
	join := func(format string) string { return strings.ReplaceAll(numbered(9, format), " ", "") }
	log := "key,time" + join(",state_#") + ",x" + join(",key_#") + join(",d#") + " " +
		",10:00:00" + join(",") + "," + strings.Repeat(",", 8) + ",k" + join(",") + " " +
		pastHead("a,10:00:01"+join(",ok")+",keydown"+join(",")+join(",2031-01-01"))
	list := mustPlan(t, log).Watchlist
	if len(list.States) != 8 || len(list.Rivals) != 8 || len(list.Dates) != 8 {
		t.Fatalf("got %d, %d and %d", len(list.States), len(list.Rivals), len(list.Dates))
	}
	if list.States[0].Label != "x" || list.Rivals[0].Label != "key_8" {
		t.Errorf("the likeliest are %s and %s", list.States[0].Column, list.Rivals[0])
	}
}

func TestRivals(t *testing.T) {
	for log, want := range map[string]int{
		"key,time,mouse_button a,1, ,2,left":                1,
		"key,time,mouse_button a,1, b,2,":                   0,
		"key,time,keycode a,1,65 b,2, ,3,16":                1,
		"key,time,keycode a,1,65 b,2,66 c,3, ,4,16":         0,
		"key,time,correct_key a,1, ,2,f":                    0,
		"key_resp.keys,time,key_resp.started a,1, ,2,5.5":   0,
		"key_resp.keys,time,key_resp_2.keys a,1, ,2,return": 1,
	} {
		if got := len(mustPlan(t, log).Watchlist.Rivals); got != want {
			t.Errorf("%s: got %d", log, got)
		}
	}
}

// pastLongestHead is pastHead for rows that do not count, over which the head grows.
func pastLongestHead(format string) string { return numbered(mostHeadRows+1, format) }

func TestTheHeadGrowsUntilItHasEnoughEvents(t *testing.T) {
	wide := "," + strings.Repeat("v", 1000)
	for name, c := range map[string]struct {
		log  string
		want int
	}{
		"200 events":                       {"key,time " + numbered(200, "a,#") + pastLongestHead(",999"), 1000},
		"199":                              {"key,time " + numbered(199, "a,#") + numbered(3000, ",999") + pastLongestHead("b,999"), 4000},
		"none":                             {"key,time " + pastLongestHead(",#"), 16_000},
		"rows that an applied where drops": {"key,time,x a,0,down a,0,up " + pastLongestHead("m,#,move"), 16_000},
		"a fifth of a few long rows":       {"key,time,x " + numbered(600, "a,1"+wide+strings.Repeat(" ,1"+wide, 4)), 262},
		"a sixth":                          {"key,time,x " + numbered(900, "a,1"+wide+strings.Repeat(" ,1"+wide, 5)), 4177},
		"no more than 131,072 cells":       {"key,time" + strings.Repeat(",x", 14) + " " + pastLongestHead(",1"+strings.Repeat(",", 14)), 8192},
	} {
		if got := len(mustPlan(t, c.log).Roles.Head.Rows); got != c.want {
			t.Errorf("%s: the head has %d rows, want %d", name, got, c.want)
		}
	}
}

func TestColumnsThatMayNameParticipants(t *testing.T) {
	checkDecisions(t, []decision{
		{"two with two rows each", "key,time,vpn a,1,x b,2,y c,3,x d,4,y", "ambiguous@5 | by=vpn | where=vpn=x and where=vpn=y"},
		{"a name and blanks", "key,time,vpn a,1,x b,2, c,3,x d,4,", ""},
		{"one for each participant", "key,time,pid,user a,1,x,p b,2,x,p c,3,y,q d,4,y,q", "by=user"},
		{
			"too many for a where", "key,time,pid,x " + numbered(17, "a,190000000#0,#,down a,190000000#1,#,up"),
			"ambiguous@5 | by=pid | release=x=up and auto=false and start=first",
		},
	})
	if got := decide(t, "key,time,pid a,1,x b,2,y c,3,x d,4,y", columns.Selection{Time: "time", IsDuration: true}); got != "" {
		t.Errorf("a log of durations got %q", got)
	}
}

func TestATimeThatOnlyStartsLikeOne(t *testing.T) {
	checkDecisions(t, []decision{
		{"beside a column that rises", "key,time_limit,x a,2,1 b,5,9", "ambiguous@2 | time=x | time=time_limit"},
		{"beside one that falls", "key,time_limit,x a,2,9 b,5,1", ""},
		{"beside the rows' numbers", "key,time_limit,x a,2,1 b,5,2 c,9,3", ""},
		{"a name whose words are sure", "key,time_ms,x a,2,1 b,5,9", ""},
	})
}

func TestCompactDateTimes(t *testing.T) {
	for times, want := range map[string]bool{
		"20310506105958 20310506110001":      true,
		"20310506105958123 20310506110001.5": true,
		"20310506105958 20310506105960":      false,
		"19700101000000 20991231235959":      true,
		"19691231235959":                     false,
		"21000101000000":                     false,
		"2031050610595812":                   false,
		"2031-05-06T10:59:58":                false,
	} {
		if got := mustPlan(t, "key,time a,"+strings.ReplaceAll(times, " ", " b,")).Roles.HasCompactTimes; got != want {
			t.Errorf("%s: got %t", times, got)
		}
	}
	if mustPlan(t, "[[1,20310506105958]]").Roles.HasCompactTimes {
		t.Error("the times of pairs are taken for dates")
	}
}

func TestOptionsThatAreAppliedWhereThereIsNoChoice(t *testing.T) {
	const keys = `[{"key":"a","t":1}]`
	checkDecisions(t, []decision{
		{"the only array", `{"n":1,"keys":` + keys + `}`, "events=keys"},
		{"one of two", `{"n":[1],"keys":` + keys + `}`, ""},
		{"an array of arrays", `{"keys":[[1,2]]}`, ""},
		{"key beside a button that has a value", "button,key,time ,a,1 1,,2", ""},
		{"another name beside an empty button", "button,name,time ,a,1 ,b,2", ""},
	})
	for log, want := range map[string]string{
		"a,x,10:00:00 b,y,10:00:05":                   "time=3",
		"a,7,10:00:00 b,8,10:00:05":                   "",
		"a,x,10:00:00,10:00:01 b,y,10:00:05,10:00:06": "",
		"a,x,1900000000 b,y,1900000005":               "",
	} {
		if got := decide(t, log, columns.Selection{Button: "1"}); got != want {
			t.Errorf("%s: got %q, want %q", log, got, want)
		}
	}
}
