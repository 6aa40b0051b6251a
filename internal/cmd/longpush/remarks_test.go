package main

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestWhatFilesShareIsSaidOnce(t *testing.T) {
	const log = "key,type,time\na,keydown,1\na,keyup,3\nb,keydown,4\n"
	files := writeLogs(t, "key,press_time,release_time\na,1,2\n", log, log+"c,keydown,5\n")
	_, _, err := run("", append(files, "--hold")...)
	want := "longpush: p2.csv: applied: --release type=keyup\n" +
		"longpush:   likewise p3.csv\n" +
		"longpush: p2.csv: warning: Presses without a release and releases without a press were left out, 1 in all: the press of \"b\" on line 4.\n" +
		"longpush:   likewise p3.csv\n"
	if err != want {
		t.Errorf("got %q", err)
	}
	if _, out, _ := run("", append(files, "--hold", "--json")...); strings.Count(out, `"warnings"`) != 2 {
		t.Errorf("got %q", out)
	}
}

func TestUnpairedEventsAreNamedWithTheirButtons(t *testing.T) {
	_, _, err := run("key,type,time\na,d,1\na,u,2\nb,u,3\nc,d,4\nd,d,5\ne,d,6\nf,d,7\n", "--hold", "--release", "type=u")
	if want := `5 in all: the release of "b" on line 4, the press of "c" on line 5, the press of "d" on line 6, and 2 more.`; !strings.Contains(err, want) {
		t.Errorf("got %q", err)
	}
}

func TestOneCauseInManyFilesIsShownOnce(t *testing.T) {
	var logs []string
	for i := range 300 {
		logs = append(logs, fmt.Sprintf("name,time,x%d\na,1,\nb,2,\n", i))
	}
	_, _, err := run("", writeLogs(t, logs...)...)
	want := `longpush: p1.csv: line 1: found no button column among "name", "time", "x0"; name it with the button option (missing_column)` + "\n" +
		"longpush:   likewise p2.csv, p3.csv, p4.csv and 296 more: 300 files in all\n" +
		"longpush:   #  column  first values\n" +
		"longpush:   1  name    a, b\n" +
		"longpush:   2  time    1, 2\n" +
		"longpush:   3  x0      -\n" +
		"longpush: try again with: --button name\n"
	if err != want {
		t.Errorf("got %q", err)
	}
}

func TestStandardErrorFitsAScreenWhateverTheFilesHave(t *testing.T) {
	var logs []string
	for i := range 40 {
		logs = append(logs,
			fmt.Sprintf("key,time,x%d\na,1,down\na,2,up\n", i),
			fmt.Sprintf("key,t%d\na,1\nb,5\n", i),
			[]string{"", "a,2\nb,1\n", "a,1\nb,x\n", "[[1,2]", "key,time\na,1\nTotal,5\n"}[i%5])
	}
	_, _, err := run("", writeLogs(t, logs...)...)
	if lines := strings.Count(err, "\n"); lines > 24 || strings.Count(err, "first values") != 1 {
		t.Errorf("got %d lines:\n%s", lines, err)
	}
	for _, want := range []string{"37 of the files were read with other flags", "24 of the files were refused for other causes"} {
		if !strings.Contains(err, want) {
			t.Errorf("want %q in\n%s", want, err)
		}
	}
}

func TestAStudyEndsWithTheAdviceThatMendsMostFiles(t *testing.T) {
	const warned, unsorted = "trial,key,time\n1,a,1\n1,b,2\n2,c,90\n2,d,91\n", "trial,key,time\n1,a,5\n1,b,6\n2,c,1\n2,d,2\n"
	for want, logs := range map[string][]string{
		"--restart trial": {"key,time\na,5\nb,6\n", warned, warned},
		"--by trial":      {warned, warned, unsorted},
	} {
		_, _, err := run("", writeLogs(t, logs...)...)
		if strings.Count(err, "try again") != 1 || !strings.HasSuffix(err, "try again with: "+want+"\n") {
			t.Errorf("want %s at the end of\n%s", want, err)
		}
	}
}

func TestTheAppliedLineIsSafeToPaste(t *testing.T) {
	for name, want := range map[string][]string{
		"$(echo ran)\t`echo ran`": {"--start", "first"},
		"it's $(echo ran)":        {"--release", "it's $(echo ran)=keyup", "--start", "first"},
	} {
		_, _, err := run("key,time,\"" + name + "\"\na,1900000000,keydown\na,1900000001,keyup\n")
		line, _, _ := strings.Cut(strings.TrimPrefix(err, "longpush: applied: "), "\n")
		out, shellErr := exec.CommandContext(t.Context(), "sh", "-c", `printf '%s\n' `+line).Output()
		if got := strings.Split(strings.TrimSuffix(string(out), "\n"), "\n"); shellErr != nil || !slices.Equal(got, want) {
			t.Errorf("the shell read %q as %q (%v)", line, got, shellErr)
		}
		if isLeftOut := len(want) == 2; strings.Contains(err, "can't be typed") != isLeftOut {
			t.Errorf("got %q", err)
		}
	}
}
