package watch_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/solve"
)

// A watcher needs all the other stages, so these tests go through the solver.

// review is a log in which a space stands for a line break, and a tilde for a space.
// want is the answer and what was applied, or the refusal's code, line and suggestion. says is part of the refusal's detail.
type review struct{ name, log, query, want, says string }

func checkReviews(t *testing.T, reviews []review) {
	t.Helper()
	for _, r := range reviews {
		t.Run(r.name, func(t *testing.T) {
			var options solve.Options
			if err := options.SetQuery(r.query); err != nil {
				t.Fatal(err)
			}
			log := strings.NewReplacer(" ", "\n", "~", " ").Replace(r.log)
			result, err := solve.Solve(t.Context(), strings.NewReader(log), options)
			var got, detail string
			if refusal, ok := errors.AsType[*problem.Problem](err); ok {
				got, detail = fmt.Sprintf("%s@%d %s", refusal.Code, refusal.Line, refusal.Suggest), refusal.Detail()
			} else {
				got = fmt.Sprintf("%s=%s %s", result.Button, result.Duration, result.Applied)
			}
			if got = strings.TrimSpace(got); got != r.want || !strings.Contains(detail, r.says) {
				t.Errorf("got %q (%s), want %q (%s)", got, detail, r.want, r.says)
			}
		})
	}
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

// pastLongestHead is pastHead for rows without a button, over which the head grows.
func pastLongestHead(format string) string { return numbered(16*rows.HeadRows+1, format) }

func TestStatesThatFirstComeAfterTheHead(t *testing.T) {
	const late = "too late"
	taps := "key,time,x " + numbered(501, "a,#,keydown a,#,keyup")
	checkReviews(t, []review{
		{"a release", "key,time,x " + pastHead("a,#,down") + "a,2000,up", "", "ambiguous@1003 release=x=up", late},
		{"a release and a move", "key,time,x " + pastHead("a,#,down") + "a,2000,move a,2000,up", "", "ambiguous@1004 release=x=up and where=x=down", late},
		{"a word with no press to go with it", "key,time,type " + pastHead("a,#,main") + "b,2000,release", "", "b=1000", ""},
		{"a move beside releases", taps + "m,2000,move", "", "a=1 release=x=keyup and where=x=keydown", ""},
		{"a double click", taps + "m,2000,twice m,2001,keyup", "", "ambiguous@1004", late},
		{"a move before a release that has its press", taps + "m,2000,keydown m,2001,twice m,2002,keyup", "", "m=1500 release=x=keyup and where=x=keydown", ""},
		{"a move two rows before one that has none", taps + "m,2000,twice m,2000,twice m,2001,keyup", "", "a=1 release=x=keyup and where=x=keydown", ""},
		{
			"a double click in JSON of one line", "[" + strings.ReplaceAll(numbered(501, `{"key":"a","t":#,"x":"down"}, {"key":"a","t":#,"x":"up"},`), " ", "") +
				`{"key":"m","t":2000,"x":"twice"},{"key":"m","t":2001,"x":"up"}]`, "", "ambiguous@1", late,
		},
		{"a wheel", taps + "s,2000,Down s,2001,Up", "", "a=1 release=x=keyup and where=x=keydown", ""},
		{"another press", taps + "1,2000,mousedown", "", "ambiguous@1004", late},
		{"another press, beside the user's release", taps + "1,2000,mousedown", "release=x=keyup", "ambiguous@1004", late},
		{"another release", taps + "1,2000,mouseup", "", "ambiguous@1004", late},
		{"anything, where no word says the press", "key,time,x " + numbered(501, "a,#,hit a,#,release") + "m,2000,move", "", "ambiguous@1004", late},
		{"a value in a row without a button", taps + ",2000,mousedown", "", "a=1 release=x=keyup and where=x=keydown", ""},
		{
			"clicks after many moves", pastLongestHead(`{"x":1,"t":#}`) + `{"button":1,"t":20000,"pressed":true} {"button":1,"t":20001,"pressed":false}`,
			"", "ambiguous@16003 release=pressed=false", late,
		},
		{"0 and 1 after many moves", "button,time,state " + pastLongestHead(",#,") + "1,20000,1 1,20001,0", "", "ambiguous@16003", late},
		{"a repeat", pastHead(`{"key":"a","t":#}`) + `{"key":"a","t":2000,"repeat":true}`, "", "ambiguous@1002 except=repeat=true", late},
		{"repeats that the head has too", "key,time,repeat " + numbered(600, "a,#,0 a,#,1"), "", "a=1 except=repeat=1", ""},
		{"a release in a name", "time,event " + pastHead("#,a_pressed") + "2000,a_released", "button=event", "ambiguous@1003", "seems to be a release"},
	})
}

func TestParticipantsThatFirstComeAfterTheHead(t *testing.T) {
	first := "key,time,user a,5,p " + numbered(1000, "a,#5,p")
	checkReviews(t, []review{
		{"a second", first + "b,0,q b,70,q", "", "b=70 by=user", ""},
		{"a second under an unsure name", "key,time,pid " + pastHead("a,#,p") + "b,2000,q", "", "ambiguous@1003", "may name participants"},
		{"none under that name", "key,time,pid " + pastHead("a,#,p") + "b,2000,", "", "b=1000", ""},
		{"a blank", first + "b,10095, c,10100,p", "", "b=100", ""},
		{"a blank after the second", first + "b,0,q c,0, c,70,", "", "c=70 by=user", ""},
		{"blanks before any name", "key,time,user " + pastLongestHead(",#,") + "a,2000, b,2005, c,0,p c,9,p", "", "c=9 by=user", ""},
		{"a blank before the second", first + "b,10095, c,0,q", "", "ambiguous@1004 by=user", "line 1003"},
		{"none, so the first push counts from 0", "key,time,user z,90,p " + pastHead("a,100,p") + "a,101,p", "", "z=90", ""},
	})
}

func TestRivalsAndDates(t *testing.T) {
	checkReviews(t, []review{
		{"keys in two columns", "key,time,mouse_button a,1, ,2,left", "", "ambiguous@3", "two columns"},
		{"a late click", pastHead(`{"key":"a","t":#}`) + `{"button":1,"t":2000}`, "", "ambiguous@1002", "two columns"},
		{"all in the other column", "button,time,key_name ,1,a ,2,b", "", "no_events@0 button=key_name", "some have one"},
		{"dates under another name", "key,time,x a,10:00:01,2031-01-01 b,10:00:02,2031-01-02", "", "ambiguous@3", "another date"},
		{"a date written where it changes", "key,time,x a,10:00:01,2031-01-01 b,10:00:02, c,10:00:03,2031-01-02", "", "ambiguous@4", "another date"},
		{"a date written once", "key,time,x a,10:00:01,2031-01-01 b,10:00:02,", "", "b=1", ""},
		{"a date for each participant", "key,time,x,user a,10:00:01,2031-01-01,p b,10:00:03,2031-01-01,p c,10:00:02,2031-01-02,q", "", "b=2 by=user", ""},
	})
}

func TestTicks(t *testing.T) {
	const still, rounded = "stands still", "rounded"
	session := func(ties int) string { return "key,time,onset " + numbered(ties+1, "a,0,#0") + "b,1,9000" }
	checkReviews(t, []review{
		{"a puzzle whose times all tie", "button,time 1,5 2,5 3,5", "", "1=5", ""},
		{"two presses that tie", "key,time a,5 b,5", "start=0", "a=5", ""},
		{"two that took no time", "key,time a,0 b,0", "", "ambiguous@2", "no push took any time"},
		{"the same as it stands", "key,time a,0 b,0", "auto=false", "a=0", ""},
		{"the same as pairs", "[[2,0],[1,0]]", "", "1=0", ""},
		{"one that took none", "key,time a,0", "", "a=0", ""},
		{"durations that are all alike", "key,rt a,5 b,5 c,5", "duration=rt", "a=5", ""},
		{"three", "key,time a,0 b,0 c,0", "", "ambiguous@2", still},
		{"another column moves", "key,time,onset a,5,10 b,5,25", "", "ambiguous@2 time=onset", still},
		{"a time for each participant", "key,time,user a,5,x b,5,x c,9,y d,9,y", "", "ambiguous@2", still},
		{"98 ties before it moves", session(98), "", "b=1", ""},
		{"99", session(99), "", "ambiguous@2 time=onset", still},
		{"many, and no other time", "time,key " + pastHead("0,k#") + "1,a", "", "a=1", ""},
		{"exponents", "key,time a,1.9E+12 b,1.91E+12", "", "ambiguous@2", rounded},
		{"seven digits that stand still", "key,time a,1.655821e+18 b,1.655821e+18 c,1.655821e+18", "", "ambiguous@2", rounded},
		{"six digits written out", "key,time a,1655820000000 b,1655820000000 c,1655820000000", "", "ambiguous@2", rounded},
		{"seven digits written out", "key,time a,1655821000000 b,1655821000000 c,1655822000000", "", "c=1000000 start=first", ""},
		{"a tie in four minutes", "key,time a,10:00:00 b,10:00:00 c,10:01:00 d,10:02:00", "", "ambiguous@2", rounded},
		{"a tie in five", "key,time a,10:00:00 b,10:00:00 c,10:01:00 d,10:02:00 e,10:03:00", "", "c=60", ""},
		{"one minute throughout", "key,time a,10:00:00 b,10:00:00", "", "ambiguous@2", still},
		{"seconds that come only after the head", "key,time a,09:00:00 " + pastHead("k,10:00:00") + "a,10:00:01", "", "k=3600", ""},
		{"the last group that is judged moves", "key,time,user a,0,0 a,0,0 " + numbered(4096, "a,0,#") + "b,1,4095", "", "b=1 by=user", ""},
		{"only a later one does", "key,time,user a,0,0 a,0,0 " + numbered(4097, "a,0,#") + "b,1,4096", "", "ambiguous@2", still},
	})
}

func TestWhatTheReaderHasMet(t *testing.T) {
	const tables = "type,key,time down,a,1 down,b,5 time,key,type 9,c,up"
	checkReviews(t, []review{
		{"a second table", tables, "", "ambiguous@4", "auto=false"},
		{"one that the filter leaves out", tables, "where=type=down", "ambiguous@4", "auto=false"},
		{"the same, read on", tables, "where=type=down&auto=false", "b=4", ""},
		{"read on without a filter", tables, "auto=false", "invalid_event@4", "differs"},
		{"a fault above it", "key,time a,5 b,1 time,key", "", "unsorted@3", "before"},
		{"zero bytes", "key,time a,1 \x00b,2", "", "ambiguous@3", "zero bytes"},
		{"zero bytes in pairs", `[["\u0000b",2]]`, "", "\x00b=2", ""},
		{"totals", "key,time a,1 b,2 Total,9", "", "invalid_event@4 except=key=Total", "totals"},
		{"two rows of means", "key,time a,1 Mean,90 b,91 Mean,92 c,93", "", "ambiguous@3 except=key=Mean", "totals"},
		{"a till's key", "key,time a,1 Total,9 b,10 Total,11", "", "Total=8", ""},
		{"only words for no response", "key,time None,1", "", "no_events@0", `"None"`},
		{"an empty document", "{}", "", "no_events@0", "no events"},
		{"messages that differ in one word", "10:00:00~Key~a 10:00:02~Key~page~up", "", "Key page up=2", ""},
		{"in two", "10:00:00~Key~a 10:00:01~Key~b 10:00:02~Door~a", "", "ambiguous@3", "more than one word"},
	})
}

func TestAnswersThatHangOnARepeat(t *testing.T) {
	const (
		asked   = "repeats=false"
		header  = "key,time,x,who z,0,down,p z,50,up,p "
		trueRun = "r,100,down,p r,600,down,p r,633,down,p r,640,up,p "
		given   = "release=x=up&start=first"
	)
	checkReviews(t, []review{
		{"a gap with one inside", header + "a,60,down,p a,160,down,p a,170,up,p b,300,down,p", given, "ambiguous@7", asked},
		{"the same where keys are known to repeat", header + trueRun + "a,660,down,p a,760,down,p a,770,up,p b,1300,down,p", given, "b=640", ""},
		{"a wait as long as the longest gap", header + "a,60,down,p a,120,down,p", given, "a=60", ""},
		{"a longer wait", header + "a,60,down,p a,121,down,p", given, "ambiguous@5", asked},
		{"a longer wait, settled", header + "a,60,down,p a,121,down,p", given + "&repeats=false", "a=61", ""},
		{"a longer wait, as it stands", header + "a,60,down,p a,121,down,p", given + "&auto=false", "a=60", ""},
		{"a wait that is long only for its group", header + "b,900,down,p a,60,down,q a,121,down,q", given + "&by=who", "ambiguous@6", asked},
		{"a hold with one, where keys repeat", header + trueRun + "a,660,down,p a,760,down,p a,1770,up,p", given + "&hold=true", "ambiguous@8", asked},
		{"a hold with two that speed up", header + trueRun + "a,660,down,p a,760,down,p a,810,down,p a,1770,up,p", given + "&hold=true", "a=1110", ""},
		{"a hold with two, where none sped up", header + "a,660,down,p a,760,down,p a,860,down,p a,900,up,p", given + "&hold=true", "ambiguous@4", asked},
		{"a hold that does not win", header + "a,60,down,p a,70,down,p a,80,up,p", given + "&hold=true", "z=50", ""},
	})
}
