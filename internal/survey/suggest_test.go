package survey

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
)

func TestTheOneLikelyButtonIsAppliedOnEvidence(t *testing.T) {
	checkDecisions(t, []decision{
		{"a name with the word button", "button_pushed,time a,1 b,5 c,7", "button=button_pushed"},
		{"releases pair under it", "name,time,x a,1,down a,2,up b,3,down b,4,up", "button=name and release=x=up"},
		{"they do not", "name,time,x a,1,keydown b,2,keyup b,3,keydown c,4,keyup", "missing_column@1"},
		{"only likely", "name,time a,1 b,5 c,7", "missing_column@1"},
		{"two that differ", "key_a,key_b,time a,x,1 b,x,5 c,y,7", "missing_column@1"},
		{"the key that was wanted", "correct_key,time a,1 b,5 c,7", "missing_column@1"},
		{"another key's state", "shiftKey,time 0,1 1,5 0,7", "missing_column@1"},
		{"the time is only likely too", "button_pushed,onset a,1 b,5 c,7", "missing_column@1"},
		{"a device beside the buttons", "name,time,x pad,1,A_pressed pad,2,A_released motor,3,spin", "missing_column@1"},
		{"one name in three rows", "name,time,x a,1,down a,2,up a,3,down", "missing_column@1"},
		{"objects", `{"name":"a","time":1,"x":"down"} {"name":"a","time":2,"x":"up"}`, "button=name and release=x=up"},
	})
}

func TestOnlyWhatIsCertainIsSuggested(t *testing.T) {
	rising := func(rises int) string {
		return "key,onset " + numbered(rises+1, "a,#0") + "a,5"
	}
	for log, want := range map[string]string{
		"name,time a,1 b,5 c,7":                               "button=name",
		"Knopf,Wann a,10 b,25 c,70":                           "",
		"key,onset a,10":                                      "",
		"key,rt " + numbered(9, "a,#0"):                       "time=rt",
		"key,rt " + numbered(8, "a,#0"):                       "",
		"key,start_time,end_time a,1,2 b,7,9 c,15,20":         "time=start_time",
		"key,end_time a,2 b,9 c,20":                           "",
		"level,text,time INFO,a,1 DATA,b,5 INFO,c,7":          "",
		"key,x_time,y_time a,1,2 b,7,9 c,15,20":               "",
		"key,row.t,trial.stopped a,1,2 b,7,9 c,15,20":         "",
		"key,frame,note a,1,x b,2,x c,3,x":                    "",
		"key,frame,note a,1,x b,2,x":                          "time=frame",
		"name,time,x a,1,keydown b,2,keyup c,3,keyup":         "",
		"1.5,a,press 1.6,a,release 2.5,b,press 2.7,b,release": "",
		"user_id,time,mean u1,1,0.5 u2,2,0.7 u1,9,0.1":        "",
		"time,ActionTime,x 1,9,3 2,4,3 3,7,3":                 "",
		rising(8):                                             "time=onset",
		rising(7):                                             "",

		// A block's time stands still in the rows that have a button.
		"key,x_time,y_time a,1,10 ,2,0 b,5,20 c,5,30":   "time=y_time",
		"key,x_time,y_time a,1,10 b,3,15 c,5,20 d,5,30": "",
		"key,x_time a,1 b,5 c,5":                        "time=x_time",

		// The numbers of participants rise, while each one's times start again.
		"key,Teilnehmer,onset a,1,10 b,1,50 a,3,5 c,3,300": "",
		"key,trial,onset a,2,10 b,4,50 a,7,55 c,9,300":     "time=onset",
		"key,trial_onset a,10 b,50 a,55":                   "time=trial_onset",
	} {
		roles, err := columnsOf(t, log, columns.Selection{})
		unfound, ok := errors.AsType[*problem.Problem](err)
		if !ok {
			t.Fatalf("%q: got %v", log, err)
		}
		if SuggestColumns(roles, unfound); unfound.Suggest.String() != want {
			t.Errorf("%q: got %q, want %q", log, unfound.Suggest, want)
		}
		if slices.ContainsFunc(unfound.Choices, func(choice problem.Options) bool { return choice[0].Name == option.Button }) {
			t.Errorf("%q: got a shortlist of buttons, %v", log, unfound.Choices)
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
		roles, _ := columnsOf(t, log, columns.Selection{Hold: true})
		if got := NeedsRelease(roles).Suggest.String(); got != want {
			t.Errorf("%q: got %q, want %q", log, got, want)
		}
	}
}

func TestDescribeListsTenValuesAndCutsLongOnes(t *testing.T) {
	log := "key,time,note,long "
	for i := range 11 {
		log += fmt.Sprintf("k%d,%d,%s,%[3]sn ", i%10, i, strings.Repeat("n", 100))
	}
	roles, _ := columnsOf(t, log, columns.Selection{})
	var got []string
	for _, column := range Describe(roles) {
		got = append(got, fmt.Sprintf("%s %s %d %t %d", column.Name, column.Role, len(column.Values), column.More, len(column.Values[0])))
	}
	if want := []string{"key button 10 false 2", "time time 10 true 1", "note  1 false 100", "long  1 false 103"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestDelaysFallInAQuarterOfTheirMoves(t *testing.T) {
	for times, want := range map[string]bool{"1 2 3 4 1": true, "1 2 3 4 5 1": false, "1 1 1": false} {
		roles, _ := columnsOf(t, "key,time a,"+strings.ReplaceAll(times, " ", " a,"), columns.Selection{})
		if MayBeDurations(roles) != want {
			t.Errorf("%s: want %t", times, want)
		}
	}
}
