// Package cases is the one table of inputs and right results that the tests of
// every entry point share. The expected values are model-labelled.
package cases

import (
	"bytes"
	"embed"
	"encoding/json"
	"io/fs"
	"net/url"
	"reflect"
	"strings"
	"testing"
)

//go:embed *.jsonl
var files embed.FS

// Case is a line of a .jsonl file here.
type Case struct {
	Name    string                     `json:"name"`
	Text    string                     `json:"input"`
	Binary  []byte                     `json:"input_base64"`
	Options map[string]string          `json:"options"`
	Want    map[string]json.RawMessage `json:"want"`  // members that the result or problem must have
	Warns   string                     `json:"warns"` // part of a warning; without it there must be none
	Says    string                     `json:"says"`  // part of the problem's detail
}

// All returns every case.
func All(t testing.TB) (all []Case) {
	t.Helper()
	paths, _ := fs.Glob(files, "*.jsonl")
	for _, path := range paths {
		lines, _ := files.ReadFile(path)
		for line := range bytes.Lines(lines) {
			var c Case
			decoder := json.NewDecoder(bytes.NewReader(line))
			decoder.DisallowUnknownFields()
			if err := decoder.Decode(&c); err != nil || len(c.Want) == 0 {
				t.Fatalf("%s: %v in %s", path, err, line)
			}
			all = append(all, c)
		}
	}
	if len(all) == 0 {
		t.Fatal("found no cases")
	}
	return all
}

// Run runs test on every case, as a subtest.
func Run(t *testing.T, test func(*testing.T, Case)) {
	t.Helper()
	for _, c := range All(t) {
		t.Run(c.Name, func(t *testing.T) { test(t, c) })
	}
}

// Input returns the log.
func (c Case) Input() []byte { return append([]byte(c.Text), c.Binary...) }

// Query returns the options as a URL's query.
func (c Case) Query() string {
	query := url.Values{}
	for name, value := range c.Options {
		query.Set(name, value)
	}
	return query.Encode()
}

// Code returns the code of the problem that is expected, if one is.
func (c Case) Code() string { return strings.Trim(string(c.Want["code"]), `"`) }

// Check compares a result, a problem or an outcome with what is expected.
func (c Case) Check(t testing.TB, answer []byte) {
	t.Helper()
	var got map[string]json.RawMessage
	if err := json.Unmarshal(answer, &got); err != nil {
		t.Fatalf("%v in %q", err, answer)
	}
	if refusal, ok := got["error"]; ok {
		c.Check(t, refusal)
		return
	}
	for name, want := range c.Want {
		if !reflect.DeepEqual(decode(got[name]), decode(want)) {
			t.Errorf("want %s = %s in %s", name, want, answer)
		}
	}
	if warnings := string(got["warnings"]); !strings.Contains(warnings, c.Warns) || c.Warns == "" && warnings != "" {
		t.Errorf("want a warning about %q, and else none, in %s", c.Warns, answer)
	}
	if detail, _ := decode(got["detail"]).(string); !strings.Contains(detail, c.Says) {
		t.Errorf("want %q in the detail of %s", c.Says, answer)
	}
}

// decode keeps numbers as they are spelled. It returns nil for an absent member.
func decode(text json.RawMessage) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	return value
}
