package eventlog

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/longpush/longpush/internal/cases"
	"github.com/longpush/longpush/internal/problem"
)

func FuzzJSONAgreesWithEncodingJSON(f *testing.F) {
	for _, c := range cases.All(f) {
		f.Add(c.Input())
	}
	for _, seed := range []string{`"\u12g4"`, `"\u+123"`, `"\ud83d\ude00\b"`, "-", "-0", "1e+", "tru", "\"\t\"", "{,}", "[1 2]", "1\x00"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		s := jsonScanner{pinned: true, reader: &reader{window: window{src: bytes.NewReader(text), store: make([]byte, 3+slack)}}}
		value, err := s.value()
		if refusal, ok := errors.AsType[*problem.Problem](err); ok && refusal.Code == problem.TooLarge || s.failed() {
			return
		}
		valid := err == nil && s.atEnd()
		if valid != json.Valid(text) {
			t.Fatalf("%q: valid is %t here (%v)", text, valid, err)
		}
		var want string
		if valid && value.isString() && utf8.Valid(s.text(value)) && (json.Unmarshal(text, &want) != nil || want != string(s.text(value))) {
			t.Fatalf("%q: got %q, want %q", text, s.text(value), want)
		}
	})
}

// FuzzRowAgreesWithEncodingCSV leaves out what the two read differently on
// purpose: padding, a lone CR, and text that is not UTF-8.
func FuzzRowAgreesWithEncodingCSV(f *testing.F) {
	for _, seed := range []string{"a,1\nb", `"a""b",,"`, "\"a\nb\",\"\"\n", `"""`, `a"b, "c" `, "\"\r\n\"\r"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		cells := row{separator: ','}
		err := cells.split(text, true)
		want, wantErr := csv.NewReader(bytes.NewReader(text)).Read()
		if bytes.ContainsAny(text, " \t\r") || !utf8.Valid(text) || byteAt(text, 0) == '\n' || len(text) == 0 || errors.Is(wantErr, csv.ErrBareQuote) {
			return
		}
		same := func(got []byte, want string) bool { return string(got) == want }
		if (err == nil) != (wantErr == nil) || err == nil && !slices.EqualFunc(cells.values(), want, same) {
			t.Fatalf("%q: got %v (%v), want %q (%v)", text, cells.values(), err, want, wantErr)
		}
	})
}
