package solve_test

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/longpush/longpush/internal/cases"
)

type press struct{ key, time string }

var keys = []string{
	"0", "7", "10", "100000", "a", "b", "t", "key", "Key.space", "é", "€", "<script>", "'a'", "[Shift]", "a b",
	" ", "\t", "\n", "#", ";", ",", `"`, "[", "]", "{", `\`, "-", ".", "=",
}

// randomLog returns presses, and the button and position of the longest.
func randomLog(random *rand.Rand) (log []press, winner press, position int) {
	spell := []func(millis int) string{
		func(millis int) string { return fmt.Sprint(millis) },
		func(millis int) string { return fmt.Sprintf("%d.%03d0", millis/1000, millis%1000) },
		func(millis int) string { return time.UnixMilli(int64(millis) + 1e12).UTC().Format(time.RFC3339Nano) },
		func(millis int) string { return time.UnixMilli(int64(millis)).UTC().Format("15:04:05.000") },
	}[random.IntN(4)]
	count, millis := 2+random.IntN(40), 0
	position = 1 + random.IntN(count-1)
	for i := range count {
		if millis += 100 * random.IntN(3); i == position {
			millis += 1000
		}
		log = append(log, press{keys[random.IntN(len(keys))], spell(millis)})
	}
	return log, log[position], position
}

// jsonValue writes a number bare, and all else as a string.
func jsonValue(text string) string {
	if text[0] >= '0' && text[0] <= '9' && json.Valid([]byte(text)) {
		return text
	}
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

func jsonForms(log []press) map[string]string {
	join := func(format, separator string) string {
		var events []string
		for _, p := range log {
			events = append(events, fmt.Sprintf(format, jsonValue(p.key), jsonValue(p.time)))
		}
		return strings.Join(events, separator)
	}
	var indented bytes.Buffer
	_ = json.Indent(&indented, []byte("["+join("[%s,%s]", ",")+"]"), "", "  ")
	return map[string]string{
		"document":         `{"note":[1],"events":[` + join("[%s,%s]", ",") + "]}",
		"puzzle":           "events = [" + join("[%s, %s]", ", ") + "]",
		"indented":         strings.ReplaceAll(indented.String(), "\n", "\r\n"),
		"objects":          "[" + join(`{"key":%s,"at":{"time":0},"timestamp":%s}`, ",") + "]",
		"lines of pairs":   join("[%s,%s]", "\n"),
		"lines of objects": join(`{"t": %[2]s, "Button": %[1]s}`, "\r\n") + "\r\n",
	}
}

func tableForms(log []press) map[string]string {
	forms := map[string]string{}
	for _, separator := range ",;\t" {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			write := func(header []string, cells func(press) []string) string {
				var table strings.Builder
				writeRow := func(cells []string) {
					var row strings.Builder
					writer := csv.NewWriter(&row)
					writer.Comma = separator
					_ = writer.WriteAll([][]string{cells})
					table.WriteString(strings.TrimSuffix(row.String(), "\n") + lineEnd)
				}
				if header != nil {
					table.WriteString("Keypad export" + lineEnd)
					writeRow(header)
				}
				for _, p := range log {
					if separator == ';' {
						p.time = strings.Replace(p.time, ".", ",", 1)
					}
					writeRow(cells(p))
				}
				return table.String()
			}
			name := fmt.Sprintf("table with %q and %q", separator, lineEnd)
			forms["bare "+name] = write(nil, func(p press) []string { return []string{p.key, p.time} })
			forms["wide "+name] = write([]string{"n", "Time", "note", "Key"}, func(p press) []string { return []string{"1", p.time, "a,\n;b", p.key} })
		}
	}
	return forms
}

func zip(data []byte) []byte {
	var zipped bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&zipped, gzip.HuffmanOnly)
	_, _ = writer.Write(data)
	_ = writer.Close()
	return zipped.Bytes()
}

func TestEveryFormGivesOneResult(t *testing.T) {
	unicodes := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
	cases.Property(t, 40, func(t *rapid.T) {
		log, winner, position := randomLog(cases.Random(t))
		options := cases.Options{"explain": {fmt.Sprint(rapid.Bool().Draw(t, "explain"))}}
		reference := outcome(t, strings.NewReader(jsonForms(log)["document"]), options)
		if reference.Error != nil || reference.Position != position || reference.Count != len(log) ||
			reference.Button.String() != winner.key {
			t.Fatalf("want %q at %d, got %s", winner.key, position, encode(t, reference))
		}
		check := func(forms map[string]string, encodings []encoding.Encoding) {
			for name, text := range forms {
				for _, charset := range encodings {
					data, err := charset.NewEncoder().Bytes([]byte(text))
					if err != nil {
						t.Fatal(err)
					}
					for _, data := range [][]byte{data, zip(data)} {
						if got := encode(t, outcome(t, bytes.NewReader(data), options)); !bytes.Equal(got, encode(t, reference)) {
							t.Fatalf("%s in %v: %q\ngot  %s\nwant %s", name, charset, text, got, encode(t, reference))
						}
					}
				}
			}
		}
		check(jsonForms(log), unicodes)
		check(tableForms(log), unicodes)
		options["encoding"] = cases.Values{"windows-1252"} // which a byte order mark overrides
		check(tableForms(log), []encoding.Encoding{charmap.Windows1252, unicode.UTF8BOM})
	})
}
