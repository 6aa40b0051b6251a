//go:build integration

package integration

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestPageKeepsEachLogInItsOwnTab(t *testing.T) {
	b := openPage(t)
	const mine = "key,type,time\nmine,keydown,5\nmine,keyup,7\n"
	b.paste(mine)
	b.click("#options summary")
	b.press("[name=max]", "200"+kb.Enter)

	b.clickTab("Puzzle")
	b.expect("#winner", "1")
	b.expectCount("#given button", 0)
	b.click("#log")
	b.do(chromedp.KeyEvent(" "))
	b.expectLog(example + " ")
	b.clickTab("Holds")
	b.expect("#measure", "time held")
	b.click("#log")
	b.edit("undo")
	b.look("holds")

	b.dropFile(writeFile(t, "keys.csv", strings.ReplaceAll(mine, "mine", "filed")))
	b.expect("#result h2", "Button filed took")
	b.clickTab("Your log")
	b.expect("#result h2", "Button mine took")
	b.expect("#given", "over 200 for a break")
	b.expectLog(mine)

	b.clickTab("Puzzle (edited)")
	b.expectLog(example + " ")
	b.click("#clear")
	b.expectLog(example)
	b.press("[aria-selected=true]", kb.ArrowLeft)
	b.expect("#winner", "filed")
	b.click("#clear")
	b.expect("#winner", "mine")
	b.expectCount("[role=tab]", 7)
}

func TestPageAnswersEachExample(t *testing.T) {
	b := openPage(t)
	for name, want := range map[string]string{
		"A tie": "Button 3 took", "Typing": "Button y took", "Holds": "Button Shift was held",
		"A study": "in group p2", "A mistake": "No answer: see line 4",
	} {
		b.clickTab(name)
		b.expect("#headline", want)
		b.look(name)
	}
}

// modelTab is what a tab should hold.
type modelTab struct {
	text, original string
	// isFile is set for a file's tab, and isUnedited while the next file may take that.
	isFile, isUnedited bool
}

// tabModel does to a list of tabs what the user does to the page.
type tabModel struct {
	browser
	tabs    []*modelTab
	current *modelTab
}

func (m *tabModel) open(index int) {
	m.click(fmt.Sprintf("[role=tab]:nth-child(%d)", index+1))
	m.current = m.tabs[index]
}

func (m *tabModel) put(text string) { m.current.text, m.current.isUnedited = text, false }

// toEnd puts the caret after the log.
func (m *tabModel) toEnd() {
	m.click("#log")
	m.edit("moveToEndOfDocument")
}

func (m *tabModel) choose(text string) {
	m.dropFile(writeFile(m.t, "keys.csv", text))
	index := slices.IndexFunc(m.tabs, func(tab *modelTab) bool { return tab.isUnedited })
	if index < 0 {
		index = 1
		m.tabs = slices.Insert(m.tabs, index, &modelTab{isFile: true, isUnedited: true})
	}
	m.current = m.tabs[index]
	m.current.text = text
}

func (m *tabModel) clear() {
	m.click("#clear")
	m.put(m.current.original)
	if m.current.isFile {
		m.tabs = slices.DeleteFunc(m.tabs, func(tab *modelTab) bool { return tab == m.current })
		m.current = m.tabs[0]
	}
}

func TestPageKeepsWhatWasLastPutInEachTab(t *testing.T) {
	m := &tabModel{browser: openPage(t)}
	for i := range evaluate[int](m.browser, `document.querySelectorAll("[role=tab]").length`) {
		m.tabs = append(m.tabs, &modelTab{})
		m.open(i)
		m.current.text, m.current.original = m.logText(), m.logText()
	}
	random := rand.New(rand.NewPCG(3386, 40))
	for step := range 150 {
		text := fmt.Sprintf("é%d,%d\n", step, step)
		if random.IntN(4) == 0 {
			text = strings.Repeat(text, 1000) // The page inserts so long a paste itself.
		}
		switch random.IntN(10) {
		case 0:
			m.paste(text)
			m.put(text)
		case 1:
			m.toEnd()
			m.pasteHere(text)
			m.put(m.current.text + text)
		case 2, 3:
			m.toEnd()
			m.do(chromedp.KeyEvent("x"))
			m.put(m.current.text + "x")
		case 4:
			m.choose(text)
		case 5:
			m.do(chromedp.Reload())
		case 6:
			m.clear()
		default:
			m.open(random.IntN(len(m.tabs)))
			m.edit("undo")
		}
		m.expectCount("[role=tab]", len(m.tabs))
		if m.expectLog(m.current.text); t.Failed() {
			t.Fatalf("at step %d", step)
		}
	}
	for i, tab := range m.tabs {
		m.open(i)
		m.expectLog(tab.text)
	}
}
