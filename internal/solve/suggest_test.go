package solve_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/longpush/longpush/internal/cases"
	"github.com/longpush/longpush/internal/problem"
)

// column is a name, and each row's value.
type column struct {
	name  string
	value func(row int) string
}

func oneOf[Thing any](random *rand.Rand, things ...Thing) Thing {
	return things[random.IntN(len(things))]
}

// cleanColumns are a log that leaves nothing to doubt, with the other columns that studies have.
func cleanColumns(random *rand.Rand) []column {
	time := random.IntN(50)
	spell := []func() string{
		func() string { return strconv.Itoa(time) },
		func() string { return fmt.Sprintf("%d.%02d", time/100, time%100) },
		func() string { return fmt.Sprintf("2031-05-06T10:%02d:%02d.%02dZ", time/6000, time/100%60, time%100) },
	}[random.IntN(3)]
	others := []column{
		{"participant", func(int) string { return "p7" }},
		{"id", strconv.Itoa},
		{"trial_index", strconv.Itoa},
		{"type", func(int) string { return "keydown" }},
		{"direction", func(row int) string { return []string{"left", "up", "down", "right"}[row*random.IntN(4)%4] }},
		{"correct", func(int) string { return oneOf(random, "0", "1") }},
		{"shiftKey", func(int) string { return oneOf(random, "true", "false", "false") }},
		{"repeat", func(int) string { return "false" }},
		{"rt", func(int) string { return oneOf(random, "NA", "310", "522") }},
		{"note", func(int) string { return oneOf(random, "", "", "looked up", "a, b") }},
	}
	columns := append(slices.DeleteFunc(others, func(column) bool { return random.IntN(2) == 0 }),
		column{oneOf(random, "key", "Button", "KEY_CODE", "Key Pressed"), func(int) string {
			return oneOf(random, "a", "b", "N", "7", " ", "#", ",", `"`, "é", "Up", "Page Up", "Key.up", "Enter")
		}},
		column{oneOf(random, "time", "Timestamp", "PRESS_TIME", "Time (ms)"), func(int) string {
			time += 20 + random.IntN(300)
			return spell()
		}})
	random.Shuffle(len(columns), func(i, j int) { columns[i], columns[j] = columns[j], columns[i] })
	return columns
}

// spoil gives a log some of the faults that options mend.
func spoil(random *rand.Rand, columns []column, rows int) []column {
	faults := []column{
		{oneOf(random, "event_type", "a=b", "", "type"), func(row int) string { return []string{"key down", "keyup"}[row%2] }},
		{"is_repeat", func(int) string { return oneOf(random, "False", "True") }},
		{oneOf(random, "session", "subject_id", "who"), func(row int) string { return strconv.Itoa(2 * row / rows) }},
		{"block", func(row int) string { return strconv.Itoa(row / 3) }},
		{oneOf(random, "button", "char", "x"), func(int) string { return oneOf(random, "a", "b", "c", "NA", "None", "Total") }},
		{oneOf(random, "t", "onset", "time"), func(row int) string { return strconv.Itoa(1_700_000_000 + row%(rows/2+1)*7) }},
	}
	columns = slices.DeleteFunc(columns, func(column) bool { return random.IntN(4) == 0 })
	return append(slices.DeleteFunc(faults, func(column) bool { return random.IntN(2) == 0 }), columns...)
}

func writeColumns(random *rand.Rand, columns []column, rows int) []byte {
	table := make([][]string, rows+1)
	var objects []map[string]string
	for row := range rows {
		objects = append(objects, map[string]string{})
		for _, c := range columns {
			if row == 0 {
				table[0] = append(table[0], c.name)
			}
			value := c.value(row)
			table[row+1], objects[row][c.name] = append(table[row+1], value), value
		}
	}
	var log bytes.Buffer
	if random.IntN(3) == 0 {
		_ = json.NewEncoder(&log).Encode(objects)
	} else {
		writer := csv.NewWriter(&log)
		writer.Comma = rune(",;\t"[random.IntN(3)])
		_ = writer.WriteAll(table)
	}
	return log.Bytes()
}

func TestCleanLogsRaiseNoWarning(t *testing.T) {
	cases.Property(t, 1000, func(t *rapid.T) {
		random := cases.Random(t)
		rows := []int{2, 5, 30, 400}[random.IntN(4)]
		log := writeColumns(random, cleanColumns(random), rows)
		if got := outcome(t, bytes.NewReader(log), cases.Options{"start": {"first"}}); got.Error != nil || got.Count != rows || got.Warnings != nil {
			t.Fatalf("%s\ngave %s", log, encode(t, got))
		}
	})
}

// followSuggestions fails unless each is accepted and new. It returns how many there were.
func followSuggestions(t rapid.TB, log []byte) (rounds int) {
	t.Helper()
	options := cases.Options{}
	for {
		got := outcome(t, bytes.NewReader(log), options)
		answer := encode(t, got)
		isRefused := got.Error != nil && (got.Error.Code == problem.InvalidOption && !strings.Contains(got.Error.Detail(), "beside") ||
			got.Error.Code == problem.MissingColumn && strings.Contains(got.Error.Detail(), "option names"))
		if rounds > 0 && isRefused || rounds > 40 {
			t.Fatalf("%q\nwith %v gave %s", log, options, answer)
		}
		var hasSuggestion bool
		if options, hasSuggestion = options.Following(answer); !hasSuggestion {
			return rounds
		}
		rounds++
		for name, values := range options {
			if len(slices.Compact(slices.Sorted(slices.Values(values)))) < len(values) {
				t.Fatalf("%q\nwas told twice of %s in %v", log, name, options)
			}
		}
	}
}

func TestSuggestionsAreAcceptedAndNeverComeTwice(t *testing.T) {
	logs, suggestions := 0, 0
	cases.Property(t, 1500, func(t *rapid.T) {
		logs++
		random := cases.Random(t)
		rows := []int{4, 12, 150}[random.IntN(3)]
		suggestions += followSuggestions(t, writeColumns(random, spoil(random, cleanColumns(random), rows), rows))
	})
	cases.Run(t, func(t *testing.T, c cases.Case) { followSuggestions(t, c.Input()) })
	if suggestions < logs/6 {
		t.Errorf("%d logs got only %d suggestions", logs, suggestions)
	}
}

func TestAppliedOptionsGiveTheSameAnswerWithoutAuto(t *testing.T) {
	logs, applying := 0, 0
	check := func(t rapid.TB, log []byte, options cases.Options) {
		t.Helper()
		got := outcome(t, bytes.NewReader(log), options)
		if got.Result == nil || options["auto"] != nil {
			return
		}
		manual := cases.Options{"auto": {"false"}}
		maps.Copy(manual, options)
		for _, one := range got.Applied {
			manual[string(one.Name)] = append(slices.Clip(manual[string(one.Name)]), one.Value)
		}
		applying += min(len(got.Applied), 1)
		again := outcome(t, bytes.NewReader(log), manual)
		if answerOf(again) != answerOf(got) || again.Applied != nil {
			t.Fatalf("%.2000q\ngave %s\nbut with %v, %s", log, encode(t, got), manual, encode(t, again))
		}
	}
	cases.Property(t, 1500, func(t *rapid.T) {
		logs++
		random := cases.Random(t)
		rows := []int{4, 12, 150, 150, 2400}[random.IntN(5)]
		options := []cases.Options{nil, nil, {"hold": {"true"}}, {"max": {"250"}}, {"by": {"hand"}}}[random.IntN(5)]
		check(t, writeColumns(random, typingColumns(random, rows), rows), options)
	})
	cases.Run(t, func(t *testing.T, c cases.Case) { check(t, c.Input(), c.Options) })
	if applying < logs/2 {
		t.Errorf("only %d of %d logs had an option applied", applying, logs)
	}
}

// typingColumns are a log of presses, each with its release, that has some of what the survey applies options to.
func typingColumns(random *rand.Rand, rows int) []column {
	time := []int{0, 900, 5_000_000, 1_700_000_000_000}[random.IntN(4)]
	states := [][]string{{"down", "up"}, {"keydown", "keypress", "keyup"}, {"Move", "Pressed", "Released"}, {"press"}}[random.IntN(4)]
	secondAt := []int{rows / 2, rows - 3, rows}[random.IntN(3)]
	var key string
	others := []column{
		{"participant", func(row int) string { return fmt.Sprint("p", min(row/secondAt, 1)) }},
		{"session_id", func(row int) string { return strconv.Itoa(row / 1200) }},
		{"trial", func(row int) string { return strconv.Itoa(row / 6) }},
	}
	return append(slices.DeleteFunc(others, func(column) bool { return random.IntN(2) == 0 }),
		column{"hand", func(row int) string { return strconv.Itoa(row / 600) }},
		column{"type", func(row int) string { return states[row%len(states)] }},
		column{"key", func(row int) string {
			if row%len(states) == 0 {
				key = oneOf(random, "a", "b", "c", "d", "7", "Shift", "NA")
			}
			return key
		}},
		column{"time", func(int) string {
			time += 1 + random.IntN(300)
			return strconv.Itoa(time)
		}})
}
