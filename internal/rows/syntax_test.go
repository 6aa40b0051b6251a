package rows

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/longpush/longpush/internal/cases"
	"github.com/longpush/longpush/internal/problem"
)

// isPlainText leaves out what the decoder changes or refuses.
func isPlainText(text []byte) bool {
	return !IsZipped(text) && !bytes.HasSuffix(text, []byte("\ufffd")) && (len(text) == 0 || text[0] < utf8.RuneSelf)
}

func FuzzJSONAgreesWithEncodingJSON(f *testing.F) {
	for _, c := range cases.All(f) {
		f.Add(c.Input())
	}
	for _, seed := range []string{`"\u12g4"`, `"\u+123"`, `"\ud83d\ude00\b"`, "-", "-0", "1e+", "tru", "\"\t\"", "{,}", "[1 2]", "1\x00"} {
		f.Add([]byte(seed))
	}
	w := new(window)
	f.Fuzz(func(t *testing.T, text []byte) {
		if !isPlainText(text) {
			return
		}
		w.open(bytes.NewReader(text), place{line: 1}, 3)
		s := jsonScanner{window: w}
		value := s.value()
		err := s.fault
		var content []byte
		if isString := value.syntax == jsonString || value.syntax == jsonEscaped; err == nil && isString {
			content = appendUnescaped([]byte{}, s.store[value.from:value.to])
		}
		if refusal, ok := errors.AsType[*problem.Problem](errors.Join(w.err, err)); ok && refusal.Code == problem.TooLarge {
			return
		}
		valid := err == nil && s.atEnd()
		if valid != json.Valid(text) {
			t.Fatalf("%q: valid is %t here (%v)", text, valid, err)
		}
		var want string
		if valid && content != nil && utf8.Valid(content) && (json.Unmarshal(text, &want) != nil || want != string(content)) {
			t.Fatalf("%q: got %q, want %q", text, content, want)
		}
	})
}

// firstLineIsHeader is the simplest Judge.
type firstLineIsHeader struct{}

func (firstLineIsHeader) Header([][]byte, byte) Fit { return ExactFit }

func (firstLineIsHeader) Pair(_, _ []byte, _ byte) PairFit { return PairFit{} }

func (firstLineIsHeader) NumbersButtonOrTime() bool { return false }

func (firstLineIsHeader) HasTime([][]byte, byte) bool { return false }

func readTable(t *testing.T, text []byte, window int) (table [][]string, err error) {
	t.Helper()
	var r Reader
	err = r.Open(t.Context(), bytes.NewReader(append([]byte("a,b\n"), text...)), Config{Judge: firstLineIsHeader{}, Window: window, Batch: 5})
	if err != nil {
		return nil, err
	}
	defer r.Close()
	for {
		b, err := r.Next()
		if errors.Is(err, io.EOF) {
			return table, nil
		} else if err != nil {
			return table, err
		}
		for i, row := range b.Rows {
			var cells []string
			for column := range int(row.Width) {
				cells = append(cells, string(b.Value(Address{Index: column}, i).Text))
			}
			table = append(table, cells)
		}
	}
}

// FuzzTableAgreesWithEncodingCSV leaves out what the two read differently on
// purpose: padding, a lone CR, blank rows, stray quotes, the puzzle's array and text that is not UTF-8.
func FuzzTableAgreesWithEncodingCSV(f *testing.F) {
	for _, seed := range []string{"a,1\nb", `"a""b",,"`, "\"a\nb\",\"\"\n", `"""`, `[[[[["`, "\"x\",\"\"\"\"\n#,1,2\n,\n\"\",y\n\x00,z\n\n"} {
		f.Add([]byte(seed), uint8(7))
	}
	f.Fuzz(func(t *testing.T, text []byte, window uint8) {
		peer := csv.NewReader(bytes.NewReader(text))
		peer.FieldsPerRecord = -1
		want, wantErr := peer.ReadAll()
		_, hasPuzzle := findPasted(text)
		if bytes.ContainsAny(text, " \t\r\ufffd") || hasPuzzle || errors.Is(wantErr, csv.ErrBareQuote) {
			return
		}
		want = slices.DeleteFunc(want, func(row []string) bool {
			return !slices.ContainsFunc(row, func(cell string) bool { return len(bytes.Trim([]byte(cell), "\n")) > 0 })
		})
		got, err := readTable(t, text, int(window))
		if refusal, ok := errors.AsType[*problem.Problem](err); ok && refusal.Code != problem.Syntax {
			return
		}
		if (err == nil) != (wantErr == nil) || err == nil && !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("%q: got %q (%v), want %q (%v)", text, got, err, want, wantErr)
		}
	})
}
