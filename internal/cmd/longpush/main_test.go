package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/longpush/longpush/internal/cases"
)

const (
	example = "[[1,2],[2,5],[3,9],[1,15]]"
	study   = "id,key,time\np1,a,100\np1, ,400\n\x1b[p,c,50\n\x1b[p,d,550\n"
)

func run(input string, args ...string) (status int, out, err string) {
	var stdout, stderr strings.Builder
	status = console{strings.NewReader(input), &stdout, &stderr}.run(args)
	return status, stdout.String(), stderr.String()
}

func TestCases(t *testing.T) {
	cases.Run(t, func(t *testing.T, c cases.Case) {
		c.Verify(t, func(c cases.Case) []byte {
			args := []string{"--json"}
			for name, values := range c.Options {
				for _, value := range values {
					args = append(args, "--"+name+"="+value)
				}
			}
			status, out, _ := run(string(c.Input()), args...)
			want := answered
			if strings.Contains(out, `"code":"invalid_option"`) {
				want = misused
			} else if strings.HasPrefix(out, `{"error":`) {
				want = refused
			}
			if status != want {
				t.Errorf("exit status %d, want %d", status, want)
			}
			return []byte(out)
		})
	})
}

func TestOutput(t *testing.T) {
	file := filepath.Join(t.TempDir(), "keys (copy).csv")
	if err := os.WriteFile(file, []byte("key,time\na,100\nb,101\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		input    string
		args     []string
		status   int
		out, err string // err is a part of standard error, which is otherwise empty
	}{
		{example, nil, answered, "1\n", ""},
		{example, []string{"-", "--strict"}, answered, "1\n", ""},
		{"", []string{file}, answered, "b\n", "applied: --start first"},
		{"", []string{file, "--start", "first"}, answered, "b\n", ""},
		{" ,1", nil, answered, " \n", ""},
		{"\x1b[2J,1", nil, answered, `"\x1b[2J"` + "\n", ""},
		{"\u009b,1", []string{"--json"}, answered, `{"button":"\u009b","duration":1,"position":0,"count":1}` + "\n", ""},
		{"5,3\n2,6", []string{"--explain"}, answered,
			"position  button  time  duration  leader\n0         5       3     3         5\n1         2       6     3         2  <- longest, in a tie that the smallest button wins\n\n2\n", ""},
		{"5,3\n5,6", []string{"--explain"}, answered,
			"position  button  time  duration  leader\n0         5       3     3         5  <- longest, in a tie that the earliest push wins\n" +
				"1         5       6     3         5\n\n5\n", ""},
		{"5,3\n2,7", []string{"--explain"}, answered,
			"position  button  time  duration  leader\n0         5       3     3         5\n1         2       7     4         2  <- longest\n\n2\n", ""},
		{"key,time\na,1900000000\nb,1900000001\n", []string{"--auto", "false"}, answered, "a\n", "warning: The longest push is the first"},
		{"true,time\na,1\nb,9\n", []string{"--button", "true", "--hold", "false", "--", "-"}, answered, "b\n", ""},
		{"user,key,time\np1,a,1\np2,b,1\np2,c,5\n", nil, answered, "c\n",
			"applied: --by user\nlongpush: the longest push is that of user \"p2\"; for a row for each, give --by user\n"},
		{"1,9\n2,5", nil, refused, "", "line 2, position 1: the time 5 is before the previous one, 9; "},
		{"", []string{"no\x1bfile"}, refused, "", `no\x1bfile`},
		{"", []string{t.TempDir(), "--json"}, refused, "", "directory"},
		{example, []string{"--start", "soon"}, misused, "", "invalid_option"},
		{example, []string{"--start"}, misused, "", "--start"},
		{example, []string{"--begin", "1"}, misused, "", "--begin"},
		{example, []string{"-", "-"}, misused, "", "only once"},
		{example, []string{"", ""}, misused, "", "only once"},
		{example, []string{"-", ""}, misused, "", "only once"},
		{study, []string{"--by", "id", "--max", "400"}, answered,
			"id        button  duration  line  count  breaks\np1        \" \"     300       3     2      0\n\"\\x1b[p\"  -       -         -     2      1\n", ""},
		{"a,10:00:00\nb,10:00:02.5\n", []string{"--top", "1"}, answered, "button  duration  time        line\nb       2.5       10:00:02.5  2\n", ""},
		{"it's type,key,time\nkey down,a,1\nreleased,a,2\n", nil, answered, "a\n", `applied: --release 'it'\''s type=released'`},
		{"key,time\na,5\nb,6\n", nil, answered, "a\n", "try again with: --start first"},
		{"key,time,repeat\na,1,0\nb,2,1\n", nil, refused, "", "one choice is: --except repeat=1\nlongpush: one choice is: --where repeat=0 --where repeat=1\n"},
		{"", []string{"serve", "--addr", "8080"}, misused, "", "HOST:PORT"},
	} {
		status, out, err := run(c.input, c.args...)
		if status != c.status || out != c.out || !strings.Contains(err, c.err) || c.err == "" && err != "" {
			t.Errorf("%q on %q: exit status %d, output %q, errors %q", c.args, c.input, status, out, err)
		}
	}
}

func TestSeveralFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	var many []string
	for i := range 3 * filesAtOnce {
		many = append(many, fmt.Sprint(i))
		log := fmt.Sprintf("%d,1\n%s", i, strings.Repeat("1000,1\n", i*7919%5000))
		if err := os.WriteFile(many[i], []byte(log), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	status, out, _ := run("", append(many, "--json", "--start=0")...)
	lines := strings.Split(strings.TrimSpace(out), "\n")
	if status != answered || len(lines) != len(many) {
		t.Fatalf("exit status %d, and %d lines", status, len(lines))
	}
	for i, line := range lines {
		if want := fmt.Sprintf(`{"button":%d,"duration":1,"position":0,"count":%d,"file":"%[1]d"}`, i, 1+i*7919%5000); line != want {
			t.Fatalf("got %s, want %s", line, want)
		}
	}

	status, out, errs := run("1,9\n2,5\n", "0", "-", "gone\x1b", "1")
	const table = "file  button  duration  position  count\n0     0       1         0         1\n1     1       1         0         2920\n"
	if status != refused || out != table || !strings.Contains(errs, "longpush: -: line 2") || !strings.Contains(errs, `gone\x1b`) {
		t.Errorf("exit status %d, output %q, errors %q", status, out, errs)
	}
	if status, out, _ = run("", "--json", "gone", "0"); status != refused || !strings.Contains(out, `"not_found"`) || strings.Count(out, `"file":`) != 2 {
		t.Errorf("exit status %d, output %q", status, out)
	}
}

func TestHelpAndVersion(t *testing.T) {
	for args, want := range map[string]string{"--help": "--where COLUMN=VALUE", "serve -h": "127.0.0.1:8080", "--version": "longpush "} {
		if status, out, _ := run("", strings.Fields(args)...); status != answered || !strings.Contains(out, want) {
			t.Errorf("%s: exit status %d, output %q", args, status, out)
		}
	}
}

func TestServeFinishesARequestWhenInterrupted(t *testing.T) {
	greeting, out := io.Pipe()
	status := make(chan int)
	go func() { status <- console{nil, out, io.Discard}.run([]string{"serve", "--addr", "127.0.0.1:0"}) }()
	line, _ := bufio.NewReader(greeting).ReadString('\n')
	page := strings.TrimSpace(line[strings.LastIndex(line, " ")+1:])

	// The client sends the body only once the handler has asked for it.
	body, send := io.Pipe()
	go func() {
		_, _ = io.WriteString(send, example[:5])
		self, _ := os.FindProcess(os.Getpid())
		_ = self.Signal(syscall.SIGTERM)
		time.Sleep(50 * time.Millisecond)
		_, _ = io.WriteString(send, example[5:])
		_ = send.Close()
	}()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, page+"v1/longest-push", body)
	request.Header.Set("Expect", "100-continue")
	response, err := (&http.Transport{ExpectContinueTimeout: time.Minute}).RoundTrip(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if answer, _ := io.ReadAll(response.Body); !bytes.HasPrefix(answer, []byte(`{"button":1,`)) || <-status != answered {
		t.Errorf("got %s, or a wrong exit status", answer)
	}
}

func TestProgressShowsOnlyAfterASecond(t *testing.T) {
	for lasts, want := range map[time.Duration]string{
		900 * time.Millisecond:  "",
		1100 * time.Millisecond: clearLine + "longpush: read 2.5 MB of 10.0 MB (25%)" + clearLine,
	} {
		synctest.Test(t, func(t *testing.T) {
			var terminal strings.Builder
			meter := newProgress(&terminal, func() int64 { return 10e6 })
			_, _ = meter.Write(make([]byte, 1e6))
			time.Sleep(lasts)
			_, _ = meter.Write(make([]byte, 1.5e6))
			if meter.stepAside(func() {}); terminal.String() != want {
				t.Errorf("after %v: %q", lasts, terminal.String())
			}
		})
	}
}
