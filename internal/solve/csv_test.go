package solve_test

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/longpush/longpush/internal/cases"
)

// drawText is made of what troubles a reader of tables.
func drawText(random *rand.Rand) (text string) {
	pieces := []string{`"`, `"`, ",", ";", "\t", "|", " ", "\n", "\n", "\r\n", "\r", "5", "20", "x", "key", "t", "time", "#", "é", "[", "key,time"}
	for range random.IntN(3) * random.IntN(4) {
		text += pieces[random.IntN(len(pieces))]
	}
	return text
}

func TestWhatEncodingCSVWritesIsRead(t *testing.T) {
	cases.Property(t, 5000, func(rt *rapid.T) {
		random := cases.Random(rt)
		width := 3 + random.IntN(5)
		places := random.Perm(width)
		buttonAt, timeAt := places[0], places[1]
		header := []string{"a", "b", "c", "d", "e", "f", "g"}[:width]
		header[buttonAt] = []string{"key", "key_code"}[random.IntN(2)]
		header[timeAt] = []string{"time", "press_time"}[random.IntN(2)]
		table := [][]string{header}
		options := cases.Options{}
		separators := ",;\t| "
		if hasHeader := random.IntN(4) > 0; !hasHeader {
			table = nil
			options = cases.Options{"button": {strconv.Itoa(buttonAt + 1)}, "time": {strconv.Itoa(timeAt + 1)}}
			separators = ",;\t|" // only a header can show that two spaces are an empty cell
		}
		events := make([][2]int64, 2+random.IntN(5))
		var time int64
		for i := range events {
			time += 1 + random.Int64N(9)
			events[i] = [2]int64{65 + random.Int64N(5), time}
			row := make([]string, width)
			for column := range row {
				row[column] = drawText(random)
			}
			row[buttonAt] = fmt.Sprint(events[i][0])
			row[timeAt] = fmt.Sprint(time)
			table = append(table, row)
		}
		// Blank cells before them are only an indent, so in any cell of the first row these could start a comment, or JSON.
		for column, cell := range table[0] {
			table[0][column] = strings.NewReplacer("#", "", "[", "").Replace(cell)
		}
		var log strings.Builder
		writer := csv.NewWriter(&log)
		writer.Comma = rune(separators[random.IntN(len(separators))])
		writer.UseCRLF = random.IntN(2) == 0
		if slices.ContainsFunc(slices.Concat(table...), func(cell string) bool { return isTwoRowsOfQuotes(cell, writer.Comma) }) {
			return
		}
		if err := writer.WriteAll(table); err != nil {
			rt.Fatal(err)
		}

		got := outcome(rt, strings.NewReader(log.String()), options)
		want := oracle(events)
		if got.Error != nil || got.Button.Number != want.Button.Number || got.Duration != want.Duration || got.Count != want.Count {
			rt.Fatalf("%q with %v: got %s, want %+v", log.String(), options, encode(rt, got), want)
		}
	})
}

// isTwoRowsOfQuotes reports whether a cell is written just as two presses of the key " are by a program that quotes nothing.
// Such tables are common with the separators but commas and semicolons, so the reader may take the cell for those presses.
func isTwoRowsOfQuotes(cell string, separator rune) bool {
	standsAlone := strings.HasPrefix(cell, string(separator)) && strings.HasSuffix(cell, string(separator))
	return standsAlone && strings.ContainsAny(cell, "\r\n") && separator != ',' && separator != ';'
}
