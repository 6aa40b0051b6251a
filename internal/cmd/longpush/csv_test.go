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
		{"@id,key,time\n-1.5,=1+1,1\n-x,k,0\n-x,+a,1\n", "--by @id", "'@id,button,duration,line,count\r\n-1.5,'=1+1,0,2,1\r\n'-x,'+a,1,4,2\r\n"},
		{`[["x;=1+1",5]]`, "", "button,duration,position,count\r\nx;'=1+1,5,0,1\r\n"},
		{`[["x;\"@a\n+b\t-c;d",5]]`, "", "button,duration,position,count\r\n\"x;'\"\"@a\n'+b\t'-c;d\",5,0,1\r\n"},
		{"key,rt\nf,9\nj,5\n", "--duration rt --top 1", "button,duration,line\r\nf,9,2\r\n"},
	} {
		if status, out, _ := run(c.log, strings.Fields("--csv "+c.flags)...); status != answered || out != c.want {
			t.Errorf("%q with %s: exit status %d, output %q", c.log, c.flags, status, out)
		}
	}
}

func TestCSVOfManyFilesHasARowForEach(t *testing.T) {
	files := append(writeLogs(t, "id,key,time\nx,a,2\nx,b,1\n", "id,key,time\nx,a,1\nx,,2\nx,b,9\n", "id,key,time\nx,c,3\n"), "gone")
	const (
		unsorted = `unsorted,"the time 1 is before the previous one%s, 2; times must be in order; if these are delays or reaction times, do not sort them, but give duration"`
		warned   = `,"Line 3 has a time but no button, and lies inside the longest push, which ends on line 4. ` +
			`If another column has every key, name it with the button option."`
		gone = "not_found,the file can't be read: no such file or directory; check its name and its permissions"
	)
	for flags, want := range map[string][]string{
		"--csv": {
			"file,button,duration,position,count,error,note",
			"p1.csv,,,,," + fmt.Sprintf(unsorted, ""), "p2.csv,b,8,1,2," + warned, "p3.csv,c,3,0,1,,", "gone,,,,," + gone,
		},
		"--csv --by id": {
			"file,id,button,duration,line,count,error,note",
			"p1.csv,,,,,," + fmt.Sprintf(unsorted, " of its group"), "p2.csv,x,b,8,4,2," + warned, "p3.csv,x,c,0,2,1,,", "gone,,,,,," + gone,
		},
	} {
		if status, out, _ := run("", append(strings.Fields(flags), files...)...); status != refused || out != strings.Join(want, "\r\n")+"\r\n" {
			t.Errorf("%s: exit status %d, output\n%s", flags, status, out)
		}
	}
}

func TestDescribeShowsTheColumnsOfARefusedLog(t *testing.T) {
	status, out, _ := run("Knopf;time\n\x1b;1\na,b;2\n", "--describe")
	if want := "column  role  first values\nKnopf   -     \"\\x1b\", \"a,b\"\ntime    time  1, 2\n"; status != refused || out != want {
		t.Errorf("exit status %d, output %q", status, out)
	}
}

func TestArrayInPlaceOfAFileIsToldHowToPipeIt(t *testing.T) {
	if status, _, err := run("", example); status != refused || !strings.Contains(err, "| longpush") {
		t.Errorf("exit status %d, errors %q", status, err)
	}
}
