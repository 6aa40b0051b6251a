package doubt

import (
	"strings"
	"testing"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// evidenceOf takes a header and rows, parted by spaces, whose first two columns are the button and the time.
// The last row is the one at issue.
func evidenceOf(table string) *Evidence {
	lines := strings.Fields(table)
	names := strings.Split(lines[0], ",")
	e := &Evidence{
		Button:  Column{Label: names[0], Option: names[0]},
		Time:    Column{Label: names[1], Option: names[1]},
		Profile: func() Profile { return Profile{} },
	}
	for cell, name := range names[2:] {
		e.Others = append(e.Others, Column{Label: name, Option: name, Cell: cell})
	}
	for i, line := range lines[1:] {
		cells := strings.Split(line, ",")
		event := Event{Press: push.Press{Line: i + 2}, Cells: cells[2:]}
		event.Button, _ = push.ParseButton([]byte(cells[0]))
		event.Time, e.Noted.Kind, _ = push.ParseTime([]byte(cells[1]))
		e.First = append(e.First, event)
		for cell, text := range event.Cells {
			e.Others[cell].Values = append(e.Others[cell].Values, Value{text, event.Line})
		}
	}
	e.Last = e.First[max(len(e.First)-3, 0):]
	e.AtIssue = e.Last
	e.Noted.LastTime = lastOf(e.Last).Time
	e.Answer = Answer{Winner: &push.Push{Press: &lastOf(e.Last).Press, Duration: push.Time{Whole: 1}}, Count: len(e.First)}
	return e
}

// wantWarning checks for a part of the one warning and for its suggestion, or with no part for silence.
func wantWarning(t *testing.T, warnings []Warning, part, suggestion string) {
	t.Helper()
	switch {
	case part == "" && len(warnings) == 0:
	case part == "" || len(warnings) != 1:
		t.Errorf("want a warning with %q, and no other, in %+v", part, warnings)
	case !strings.Contains(warnings[0].Text, part) || spell(warnings[0].Suggest) != suggestion:
		t.Errorf("want %q and %q in %+v", part, suggestion, warnings[0])
	}
}

func TestWarnings(t *testing.T) {
	const plain = "key,time a,1 b,5"
	const heldKey = "key,time a,0 a,500 a,533 a,566 a,599 a,632 a,665"
	fromZero := func(e *Evidence) { e.Answer.FromZero = true }
	for _, c := range []struct {
		name, table      string
		change           func(*Evidence)
		part, suggestion string
	}{
		{"a plain log", plain, fromZero, "", ""},
		{"Unix time", "key,time a,101 b,111", fromZero, "counted from 0", "start=first"},
		{"just ten times the rest", "key,time a,100 b,110", fromZero, "", ""},
		{"the puzzle's own", "key,time 1,101 2,102", func(e *Evidence) { e.Answer.FromZero, e.Noted.IsInPuzzle = true, true }, "", ""},
		{"the time first", "1,2 1700000000,65 1700000005,65 1700000009,65", func(e *Evidence) { e.Asked.ByPlace = true }, "rise like", "button=2 and time=1"},
		{"a time that stands still", "key,time a,5 b,5 c,5", nil, "does not change", ""},
		{"and one that rises", "key,time a,5 b,5", func(e *Evidence) {
			e.Profile = func() Profile { return Profile{Rising: []Column{{Option: "onset"}}} }
		}, "does not change", "time=onset"},
		{"a tie of two", "key,time a,5 b,5", nil, "", ""},
		{"a mouse's button", "button,time,key 0,1,a 0,5,b", nil, "always 0", "button=key"},
		{"releases", "key,time,type a,1,keydown a,5,keyup", nil, "use hold", "where=type=keydown"},
		{"releases that are filtered", "key,time,type a,1,keydown a,5,keyup", func(e *Evidence) { e.Others[0].IsFiltered = true }, "", ""},
		{"arrows", "key,time,direction a,1,down a,5,up a,9,left", nil, "", ""},
		{"states that take turns", "key,time,pressed a,1,1 a,2,0 b,5,1 b,9,0", nil, "takes turns", "where=pressed=1"},
		{"releases in names", "key,time a_pressed,1 a_released,5", nil, "a_released", ""},
		{"silent notes", "note,time,velocity 60,1,90 60,2,0 62,5,70 62,9,0", nil, "velocity of 0", "except=velocity=0"},
		{"Linux's input", "code,time,type,value 30,1,1,1 0,1,0,0 31,9,1,1", nil, "Linux", "where=type=1 and where=value=1"},
		{"marked repeats", "key,time,repeat a,1,false a,5,true", nil, "repeats", "except=repeat=true"},
		{"a count of repeats", "key,time,repeat a,1,0 b,5,1 c,9,2", nil, "", ""},
		{"unmarked repeats", heldKey, nil, "own pace", ""},
		{"and releases that show them", heldKey, func(e *Evidence) {
			e.Profile = func() Profile { return Profile{Release: problem.Suggestion{Release: "type=up"}} }
		}, "own pace", "release=type=up"},
		{"quick tapping", "key,time a,0 a,500 a,620 a,740 a,860 a,980 a,1100", nil, "", ""},
		{"two participants", "key,time,subject a,1,p1 b,2,p1 c,90,p2", nil, "spans a change", "by=subject"},
		{"participants that are kept apart", "key,time,subject a,1,p1 b,2,p1 c,90,p2", func(e *Evidence) { e.Others[0].IsGrouped = true }, "", ""},
		{"a hold spans none", "key,time,subject a,1,p1 b,2,p1 c,90,p2", func(e *Evidence) { e.Asked.Holds = true }, "", ""},
		{"rounded times", "key,time a,1700000000 b,1700000000 c,1700010000", nil, "rounded", ""},
		{"dates in another column", "key,time,Tag a,10:00:01,2024-03-01 b,10:00:05,2024-03-02", nil, "another date", ""},
		{"fractions in another column", "key,sec,usec a,1,900 b,2,100", nil, "fractions", ""},
		{"a row of averages", "key,time a,1 b,5 Average,90", nil, "totals", "except=key=Average"},
		{"no response", plain, func(e *Evidence) { e.Noted.NoResponses, e.Noted.NoResponseLine = []string{"NA"}, 3 }, "no response", "except=key=NA"},
		{"a row without a button", plain, func(e *Evidence) { e.AtIssue[1].BlankLine = 7 }, "Line 7 has a time but no button", ""},
		{"unpaired", plain, func(e *Evidence) { e.Answer.Unpaired, e.Answer.UnpairedLine = 2, 7 }, "2 in all", ""},
		{"a comment", plain, func(e *Evidence) { e.Noted.Comments, e.Noted.CommentLine = 1, 7 }, "line 7 looks commented out", ""},
		{"colours", plain, func(e *Evidence) { e.Noted.Comments, e.Noted.CommentLine = 2, 2 }, "", ""},
		{"swallowed rows", plain, func(e *Evidence) { e.Noted.SwallowingLine = 7 }, "line 7 has a cell of several lines", ""},
		{"zero bytes", plain, func(e *Evidence) { e.Noted.ZeroByteLine = 7 }, "line 7 has zero bytes", ""},
		{"a title", plain, func(e *Evidence) { e.Noted.TitleLine = 7 }, "Line 7 reads as an event", ""},
		{"a header of numbers", plain, func(e *Evidence) { e.Noted.HeaderLine = 7 }, "Line 7 was taken for the header", ""},
		{"thousands", plain, func(e *Evidence) { e.Noted.ThousandsLine = 7 }, "line 7 on, the points", ""},
		{"two clocks", plain, func(e *Evidence) { e.Noted.OtherClockLine, e.Noted.OtherClockHas = 7, "a zone" }, "only one has a zone", ""},
		{"days not counted", plain, func(e *Evidence) { e.Noted.UnreadDateLine = 7 }, "changes on line 7", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := evidenceOf(c.table)
			if c.change != nil {
				c.change(e)
			}
			wantWarning(t, Warnings(e), c.part, c.suggestion)
		})
	}
}

func TestUnsortedNamesItsCause(t *testing.T) {
	for _, c := range []struct{ name, table, part, suggestion string }{
		{"a new group", "key,time,trial a,10,1 b,20,1 c,15,2", `each "trial"`, "by=trial"},
		{"a new mark", "key,time,file2 a,10,x b,20,x c,30,x d,1,y", `each "file2"`, "by=file2"},
		{"a new recording", "key,time a,10 b,20 c,30 d,40 e,50 f,1", "new recording", ""},
		{"delays", "key,latency a,10 b,30 c,20", "like delays", ""},
		{"any other", "key,time a,10 b,20 c,30 d,40 e,50 f,45", "sort the log by time, but first rule out", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := evidenceOf(c.table)
			wantWarning(t, []Warning{*Unsorted(e, e.AtIssue[1].Time)}, c.part, c.suggestion)
		})
	}
}

func TestOnlyATableThatEndsInTotalsIsRefused(t *testing.T) {
	for _, c := range []struct {
		table         string
		isTable, want bool
	}{
		{"key,time a,1 Total,5", true, true},
		{"key,time a,1 Total,5", false, false},
		{"key,time Total,1 a,2 Total,5", true, false},
		{"key,time a,1 Average,5", true, false},
	} {
		e := evidenceOf(c.table)
		e.Noted.IsTable = c.isTable
		if got := Refusal(e); (got != nil) != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
