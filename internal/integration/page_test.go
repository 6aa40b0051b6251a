//go:build integration

package integration

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/longpush/longpush/internal/option"
)

func manyEvents(count int) string {
	var log strings.Builder
	for i, time := 0, 0; i < count; i++ {
		if time += 20 + i*i*7919%131; i%400 == 300 {
			time += 250 - i*i*7919%131
		}
		fmt.Fprintf(&log, "%d,%d\n", 9-i/400%9, time)
	}
	return log.String()
}

func TestPageStepsThroughALogByKeyboard(t *testing.T) {
	b := openPage(t)
	b.clickTab("Puzzle")
	b.expect("#sum", "15 - 9 = 6")
	b.look("example")

	b.paste("[[9,4],[3,8],[7,12],[1,13]]")
	b.expect("#winner", "3")
	b.expectCount(".bar", 4)
	b.expectCount(".bar.longest", 1)
	b.expectCount(".bar.tie", 2)
	b.press("#first", kb.Enter)
	b.expect("#sum", "4 - 0 = 4")
	b.expect("#verdict", "Button 9 leads")
	b.press("#next", kb.Enter)
	b.expect("#verdict", "Button 3 takes the lead")
	b.press("#step", kb.ArrowRight)
	b.expect("#sum", "12 - 8 = 4")
	b.expect("#verdict", "Button 3 keeps the lead")
	b.look("tie")

	b.paste("[[1,1],[9007199254740993,9223372036854775807]]")
	b.expect("#winner", "9007199254740993")
	b.expect("#sum", "9223372036854775807 - 1 = 9223372036854775806")
	b.look("large-numbers")
}

func TestPageTakesAFileAndOptions(t *testing.T) {
	b := openPage(t)
	b.dropFile(writeFile(t, "it's.csv", "key;direction;time\r\na;down;1,5\r\na;up;9\r\n\xe9;down;9,25\r\n"))
	b.expect("#problem", "not UTF-8")
	b.look("encoding")
	b.press("#choices button", kb.Enter)
	b.expect("#winner", "é")
	b.press("#options summary", kb.Enter)
	b.pick("[name=where]", "direction=down")
	b.expect("#sum", "9.25 - 1.5 = 7.75")
	b.expect("#curl", `/prod/v1/longest-push?where=direction%3Ddown&encoding=windows-1252&explain=true'`)
	b.expect("#curl", `'@it'\''s.csv'`)
}

func TestPagePointsToAnError(t *testing.T) {
	b := openPage(t)
	b.paste("button,time\n1,2\n2,9\n3,5\n")
	b.expect("#problem", "line 4")
	b.press("#show-line", kb.Enter)
	b.expectSelected("3,5")
	b.look("error")

	// The skipped events keep the position from being the index.
	skipped := strings.Repeat(`{"key":null,"t":1},{"key":"],[","t":2},`, 200)
	b.paste(`{"events":[` + skipped + `{"key":"late","t":1},` + skipped + `{"key":"z","t":9}]}`)
	b.expect("#problem", "event 201")
	b.press("#show-line", kb.Enter)
	b.expectSelected(`{"key":"late","t":1}`)
	if offset := evaluate[float64](b, `(e => (e.scrollLeft + e.clientWidth / 2) / e.scrollWidth)(document.getElementById("log"))`); offset < 0.48 || offset > 0.52 {
		t.Errorf("the box shows the line at %.2f of its length, where the event is at half", offset)
	}

	b.paste(manyEvents(50_000) + "1,5\n")
	b.expect("#problem", "line 50001")
	b.press("#show-line", kb.Enter)
	b.expect("#excerpt mark", "1,5")
}

func (b browser) expectSelected(want string) {
	b.t.Helper()
	b.expect("#excerpt mark", want)
	if got := evaluate[string](b, `(e => e.value.slice(e.selectionStart, e.selectionEnd))(document.activeElement)`); got != want {
		b.t.Errorf("selected %.100q, want %q", got, want)
	}
}

func TestPageKeepsTextAsText(t *testing.T) {
	b := openPage(t)
	b.paste("key,time\n<img src=x>,1\n<script>,9\n'$(a)',10\n")
	b.expect("#winner", "<script>")
	b.expect("#timeline", "<img src=x>")
	wantIn(t, output(t, command(t, "sh", "-c", evaluate[string](b, `document.getElementById("curl").textContent`))), `"button":"'$(a)'"`)
	b.paste("key,time\na,<script>\n")
	b.expect("#problem", "<script>")
	b.paste("<img src>,key,time\n<script>,a,1\n")
	b.expect("#columns-table", "<img src>")
	b.press("#options summary", kb.Enter)
	b.pick("[name=by]", "<img src>")
	b.expect("#groups-table", "<script>")
	b.expect("#groups-chart .x-title", "<img src>")
	b.expectCount("script, img", 1)
}

func TestPageDrawsALogOfAnySize(t *testing.T) {
	b := openPage(t)
	b.paste(manyEvents(1000))
	b.expect("#summary", "Push 701 of 1000")
	b.expectCount(".bar", 1000)
	b.look("thousand")

	b.paste(manyEvents(50_000) + "77,9000000\n")
	b.expect("#summary", "Push 50001 of 50001")
	b.expect("#top-table tbody tr", "50001")
	b.expect("#sum", "9000000 - ")
	b.expectCount("#timeline .bar", 300)
	b.press("#previous", kb.Enter)
	b.expect("#verdict", "among the longest")
	b.click("#timeline .bar.longest")
	b.expect("#step-title", "Push 50001 of")
	if len(b.logText()) > 0 {
		t.Error("the box holds all of a long log, which freezes the page")
	}
	b.paste(typing(50_000, 1))
	b.expect("#summary", "of 50000")
	b.look("fifty-thousand")
}

// typing is a study in which the last participant has a break.
func typing(presses, participants int) string {
	random, log := rand.New(rand.NewPCG(3386, 0)), []byte("id,key,time\n")
	for participant := range participants {
		for i, time := 0, 0; i < presses; i++ {
			if time += 60 + int(random.ExpFloat64()*120); participant == 99 && i == 5 {
				time += 60_000
			}
			log = fmt.Appendf(log, "p%d,%c,%d\n", participant+1, 'a'+random.IntN(26), time)
		}
	}
	return string(log)
}

func TestPageNeverPassesOffAnOldAnswer(t *testing.T) {
	b := openPage(t)
	b.paste("events = [[10,5],[1,7]]")
	b.expect("#winner", "10")
	b.press("#options summary", kb.Enter)
	b.press("[name=start]", "first")
	b.expect("#status", "Out of date")
	b.press("#options summary", kb.Enter)
	b.press("#solve", kb.Enter)
	b.expect("#summary", "Push 2 of 2")
	b.expect("#given", "count from the first press")
	b.press("#given button", kb.Enter)
	b.expect("#winner", "10")

	b.press("#log", " ")
	b.expect("#status", "Out of date")
	b.expectCount("#headline[inert], #answer[inert]", 2)
	b.look("stale")
	b.press("#solve", kb.Enter)
	b.expect("#winner", "10")
	b.expectCount("[inert]", 0)
}

func TestPageShowsValuesAsTheLogHasThem(t *testing.T) {
	b := openPage(t)
	b.paste("[[2,3],[5,6]]")
	b.expect("#summary", "Buttons 2 and 5 tie, and the smallest wins.")
	b.paste("key,time\na,2024-03-01 10:00:00\nb,2024-03-01 10:00:02.5\n")
	b.expect("#sum", "2024-03-01 10:00:02.5 - 10:00:00 = 2.5 s")
	b.paste("key,time\na,23:59:58\nb,23:59:59\n")
	b.expect("#sum", "23:59:59 - 23:59:58 = 1 s")
	for _, key := range []string{"Page Down", "a  b", `C:\x y`, "👩\u200d💻"} {
		b.paste("key,time\n" + key + ",5\n")
		b.expect("#result h2", "Button "+key+" took")
		b.expect("#timeline", key)
	}
	b.paste("key,time\n ,5\n")
	b.expect("#winner", "␣")
}

func TestPageHasAWayOutOfEachFailure(t *testing.T) {
	b := openPage(t)
	path := writeFile(t, "keys.csv", "1,9\n2,5\n")
	b.dropFile(path)
	b.expect("#problem", "unsorted")
	check(t, os.WriteFile(path, []byte("1,2\n7,50\n"), 0o600))
	check(t, os.Chtimes(path, time.Time{}, time.Now().Add(time.Minute)))
	b.press("#solve", kb.Enter)
	b.expect("#problem", "choose it again")
	b.dropFile(path)
	b.expect("#winner", "7")

	for status, want := range map[int]string{413: "too large to send", 429: "Wait a few seconds", 502: "Try again"} {
		b.gateway.Store(new(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) })))
		b.press("#solve", kb.Enter)
		b.expect("#problem", want)
	}
	b.gateway.Store(new(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	})))
	evaluate[bool](b, `AbortSignal.timeout = () => (window.timer = new AbortController()).signal, true`)
	b.press("#solve", kb.Enter)
	b.expect("#status", "Working")
	for !evaluate[bool](b, `Boolean(window.timer)`) {
		b.settle()
	}
	evaluate[bool](b, `timer.abort(new DOMException("", "TimeoutError")), true`)
	b.expect("#problem", "did not answer in time")
}

func TestPageGivesTheCommandForALargeFile(t *testing.T) {
	b, bin := openPage(t), installCommand(t)
	path := writeFile(t, "it's large.csv", "a,100\n"+strings.Repeat("b,101\n", 2<<20))
	b.dropFile(path)
	b.expect("#problem", "the limit is 6 MiB, or 64 MiB before gzip")
	b.expect("#columns-table", "100, 101")
	b.press("#options summary", kb.Enter)
	b.press("[name=start]", "first"+kb.Enter)
	b.expect("#curl", "longpush --start first")
	shell := command(t, "sh", "-c", evaluate[string](b, `document.getElementById("curl").textContent`))
	shell.Dir, shell.Env = filepath.Dir(path), append(os.Environ(), "PATH="+bin)
	if got := output(t, shell); got != "b" {
		t.Errorf("the command printed %q", got)
	}
}

func TestPageIsRightAtOnceOnAPhone(t *testing.T) {
	b := openPage(t)
	b.do(chromedp.EmulateViewport(360, 640))
	b.expectInView("#solve")
	b.paste("type,key,time\nkeydown,a,1700000000\nkeyup,a,1700000004\nkeydown,b,1700000005\n")
	b.expect("#sum", "1700000005 - 1700000000 = 5")
	b.expect("#applied", "longpush chose to read “keyup” in the column type as a button coming up and count from the first press.")
	b.expectInView("#winner")
	b.expectInView("#reading")
	b.look("applied")

	b.press("#undo", kb.Enter)
	b.expect("#summary", "lasted 1700000000")
	b.press("#given button", kb.Enter)
	b.expect("#winner", "b")
	b.press("#change", kb.Enter)
	b.expect("#given", "read “keyup” in the column type")
	b.press("#given button", kb.Enter)
	b.expect("#summary", "lasted 4")
}

func TestPageHasAControlNamedForEachOption(t *testing.T) {
	b := openPage(t)
	named := evaluate[[]string](b, `[...document.querySelectorAll("label code")].map((code) => code.textContent.split("=")[0])`)
	for _, definition := range option.All {
		if definition.Name != option.Describe && !slices.Contains(named, string(definition.Name)) {
			t.Errorf("no control is named %s", string(definition.Name))
		}
	}
}

// testPage reaches the page through sam local start-api.
func (s *stack) testPage(t *testing.T) {
	b := openPageAt(t, s.apiURL)
	b.paste(study)
	b.expect("#suggestion", "Keep each id apart")
	b.press("#suggestion", kb.Enter)
	b.expect("#summary", "lasted 500, on line 5, in group p2")
	b.press("#given button", kb.Enter)
	b.expect("#problem", "unsorted")
	b.paste(manyEvents(50_000))
	b.expect("#summary", "of 50000")
}
