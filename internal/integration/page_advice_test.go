//go:build integration

package integration

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/longpush/longpush/internal/cases"
	"github.com/longpush/longpush/internal/httpapi"
)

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
	b.expect("#summary", "Rows that do not count: 2.")
	b.expectPlainWords()

	b.paste(pins)
	b.expect("#choices button:last-child", "Neither: count every row as a press")
	b.press("#choices button:last-child", kb.Enter)
	b.expect("#summary", "Push 2 of 4")
	b.expect("#given", "count only presses with “0” or “1”")
	b.expectCount("#given button", 1)
	b.expectPlainWords()

	for log, want := range map[string]string{
		"key,time\na,900\nb,1000\n":              "The longest push is the first, counted from 0.",
		"key,time,repeat\na,1,0\nb,2,1\n":        "Leave out rows with “1” in the column repeat",
		"trial,key,time\n1,a,5\n1,b,6\n2,c,1\n":  "Keep each trial apart",
		"key,time,mouse_button\na,1,\n,2,left\n": "Take the buttons from the column mouse_button",
		"key,time\na_pressed,1\na_released,2\n":  "Leave out rows with “a_released”",
		"key,time,x\na,1,press\nb,2,release\n":   "Neither",
	} {
		b.paste(log)
		b.expect("#headline", want)
		b.expectPlainWords()
	}
}

func TestPageBringsTheControlThatAdviceSpeaksOf(t *testing.T) {
	b := openPage(t)
	b.do(chromedp.EmulateViewport(360, 640))
	b.paste("time,a=b; give it,x\n1,p,q\n9,r,s\n")
	b.expect("#problem-detail", `"a=b; give it", "x"; name it with the button option (see “Button”)`)
	b.expectInView("#problem")
	b.expectInView("#advised [name=button]")
	b.look("advice")
	b.pick("#advised [name=button]", "x")
	b.expect("#winner", "s")

	b.paste("key,time\na,1\nNone,5\nb,9\n")
	b.expect("#warnings", "(see “Read the log as it stands”)")
	b.expectCount("#options [name=button]", 1)
	b.click("#advised [name=auto]")
	b.expect("#summary", "of 3")
}

// nextSteps lists what the page lacks of a refusal's advice: its text with its control, or else a button in its place.
const nextSteps = `((problem) => {
	const isShown = (selector) => document.querySelector(selector)?.checkVisibility();
	const hasButton = (option) => [problem.suggest ?? {}, ...(problem.choices ?? [])].some((options) => option in options);
	const hasText = (text) => document.getElementById("problem-detail").textContent.includes(text);
	const hasStep = ({text, option}) => {
		if (option === "describe") return true;
		if (option && hasButton(option)) return isShown("#suggestion") || isShown("#choices button");
		return hasText(text) && (!option || isShown("#advised [name=" + option + "]"));
	};
	return (problem.advice ?? []).filter((advice) => !hasStep(advice)).map(({text}) => text);
})(%s)`

func TestPageLeavesNoRefusalWithoutItsAdvice(t *testing.T) {
	b := openPage(t)
	api := httpapi.Handler{Log: slog.New(slog.DiscardHandler)}
	tried := map[string]bool{}
	for _, c := range cases.All(t) {
		if len(c.Options) > 0 || len(bytes.TrimSpace(c.Input())) == 0 {
			continue
		}
		response := httptest.NewRecorder()
		api.ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodPost, httpapi.SolvePath, bytes.NewReader(c.Input())))
		var refusal struct{ Advice json.RawMessage }
		check(t, json.Unmarshal(response.Body.Bytes(), &refusal))
		if refusal.Advice == nil || tried[string(refusal.Advice)] {
			continue
		}
		tried[string(refusal.Advice)] = true
		b.dropFile(writeFile(t, "log", string(c.Input())))
		if lacking := evaluate[[]string](b, fmt.Sprintf(nextSteps, response.Body)); len(lacking) > 0 {
			t.Errorf("%s: the page has no step for %q", c.Name, lacking)
		}
	}
	if len(tried) < 50 {
		t.Errorf("tried only %d kinds of advice", len(tried))
	}
}
