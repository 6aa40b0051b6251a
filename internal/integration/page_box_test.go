//go:build integration

package integration

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (b browser) expectLog(want string) {
	b.t.Helper()
	if got := b.logText(); got != want {
		b.t.Errorf("the box holds %.200q, want %.200q", got, want)
	}
}

func TestPagePastesAtTheCaret(t *testing.T) {
	b := openPage(t)
	b.click("#log")
	b.pasteHere("[[10,5],[1,7]")
	b.expect("#problem", "cut short")
	b.pasteHere("]")
	b.expect("#winner", "10")
	b.expectLog("[[10,5],[1,7]]")

	// The page inserts a long paste itself.
	long := strings.Repeat("a,2\n", 2000)
	b.paste("key,time\nz,1\n")
	b.pasteHere(long)
	b.pasteHere("b,9\n")
	b.expect("#summary", "Push 2002 of 2002")
	b.expectLog("key,time\nz,1\n" + long + "b,9\n")
}

func TestPagePutsTheCaretWhereABracketIsMissing(t *testing.T) {
	b := openPage(t)
	for _, mark := range []string{"", "\ufeff"} {
		b.paste(mark + "[[1,2],[2,5,[3,9],[1,15]]")
		b.expect("#problem", "] seems to be missing")
		b.press("#show-line", kb.Enter)
		b.expect("#excerpt", "[2,5▾,[3,9]")
		b.do(chromedp.KeyEvent("]"))
		b.expectLog(mark + example)
	}
}

func TestPageKeepsTheFocusOnTheSlider(t *testing.T) {
	b := openPage(t)
	b.clickTab("Puzzle")
	b.press("#step", kb.ArrowLeft+kb.Enter)
	b.settle()
	b.expect("#step-title", "Push 3 of 4")
	if focused := evaluate[string](b, "document.activeElement.id"); focused != "step" {
		t.Errorf("the focus is on %q", focused)
	}
}

func TestPageTakesAFirstPaste(t *testing.T) {
	b := openPage(t)
	b.look("first-visit")
	b.copyText("[[3,5]]")
	b.edit("paste")
	b.expect("#winner", "3")
	b.expect("[aria-selected=true]", "Your log")
}

func TestPageShowsNoAnswerUntilThereIsOne(t *testing.T) {
	b := openPage(t)
	b.press("#log", "[[3,5]]")
	b.expect("#welcome", "find the longest")
	b.expect("#status", "(not shown)")
	b.click("#solve")
	b.expect("#winner", "3")
	b.click("#clear")
	b.expect("#welcome", "Paste a log")
	b.expect("#winner", "(not shown)")
	b.expectLog("")
	b.edit("undo")
	b.expectLog("[[3,5]]")
}

func TestPageKeepsAPasteThatItDoesNotShow(t *testing.T) {
	b := openPage(t)
	b.paste(manyEvents(50_000))
	b.expect("#summary", "of 50000")
	b.pasteHere("[[3,5]]")
	b.expect("#notice", "would replace what you pasted. Press Clear first")
	b.press("#log", "x")
	b.do(chromedp.Reload())
	b.expect("#summary", "of 50000")
}

func TestPageKeepsOptionsThatWereSetBeforeTheLog(t *testing.T) {
	b := openPage(t)
	b.click("#options summary")
	b.press("[name=start]", "first")
	b.paste("[[10,5],[1,7]]")
	b.expect("#summary", "Push 2 of 2")
}
