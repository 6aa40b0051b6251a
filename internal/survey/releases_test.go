package survey

import (
	"fmt"
	"strings"
	"testing"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/option"
)

// taps returns a number of pairs, each of a key of its own.
func taps(count int, press, release string) string {
	return numbered(count, "k#,1,"+press+" k#,2,"+release)
}

func TestWordsSayWhich(t *testing.T) {
	checkDecisions(t, []decision{
		{"down and up", "key,time,x a,1,down a,2,up", "release=x=up"},
		{"two words for one release", "key,time,x a,1,KEY_DOWN a,2,KEY_UP", "release=x=KEY_UP"},
		{"a library's own words", "key,time,x a,1,SDL_KEYDOWN a,2,SDL_KEYUP", "release=x=SDL_KEYUP"},
		{"a yes and a no", "key,time,is_down a,1,1 a,2,0", "release=is_down=0"},
		{"a yes for a release", "key,time,is_release a,1,false a,2,true", "release=is_release=true"},
		{"another key's state", "key,time,shift_down a,1,true a,2,false", ""},
		{"a sure word for the release only", "key,time,x a,1,hit a,2,release", "release=x=release"},
		{"a weak word for the release only", "key,time,x a,1,hit a,2,break", ""},
		{"a title", "key,time,x a,1,Inbox a,2,Release~notes", ""},
		{"letters in two values", "key,time,x a,1,P a,2,R", "release=x=R"},
		{"letters in three values", "key,time,x a,1,P a,2,R b,3,G", ""},
		{"arrows", "key,time,x a,1,down a,2,up a,3,left", ""},
		{"a toggle", "key,time,x a,1,on a,2,off", ""},
		{"notes", "key,time,x a,1,note_on a,2,note_off", "release=x=note_off"},
		{"a wheel's down", "key,time,x a,1,Pressed a,2,Released s,3,Down s,4,Up", "release=x=Released and where=x=Pressed"},
		{"a keypress", "key,time,x a,1,keydown a,1,keypress a,2,keyup", "release=x=keyup and where=x=keydown"},
		{"a click after the release", "key,time,x a,1,down a,2,up a,2,click a,3,down a,4,up", "release=x=up and where=x=down"},
		{
			"a double click", "key,time,x a,1,down a,2,up a,3,double a,4,drag a,5,up a,6,double a,7,up",
			"release=x=up and where=x=down and where=x=double",
		},
		{
			"a drag that stands in for only half its presses", "key,time,x " + taps(5, "down", "up") + "a,3,drag a,4,up a,5,drag",
			"release=x=up and where=x=down",
		},
		{
			"a drag that the recording began in", "key,time,x a,1,drag a,1,drag a,2,up " + taps(5, "down", "up"),
			"release=x=up and where=x=down",
		},
		{
			"a first press that is spelled otherwise", "key,time,x a,1,dowm a,2,up " + taps(5, "down", "up"),
			"release=x=up and where=x=down and where=x=dowm",
		},
		{
			"a first row that would leave the next release without a press", "key,time,x a,1,drag a,2,up b,2,up " + taps(5, "down", "up"),
			"release=x=up and where=x=down",
		},
		{"a press with an empty cell", "key,time,x a,1, a,2,up " + taps(2, "down", "up"), "release=x=up and where=x=down and where=x="},
		{
			"a press without the member",
			`{"key":"a","t":1,"x":"down"} {"key":"a","t":2,"x":"up"} {"key":"b","t":3} {"key":"b","t":4,"x":"up"}`, "ambiguous@3",
		},
		{
			"another row without the member",
			`{"key":"a","t":1,"x":"down"} {"key":"b","t":2} {"key":"a","t":3,"x":"up"}`, "release=x=up and where=x=down",
		},
		{"releases that quote their keys", "key,time,x a,0,press 'a',1,release", "release=x=release"},
		{"Linux", "keycode,time,type,value 30,1,1,1 0,1,0,0 30,2,1,2 30,3,1,0", "where=type=1 and release=value=0 and where=value=1"},
		{"not Linux's values", "keycode,time,type,value 30,1,1,1 30,2,1,3 30,3,1,0", ""},
		{"a longer log gets where too", "key,time,x " + pastHead("k#,#,down k#,#,up"), "release=x=up and where=x=down"},
		{"unless no word says the press", "key,time,x " + pastHead("k#,#,hit k#,#,release"), "release=x=release"},
	})
}

func TestEvidenceSaysWhether(t *testing.T) {
	const stray = "z,3,up "
	checkDecisions(t, []decision{
		{"a score of 1", "key,time,x " + taps(4, "down", "up") + stray, "release=x=up"},
		{"a score of 0", "key,time,x " + taps(3, "down", "up") + stray, "ambiguous@3 | release=x=up | except=x=up | where=x=down and where=x=up"},
		{"as many pairs as faults", "key,time,x " + taps(2, "down", "up") + stray + stray, "ambiguous@3…"},
		{"more faults than pairs", "key,time,x " + taps(2, "down", "up") + stray + stray + stray, ""},
		{"no pair, but sure words", "key,time,x a,1,press b,2,release", "ambiguous@3…"},
		{"no pair", "key,time,x " + numbered(5, "a#,1,down b#,2,up"), ""},
		{"three pairs as one key", "key,time,x " + taps(1, "down", "up") + numbered(2, "a#,3,down b#,4,up"), "ambiguous@3…"},
		{"two pairs as one key", "key,time,x a,1,down a,2,up b,3,down c,4,up b,6,down", ""},
		{"sure words trust their repeats", "key,time,x a,1,keydown a,2,keydown a,3,keyup", "release=x=keyup"},
		{"weak words do not", "key,time,x a,1,down a,2,down a,3,up", "ambiguous@4…"},
		{"keys pair within their groups", "key,time,x,user a,1,down,p a,2,down,q a,3,up,p a,4,up,q", "release=x=up and by=user"},

		{"no words, and a score of 2", "key,time,x " + taps(2, "0", "1"), ""},
		{"no words, and a score of 3", "key,time,x " + taps(3, "0", "1"), "ambiguous@3 | release=x=0 | release=x=1 | where=x=0 and where=x=1"},
		{"a state's name, and a score of 1", "key,time,state " + taps(1, "L", "H"), ""},
		{"a state's name, and a score of 2", "key,time,state " + taps(2, "L", "H"), "ambiguous@3…"},
		{"0 and 1 under that name, with as many pairs as faults", "key,time,state a,1,1 a,2,0 a,3,0", "ambiguous@3…"},
		{"with more faults", "key,time,state a,1,1 a,2,0 a,3,0 a,4,0", ""},
		{"under a name that says more", "key,time,reward_value a,1,1 a,2,0 a,3,0", ""},
		{"in twelve rows", "key,time,state a,1,1 a,2,0 " + numbered(10, "k#,3,1"), "ambiguous@3…"},
		{"in thirteen", "key,time,state a,1,1 a,2,0 " + numbered(11, "k#,3,1"), ""},
		{"three values, and a score of 5", "key,time,x " + taps(5, "a", "b") + numbered(4, "z,3,c"), ""},
		{"three values, and a score of 6", "key,time,x " + taps(6, "a", "b") + numbered(5, "z,3,c"), "ambiguous@3 | release=x=a and where=x=b | release=x=b and where=x=a |…"},
		{"a third value in one row of four", "key,time,x " + taps(3, "a", "b") + numbered(2, "z,3,c"), "ambiguous@3…"},
		{"in more", "key,time,x " + taps(3, "a", "b") + numbered(3, "z,3,c"), ""},
		{"four values, and a score of 8", "key,time,x " + taps(8, "a", "b") + numbered(9, "z,3,c") + "z,4,d", ""},
		{"four values, and a score of 9", "key,time,x " + taps(9, "a", "b") + numbered(9, "z,3,c") + "z,4,d", "ambiguous@3…"},
		{"three values in three rows of four", "key,time,x " + taps(20, "a", "b") + numbered(14, "z,3,v#") + "z,3,v0", "ambiguous@3…"},
		{"in fewer", "key,time,x " + taps(20, "a", "b") + numbered(15, "z,3,v#") + "z,3,v0 z,3,v1", ""},
		{"0 against many velocities", "key,time,x " + numbered(90, "k#,1,1# k#,2,0"), "ambiguous@3 | release=x=0 | auto=false"},
		{"0 against words", "key,time,x " + numbered(90, "k#,1,v# k#,2,0"), ""},
		{"a trial is no state", "key,time,trial " + taps(3, "0", "1"), ""},
		{"a level may be one", "key,time,level " + taps(3, "0", "1"), "ambiguous@3…"},
		{"neither, where a member is absent", numbered(3, `{"key":"a","t":#} {"key":"a","t":#,"x":1}`), "ambiguous@2 | release=x= | release=x=1 | auto=false"},
	})
}

func TestHoldIsNotOfferedToLeaveTheReleasesOut(t *testing.T) {
	got := decide(t, "key,time,x a,1,press b,2,release", columns.Selection{Hold: true})
	if want := "ambiguous@3 | release=x=release | where=x=press and where=x=release"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLinuxsValueIsLeftToAUserWhoPicksByIt(t *testing.T) {
	if got := decide(t, "keycode,time,type,value 30,1,1,1 30,3,1,0", using(option.Where, "value=0", "value=1")); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestTheBestColumnWins(t *testing.T) {
	checkDecisions(t, []decision{
		{"two that agree", "key,time,x,pressed a,1,down,true a,2,up,false", "release=pressed=false"},
		{"words before none", "key,time,pin,x " + taps(3, "0,down", "1,up"), "release=x=up"},
		{"more evidence before words", "key,time,pin,x " + taps(3, "0,idle", "1,idle") + "a,3,0,down a,4,1,up", "ambiguous@3…"},
		{
			"two that mark other rows", "key,time,x,y a,1,keydown,- a,2,keyup,- b,3,-,down b,4,-,up",
			"ambiguous@3 | release=x=keyup and where=x=keydown | release=y=up and where=y=down |…",
		},
		{
			"several words for a release", "key,time,x a,1,keydown a,2,keyup 0,3,mousedown 0,4,mouseup",
			"ambiguous@3 | release=x=keyup and where=x=keydown | release=x=mouseup and where=x=mousedown | except=x=keyup and…",
		},
	})
}

func TestStatesAmongOtherValues(t *testing.T) {
	const log, applied = "key,time,x a,1,down a,2,up ", "release=x=up and where=x=down"
	// These rows hide the states from a glimpse, so that only the quick reading or the column's name can find them.
	hidden := func(name, others string) string {
		return "key,time," + name + " " + numbered(4, "m,0,") + "a,1,down a,2,up " + others + numbered(200, "m,4,")
	}
	checkDecisions(t, []decision{
		{"a note before the first press", "key,time,x m,0," + strings.Repeat("v", 99) + " a,1,down a,2,up", applied},
		{"256 values", log + numbered(254, "m,3,v#"), applied},
		{"257", log + numbered(255, "m,3,v#"), ""},
		{"twenty values, hidden", hidden("x", numbered(17, "m,3,v#")), applied},
		{"twenty-one", hidden("x", numbered(18, "m,3,v#")), ""},
		{"twenty-one under a state's name", hidden("type", numbered(18, "m,3,v#")), "release=type=up and where=type=down"},
		{"three numbers, hidden", hidden("x", numbered(3, "m,3,#")), applied},
		{"four", hidden("x", numbered(4, "m,3,#")), ""},
		{"32 bytes, hidden", hidden("x", "m,3,"+strings.Repeat("v", 32)+" "), applied},
		{"33", hidden("x", "m,3,"+strings.Repeat("v", 33)+" "), ""},
	})
	for others, want := range map[int]string{14: "where=x=v13", 15: "| auto=false"} {
		got := decide(t, "key,time,x a,1,press b,2,release "+numbered(others, "m,3,v#"), columns.Selection{})
		if !strings.HasSuffix(got, want) {
			t.Errorf("with %d other values, neither is the end of %q", others, got)
		}
	}
}

func TestReleasesInNames(t *testing.T) {
	checkDecisions(t, []decision{
		{"sure words", "key,time a_pressed,1 a_released,2", "ambiguous@3 | except=key=a_released | where=key=a_pressed and where=key=a_released"},
		{"a press without a word", "key,time Door,1 Door~Release,2", "ambiguous@3…"},
		{"no matching press", "key,time Call,1 Door~Release,2", ""},
		{"a bare release beside an arrow", "key,time Down,1 Release,2", ""},
		{"a key of one character", "key,time a~down,1 a~up,2", "ambiguous@3…"},
		{"as many faults as pairs", "key,time +a,1 -a,2 -a,3", "ambiguous@3…"},
		{"more faults", "key,time +a,1 -a,2 -a,3 -a,4", ""},
		{"two pairs of a longer key", "key,time " + numbered(2, "look_down,# look_up,#"), ""},
		{"three pairs", "key,time " + numbered(3, "look_down,# look_up,#"), "ambiguous@3…"},
		{"pynput's arrows", "key,time " + numbered(5, "Key.down,# Key.up,#"), ""},
		{"the release of one of those", "key,time " + numbered(3, "Key.up~down,# Key.up~up,#"), "ambiguous@3…"},
		{"a minus before a code", "key,time 65,1 -65,2", "ambiguous@3 | except=key=-65 |…"},
		{"negative buttons that do not pair", "key,time -65,1 65,2 -66,3", ""},
		{"a bare release with two pairs for a fault", "key,time " + numbered(2, "Press,# Release,#") + "Release,3", "ambiguous@3…"},
		{"with one", "key,time Press,1 Release,2 Release,3", ""},
		{"arrows", "key,time " + numbered(5, "down,# up,#"), ""},
		{"in a longer log", "key,time " + pastHead("+a,# -a,#"), "ambiguous@3 | auto=false"},
	})
}

func TestFlaggedRepeats(t *testing.T) {
	const header, stray = "key,time,repeat a,1,0 ", "y,3,0 z,3,1 "
	checkDecisions(t, []decision{
		{"one that follows", header + "a,2,1", "except=repeat=1"},
		{"under any name", "key,time,Aktion a,1,down a,500,repeat b,700,down", "except=Aktion=repeat"},
		{"a count of rounds", header + "a,2,1 a,3,2", ""},
		{"a count that starts again", header + "a,2,1 a,3,2 b,4,0", "ambiguous@3 | where=repeat=0 |…"},
		{"a count that does not follow its button", header + "b,2,1 c,3,2 d,4,0", ""},
		{"a yes in another language", "key,time,repeat a,1,FAUX a,2,VRAI b,3,NA", "except=repeat=VRAI"},
		{"a recording that begins with one", "key,time,repeat a,1,1 a,2,1 b,3,0", "except=repeat=1"},
		{"four for one stray", header + numbered(4, "a,2,1") + stray, "except=repeat=1"},
		{"three for one stray", header + numbered(3, "a,2,1") + stray, "ambiguous@3 | except=repeat=1 | where=repeat=0 and where=repeat=1"},
		{"two strays", header + numbered(3, "a,2,1") + stray + stray, ""},
		{"repeats within their groups", "key,time,repeat,user a,1,0,p b,1,0,q a,2,1,p b,2,1,q", "except=repeat=1 and by=user"},
		{"flags that take turns", "key,time,repeat " + taps(3, "0", "1"), "except=repeat=1"},
		{"a stray beside releases", "key,time,repeat,x a,1,0,keydown a,2,0,keyup b,3,1,keydown b,4,0,keyup", "release=x=keyup"},
	})
}

func TestRepeatLimit(t *testing.T) {
	for log, want := range map[string]string{
		"a,0,keydown a,1,keyup b,3,keydown b,7,keyup":                 "80",
		"a,0,keydown a,1,keyup b,3,keydown b,7,keyup c,15,keydown":    "80",
		"a,0,keydown a,0,keyup b,0,keydown b,0.5,keyup":               "20",
		"a,0,keydown m,1,move m,2,move m,3,move a,9,keyup":            "360",
		"a,0,keydown,p a,1,keydown,q a,30,keyup,p a,31,keyup,q":       "1200",
		"a,5,keydown a,5,keyup":                                       clock.NoLimit.String(),
		"a,10:00:00,keydown a,10:00:00.001,keyup b,10:00:00.002,move": "2",
	} {
		plan := mustPlan(t, "key,time,x,user "+log)
		kind := map[bool]clock.Kind{true: clock.TimeOfDay}[strings.Contains(log, ":")]
		if got := fmt.Sprint(plan.RepeatLimit(kind)); got != want {
			t.Errorf("%s: got %s, want %s", log, got, want)
		}
	}
}

func TestWhichPressesTheLogFlagsAsNew(t *testing.T) {
	const header = "key,time,x,repeat a,1,keydown,0 a,2,keyup,0 "
	for log, want := range map[string]string{
		header:                                      "[0]",
		header + "b,3,keydown,1":                    "[0]",
		header + "b,3,keydown,1 c,4,keydown,1":      "[]",
		header + "a,3,keydown,1 a,4,keydown,2":      "[]",
		"keycode,time,type,value 30,1,1,1 30,3,1,0": "[1]",
	} {
		if got := fmt.Sprint(mustPlan(t, log).Roles.NewPresses.Values); got != want {
			t.Errorf("%s: got %s, want %s", log, got, want)
		}
	}
}
