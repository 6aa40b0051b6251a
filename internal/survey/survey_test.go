package survey

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/measure"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
)

// open takes a space for a line break.
func open(t *testing.T, log string, asked *eventlog.Selection) (*rows.Reader, *rows.Head) {
	t.Helper()
	input := new(rows.Reader)
	if err := input.Open(t.Context(), strings.NewReader(strings.ReplaceAll(log, " ", "\n")), rows.Config{Judge: asked}); err != nil {
		t.Fatal(err)
	}
	return input, input.Head(rows.HeadRows)
}

// decide reads a log by its plan, and writes what was applied, or the refusal's code and line and what it offers.
func decide(t *testing.T, log string, asked Request) string {
	t.Helper()
	asked.Auto = true
	input, head := open(t, log, &asked.Selection)
	plan, err := Of(head, asked)
	if err == nil {
		var events eventlog.Reader
		var groups measure.Groups
		err = events.Open(input, head, &plan.Selection, plan.Tallies)
		groups.Open(events.Columns.Of("by"), events.Columns.Of("restart"), nil)
		for err == nil {
			var b *eventlog.Batch
			if b, err = events.Next(); err == nil {
				groups.Assign(b)
				plan.Observe(b.Events, events.Kind())
			}
		}
		if refusal := plan.Review(); refusal != nil {
			err = refusal
		}
	}
	refusal, isRefused := errors.AsType[*problem.Problem](err)
	if !isRefused {
		return plan.Applied().String()
	}
	decided := fmt.Sprintf("%s@%d", refusal.Code, refusal.Line)
	if refusal.Suggest != nil {
		decided += " suggest " + refusal.Suggest.String()
	}
	for _, choice := range refusal.Choices {
		decided += " | " + choice.String()
	}
	return decided
}

func using(option string, values ...string) (asked eventlog.Selection) {
	for _, value := range values {
		asked.Uses = append(asked.Uses, eventlog.ParseUse(option, value))
	}
	return asked
}

// pastHead returns enough rows to fill the head. Each has its number for its time.
func pastHead(format string) (log string) {
	for i := range rows.HeadRows + 1 {
		log += fmt.Sprintf(format, i) + " "
	}
	return log
}

func TestRules(t *testing.T) {
	for _, c := range []struct{ name, log, want string }{
		{"Unix time", "key,time a,1900000000 b,1900000005", "start=first"},
		{"a first time of just ten spans", "key,time a,50 b,55", ""},
		{"a first time of over ten spans", "key,time a,51 b,56", "start=first"},
		{"the puzzle as a table", "button,time,note 7,99999,x 2,100000,y", ""},
		{"bare pairs", "a,900000 b,900001", ""},
		{"a lone event", "key,time a,900000", ""},

		{"down and up", "key,time,x a,1,down a,2,up", "release=x=up"},
		{"two words for one release", "key,time,x a,1,KEY_DOWN a,2,KEY_UP", "release=x=KEY_UP"},
		{"a yes and a no", "key,time,is_down a,1,1 a,2,0", "release=is_down=0"},
		{"a yes for a release", "key,time,is_release a,1,false a,2,true", "release=is_release=true"},
		{"a wheel's down", "key,time,x a,1,Pressed a,2,Released s,3,Down s,4,Up", "release=x=Released and where=x=Pressed"},
		{"a keypress", "key,time,x a,1,keydown a,1,keypress a,2,keyup", "release=x=keyup and where=x=keydown"},
		{
			"another word for a press", "key,time,x a,1,down a,2,up a,3,double a,4,drag a,5,up a,6,double a,7,up a,8,double a,9,up",
			"release=x=up and where=x=down and where=x=double",
		},
		{"a click after the release", "key,time,x a,1,down a,2,up a,2,click a,3,down a,4,up", "release=x=up and where=x=down"},
		{"two columns that agree", "key,time,x,pressed a,1,down,true a,2,up,false", "release=x=up"},
		{"Linux", "keycode,time,type,value 30,1,1,1 0,1,0,0 30,2,1,2 30,3,1,0", "where=type=1 and release=value=0 and where=value=1"},
		{"arrows", "key,time,x a,1,down a,2,up a,3,left", ""},
		{"a stimulus", "key,time,x f,1,down j,2,up j,3,up f,4,down", ""},
		{"key names beside their codes", "key,time,name 108,1,KEY_DOWN 103,2,KEY_UP 103,3,KEY_UP", ""},
		{"a release of no press", "key,time,x a,1,press b,2,release", "ambiguous@3 | release=x=release | except=x=release"},
		{
			"releases that spell their keys otherwise", "key,time,x Tab,1,press Tab,2,release " + strings.Repeat("a,3,press <65>,4,release ", 11),
			"ambiguous@3 | release=x=release | except=x=release",
		},
		{"releases that quote their keys", "key,time,x " + strings.Repeat("a,0,press 'a',0,release ", 11) + "b,1,press", "release=x=release"},
		{"no word for a press", "key,time,x a,1,p1 a,2,release b,3,p2", "ambiguous@3"},
		{
			"keys and clicks", "key,time,x a,1,keydown a,2,keyup 0,3,mousedown 0,4,mouseup",
			"ambiguous@3 | release=x=keyup and where=x=keydown | release=x=mouseup and where=x=mousedown",
		},
		{"0 and 1", "key,time,state a,1,0 a,2,1 b,3,0 b,4,1", "ambiguous@3 | release=state=0 | release=state=1"},
		{"0 and 1, with a lost press", "key,time,state a,1,0 a,2,1 b,4,1", "ambiguous@3 | release=state=0 | release=state=1"},
		{"a release in the name", "key,time a_pressed,1 a_released,2", "ambiguous@3"},
		{"two keys named down and up", "key,time look_down,1 look_up,2", ""},

		{"marked repeats", "key,time,repeat a,1,0 a,2,1", "except=repeat=1"},
		{"repeats under any name", "key,time,Aktion a,1,down a,500,repeat b,700,down", "except=Aktion=repeat"},
		{"a count of repeats", "key,time,repeat a,1,0 a,2,1 a,3,2", ""},
		{"a repeated stimulus", "key,time,repeat a,1,0 b,2,1", "ambiguous@3 | except=repeat=1 | auto=false"},
		{"a late release", "key,time,x " + pastHead("a,%d,down") + "a,2000,up", "ambiguous@1003 suggest release=x=up"},
		{"a late move", "key,time,x a,0,down a,0,up " + pastHead("a,%d,down") + "a,2000,move", "ambiguous@1005"},
		{
			"a late wheel", "key,time,x a,0,Pressed a,0,Released " + pastHead("m,%d,Move") + "s,2000,Down s,2001,Up",
			"release=x=Released and where=x=Pressed",
		},
		{"a late press", "key,time,x a,0,keydown a,0,keyup " + pastHead("m,%d,move") + "1,2000,mousedown", "ambiguous@1005"},
		{
			"clicks after many moves", pastHead(`{"x":1,"t":%d}`) + `{"button":1,"t":2000,"pressed":true} {"button":1,"t":2001,"pressed":false}`,
			"ambiguous@1003 suggest release=pressed=false",
		},
		{"0 and 1 after many moves", "button,time,state " + pastHead(",%d,") + "1,2000,1 1,2001,0", "ambiguous@1003"},
		{"0 and 1 after many headers", strings.Repeat("key,time,state ", 1200) + "a,1,0 a,2,1 b,3,0 b,4,1", "ambiguous@1202 | release=state=0 | release=state=1"},
		{"a late member", pastHead(`{"key":"a","t":%d}`) + `{"key":"a","t":2000,"repeat":true}`, "ambiguous@1002 suggest except=repeat=true"},

		{"participants and sessions", "key,time,sessionid,user a,1,1,x b,2,2,x c,3,2,y", "by=user and by=sessionid"},
		{"a late participant", "key,time,subject " + pastHead("a,%d,s1") + "a,0,s2", "by=subject"},
		{"one participant", "key,time,subject " + pastHead("a,%d,s1"), ""},
		{"a participant named only once", "key,time,subject a,1,s1 b,2, c,3,", ""},
		{"a row without its participant", "key,time,subject a,1,s1 b,2,s1 c,3, d,4,s2", "by=subject"},
		{"a recording for each row", "key,time,recording a,1,r1 b,2,r2 c,3,r3 d,4,r4 e,5,r5", ""},
		{"a column that is only likely", "key,time,pid a,1,x b,2,x c,3,y", ""},

		{"keys in two columns", "key,time,mouse_button a,1, ,2,left", "ambiguous@3 | button=key | button=mouse_button"},
		{"a key's name and its code", "key,time,keycode a,1,65 ,2,16", ""},
		{"a button of 0", "button,key,time 0,a,1 0,b,2", "ambiguous@2 suggest button=key"},
		{"the time first", "1900000000,1 1900000005,1 1900000009,1", "ambiguous@1 suggest time=1 and button=2"},
		{"the time first, and still in the head", strings.Repeat("1900000000,1 ", 1200) + "1900000005,1", "ambiguous@1 suggest time=1 and button=2"},
		{"one large button", "1900000000,1 " + pastHead("1900000000,1%d"), ""},
		{"a puzzle whose times all tie", "button,time 1,5 2,5 3,5", ""},
		{"two presses that tie", "key,time a,0 b,0", ""},
		{"a time that stands still", "key,time,onset a,5,10 b,5,25 c,5,70", "ambiguous@2 suggest time=onset"},
		{"a time for each participant", "key,time,user a,5,x b,5,x c,9,y d,9,y", "ambiguous@2"},
		{"a time that never moves", "time,key " + pastHead("0,k%d"), "ambiguous@2"},
		{"a time that moves late", "time,key " + pastHead("0,k%d") + "1,a", ""},
		{"rounded times", "key,time a,1.9E+12 b,1.9E+12", "ambiguous@2"},
		{"minutes that move only after the head", "key,time " + pastHead("k%d,10:00:00") + "a,10:01:00", "ambiguous@2"},
		{"seconds that come only after the head", "key,time a,09:00:00 " + pastHead("k%d,10:00:00") + "a,10:00:01", ""},
		{"participants in turn, with ties", "key,time,user a,0,x b,1,y c,5,x d,6,y d,6,y d,6,y", "by=user"},
		{"fractions", "key,time,usec a,1900000000,900 b,1900000001,50", "ambiguous@2"},
		{"milliseconds that have passed", "key,time,ms a,1900000000,900 b,1900000001,1900", "start=first"},
		{"a date written only where it changes", "key,time,jour a,10:00:01,2031-01-01 b,10:00:02, c,10:00:03,2031-01-02", "ambiguous@4"},
		{"a date written once", "key,time,jour a,10:00:01,2031-01-01 b,10:00:02,", ""},
		{"dates under another name", "key,time,jour a,10:00:01,2031-01-01 b,10:00:02,2031-01-02", "ambiguous@3"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := decide(t, c.log, Request{}); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestTheUsersWordStands(t *testing.T) {
	const log = "key,time,x,user a,1900000000,keydown,p1 a,1900000001,keypress,p1 a,1900000002,keyup,p1 b,1900000003,keydown,p2"
	for want, asked := range map[string]eventlog.Selection{
		"release=x=keyup and where=x=keydown and by=user":      {},
		"release=x=keyup and where=x=keydown and restart=user": using("by", "key"),
		"release=x=keyup and where=x=keydown":                  using("where", "user=p1"),
		"release=x=keyup and by=user":                          using("except", "x=keypress"),
		"where=x=keydown and by=user":                          using("release", "x=keyup"),
		"by=user":                                              using("where", "x=keydown", "x=keyup"),
	} {
		if got := decide(t, log, Request{Selection: asked, KeepsStart: true}); got != want {
			t.Errorf("%+v: got %q, want %q", asked, got, want)
		}
	}
}

func TestALateReleaseInAColumnOfKindsOfEvent(t *testing.T) {
	log := "time,event " + pastHead("%d,a_pressed") + "2000,a_released"
	if got, want := decide(t, log, Request{Selection: eventlog.Selection{Button: "event"}}), "ambiguous@1003"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRowsAfterTheHeadAreReadLikeThoseInIt(t *testing.T) {
	log := "key,time,x,user a,1900000000,down,p1 a,1900000000,up,p1 " + pastHead("a,190000%04d,down,p1") + "b,1900005000,down,p2"
	asked := using("where", "user=p2")
	if got, want := decide(t, log, Request{Selection: asked}), "release=x=up and start=first"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyWhatIsCertainIsSuggested(t *testing.T) {
	for log, want := range map[string]string{
		"button_pushed,time a,1 b,5 c,7":              "button=button_pushed",
		"Taste,Zeit a,10 b,25 c,70":                   "time=Zeit and button=Taste",
		"key,start_time,end_time a,1,2 b,7,9 c,15,20": "time=start_time",
		"key,end_time a,2 b,9 c,20":                   "",
		"level,text,time INFO,a,1 DATA,b,5 INFO,c,7":  "",
		"key,x_time,y_time a,1,2 b,7,9 c,15,20":       "",
		"key,row.t,trial.stopped a,1,2 b,7,9 c,15,20": "",
		"key,row,note a,1,x b,2,x c,3,x d,4,x":        "",
	} {
		var asked Request
		_, head := open(t, log, &asked.Selection)
		_, err := Of(head, asked)
		unfound, ok := errors.AsType[*problem.Problem](err)
		if !ok {
			t.Fatalf("%q: got %v", log, err)
		}
		if SuggestColumns(head, &asked.Selection, unfound); unfound.Suggest.String() != want {
			t.Errorf("%q: got %q, want %q", log, unfound.Suggest, want)
		}
	}
}

func TestReleaseIsSuggested(t *testing.T) {
	for log, want := range map[string]string{
		"key,time,type a,1,Pressed a,2,Move a,3,Released": "release=type=Released and where=type=Pressed",
		"key,time,stop a,1,3 b,5,9":                       "release=stop",
		"key,time,stop a,10,3 b,50,9":                     "",
		"key,time,arrow a,1,down a,2,up a,3,left":         "",
	} {
		asked := eventlog.Selection{Hold: true}
		_, head := open(t, log, &asked)
		if got := NeedsRelease(head, &asked).Suggest.String(); got != want {
			t.Errorf("%q: got %q, want %q", log, got, want)
		}
	}
}

func TestDescribeListsTenValuesAndCutsLongOnes(t *testing.T) {
	log := "key,time,note "
	for i := range 11 {
		log += fmt.Sprintf("k%d,%d,%s ", i%10, i, strings.Repeat("n", 101))
	}
	var asked eventlog.Selection
	_, head := open(t, log, &asked)
	var got []string
	for _, column := range Describe(head, &asked) {
		got = append(got, fmt.Sprintf("%s %s %d %t %d", column.Name, column.Role, len(column.Values), column.More, len(column.Values[0])))
	}
	if want := []string{"key button 10 false 2", "time time 10 true 1", "note  1 false 103"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
