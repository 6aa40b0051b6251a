//go:build integration

package integration

import (
	"fmt"
	"regexp"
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

// clickExample takes an example's place among the buttons, from 1.
func (b browser) clickExample(number int) {
	b.t.Helper()
	b.press(fmt.Sprintf("#examples button:nth-of-type(%d)", number), kb.Enter)
}

const puzzleExample, holdsExample, mistakeExample = 1, 4, 6

func TestPagePastesAtTheCaret(t *testing.T) {
	b := openPage(t)
	b.do(chromedp.Click(chromedp.CSS("#log")))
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

func TestPageKeepsTheUsersLogFromAnEditedExample(t *testing.T) {
	b := openPage(t)
	b.paste("key,time\nmine,5\n")
	b.expect("#winner", "mine")
	b.clickExample(mistakeExample)
	b.expect("#problem", "No answer")
	b.press("#show-line", kb.Enter)
	b.pasteHere("3,12")
	b.expect("#winner", "2")
	b.clickExample(puzzleExample)
	b.expect("#winner", "1")
	b.press("#restore", kb.Enter)
	b.expect("#winner", "mine")
}

func TestPageShowsAStudyAtOnce(t *testing.T) {
	b := openPage(t)
	id := strings.Repeat("5f3a9c", 6)
	b.drop(writeFile(t, "study.csv", fmt.Sprintf("participant,key,time\n%[1]s1,a,1\n%[1]s1,b,30\n%[1]s2,c,5\n%[1]s2,d,1205\n", id)))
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

func TestPageKeepsTheQuestionForTheNextLog(t *testing.T) {
	b := openPage(t)
	b.paste("key,type,time\na,down,1\na,up,9\n")
	b.press("#gap", kb.ArrowDown)
	b.expect("#result h2", "Button a was held")
	b.paste("key,type,time\nb,down,1\nb,up,9\n")
	b.expect("#result h2", "Button b was held")
	b.drop(writeFile(t, "keys.csv", "key,type,time\nc,down,1\nc,up,9\n"))
	b.expect("#result h2", "Button c was held")

	b.clickExample(puzzleExample)
	b.expect("#culprits", "Measure the gap before a press instead")
	b.look("culprit")
	b.press("#culprits button", kb.Enter)
	b.expect("#result h2", "Button 1 took")

	// An example's own question is not the user's.
	b.clickExample(holdsExample)
	b.expect("#verb", "was held")
	b.clickExample(puzzleExample)
	b.expect("#result h2", "Button 1 took")
}

func TestPageOffersToRemoveAnyOptionThatCausesARefusal(t *testing.T) {
	b := openPage(t)
	b.press("#options summary", kb.Enter)
	b.press("[name=top]", "2")
	b.press("[name=start]", "9"+kb.Enter)
	b.expect("#culprits", "Do not count from 9")
	b.expectCount("#culprits button", 1)
	b.press("#culprits button", kb.Enter)
	b.expect("#winner", "1")
}

// expectPlainWords fails if the headline has an option as the API spells it.
func (b browser) expectPlainWords() {
	b.t.Helper()
	text := evaluate[string](b, `document.getElementById("headline").innerText`)
	if found := regexp.MustCompile(`\w=|\b[Gg]ive |ambiguous|\boption\b`).FindString(text); found != "" {
		b.t.Errorf("found %q in %q", found, text)
	}
}

func TestPageAsksAndTellsInPlainWords(t *testing.T) {
	b := openPage(t)
	const pins = "key,state,time\na,0,1\na,1,6\nb,0,7\nb,1,8\n"
	b.paste(pins)
	b.expect("#problem-title", "be read?")
	b.expect("#choices button:nth-child(2)", "Read “1” in the column state as a button coming up")
	b.expectPlainWords()
	b.look("question")
	b.press("#choices button:nth-child(2)", kb.Enter)
	b.expect("#sum", "7 - 1 = 6")
	b.expect("#summary", "2 rows are not counted: releases, a held key's repeats, or rows without a button.")
	b.expectPlainWords()

	b.paste(pins)
	b.expect("#choices button:last-child", "Neither: count every row as a press")
	b.press("#choices button:last-child", kb.Enter)
	b.expect("#summary", "Push 2 of 4")
	b.expectPlainWords()

	for log, want := range map[string]string{
		"key,time\na,900\nb,1000\n":              "The longest push is the first, counted from 0.",
		"key,time,repeat\na,1,0\nb,2,1\n":        "Leave out rows with “1” in the column repeat",
		"key;time\na;1.250\nb;2.500\n":           "tick “Read the log as it stands”",
		"time,a=b; give it,x\n1,p,q\n2,r,s\n":    `"a=b; give it", "x"; choose it as the button`,
		"trial,key,time\n1,a,5\n1,b,6\n2,c,1\n":  "Keep each trial apart",
		"key,time\na,1\nNone,5\nb,9\n":           "If it is a button, tick",
		"key,time,mouse_button\na,1,\n,2,left\n": "Take the buttons from the column mouse_button",
		"key,time\na_pressed,1\na_released,2\n":  "Leave out rows with “a_released”",
		"key,time,x\na,1,press\nb,2,release\n":   "Neither",
	} {
		b.paste(log)
		b.expect("#headline", want)
		if !strings.Contains(log, "=") {
			b.expectPlainWords()
		}
	}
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

func TestPageShowsNoAnswerForAnEmptyBox(t *testing.T) {
	b := openPage(t)
	b.paste("[[3,5]]")
	b.expect("#winner", "3")
	b.press("#clear", kb.Enter)
	b.expect("#welcome", "Paste a log")
	b.expect("#winner", "(not shown)")
	b.expectLog("")
	b.do(chromedp.Reload())
	b.expect("#welcome", "Paste a log")
	b.expect("#problem", "(not shown)")
	b.press("#restore", kb.Enter)
	b.expect("#winner", "3")
}

func TestPageKeepsTheFocusOnTheSlider(t *testing.T) {
	b := openPage(t)
	b.press("#step", kb.ArrowLeft+kb.Enter)
	b.settle()
	b.expect("#step-title", "Push 3 of 4")
	if focused := evaluate[string](b, "document.activeElement.id"); focused != "step" {
		t.Errorf("the focus is on %q", focused)
	}
}
