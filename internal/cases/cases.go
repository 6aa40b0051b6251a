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
	"slices"
	"strings"
	"testing"
)

//go:embed *.jsonl
var files embed.FS

// Case is a line of a .jsonl file here.
type Case struct {
	Name    string  `json:"name"`
	Text    string  `json:"input"`
	Binary  []byte  `json:"input_base64"`
	Options Options `json:"options"`
	IsJob   bool    `json:"job"` // it can be put as a job with its log inside

	Want      Members  `json:"want"`
	Warns     string   `json:"warns"`      // part of a warning, in any case; an answer with a Want and none of these has no warning
	Says      string   `json:"says"`       // part of the problem's detail, in any case
	Mentions  string   `json:"mentions"`   // part of either
	Quiet     bool     `json:"quiet"`      // there must be no warning
	Speaks    bool     `json:"speaks"`     // there must be a warning or a refusal
	Applies   []string `json:"applies"`    // options that applied must name; if empty and not absent, nothing may be applied
	Refused   bool     `json:"refused"`    // there must be a refusal
	OrRefused bool     `json:"or_refused"` // a refusal will do in place of Want
	Never     string   `json:"never"`      // no part of the detail
	Shorter   int      `json:"shorter"`    // the most characters in the detail
	Then      Members  `json:"then"`       // of the result, once its suggestions have been followed
}

// Members are those that a result or a problem must have. A null one must be absent.
type Members map[string]json.RawMessage

// Options are each option's values.
type Options map[string]Values

// Values are written as a job's: one, or an array for an option that repeats.
type Values []string

// UnmarshalJSON takes a string, a number or an array of strings.
func (v *Values) UnmarshalJSON(text []byte) error {
	switch text[0] {
	case '[':
		return json.Unmarshal(text, (*[]string)(v))
	case '"':
		*v = Values{""}
		return json.Unmarshal(text, &(*v)[0])
	}
	*v = Values{string(text)}
	return nil
}

// MarshalJSON writes one value without an array.
func (v Values) MarshalJSON() ([]byte, error) {
	if len(v) == 1 {
		return json.Marshal(v[0])
	}
	return json.Marshal([]string(v))
}

// Following returns the options with an answer's suggestion laid over them, and whether it has one.
func (o Options) Following(answer []byte) (Options, bool) {
	var got struct {
		Suggest Options
		Error   struct{ Suggest Options }
	}
	_ = json.Unmarshal(answer, &got) // Check reports what is no answer
	followed := Options{}
	for _, options := range []Options{o, got.Suggest, got.Error.Suggest} {
		for name, values := range options {
			followed[name] = slices.Concat(followed[name], values)
		}
	}
	return followed, len(got.Suggest)+len(got.Error.Suggest) > 0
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
			if err := decoder.Decode(&c); err != nil || len(c.Want)+len(c.Then)+len(c.Warns)+len(c.Says)+len(c.Never) == 0 && !c.Speaks {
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
	for name, values := range c.Options {
		query[name] = values
	}
	return query.Encode()
}

// Verify asks an entry point, checks its answer, and follows its suggestions where the case has a Then.
func (c Case) Verify(t testing.TB, ask func(Case) []byte) {
	t.Helper()
	answer := ask(c)
	c.Check(t, answer)
	if c.Then == nil {
		return
	}
	for range 3 {
		if followed, hasSuggestion := c.Options.Following(answer); hasSuggestion {
			c.Options = followed
			answer = ask(c)
		}
	}
	Case{Want: c.Then}.Check(t, answer)
}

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
	detail, _ := decode(got["detail"]).(string)
	if c.OrRefused && detail != "" {
		return
	}
	applied, _ := decode(got["applied"]).(map[string]any)
	isMissing := func(option string) bool { return applied[option] == nil }
	if slices.ContainsFunc(c.Applies, isMissing) || c.Applies != nil && len(c.Applies) == 0 && applied != nil {
		t.Errorf("want %q applied in %s", c.Applies, answer)
	}
	for name, want := range c.Want {
		if !reflect.DeepEqual(decode(got[name]), decode(want)) {
			t.Errorf("want %s = %s in %s", name, want, answer)
		}
	}
	has := func(text, part string) bool { return strings.Contains(strings.ToLower(text), strings.ToLower(part)) }
	warnings := string(got["warnings"])
	mayWarn := !c.Quiet && (c.Warns != "" || c.Speaks || len(c.Want) == 0)
	switch {
	case !has(warnings, c.Warns), warnings != "" && !mayWarn:
		t.Errorf("want a warning about %q, and else none, in %s", c.Warns, answer)
	case !has(detail, c.Says), !has(warnings+detail, c.Mentions):
		t.Errorf("want %q in the detail of %s", c.Says+c.Mentions, answer)
	case c.Never != "" && has(detail, c.Never), c.Shorter > 0 && len(detail) > c.Shorter:
		t.Errorf("want a short detail without %q in %s", c.Never, answer)
	case c.Refused && detail == "":
		t.Errorf("want a refusal, got %s", answer)
	case c.Speaks && warnings+detail == "":
		t.Errorf("want a warning or a refusal, got %s", answer)
	}
}

// decode keeps numbers as they are spelled. It returns nil for an absent member.
func decode(text json.RawMessage) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	return value
}
