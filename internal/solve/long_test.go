package solve_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/longpush/longpush/internal/cases"
)

// repeatRow writes a row for each number up to count.
func repeatRow(count int, format string) string {
	var rows strings.Builder
	for i := range count {
		fmt.Fprintf(&rows, format, i)
	}
	return rows.String()
}

// These logs are too long to be lines among the cases.
func TestWhatOnlyALongLogShows(t *testing.T) {
	const ambiguous = `"ambiguous"`
	wideHeader := "key,time" + repeatRow(200, ",note%d") + "\n"
	downsAndUps := "key,type,time\n" + repeatRow(600, "a,keydown,%[1]d0\na,keyup,%[1]d5\n")
	for _, c := range []cases.Case{
		{
			Name: "a second pid after the head",
			Text: "pid,key,time\n" + repeatRow(1200, "1,a,%d\n") + "2,b,9000\n2,c,9001\n",
			Want: cases.Members{"code": []byte(ambiguous)}, Says: "may name participants",
		},
		{
			Name: "a late word for a release has no choice that makes it a press",
			Text: downsAndUps + "b,keydown,9000\nb,mouseup,9005\n",
			Want: cases.Members{"code": []byte(ambiguous), "choices": []byte("null")},
		},
		{
			Name: "short rows under a wide header",
			Text: wideHeader + repeatRow(5000, "a,%d\n") + "b,9000\n",
			Want: cases.Members{"button": []byte(`"b"`), "count": []byte("5001")},
		},
		{
			Name: "rows that are wider than the header by empty cells",
			Text: "key,time\n" + repeatRow(3000, "a,%[1]d0\nb,%[1]d1,,\nc,%[1]d2\n") + "z,90000\nd,90001\n",
			Want: cases.Members{"button": []byte(`"z"`), "count": []byte("9002"), "skipped": []byte("null")},
		},
		{
			Name: "many titles above rows that have no header",
			Text: strings.Repeat("Title\n", 150) + repeatRow(200_000, "%d,1,1\n"),
			Want: cases.Members{"code": []byte(`"syntax"`)}, Never: "1 MiB",
		},
		{
			Name: "too many comments that have numbers",
			Text: repeatRow(10_100, "# note,%d rows\n") + "key,time\na,1\n",
			Want: cases.Members{"code": []byte(`"syntax"`)}, Says: "10,000 comments",
		},
	} {
		t.Run(c.Name, func(t *testing.T) { c.Check(t, encode(t, outcome(t, strings.NewReader(c.Text), c.Options))) })
	}
}
