//go:build integration

package integration

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestPageShowsAStudyAtOnce(t *testing.T) {
	b := openPage(t)
	id := strings.Repeat("5f3a9c", 6)
	b.dropFile(writeFile(t, "study.csv", fmt.Sprintf("participant,key,time\n%[1]s1,a,1\n%[1]s1,b,30\n%[1]s2,c,5\n%[1]s2,d,1205\n", id)))
	b.expect("#summary", "lasted 1200, on line 5, in group "+id+"2")
	b.expect("#applied", "keep each participant apart")
	b.expect("#groups-title", "2 groups")
	b.expect("#download", "Download")
	b.look("study")

	b.do(chromedp.EmulateViewport(360, 640))
	b.settle()
	const durationIsInView = `document.querySelector("#groups-table td:nth-child(3)").getBoundingClientRect().right <= ` +
		`document.querySelector("#groups .scroll").getBoundingClientRect().right`
	if !evaluate[bool](b, durationIsInView) {
		t.Error("on a phone, the ids push the durations out of the table")
	}
	b.press("#groups-table tbody button", kb.Enter)
	b.expect("#summary", "lasted 29")
}

func TestPageOpensExactlyOneGroup(t *testing.T) {
	b := openPage(t)
	b.paste(`{"v":"1.1","key":"a","t":1}` + "\n" + `{"v":"1.10","key":"b","t":1}` + "\n" + `{"key":"c","t":1}` + "\n" +
		`{"v":"1.1","key":"d","t":3}` + "\n" + `{"v":"1.10","key":"e","t":90}` + "\n" + `{"v":null,"key":"f","t":6}` + "\n")
	b.expect("#columns-table", "1.10")
	b.press("#options summary", kb.Enter)
	b.pick("[name=by]", "v")
	for row, want := range []string{"lasted 2, on line 4", "lasted 89, on line 5", "lasted 5, on line 6"} {
		b.expect("#groups-title", "3 groups")
		b.press(fmt.Sprintf("#groups-table tbody tr:nth-child(%d) button", row+1), kb.Enter)
		b.expect("#summary", "Push 2 of 2 "+want)
		b.expectCount("#timeline .bar", 2)
		b.press("#all-groups", kb.Enter)
	}
}

func TestPageShowsAnOpenGroupsUnpairedPresses(t *testing.T) {
	b := openPage(t)
	b.paste("v,key,type,time\n1.1,a,keydown,1\n1.1,a,keyup,4\n1.1,b,keydown,5\n1.10,c,keydown,1\n1.10,c,keyup,9\n")
	b.expect("#columns-table", "1.10")
	b.press("#options summary", kb.Enter)
	b.pick("[name=by]", "v")
	b.press("#gap", kb.ArrowDown)
	b.expect("#verb", "was held")
	b.press("#groups-table tbody button", kb.Enter)
	b.expect("#opened", "Only 1.1")
	b.expect("#summary", "lasted 3, on line 2. Unpaired presses and releases, which were left out: 1.")
}

func TestPageShowsAnOpenGroupOnAPhone(t *testing.T) {
	b := openPage(t)
	b.do(chromedp.EmulateViewport(360, 640))
	b.paste(typing(20, 30))
	b.expect("#suggestion", "Keep each id apart")
	b.press("#suggestion", kb.Enter)
	b.expect("#groups-title", "30 groups")
	b.press("#groups-table tbody tr:last-child button", kb.Enter)
	b.expect("#opened", "Only p30")
	b.expectInView("#opened")
	b.expectInView("#winner")
}

func TestPageShowsGroupsAndBreaks(t *testing.T) {
	b := openPage(t)
	b.paste(typing(20, 100))
	b.expect("#suggestion", "Keep each id apart")
	b.press("#suggestion", kb.Enter)
	b.expect("#summary", "in group p100")
	b.press("#options summary", kb.Enter)
	b.press("[name=max]", "30000"+kb.Enter)
	b.expect("#summary", "Breaks, which can't win: 1.")
	b.expectCount("#groups-chart .bar", 100)
	b.expectCount("#groups-table tbody tr", 100)
	b.expect("#groups-title", "100 groups")
	b.expect("#groups-chart .x-title", "id")
	b.expect("#groups-chart .y-title", "longest gap")
	b.expect("#groups-chart .tick", "0")
	b.expect("#groups-table tr[aria-current]", "← longest")
	b.expectCount("#groups-table tr[aria-current]", 1)
	b.look("groups")

	b.press("#groups-table tbody tr:last-child button", kb.Enter)
	b.expect("#opened", "Only p100")
	b.expectCount("#timeline .bar", 20)
	b.expectCount("#timeline .bar.break", 1)
	b.press("#first", kb.Enter)
	b.press("#step", strings.Repeat(kb.ArrowRight, 5))
	b.expect("#verdict", "A break")
	b.look("group")
	b.press("#all-groups", kb.Enter)
	b.expect("#groups-title", "each group")
}

func TestPageDownloadsWhatTheCommandPrints(t *testing.T) {
	b := openPage(t)
	path := writeFile(t, "study.csv", typing(3, 150)+"=1+1,a,0\n=1+1,\",\",9\n-1.5,a,0\n-1.5,+x,1\nx;=1,a,0\nx;=1,b,2\nmüde,a,0\nmüde,b,90000\n")
	b.dropFile(path)
	b.expect("#suggestion", "Keep each id apart")
	b.press("#suggestion", kb.Enter)
	b.expect("#groups-title", "154 groups")
	b.press("#options summary", kb.Enter)
	b.press("[name=max]", "30000"+kb.Enter)
	b.expect("#groups-table", "breaks")
	got := b.download()
	want := output(t, command(t, installCommand(t)+"/longpush", path, "--by", "id", "--max", "30000", "--csv"))
	if got != "\ufeff"+want+"\r\n" {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// download returns the file that the page's button saves.
func (b browser) download() string {
	b.t.Helper()
	dir := b.t.TempDir()
	_, err := chromedp.Call(b.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	check(b.t, err)
	b.click("#download")
	var got []byte
	for deadline := time.Now().Add(30 * time.Second); got == nil && time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		got, _ = os.ReadFile(dir + "/longest-pushes.csv")
	}
	return string(got)
}

func TestPageDownloadsForAGermanSpreadsheet(t *testing.T) {
	b := openPage(t)
	_, err := chromedp.Call(b.ctx, emulation.SetLocaleOverride, emulation.SetLocaleOverrideParams{Locale: "de-DE"})
	check(t, err)
	b.do(chromedp.Reload())
	b.paste("participant,key,time\nv1.5,a,1\nv1.5,;,3.345\n\"x,=1\",a,1\n\"x,=1\",b,3\n")
	const want = "\ufeffparticipant;button;duration;line;count\r\nv1.5;\";\";2,345;3;2\r\nx,'=1;b;2;5;2\r\n"
	if got := b.download(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// In the whole log "up" is a release, but the second participant's rows alone would not show that.
func TestPageOpensAParticipantAsTheirRowHasThem(t *testing.T) {
	b := openPage(t)
	var log strings.Builder
	log.WriteString("participant,key,direction,time\n")
	for i := range 20 {
		fmt.Fprintf(&log, "p1,a,down,%d\np1,a,up,%d\n", 100*i, 100*i+30)
	}
	log.WriteString("p2,a,down,0\np2,b,down,1200\np2,c,up,3935\n")
	b.paste(log.String())
	b.expect("#groups-table tbody tr:last-child", "1200")
	b.click("#groups-table tbody tr:last-child button")
	b.expect("#opened", "Only p2")
	b.expect("#summary", "lasted 1200")
	b.expect("#applied", "keep each participant apart")

	b.click("#change")
	b.expect("#given", "keep each participant apart")
	b.expect("#groups-title", "2 groups")
}

func TestPageOpensNoParticipantOfAnotherLog(t *testing.T) {
	b := openPage(t)
	b.dropFile(writeFile(t, "one.csv", "participant,key,time\np1,a,1\np1,b,3\np2,a,1\np2,c,9\n"))
	b.click("#groups-table tbody button")
	b.click("#all-groups")
	b.expect("#groups-title", "2 groups")
	b.dropFile(writeFile(t, "two.csv", "participant,key,time\np1,a,1\np1,x,3\np3,a,1\np3,y,9\n"))
	evaluate[bool](b, "history.forward(), true")
	b.await("history.state")
	b.expect("#winner", "y")
	b.expect("#opened", "(not shown)")
}

func TestPageOffersToLeaveOutAnyParticipant(t *testing.T) {
	b := openPage(t)
	b.paste(strings.Replace(typing(5, 17), "id", "participant", 1))
	b.expect("#groups-title", "17 groups")
	b.click("#options summary")
	b.expectCount(`[name=except] option[value^="participant=p"]`, 17)
}
