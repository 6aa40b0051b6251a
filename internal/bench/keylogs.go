package main

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const prose = `On Friday, the 3rd of May, Zoé typed "a short note" to her team; it ran to 1,250 words (or so). ` +
	`Nobody had asked for it, but the keys were there and the kettle was slow! Was it any good? She thought it would do. `

// keyLog is a way in which programs write typing down.
type keyLog struct {
	name, file, header string
	row                func(out io.Writer, p press)

	// encode, if it is set, turns the text into the file's bytes.
	encode func(file io.Writer) io.WriteCloser

	// A peer must be told all these, and longpush none.
	key, time, timeType, where, release string
}

// press is a key, and when it was pressed in microseconds.
type press struct {
	number int
	key    string
	micros int64
}

func (p press) millis() int64 { return p.micros / 1000 }

// rank is the key, spelled so that a digit sorts before every name, as the rule has it.
func (p press) rank() string {
	if "0" <= p.key && p.key <= "9" {
		return numberMark + p.key
	}
	return p.key
}

// asPython writes a later time as Python prints time.time(): in as few digits as tell the float from its neighbours.
func (p press) asPython(laterMillis int64) string {
	nanos := (p.micros+1000*laterMillis)*1000 + int64(p.number)*7919%500_000
	return strconv.FormatFloat(float64(nanos)/1e9, 'f', -1, 64)
}

func (p press) quoted() string { return `"` + strings.ReplaceAll(p.key, `"`, `""`) + `"` }

func (p press) cell() string {
	if strings.ContainsAny(p.key, `,"`) {
		return p.quoted()
	}
	return p.key
}

const heldMillis = 30

var (
	millisLog = keyLog{name: "A key and whole milliseconds", file: "millis.csv", header: "key,time\n", key: "key", time: "time", timeType: "BIGINT",
		row: func(out io.Writer, p press) { fmt.Fprintf(out, "%s,%d\n", p.cell(), p.millis()) }}
	floatLog = keyLog{name: "Releases, with Python's floats", file: "floats.csv", header: "timestamp,event,key\r\n",
		key: "key", time: "timestamp", timeType: "DOUBLE", where: "event=press",
		row: func(out io.Writer, p press) {
			fmt.Fprintf(out, "%s,press,%s\r\n%s,release,%[2]s\r\n", p.asPython(0), p.cell(), p.asPython(heldMillis))
		}}
	raggedLog = keyLog{name: "Rows of several widths", file: "ragged.csv", header: "time,event,key,x,y\n",
		key: "key", time: "time", timeType: "BIGINT", where: "event=down",
		row: func(out io.Writer, p press) {
			fmt.Fprintf(out, "%d,down,%s\n%d,up,%[2]s\n", p.millis(), p.cell(), p.millis()+heldMillis)
			for i := range p.number % 3 {
				fmt.Fprintf(out, "%d,move,,%d,%d\n", p.millis()+heldMillis+int64(i), p.number%1920, p.number%1080)
			}
		}}
	htmlLog = keyLog{name: "HTML of several lines in a cell", file: "html.csv", key: "response", time: "time_elapsed", timeType: "BIGINT",
		header: `"rt","stimulus","response","trial_type","trial_index","time_elapsed"` + "\r\n",
		row: func(out io.Writer, p press) {
			const stimulus = "\n      <div class=\"\"prompt\"\" style=\"\"font-size: 48px\"\">\n        <p>Press the key that you see.</p>\n" +
				"        <p>Be as quick as you can, but make no mistakes.</p>\n      </div>\n    "
			fmt.Fprintf(out, `"%d","%s",%s,"html-keyboard-response","%d","%d"`+"\r\n", 300+p.number%500, stimulus, p.quoted(), p.number, p.millis())
		}}
	dateLog = keyLog{name: "Date-times", file: "dates.csv", header: "time,key\r\n", key: "key", time: "time", timeType: "TIMESTAMP",
		row: func(out io.Writer, p press) {
			fmt.Fprintf(out, "%s,%s\r\n", time.UnixMicro(p.micros).UTC().Format("2006-01-02 15:04:05.000000"), p.cell())
		}}
	releaseLog = keyLog{name: "Presses and releases", file: "releases.csv", header: "key,direction,time\n",
		key: "key", time: "time", timeType: "BIGINT", where: "direction=down",
		row: func(out io.Writer, p press) {
			fmt.Fprintf(out, "%s,down,%d\n%[1]s,up,%[3]d\n", p.cell(), p.millis(), p.millis()+heldMillis)
		}}
	wideLog = keyLog{name: "Eleven quoted columns", file: "wide.csv", key: "key", time: "time", timeType: "BIGINT",
		header: `"","id","event","time","up","hold","activity","key","change","cursor","words"` + "\n",
		row: func(out io.Writer, p press) {
			fmt.Fprintf(out, `"%d","s001",%[1]d,%d,%d,%d,"Input",%s,%[5]s,%d,%d`+"\n", p.number+1, p.millis(), p.millis()+heldMillis, heldMillis, p.quoted(), p.number%3000, p.number%3000/5)
		}}
	browserLog = keyLog{name: "A browser's JSON Lines", file: "browser.jsonl", key: "key", time: "timeStamp", timeType: "BIGINT", where: "type=keydown",
		row: func(out io.Writer, p press) {
			const format = `{"type":"%s","key":%s,"shiftKey":%t,"timeStamp":%d}` + "\n"
			key, shift := must(json.Marshal(p.key)), len(p.key) == 1 && p.key != strings.ToLower(p.key)
			fmt.Fprintf(out, format+format, "keydown", key, shift, p.millis(), "keyup", key, shift, p.millis()+heldMillis)
		}}
)

var keyLogs = []keyLog{
	millisLog,
	millisLog.savedAs("The same, gzipped", "millis.csv.gz", func(file io.Writer) io.WriteCloser { return gzip.NewWriter(file) }),
	millisLog.savedAs("The same in UTF-16", "millis-utf16.csv", func(file io.Writer) io.WriteCloser {
		return transform.NewWriter(file, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder())
	}),
	floatLog, raggedLog, wideLog, htmlLog, dateLog, browserLog,
}

func (l keyLog) savedAs(name, file string, encode func(io.Writer) io.WriteCloser) keyLog {
	l.name = name
	l.file = file
	l.encode = encode
	return l
}

// pace is the milliseconds before each press.
type pace func(random *rand.Rand, number int) int64

// typing has one clear winner, since a peer's floats would break a tie at random.
func typing(random *rand.Rand, number int) int64 {
	if number == 500 {
		return 9000
	}
	return 2*heldMillis + random.Int64N(340)
}

// writeSize has the logs written in large pieces, as a copied or downloaded file is.
const writeSize = 4 << 20

// write writes a seeded log of about size bytes into dir, and returns its path and its answer.
func (l keyLog) write(dir string, size int, gap pace, each func(press)) (string, answer) {
	path := filepath.Join(dir, l.file)
	file := must(os.Create(path))
	defer file.Close()
	var encoded io.WriteCloser = file
	if l.encode != nil {
		encoded = l.encode(file)
	}
	out := &countingWriter{Writer: bufio.NewWriterSize(encoded, writeSize)}
	must(io.WriteString(out, l.header))
	random, keys := rand.New(rand.NewPCG(3386, 0)), strings.Split(prose, "")
	var rule longest[string, int64]
	for p := (press{micros: 1_700_000_000e6}); out.written < size; p.number++ {
		p.key = keys[p.number%len(keys)]
		if random.IntN(12) == 0 {
			p.key = []string{"Backspace", "Backspace", "Shift", "Enter", "ArrowLeft"}[random.IntN(5)]
		}
		p.micros = (p.millis()+gap(random, p.number))*1000 + 285
		if p.number == 0 {
			rule.last = p.millis()
		}
		rule.add(p.rank(), p.millis())
		l.row(out, p)
		if each != nil {
			each(p)
		}
	}
	check(out.Flush())
	check(encoded.Close())
	return path, rule.answer()
}

type countingWriter struct {
	*bufio.Writer
	written int
}

func (w *countingWriter) Write(p []byte) (int, error) {
	w.written += len(p)
	return w.Writer.Write(p)
}
