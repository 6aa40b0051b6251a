// Package cases is the one table of inputs and right results that the tests of
// every entry point share. The expected values are model-labelled.
//
// The cases are the lines of the .jsonl files here. A test gives [Case.Verify] a
// way to ask its entry point, and that checks the answer. Start reading at [Case].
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
	// IsJob is true if the case can be put as a job with its log inside.
	IsJob bool `json:"job"`

	// Want holds the members that the result or the problem must have.
	Want Members `json:"want"`
	// Applies holds the options that applied must name. If it is empty and not absent, nothing may be applied.
	Applies []string `json:"applies"`

	// Warns must be in a warning, Says in the problem's detail, and Mentions in either. Case does not matter.
	// An answer that has a Want, and no Warns, must have no warning.
	Warns    string `json:"warns"`
	Says     string `json:"says"`
	Mentions string `json:"mentions"`
	// Never must not be in the detail.
	Never string `json:"never"`
	// Shorter is the most bytes in the detail.
	Shorter int `json:"shorter"`
	// Quiet forbids a warning.
	Quiet bool `json:"quiet"`

	// Then holds members of the result, once its suggestions have been followed.
	Then Members `json:"then"`
	// ThenWarns must be in a warning of that result. Without it, there must be none.
	ThenWarns string `json:"then_warns"`
	// Chosen holds results, each of which one of the problem's choices must lead to.
	Chosen []Members `json:"chosen"`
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
	_ = json.Unmarshal(answer, &got) // Check reports what is no answer.
	return joined(o, got.Suggest, got.Error.Suggest), len(got.Suggest)+len(got.Error.Suggest) > 0
}

func joined(all ...Options) Options {
	sum := Options{}
	for _, options := range all {
		for name, values := range options {
			sum[name] = slices.Concat(sum[name], values)
		}
	}
	return sum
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
			if err := decoder.Decode(&c); err != nil {
				t.Fatalf("%s: %v in %s", path, err, line)
			}
			if expectations := len(c.Want) + len(c.Then) + len(c.Warns); expectations == 0 {
				t.Fatalf("%s: the case %q must name its answer, or its refusal's code", path, c.Name)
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
	c.checkChoices(t, answer, ask)
	if c.Then == nil {
		return
	}
	for range 3 {
		if followed, hasSuggestion := c.Options.Following(answer); hasSuggestion {
			c.Options = followed
			answer = ask(c)
		}
	}
	Case{Want: c.Then, Warns: c.ThenWarns}.Check(t, answer)
}

// checkChoices asks again with each of a problem's choices, and looks for each chosen result among the answers.
func (c Case) checkChoices(t testing.TB, answer []byte, ask func(Case) []byte) {
	t.Helper()
	if c.Chosen == nil {
		return
	}
	var problem struct {
		Choices []Options
		Error   struct{ Choices []Options }
	}
	_ = json.Unmarshal(answer, &problem) // Check reports what is no answer.
	var results []Members
	for _, choice := range slices.Concat(problem.Choices, problem.Error.Choices) {
		again := c
		again.Options = joined(c.Options, choice)
		var result Members
		_ = json.Unmarshal(ask(again), &result)
		results = append(results, result)
	}
	for _, want := range c.Chosen {
		if !slices.ContainsFunc(results, want.areIn) {
			t.Errorf("no choice leads to %s in %s", want, answer)
		}
	}
}

func (m Members) areIn(got Members) bool {
	for name, want := range m {
		if !reflect.DeepEqual(decode(got[name]), decode(want)) {
			return false
		}
	}
	return true
}

// Check compares a result, a problem or an outcome with what is expected.
func (c Case) Check(t testing.TB, answer []byte) {
	t.Helper()
	var got Members
	if err := json.Unmarshal(answer, &got); err != nil {
		t.Fatalf("%v in %q", err, answer)
	}
	if refusal, ok := got["error"]; ok {
		c.Check(t, refusal)
		return
	}
	if !c.Want.areIn(got) {
		t.Errorf("want %s in %s", c.Want, answer)
	}
	if !c.isAppliedIn(got) {
		t.Errorf("want %q applied in %s", c.Applies, answer)
	}
	detail, _ := decode(got["detail"]).(string)
	if fault := c.faultIn(string(got["warnings"]), detail); fault != "" {
		t.Errorf("want %s in %s", fault, answer)
	}
}

func (c Case) isAppliedIn(got Members) bool {
	var applied Members
	_ = json.Unmarshal(got["applied"], &applied) // It may be absent.
	if c.Applies != nil && len(c.Applies) == 0 {
		return applied == nil
	}
	return !slices.ContainsFunc(c.Applies, func(option string) bool { return applied[option] == nil })
}

// faultIn returns what an answer's sentences lack, or nothing.
func (c Case) faultIn(warnings, detail string) string {
	has := func(text, part string) bool { return strings.Contains(strings.ToLower(text), strings.ToLower(part)) }
	wantsPlainAnswer := c.Warns == "" && len(c.Want) > 0
	mustBeQuiet := c.Quiet || wantsPlainAnswer
	switch {
	case mustBeQuiet && warnings != "":
		return "no warning"
	case !has(warnings, c.Warns):
		return "a warning about " + c.Warns
	case !has(detail, c.Says), !has(warnings+detail, c.Mentions):
		return "the words " + c.Says + c.Mentions
	case c.Never != "" && has(detail, c.Never):
		return "a detail without " + c.Never
	case c.Shorter > 0 && len(detail) > c.Shorter:
		return "a shorter detail"
	}
	return ""
}

// decode keeps numbers as they are spelled. It returns nil for an absent member.
func decode(text json.RawMessage) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	return value
}
