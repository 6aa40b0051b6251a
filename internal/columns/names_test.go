package columns

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/longpush/longpush/internal/rows"
)

func TestColumnsAreFoundByTheirNames(t *testing.T) {
	for _, c := range []struct{ header, button, time, release string }{
		{"response,Key,ts,Time", "Key", "Time", ""},
		{"index,t", "index", "t", ""},
		{"index,t,x", "", "t", ""},
		{"Key Code,mouse_button,Time (ms)", "mouse_button", "Time (ms)", ""},
		{"key,timeout,timezone", "key", "", ""},
		{"key,local_time,utc_time", "key", "utc_time", ""},
		{"key,client_time,server_time", "key", "", ""},
		{"KEYCODE,RELEASE_TIME,PRESS_TIME", "KEYCODE", "PRESS_TIME", "RELEASE_TIME"},
		{"keyname,timerelease,timepress", "keyname", "timepress", "timerelease"},
		{"key,time,up_time", "key", "time", "up_time"},
		{"key,time,uptime", "key", "time", ""},
		{"key,time,press_to_release_time", "key", "time", ""},
		{"key,timestamp,press_time,release_time", "key", "press_time", "release_time"},
		{"key,timestamp,press_time", "key", "timestamp", ""},
		{"key,timestamp,release_time", "key", "timestamp", "release_time"},
		{"correct_key,reaction_time", "", "", ""},
	} {
		h := newHeader(bytes.Split([]byte(c.header), []byte(",")))
		found := (&Selection{Hold: true}).find(h, true)
		got := [...]string{h.name(found.button), h.name(found.time), h.name(found.releaseTime)}
		if want := [...]string{c.button, c.time, c.release}; got != want {
			t.Errorf("%s: got %q, want %q", c.header, got, want)
		}
	}
}

func TestHeaderOrData(t *testing.T) {
	for _, c := range []struct {
		line  string
		asked Selection
		want  rows.Fit
	}{
		{"key,time", Selection{}, rows.ExactFit},
		{"key_code,press_time", Selection{}, rows.LooseFit},
		{"key,x", Selection{}, rows.PartialFit},
		{"a,1", Selection{}, rows.NoFit},
		{"a,1,x", Selection{Button: "1", Time: "2"}, rows.IsData},
		{"a,1", Selection{Button: "3", Time: "2"}, rows.NoFit},
		{"1,2,time", Selection{Button: "1"}, rows.ExactFit},
		{"1,2,t", Selection{Button: "1"}, rows.IsData},
		{",0,1,2", Selection{Button: "1", Time: "2"}, rows.ExactFit},
	} {
		if got := c.asked.Header(bytes.Split([]byte(c.line), []byte(",")), ','); got != c.want {
			t.Errorf("%s with %+v: got %d, want %d", c.line, c.asked, got, c.want)
		}
	}
}

func TestObjectsWithTheUsualNamesAreLookedForInTheFirstRows(t *testing.T) {
	for notes, want := range map[int]string{rowsToNameMembers - 1: "key", rowsToNameMembers: "key_name"} {
		log := strings.Repeat(`{"key_name":"us","local_time":5}`+"\n", notes) + `{"key":"a","t":1}`
		input := new(rows.Reader)
		if err := input.Open(t.Context(), strings.NewReader(log), rows.Config{Judge: new(Selection)}); err != nil {
			t.Fatal(err)
		}
		var roles Roles
		if _ = roles.Find(input.Head(rows.HeadRows), Selection{}); roles.Button.Name != want {
			t.Errorf("after %d notes the button is %q, want %q", notes, roles.Button.Name, want)
		}
	}
}

func TestNamesThatComeAgainAreNotReadAgain(t *testing.T) {
	var tried attempts
	names := func(line string) [][]byte { return bytes.Split([]byte(line), []byte(",")) }
	lacking := names("key_code,some_other_name")
	if allocations := testing.AllocsPerRun(100, func() { tried.hasColumns(new(Selection), lacking, true) }); allocations > 2 {
		t.Errorf("each look takes %v allocations", allocations)
	}
	for i := len(tried.failed); i < mostAttempts; i++ {
		if !tried.hasColumns(new(Selection), names("key_code,press_time"), true) {
			t.Fatalf("after %d sets of names, none is read by its words", i)
		}
		tried.hasColumns(new(Selection), names(fmt.Sprint("x,y", i)), true)
	}
	if tried.hasColumns(new(Selection), names("key_code,press_time"), true) || !tried.hasColumns(new(Selection), names("key,time"), true) {
		t.Error("past the limit, the usual names and only those must count")
	}
}
