package measure

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// listPushes measures a log in which a space stands for a line break, three rows at a time.
// It writes each push as its button and duration, and then what was left out.
func listPushes(t *testing.T, log string, asked columns.Selection, m Measure) string {
	t.Helper()
	var input rows.Reader
	var events eventlog.Reader
	err := input.Open(t.Context(), strings.NewReader(strings.ReplaceAll(log, " ", "\n")), rows.Config{Judge: &asked, Batch: 3})
	if err != nil {
		t.Fatal(err)
	}
	roles := new(columns.Roles)
	if err := roles.Find(input.Head(1), asked); err != nil {
		t.Fatal(err)
	}
	events.Open(&input, roles, nil)
	var groups Groups
	groups.Open(roles.By, roles.Restart, nil)
	var listed []string
	for {
		b, err := events.Next()
		if errors.Is(err, io.EOF) {
			leftOut := m.Finish()
			return fmt.Sprintf("%s; skipped %d, unpaired %d", strings.Join(listed, " "), leftOut.Skipped, leftOut.Unpaired)
		}
		if err != nil {
			t.Fatalf("the log is refused (%v)", err)
		}
		groups.Assign(b)
		pushes, unsorted := m.Pushes(b, nil)
		for _, p := range pushes {
			listed = append(listed, fmt.Sprintf("%s=%s", p.Button, p.Duration))
		}
		if unsorted != nil {
			return fmt.Sprintf("%s; line %d is before %s", strings.Join(listed, " "), b.Events[unsorted.Event].Line, unsorted.Previous)
		}
	}
}

func using(name option.Name, value string) columns.Selection {
	return columns.Selection{Uses: []columns.Use{columns.ParseUse(name, value)}}
}

func TestKeysAreTheSameInAnyCaseAndInQuotes(t *testing.T) {
	for _, others := range []string{"", "b,0,down c,0,down d,0,down e,0,down f,0,down g,0,down h,0,down i,0,down "} {
		log := "key,time,type A,0,down 1,0,down " + others + "'a',3,up '1',4,up"
		if got := listPushes(t, log, using("release", "type=up"), &Pairing{InfersRepeats: true, Holds: true}); !strings.HasPrefix(got, "A=3 1=4;") {
			t.Errorf("%s: got %s", log, got)
		}
	}
}

func TestGaps(t *testing.T) {
	const log = "key,time,who a,1,x b,3,y c,7,x d,8,y"
	first := Start{AtFirst: true}
	for _, c := range []struct {
		name, log string
		asked     columns.Selection
		start     Start
		want      string
	}{
		{"from 0", log, columns.Selection{}, Start{}, "a=1 b=2 c=4 d=1; skipped 0, unpaired 0"},
		{"in groups", log, using("by", "who"), first, "a=0 b=0 c=6 d=5; skipped 0, unpaired 0"},
		{"with restarts", log + " e,9,y", using("restart", "who"), first, "a=0 b=0 c=0 d=0 e=1; skipped 0, unpaired 0"},
		{"a time that goes back", log + " e,2,y", columns.Selection{}, first, "a=0 b=2 c=4 d=1; line 6 is before 8"},
	} {
		if got := listPushes(t, c.log, c.asked, &Gaps{Start: c.start}); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestPairing(t *testing.T) {
	var nineDown string
	for key := range 9 {
		nineDown += fmt.Sprintf("k%d,5,d ", key)
	}
	asked := using("release", "x=u")
	for _, c := range []struct {
		name, log string
		holds     bool
		want      string
	}{
		{"gaps between new presses", "a,1,d a,2,d a,3,u b,7,d", false, "a=1 b=6; skipped 2, unpaired 0"},
		{"keys that overlap", "a,1,d b,2,d A,4,u b,9,u", true, "a=3 b=7; skipped 0, unpaired 0"},
		{"a release without a press, and the reverse", "a,1,u b,2,d", true, "; skipped 0, unpaired 2"},
		{"a hold of 0 among nine keys", nineDown + "k0,5,u k8,5,u", true, "k0=0 k8=0; skipped 0, unpaired 7"},
		{"a repeat at the limit", "a,0,d a,1,u b,2,d b,22,d b,23,u", true, "a=1 b=21; skipped 1, unpaired 0"},
		{"a lost release past that", "a,0,d a,1,u b,2,d b,23,d b,24,u", true, "a=1 b=1; skipped 0, unpaired 1"},
		{"repeats count from the last", "a,0,d a,1,u b,2,d b,20,d b,38,d b,39,u", true, "a=1 b=37; skipped 2, unpaired 0"},
		{"a lost release before any hold", "b,2,d b,900,d b,901,u", true, "b=1; skipped 0, unpaired 1"},
		{"only the last key repeats", "a,1,d b,2,d a,3,d a,5,u", true, "a=2; skipped 0, unpaired 2"},
	} {
		if got := listPushes(t, "key,time,x "+c.log, asked, &Pairing{InfersRepeats: true, Holds: c.holds, RepeatLimit: clock.Time{Whole: 20}}); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestARestartLetsItsKeysGo(t *testing.T) {
	asked := using("release", "x=u")
	asked.Uses = append(asked.Uses, columns.ParseUse("restart", "trial"))
	pairing := &Pairing{InfersRepeats: true, Holds: true}
	got := listPushes(t, "key,time,x,trial a,1,d,1 b,2,d,1 a,3,u,2 c,4,d,2 c,6,u,2", asked, pairing)
	if want := "c=2; skipped 0, unpaired 3"; got != want || pairing.KeysDown() != 0 {
		t.Errorf("got %q with %d keys down, want %q", got, pairing.KeysDown(), want)
	}
}

func TestAKeyThatLostItsReleaseIsDownOnlyOnce(t *testing.T) {
	pairing := new(Pairing)
	if listPushes(t, "key,time,x a,1,d b,2,d a,3,d", using("release", "x=u"), pairing); pairing.KeysDown() != 2 {
		t.Errorf("%d keys are down", pairing.KeysDown())
	}
}

func TestTheFirstUnpairedAreKeptByTheirLines(t *testing.T) {
	pairing := &Pairing{InfersRepeats: true, Holds: true}
	listPushes(t, "key,time,x a,1,d b,2,u c,3,d d,4,u e,5,u", using("release", "x=u"), pairing)
	var got []string
	for _, event := range pairing.leftOut.FirstUnpaired {
		got = append(got, fmt.Sprint(event.Button, event.Line, event.IsRelease))
	}
	if want := "a 2 false, b 3 true, c 4 false"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhatRepeatsShow(t *testing.T) {
	for _, c := range []struct {
		name              string
		times             []int64
		isInDoubt, spedUp bool
	}{
		{"one", []int64{500}, true, false},
		{"a second that comes just too late", []int64{500, 751}, true, false},
		{"a second in half the time", []int64{500, 750}, false, true},
		{"a third that is five times as fast again", []int64{500, 750, 800, 801}, false, true},
		{"a third that is faster still", []int64{500, 750, 799, 850}, true, true},
		{"a press that is written three times", []int64{0, 0}, false, false},
		{"a repeat that is written twice", []int64{500, 500}, true, false},
		{"a clock that is coarser than the repeats", []int64{1, 1, 1}, false, true},
	} {
		var k keyboard
		var repeats Repeats
		press := new(push.Press)
		k.add(press)
		for _, time := range c.times {
			repeats.add(&k, &eventlog.Event{Press: push.Press{Time: clock.Time{Whole: time}}})
		}
		if press.Inside.MayHideRelease != c.isInDoubt || repeats.HaveSpedUp != c.spedUp {
			t.Errorf("%s: got %+v and %+v", c.name, press.Inside, repeats)
		}
	}
}

func TestSpansComeInAnyOrder(t *testing.T) {
	got := listPushes(t, "key,press_time,release_time a,5,9 b,1,1 c,7,6 d,8,", columns.Selection{Hold: true}, new(Spans))
	if want := "a=4 b=0; skipped 0, unpaired 2"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestABlankIsNotedOnlyIfItWasGivenAName(t *testing.T) {
	for name, want := range map[string]int{"p1": 7, "": 0} {
		column := keyColumnsOf([]columns.GroupColumn{{IsTentative: true, SoleName: name}})[0]
		values := make([]rows.Value, 1)
		column.fillBlanks(values, &eventlog.Batch{Events: []eventlog.Event{{Press: push.Press{Line: 7}}}})
		if column.BlankLine != want || string(values[0].Text) != name {
			t.Errorf("under the name %q, the blank became %q and was noted on line %d", name, values[0].Text, column.BlankLine)
		}
	}
}
