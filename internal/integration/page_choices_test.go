//go:build integration

package integration

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestPagePicksFromTheLogsOwnColumns(t *testing.T) {
	b := openPage(t)
	const log = "Wer;Runde;Wann;Nr;Knopf;Art\np1;1;10;7;a;ab\np1;1;40;3;a;auf\np1;1;50;9;b;ab\np1;1;55;1;b;auf\np1;2;5;4;c;ab\np1;2;6;8;c;auf\np2;1;1;2;d;ab\np2;1;91;6;d;auf\n"
	b.paste(log)
	b.expect("#problem", "missing_column")
	b.expect("#columns-table", "ab, auf")
	evaluate[bool](b, `document.getElementById("options").open = true`)
	b.pick("[name=button]", "Knopf")
	b.pick("[name=time]", "Wann")
	b.pick("[name=release]", "Art=auf")
	b.pick("[name=by]", "Wer")
	b.pick("[name=restart]", "Runde")
	b.expect("#summary", "lasted 40, on line 4, in group p1")
	b.expect("#max-help", "In the unit of the column Wann")
	b.press("#gap", kb.ArrowDown)
	b.expect("#result h2", "Button d was held longest")
	b.pick("[name=except]", "Wer=p2")
	b.expect("#winner", "a")
	b.look("pickers")
	wantIn(t, b.runRequest(t.TempDir()), `{"button":"a","duration":30,`)

	b.paste("key,time\na,10:00:00\n")
	b.expect("#max-help", "In seconds")
}

func TestPageTakesAValueThatFirstComesAfterTheHead(t *testing.T) {
	b := openPage(t)
	b.paste("time,key,who\n1,a,early\n" + strings.Repeat("2,b,early\n", 1200) + "9000,z,late\n")
	b.expect("#winner", "z")
	b.press("#options summary", kb.Enter)
	b.press("[name=except]", kb.End)
	b.press("[name=except] + input", "late"+kb.Enter)
	b.expect("#given", "leave out rows with “late” in the column who")
	b.expect("#winner", "a")
}

func TestPageShowsAHold(t *testing.T) {
	b := openPage(t)
	b.press("#gap", kb.ArrowDown)
	b.paste("key,type,time\na,down,100\nb,down,150\nb,up,180\na,up,2100\nc,down,9000\n")
	b.expect("#result h2", "Button a was held longest")
	b.expect("#sum", "2100 - 100 = 2000")
	b.expect("#sum-meaning", "The release, less the press")
	b.expect("#timeline .y-title", "press to release")
	b.expect("#summary", "Unpaired presses and releases, which were left out: 1.")
	b.look("hold")
	wantIn(t, b.runRequest(t.TempDir()), `{"button":"a","duration":2000,`)
}

func TestPageReadsANewLogAfresh(t *testing.T) {
	b := openPage(t)
	b.press("#options summary", kb.Enter)
	pasteShortOfTheEnd := func(log string) {
		evaluate[bool](b, `(e => (e.focus(), e.setSelectionRange(0, e.value.trimEnd().length), true))(document.getElementById("log"))`)
		b.pasteHere(log)
	}
	for _, choose := range []func(string){b.paste, pasteShortOfTheEnd, func(log string) { b.dropFile(writeFile(t, "keys.csv", log)) }} {
		choose("key,time\na,1718000000\nb,1718000005\n")
		b.expect("#winner", "b")
		b.press("[name=start]", "first"+kb.Enter)
		b.click("#hold")
		b.expect("#problem", "Hold needs")
		choose("events = [[10,5],[1,7]]")
		b.expect("#measure", "A push is the time held")
		b.expectCount("#given button", 1)
		b.click("#given button")
		b.expect("#winner", "10")
		b.expect("#measure", "A push is the gap")
	}
}

func TestPagePastesOverAPartOfTheExample(t *testing.T) {
	b := openPage(t)
	b.clickTab("Puzzle")
	evaluate[bool](b, `(e => (e.focus(), e.setSelectionRange(13, 18), true))(document.getElementById("log"))`)
	b.pasteHere("[8,14]")
	b.expect("#winner", "8")
	if got := b.logText(); got != "[[1,2],[2,5],[8,14],[1,15]]" {
		t.Errorf("the box holds %s", got)
	}
	b.edit("undo")
	if got := b.logText(); got != example {
		t.Errorf("after an undo the box holds %s", got)
	}
}

func TestPageMarksWhereABracketIsMissing(t *testing.T) {
	b := openPage(t)
	b.do(chromedp.EmulateViewport(360, 640))
	for _, marked := range []string{
		"[[1,2],[2,5],[3,9]▾", "Input: events = [[1,2],[1,15]▾\nOutput: 1", `[["é",2]▾[2,5]]`, "[[1,2],\r\n[2,5]▾[3,9]]",
	} {
		b.paste(strings.Replace(marked, "▾", "", 1))
		b.expect("#problem", "No answer")
		b.press("#show-line", kb.Enter)
		b.expect("#excerpt", regexp.MustCompile(".*▾.*").FindString(marked))
		b.expectInView("#problem")
	}
}

func TestPageKeepsTheWork(t *testing.T) {
	b := openPage(t)
	b.dropFile(writeFile(t, "study.csv", study+"p2,hunter2é,2000\n"))
	b.expect("#suggestion", "Keep each id apart")
	b.press("#suggestion", kb.Enter)
	b.expect("#groups-title", "2 groups")
	b.press("#groups-table tbody button", kb.Enter)
	b.expect("#opened", "Only p1")
	b.do(chromedp.Reload())
	b.expect("#opened", "Only p1")
	evaluate[bool](b, "history.back(), true")
	b.expect("#groups-title", "2 groups")
	b.expect("#winner", "hunter2é")
	if lasting := evaluate[string](b, `location.search + location.hash + document.cookie + Object.keys(localStorage) + (history.state ?? "")`); lasting != "" {
		t.Errorf("the page left %q", lasting)
	}

	b.paste("typed,5")
	b.press("#log", "0")
	b.do(chromedp.Reload())
	b.expect("#summary", "lasted 50")

	large := writeFile(t, "large.csv", "a,100\n"+strings.Repeat("b,101\n", 1e6))
	b.dropFile(large)
	b.expect("#winner", "a")
	b.press("#options summary", kb.Enter)
	b.press("[name=start]", "first"+kb.Enter)
	b.expect("#winner", "b")
	b.do(chromedp.Reload())
	b.expect("#problem", "no room to keep large.csv")
	b.dropFile(large)
	b.expect("#winner", "b")

	// A log that has no room takes none from the others.
	b.do(chromedp.Reload())
	b.clickTab("study.csv (edited)")
	b.expect("#summary", "lasted 50")
}

func TestPageShowsDaysAndZones(t *testing.T) {
	b := openPage(t)
	for log, want := range map[string]string{
		"key,date,time\na,2024-03-01,10:00:00\nb,2024-03-03,11:00:00\n":        "day 3 11:00:00 - day 1 10:00:00 = 176400 s (2 days and 01:00:00)",
		"key,time\na,2024-03-01 23:59:59\nb,2024-03-02 00:00:01\n":             "2024-03-02 00:00:01 - 2024-03-01 23:59:59 = 2 s",
		"key,time\na,2024-03-01T10:00:00+02:00\nb,2024-03-01T10:00:03+02:00\n": "2024-03-01 08:00:03 UTC - 08:00:00 = 3 s",
	} {
		b.paste(log)
		b.expect("#sum", want)
	}
}

func TestPageSaysWhyADropWasNotRead(t *testing.T) {
	b := openPage(t)
	b.drop(writeFile(t, "one.csv", "a,1\n"), writeFile(t, "two.csv", "b,1\n"))
	b.expect("#notice", "Only one.csv is read")
	b.drop(t.TempDir())
	b.expect("#notice", "is a folder")
	b.dropFile(writeFile(t, "none.csv", ""))
	b.expect("#problem", "The file none.csv is empty")
	b.dropFile(writeFile(t, "large.csv", strings.Repeat("a,1\n", 2<<20)))
	b.expect("#problem", "the limit is 6 MiB, or 64 MiB before gzip")
}

func TestPageTellsOfATieInASentence(t *testing.T) {
	b := openPage(t)
	var log strings.Builder
	for i := range 300 {
		fmt.Fprintf(&log, "%d,%d\n", 300-i, 5*(i+1))
	}
	b.paste(log.String())
	b.expect("#summary", "300 pushes are equally long. Buttons 1, 300, 299, and others tie, and the smallest wins.")
}

func TestPageDrawsAllBarsAlike(t *testing.T) {
	b := openPage(t)
	b.paste("[[1,9],[2,10],[3,12]]")
	b.expect("#sum", "9 - 0 = 9")
	b.expectCount("#timeline .bar.longest", 1)
	// What is on top at the middle of each bar is that bar, in full colour.
	looks := evaluate[[]string](b, `[...document.querySelectorAll("#timeline .bar")].map((bar) => {
		const {x, y, width, height} = bar.getBoundingClientRect();
		const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
		return (onTop === bar) + " " + getComputedStyle(bar).opacity;
	})`)
	if !slices.Equal(looks, []string{"true 1", "true 1", "true 1"}) {
		t.Errorf("the bars are %q", looks)
	}
}

func TestPageTakesDurationsAndRepeats(t *testing.T) {
	b := openPage(t)
	b.paste("key,delay\n" + strings.Repeat("a,120\nb,95\n", 6) + "c,480\nd,60\n")
	b.click("#choices button")
	b.expect("#sum", "480")
	b.expect("#given", "take each push's length from the column delay")
	b.expect("#measure", "duration in a row")
	b.expect("#top-table tbody tr", "480")
	b.look("duration")

	b.click("#hold")
	b.paste("key,type,time\na,keydown,0\na,keydown,900\na,keyup,1000\nb,keydown,1100\nb,keyup,1400\n")
	b.expect("#choices", "Count every press as a new one")
	b.click("#choices button:first-child")
	b.expect("#winner", "a")
	b.expect("#given", "take a key that is pressed again as held")
	b.click("#options summary")
	b.pick("[name=repeats]", "false")
	b.expect("#winner", "b")
}
