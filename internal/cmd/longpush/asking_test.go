package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestARefusalEndsWithWhatToType(t *testing.T) {
	for _, c := range []struct{ log, flags, want string }{
		{"what,time\na,1\nb,5\n", "", "try again with: --button COLUMN"},
		{"what,onset\na,1\nb,5\n", "", "try again with: --time onset --button COLUMN"},
		{"what,then\na,1\nb,5\n", "", "one choice is: --button COLUMN --time COLUMN|one choice is: --button COLUMN --duration COLUMN"},
		{"answer,rt\na,7\nb,5\n", "", "one choice is: --button answer --duration rt|one choice is: --button answer --time COLUMN"},
		{"key,onset,rt\na,1,7\nb,9,5\n", "", "try again with: --time onset"},
		{"key,time,x\na,1,7\n", "--by y", "try again with: --by COLUMN"},
		{"key,time,x\na,1,7\n", "--hold", "try again with: --release COLUMN=VALUE"},
	} {
		_, _, err := run(c.log, strings.Fields(c.flags)...)
		want := "longpush: " + strings.ReplaceAll(c.want, "|", "\nlongpush: ") + "\n"
		if !strings.HasSuffix(err, want) || !strings.Contains(err, "first values") || strings.Contains(err, "describe") {
			t.Errorf("%q: want the columns and then\n%sbut got\n%s", c.log, want, err)
		}
	}
}

func TestTheColumnsOfAWideLogFitAScreen(t *testing.T) {
	for width, hasMore := range map[int]bool{16: false, 17: true, 300: true} {
		var header, first, second []string
		for i := range width {
			header = append(header, fmt.Sprint("column_", i, strings.Repeat("_x", 20)))
			first = append(first, strings.Repeat("a", 90))
			second = append(second, strings.Repeat("b", 90*(i%2)))
		}
		late := min(width, 200) - 1
		header[late], first[late], second[late] = "onset", "1", "9"
		_, _, err := run(strings.Join(header, ",") + "\n" + strings.Join(first, ",") + "\n" + strings.Join(second, ",") + "\n")
		lines := strings.Split(err, "\n")
		if len(lines) > 22 || !regexp.MustCompile(fmt.Sprint(late+1, ` +onset +1, 9`)).MatchString(err) || strings.Contains(err, "--describe") != hasMore {
			t.Errorf("%d columns give\n%s", width, err)
		}
		for _, line := range lines[1:] {
			if utf8.RuneCountInString(line) > 100 {
				t.Errorf("a line is too long: %s", line)
			}
		}
	}
}

func TestColumnsAreShownAsTextAndOnlyOnce(t *testing.T) {
	const log = "wh\x1bat,time\n\"\x1b[2J\t\",1\n"
	if _, _, err := run(log); strings.ContainsAny(err, "\x1b\t") || !strings.Contains(err, "first values") {
		t.Errorf("got %q", err)
	}
	if _, out, err := run(log, "--describe"); strings.Count(out+err, "first values") != 1 {
		t.Errorf("got %q and %q", out, err)
	}
}

func TestAWrongOptionThatOnlyOneOfSeveralFilesShowsIsARefusal(t *testing.T) {
	files := writeLogs(t, "key,time\na,10:00:00\n", "key,time\na,7\n")
	if status, _, _ := run("", "--start", "5", files[0]); status != misused {
		t.Errorf("one file gives the exit status %d", status)
	}
	if status, _, _ := run("", append(files, "--start", "5")...); status != refused {
		t.Errorf("two files give the exit status %d", status)
	}
}

func TestColumnsAreNotShownWhereNoneIsToBeNamed(t *testing.T) {
	if _, _, err := run("key,state,time\na,0,1\na,1,6\nb,0,7\nb,1,8\n"); !strings.Contains(err, "one choice is") || strings.Contains(err, "first values") {
		t.Errorf("got %q", err)
	}
}
