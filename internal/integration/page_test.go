//go:build integration

package integration

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/longpush/longpush/internal/httpapi"
)

var screenshots = flag.String("screenshots", "", "save pictures of the page in this `folder`")

// browser has the page open, under a stage's prefix with no slash after it.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func openPage(t *testing.T) browser {
	t.Helper()
	api := httpapi.Handler{Log: slog.New(slog.DiscardHandler)}
	server := httptest.NewServer(http.StripPrefix("/prod", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.URL.Path = cmp.Or(r.URL.Path, "/")
		api.ServeHTTP(w, r)
	})))
	t.Cleanup(server.Close)

	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	// Not the test's context, which ends before the console is read.
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	b := browser{t, ctx}

	messages := chromedp.Console(ctx)
	t.Cleanup(func() {
		evaluate[bool](b, `console.log("end"), true`)
		for message, err := range messages {
			if err != nil || message.Text == "end" {
				break
			}
			// Chromium itself notes each 4xx response, which is how the API refuses.
			if message.Source != "network" || !strings.Contains(message.URL, httpapi.SolvePath) {
				t.Errorf("on the console: %s", message)
			}
		}
	})
	b.do(chromedp.EmulateViewport(1180, 720), chromedp.Navigate(server.URL+"/prod"))
	b.expect("#winner", "1")
	return b
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, time.Minute)
	defer cancel()
	check(b.t, chromedp.Do(ctx, steps...))
}

func evaluate[T any](b browser, expression string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression))
	check(b.t, err)
	return value
}

// expect waits for an element to be shown with a text in it.
func (b browser) expect(selector, want string) {
	b.t.Helper()
	var got string
	for range 600 {
		got = evaluate[string](b, fmt.Sprintf(
			`(e => document.querySelector("[aria-busy=true]") || !e.checkVisibility() ? "(not shown)" : e.textContent)(document.querySelector(%q))`, selector))
		if strings.Contains(got, want) {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
	b.t.Fatalf("%s: want %q in %q", selector, want, got)
}

func (b browser) expectCount(selector string, want int) {
	b.t.Helper()
	if got := evaluate[int](b, fmt.Sprintf("document.querySelectorAll(%q).length", selector)); got != want {
		b.t.Errorf("found %d of %s, want %d", got, selector, want)
	}
}

func (b browser) edit(commands ...string) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Commands: commands})
	check(b.t, err)
}

// paste puts text on the clipboard by cutting it from the log, then pastes it.
func (b browser) paste(text string) {
	b.t.Helper()
	evaluate[bool](b, fmt.Sprintf(`(e => { e.value = %q; e.focus(); return true })(document.getElementById("log"))`, text))
	b.edit("selectAll", "cut")
	b.edit("paste")
}

func (b browser) drop(path string) {
	b.t.Helper()
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		_, err := chromedp.Call(b.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 150, Y: 200, Data: data})
		check(b.t, err)
	}
}

func (b browser) press(selector, keys string) {
	b.t.Helper()
	b.do(chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent(keys))
}

// look checks that the page fits each screen, and saves a picture if asked to.
func (b browser) look(name string) {
	b.t.Helper()
	for _, screen := range []struct {
		width  int64
		scheme string
	}{{360, "dark"}, {1180, "light"}} {
		_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: screen.scheme}},
		})
		check(b.t, err)
		b.do(chromedp.EmulateViewport(screen.width, 720))
		if width := evaluate[int64](b, "document.documentElement.scrollWidth"); width > screen.width {
			b.t.Errorf("%s is %d wide on a screen of %d", name, width, screen.width)
		}
		if *screenshots != "" {
			picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
			check(b.t, err)
			check(b.t, os.WriteFile(filepath.Join(*screenshots, fmt.Sprintf("%s-%d.png", name, screen.width)), picture, 0o600))
		}
	}
}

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
	b.drop(writeFile(t, "it's.csv", "key;direction;time\r\na;down;1,5\r\na;up;9\r\n\xe9;down;9,25\r\n"))
	b.expect("#warnings", "where=direction=down")
	b.look("warning")
	b.press("[name=where]", "direction=down"+kb.Enter)
	b.expect("#winner", "é")
	b.expect("#sum", "9.25 - 1.5 = 7.75")
	b.expect("#curl", `/prod/v1/longest-push?where=direction%3Ddown&explain=true'`)
	b.expect("#curl", `'@it'\''s.csv'`)
}

func TestPagePointsToAnError(t *testing.T) {
	b := openPage(t)
	b.paste("button,time\n1,2\n2,9\n3,5\n")
	b.expect("#problem", "line 4")
	b.press("#show-line", kb.Enter)
	if selected := evaluate[string](b, `(e => e.value.slice(e.selectionStart, e.selectionEnd))(document.activeElement)`); selected != "3,5" {
		t.Errorf("selected %q", selected)
	}
	b.look("error")
}

func TestPageKeepsTextAsText(t *testing.T) {
	b := openPage(t)
	b.paste("key,time\n<img src=x>,1\n<script>,9\n'$(a)',10\n")
	b.expect("#winner", "<script>")
	b.expect("#timeline", "<img src=x>")
	wantIn(t, output(t, command(t, "sh", "-c", evaluate[string](b, `document.getElementById("curl").textContent`))), `"button":"'$(a)'"`)
	b.paste("key,time\na,<script>\n")
	b.expect("#problem", "<script>")
	b.expectCount("script, img", 1)
}

func TestPageWithManyEvents(t *testing.T) {
	b := openPage(t)
	b.paste(manyEvents(1000))
	b.expect("#summary", "Push 701 of 1,000")
	b.expectCount(".bar", 1000)
	b.look("thousand")
	b.drop(writeFile(t, "long.csv", manyEvents(10_001)))
	b.expect("#summary", "of 10,001")
	b.expect("#warnings", "too long to show")
}
