package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func writeLogs(t *testing.T, logs ...string) (names []string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for i, log := range logs {
		names = append(names, fmt.Sprintf("p%d.csv", i+1))
		if err := os.WriteFile(names[i], []byte(log), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return names
}

func TestCSV(t *testing.T) {
	for _, c := range []struct{ log, flags, want string }{
		{example, "", "button,duration,position,count\r\n1,6,3,4\r\n"},
		{example, "--top 2", "button,duration,time,line\r\n1,6,15,1\r\n3,4,9,1\r\n"},
		{"id,key,time\np,a,1\np,b,9\nq,c,1\nq,d,3\n", "--by id --max 5", "id,button,duration,line,count,breaks\r\np,,,,2,1\r\nq,d,2,5,2,0\r\n"},
		{"id,key,time\n\"a,\n\"\"\",=,1\n", "--by id", "id,button,duration,line,count\r\n\"a,\n\"\"\",=,0,2,1\r\n"},
		{"@id,key,time\n-1.5,=1+1,1\n-x,+a,1\n", "--by @id", "'@id,button,duration,line,count\r\n-1.5,'=1+1,0,2,1\r\n'-x,'+a,0,3,1\r\n"},
	} {
		if status, out, _ := run(c.log, strings.Fields("--csv "+c.flags)...); status != answered || out != c.want {
			t.Errorf("%q with %s: exit status %d, output %q", c.log, c.flags, status, out)
		}
	}
}

func TestCSVOfManyFilesIsOneTable(t *testing.T) {
	status, out, err := run("", append(writeLogs(t, "a,1\n", "a,2\nb,1\n", "c,3\n"), "--csv")...)
	if status != refused || out != "file,button,duration,position,count\r\np1.csv,a,1,0,1\r\np3.csv,c,3,0,1\r\n" || !strings.Contains(err, "p2.csv: line 2") {
		t.Errorf("exit status %d, output %q, errors %q", status, out, err)
	}
}

func TestWhatFilesShareIsSaidOnce(t *testing.T) {
	const header = "key,type,time\na,keydown,1\na,keyup,3\n"
	files := writeLogs(t, "key,press_time,release_time\na,1,2\n", header+"b,keyup,4\n", header+"b,keyup,4\nc,keyup,5\n")
	_, _, err := run("", append(files, "--hold")...)
	want := "longpush: 2 files, first p2.csv: applied: --release type=keyup\n" +
		"longpush: 2 files, first p2.csv: warning: From line 4 on, presses without a release and releases without a press were left out: 3 in all.\n"
	if err != want {
		t.Errorf("got %q", err)
	}
	if _, out, _ := run("", append(files, "--hold", "--json")...); strings.Count(out, `"warnings"`) != 2 {
		t.Errorf("got %q", out)
	}
}

func TestDescribeShowsTheColumnsOfARefusedLog(t *testing.T) {
	status, out, _ := run("Taste;time\n\x1b;1\na,b;2\n", "--describe")
	if want := "column  role  first values\nTaste   -     \"\\x1b\", \"a,b\"\ntime    time  1, 2\n"; status != refused || out != want {
		t.Errorf("exit status %d, output %q", status, out)
	}
}

func TestArrayInPlaceOfAFileIsToldHowToPipeIt(t *testing.T) {
	if status, _, err := run("", example); status != refused || !strings.Contains(err, "| longpush") {
		t.Errorf("exit status %d, errors %q", status, err)
	}
}
