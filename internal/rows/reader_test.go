package rows

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/problem"
)

// keyAndTime is a Judge that knows those two names and, loosely, press_time, and takes digits for a time.
type keyAndTime struct{}

func (keyAndTime) Header(cells [][]byte, _ byte) Fit {
	has := func(want string) bool {
		return slices.ContainsFunc(cells, func(cell []byte) bool { return SameName(cell, want) })
	}
	switch {
	case has("key") && has("time"):
		return ExactFit
	case has("key") && has("press_time"):
		return LooseFit
	}
	return NoFit
}

func (keyAndTime) Pair(left, right []byte, _ byte) PairFit {
	return PairFit{Forward: len(bytes.Trim(right, "0123456789")) == 0, Backward: clock.StartsLikeNumber(left)}
}

func (keyAndTime) NumbersButtonOrTime() bool { return false }

func (keyAndTime) HasTime(cells [][]byte, _ byte) bool {
	return slices.ContainsFunc(cells, clock.StartsLikeNumber)
}

func open(t *testing.T, text string) (*Reader, error) {
	t.Helper()
	r := new(Reader)
	t.Cleanup(r.Close)
	return r, r.Open(t.Context(), strings.NewReader(text), Config{Judge: keyAndTime{}, Member: "events"})
}

// listRows writes each row as its line and its values, and then any problem's code and line.
func listRows(r *Reader, err error) string {
	var listed []string
	for err == nil {
		var b *Batch
		b, err = r.Next()
		for i := 0; err == nil && i < len(b.Rows); i++ {
			var values []string
			for column := range int(b.Rows[i].Width) {
				values = append(values, string(b.Value(Address{Index: column}, i).Text))
			}
			for column, name := range b.Names(nil, i) {
				values[column] = fmt.Sprintf("%s=%s", name, b.Value(Address{Name: string(name)}, i).Text)
			}
			listed = append(listed, fmt.Sprintf("%d:%s", b.Rows[i].Line, strings.Join(values, "/")))
		}
	}
	if refusal, ok := errors.AsType[*problem.Problem](err); ok {
		listed = append(listed, fmt.Sprintf("%s@%d", refusal.Code, refusal.Line))
	}
	return strings.Join(listed, " ")
}

func TestRows(t *testing.T) {
	const long = "a_name_that_is_longer_than_two_words_"
	for _, c := range []struct{ name, text, want string }{
		{"a table", "key,time\na,1\n\nb,2", "2:a/1 4:b/2"},
		{"titles, comments and CRLF", "My study\r\n# rig 2\r\nkey;time\r\na;1,5\r\n", "4:a/1,5"},
		{"lone CRs", "key\ttime\ra\t1\rb\t2\r", "2:a/1 3:b/2"},
		{"no header", "a,1\nb,2\n", "1:a/1 2:b/2"},
		{"padding, and the space key", "key,time\n a , 1\n ,2\n", "2:a/1 3: /2"},
		{"quotes", "key,time\n\"\"\"\",1\n\"a\nb\",2\nc,3\n", "2:\"/1 3:a\nb/2 5:c/3"},
		{"a quote that never closes", "key,time\na,1\n\"b,2\n", "2:a/1 syntax@3"},
		{"a bare quote between tabs", "key\ttime\n\"\t1\n\"\t2\n", "2:\"/1 3:\"/2"},
		{"aligned with spaces", "key   time\na        1\n", "2:a/1"},
		{"an empty cell between spaces", "key note time\na  1\n", "2:a//1"},
		{"a short row among aligned spaces", "key  note time\nb x 0\na  1\n", "2:b/x/0 3:a/1"},
		{"bytes that are not UTF-8 stay as they are", "key,time\n\xe9,1\né,2\n", "2:\xe9/1 3:é/2"},
		{"UTF-16", "\xff\xfea\x00,\x001\x00", "1:a/1"},
		{"stamped lines", "2020-06-20 17:49:48,363: 'a: b'\n", "1:2020-06-20 17:49:48,363/'a: b'"},
		{"an array", "[[1,2],\n[\"\\u00e9\",3]]", "1:1/2 2:é/3"},
		{"a document", `{"n":[[0,0]],"Events":[{"a":1,"b":null}],"z":{}}`, "1:a=1/b=null"},
		{"JSON Lines", "[1,2]\r\n{\"a\":3}\r\n", "1:1/2 2:a=3"},
		{
			"names that differ late", fmt.Sprintf(`[{"%[1]sa":1},{"%[1]sa":2},{"%[1]sa":3},{"%[1]sb":4},{"%[1]sa":5}]`, long),
			fmt.Sprintf("1:%[1]sa=1 1:%[1]sa=2 1:%[1]sa=3 1:%[1]sb=4 1:%[1]sa=5", long),
		},
		{"a leading zero", "[[1,2],[1,3],[1,04]]", "1:1/2 1:1/3 syntax@1"},
		{"two arrays", "[[1,2]]\n[[3,4]]", "1:1/2 syntax@2"},
		{"prose after the puzzle", "events = [[1,2]]\nOutput: [1]", "1:1/2"},
		{"a second puzzle far below", "events = [[1,2]]" + strings.Repeat("\r\ntext", 50_000) + "\r\nevents = [[3,4]]", "1:1/2 syntax@50002"},
		{"a row over the limit", "key,time\na,1\n" + strings.Repeat("b", maxUnit) + ",2\n", "2:a/1 too_large@3"},
		{"nesting over the limit", "[[1," + strings.Repeat("[", maxDepth), "too_large@1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := listRows(open(t, c.text)); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestCancellingStopsTheUnzippingOfWhatWasAlreadyRead(t *testing.T) {
	const rowsInHead = maxWindow / len("a,1\n")
	var zipped bytes.Buffer
	writer := gzip.NewWriter(&zipped)
	_, _ = writer.Write([]byte("key,time\n" + strings.Repeat("a,1\n", 8*rowsInHead)))
	_ = writer.Close()

	ctx, cancel := context.WithCancel(t.Context())
	var r Reader
	defer r.Close()
	err := r.Open(ctx, &zipped, Config{Judge: keyAndTime{}})
	cancel()
	read := 0
	for err == nil {
		var b *Batch
		if b, err = r.Next(); err == nil {
			read += len(b.Rows)
		}
	}
	if !errors.Is(err, context.Canceled) || read > rowsInHead {
		t.Errorf("got %v after %d rows", err, read)
	}
}

// countingJudge counts the lines that it is shown.
type countingJudge struct {
	keyAndTime
	lines *int
}

func (j countingJudge) Header(cells [][]byte, separator byte) Fit {
	*j.lines++
	return j.keyAndTime.Header(cells, separator)
}

func TestWorkToFindTheHeaderGrowsOnlyWithTheLinesAboveIt(t *testing.T) {
	const titles, comments, waysToRead = 50, 1000, 10
	text := strings.Repeat("Study 7\n", titles) + strings.Repeat("# rig,key,time\n", comments) + "key,time\na,1\n"
	var r Reader
	defer r.Close()
	judge := countingJudge{lines: new(int)}
	err := r.Open(t.Context(), strings.NewReader(text), Config{Judge: judge})
	if err != nil || r.Head(1).Layout.HeaderLine != titles+comments+1 {
		t.Errorf("the header is on line %d (%v)", r.Head(1).Layout.HeaderLine, err)
	}
	if *judge.lines > waysToRead*(titles+comments) {
		t.Errorf("%d lines were judged", *judge.lines)
	}
}

func TestPuzzleInAText(t *testing.T) {
	for text, want := range map[string]string{
		"Example\n\n**Input:** events\u00a0= [[1,\u00a02]]": "3:1/2",
		"why is `[[1,2],[3,4]]` so?":                        "1:1/2 1:3/4",
		`Input: events = \[\[1,2\]\]`:                       "1:1/2",
		strings.Repeat("x", 5000) + " events = [[1,2]]":     "missing_column@1",
	} {
		if got := listRows(open(t, text)); got != want {
			t.Errorf("%.30q: got %q, want %q", text, got, want)
		}
	}
}

func TestHeadIsBoundedAndDisturbsNothing(t *testing.T) {
	for row, want := range map[string]int{"a,1\n": HeadRows, strings.Repeat("a", 100<<10) + ",1\n": 3} {
		r, err := open(t, "key,time\n"+strings.Repeat(row, min(2*want, 2000)))
		if got := len(r.Head(HeadRows).Rows); err != nil || got != want {
			t.Errorf("the head has %d rows, want %d (%v)", got, want, err)
		}
		if b, err := r.Next(); err != nil || b.Rows[0].Line != 2 {
			t.Errorf("the first row is gone (%v)", err)
		}
	}
}

func TestPairsOfEveryWidthAndSpacingTakeTheFastPath(t *testing.T) {
	for _, form := range []string{"[%d,%d],", "[%d, %d], ", "\n  [%d, %d],"} {
		var want []Pair
		text := "[" + strings.Repeat(fmt.Sprintf(form, 0, 0), 2)
		for number := int64(7); number < 1e16; number = number*10 + 3 {
			want = append(want, Pair{number, number + 1})
			text += fmt.Sprintf(form, number, number+1)
		}
		var r Reader
		err := r.Open(t.Context(), strings.NewReader(text+"[0.5,1]]"), Config{Judge: keyAndTime{}})
		if err == nil {
			r.Head(1) // which splits two rows
			_, err = r.Next()
		}
		if got := r.Pairs(make([]Pair, 100)).Rows; err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %v (%v)", form, got, err)
		}
	}
}

// The third row and those after it are read by the second's pattern.
func TestLinesInsideANestedValueAreCountedOnce(t *testing.T) {
	r, err := open(t, "["+strings.Repeat("[1,[\n\n]],\n", 4)+"[1,[]]]")
	var lines []int
	for err == nil {
		var b *Batch
		b, err = r.Next()
		for i := 0; err == nil && i < len(b.Rows); i++ {
			lines = append(lines, b.Rows[i].Line)
		}
	}
	if want := []int{1, 4, 7, 10, 13}; !slices.Equal(lines, want) {
		t.Errorf("got %v, want %v", lines, want)
	}
}

func TestWhatOpensJSON(t *testing.T) {
	for text, want := range map[string]bool{
		`{"a"`: true, "{ }": true, "{": true, "{,5": false, "{ENTER},5": false,
		"[[1": true, `[ "a"`: true, "[]": true, "[": true, "[1 ,2]": true, "[null,2]": true, "[12": true, "[ 12": true,
		"[,5": false, "[Shift],5": false, "[a,5": false, "[2020-06-20] rig 2": false, "[10:00:00] a": false, "[\t5": false, "": false,
	} {
		if opensJSON([]byte(text)) != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
}

func TestATableIsTurnedAroundOnlyByMostOfItsLines(t *testing.T) {
	for text, want := range map[string]bool{"1,5\n2,a\n": false, "1,5\n2,a\n3,b\n": true} {
		if r, err := open(t, text); err != nil || r.Head(1).Layout.IsReversed != want {
			t.Errorf("%q: want %t (%v)", text, want, err)
		}
	}
}

func TestAnExactHeaderIsLookedForEightLinesBelowALooseOne(t *testing.T) {
	for titles, want := range map[int]int{7: 9, 8: 1} {
		r, err := open(t, "key,press_time\n"+strings.Repeat("a title\n", titles)+"key,time\na,1\n")
		if err != nil || r.Head(1).Layout.HeaderLine != want {
			t.Errorf("with %d titles between, the header is not on line %d (%v)", titles, want, err)
		}
	}
}

func TestLayoutsInTheOrderInWhichTheyAreTried(t *testing.T) {
	for text, want := range map[string]string{
		"[[1,2],[2,5]]":               "1:1/2 1:2/5",
		`{"key":"a","t":1}`:           "1:key=a/t=1",
		"int a[][2] = {{1,2},{2,5}};": "1:1/2 1:2/5",
		"My study\nkey;time\na;1":     "3:a/1",
		"a,1\nb,5":                    "1:a/1 2:b/5",
		"10:00:00: 'a'":               "1:10:00:00/'a'",
		"1.5,a\n2.5,b":                "1:1.5/a 2:2.5/b",
		"key time\na 1":               "2:a/1",
		"a 1\nb 5":                    "1:a/1 2:b/5",
		"what,when\na,1":              "2:a/1",
	} {
		if got := listRows(open(t, text)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestWhatStandsAboveTheHeaderIsLimited(t *testing.T) {
	for above, want := range map[string]string{
		strings.Repeat("A title\n", maxTitles-1):                 "",
		strings.Repeat("A title\n", maxTitles):                   "over 99 titles",
		strings.Repeat("# note\n", maxComments+maxTitles):        "10,000 comments",
		strings.Repeat("#"+strings.Repeat("n", 1022)+"\n", 1023): "",
		strings.Repeat("#"+strings.Repeat("n", 1022)+"\n", 1024): "1 MiB",
	} {
		_, err := open(t, above+"key,time\na,1\n")
		if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%d bytes: got %v, want %q", len(above), err, want)
		}
	}
}
