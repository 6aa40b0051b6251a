//go:build integration

package integration

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/longpush/longpush/internal/httpapi"
)

var screenshots = flag.String("screenshots", "", "save pictures of the page in this `folder`")

// browser has the page open.
type browser struct {
	t   *testing.T
	ctx context.Context

	gateway *atomic.Pointer[http.HandlerFunc] // answers in the API's place, while it is set
}

// openPage serves the page under a stage's prefix, with no slash after it.
func openPage(t *testing.T) browser {
	t.Helper()
	api, gateway := httpapi.Handler{Log: slog.New(slog.DiscardHandler)}, new(atomic.Pointer[http.HandlerFunc])
	server := httptest.NewServer(http.StripPrefix("/prod", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path = cmp.Or(r.URL.Path, "/"); gateway.Load() != nil {
			(*gateway.Load())(w, r)
		} else {
			api.ServeHTTP(w, r)
		}
	})))
	t.Cleanup(server.Close)
	b := openPageAt(t, server.URL+"/prod")
	b.gateway = gateway
	return b
}

func openPageAt(t *testing.T, url string) browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	// Not the test's context, which ends before the console is read.
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	b := browser{t: t, ctx: ctx}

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
	b.do(chromedp.EmulateViewport(1180, 720), chromedp.Navigate(url))
	b.expect("#welcome", "Paste a log")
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
			`(e => e?.id !== "status" && document.querySelector("[aria-busy=true]") || !e?.checkVisibility() ? "(not shown)" : e.innerText ?? e.textContent)(document.querySelector(%q))`, selector))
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

// copyText puts text on the clipboard.
func (b browser) copyText(text string) {
	b.t.Helper()
	quoted, _ := json.Marshal(text)
	evaluate[bool](b, fmt.Sprintf(
		`document.addEventListener("copy", e => { e.clipboardData.setData("text/plain", %s); e.preventDefault() }, {once: true}), true`, quoted))
	b.edit("copy")
}

// pasteHere pastes text at the box's cursor, by way of the clipboard.
func (b browser) pasteHere(text string) {
	b.t.Helper()
	b.copyText(text)
	b.do(chromedp.Focus(chromedp.CSS("#log")))
	b.edit("paste")
}

// paste pastes text in place of the tab's log.
func (b browser) paste(text string) {
	b.t.Helper()
	if evaluate[bool](b, `document.getElementById("log").readOnly`) {
		b.click("#clear")
	}
	evaluate[bool](b, `(e => (e.focus(), e.select(), true))(document.getElementById("log"))`)
	b.pasteHere(text)
}

func (b browser) logText() string { return evaluate[string](b, `document.getElementById("log").value`) }

func (b browser) expectInView(selector string) {
	b.t.Helper()
	b.settle()
	if !evaluate[bool](b, fmt.Sprintf(`(r => r.top >= 0 && r.bottom <= innerHeight)(document.querySelector(%q).getBoundingClientRect())`, selector)) {
		b.t.Errorf("%s is off the screen", selector)
	}
}

// settle waits until the page has been drawn again.
func (b browser) settle() {
	b.t.Helper()
	evaluate[bool](b, `window.isDrawn = false, requestAnimationFrame(() => requestAnimationFrame(() => window.isDrawn = true)), true`)
	for !evaluate[bool](b, "window.isDrawn") {
		time.Sleep(10 * time.Millisecond)
	}
}

func (b browser) drop(paths ...string) {
	b.t.Helper()
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		_, err := chromedp.Call(b.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 150, Y: 200, Data: data})
		check(b.t, err)
	}
}

// await waits until the page has no request under way, and a condition holds.
func (b browser) await(condition string) {
	b.t.Helper()
	for range 600 {
		if evaluate[bool](b, `!document.querySelector("[aria-busy=true]") && Boolean(`+condition+`)`) {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
	b.t.Fatalf("it never held that %s", condition)
}

// awaitUsable waits for a control, since none in an answer can be used while the next is awaited.
func (b browser) awaitUsable(selector string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`(e => e?.checkVisibility() && !e.closest("[inert]"))(document.querySelector(%q))`, selector))
}

func (b browser) click(selector string) {
	b.t.Helper()
	b.awaitUsable(selector)
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// clickTab clicks the tab whose label starts with a name.
func (b browser) clickTab(name string) {
	b.t.Helper()
	index := fmt.Sprintf(`[...document.querySelectorAll("[role=tab]")].findIndex((tab) => tab.textContent.startsWith(%q))`, name)
	b.await(index + " >= 0")
	b.click(fmt.Sprintf("[role=tab]:nth-child(%d)", evaluate[int](b, index)+1))
}

// dropFile drops a file, and waits until it has been answered. The page reads it before it asks.
func (b browser) dropFile(path string) {
	b.t.Helper()
	evaluate[bool](b, `window.boxBefore = document.getElementById("log"), true`)
	b.drop(path)
	b.await(`!boxBefore.isConnected`)
}

func (b browser) press(selector, keys string) {
	b.t.Helper()
	b.awaitUsable(selector)
	b.do(chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent(keys))
}

// pick chooses a value from a list with the arrow keys.
func (b browser) pick(selector, value string) {
	b.t.Helper()
	b.awaitUsable(selector)
	for range 100 {
		if evaluate[string](b, fmt.Sprintf("document.querySelector(%q).value", selector)) == value {
			return
		}
		b.press(selector, kb.ArrowDown)
	}
	b.t.Fatalf("%s does not offer %q", selector, value)
}

// runRequest returns what the request on the page prints, run in a folder.
func (b browser) runRequest(dir string) string {
	b.t.Helper()
	shell := command(b.t, "sh", "-c", evaluate[string](b, `document.getElementById("curl").textContent`))
	shell.Dir = dir
	return output(b.t, shell)
}

// look checks that the page fits each screen, and saves a picture if asked to.
func (b browser) look(name string) {
	b.t.Helper()
	for _, screen := range []struct {
		width  int64
		scheme string
	}{{360, "dark"}, {360, "light"}, {1180, "dark"}, {1180, "light"}} {
		_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: screen.scheme}},
		})
		check(b.t, err)
		b.do(chromedp.EmulateViewport(screen.width, 720))
		b.settle()
		if width := evaluate[int64](b, "document.documentElement.scrollWidth"); width > screen.width {
			b.t.Errorf("%s is %d wide on a screen of %d", name, width, screen.width)
		}
		if *screenshots != "" {
			picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
			check(b.t, err)
			check(b.t, os.WriteFile(filepath.Join(*screenshots, fmt.Sprintf("%s-%d-%s.png", name, screen.width, screen.scheme)), picture, 0o600))
		}
	}
}
