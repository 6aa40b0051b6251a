package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

const savedInYAML = "version: 0.1\ndefault:\n  deploy:\n    parameters:\n      parameter_overrides: A=1\n"

func TestSavedAnswersAreRefusedInAnySpelling(t *testing.T) {
	for _, c := range []struct{ file, text, line string }{
		{"samconfig.toml", "version = 0.1\n[default.deploy.parameters]\nparameter_overrides = 'A=1'\n", "line 3"},
		{"samconfig.toml", "[staging.build.parameters]\r\nparameter_overrides = ['A=1']\r\n", "line 2"},
		{"samconfig.toml", "[ \"default\" . 'deploy' . \"parameters\" ]\n'parameter_overrides' = 'A=1'\n", "line 2"},
		{"samconfig.toml", "[default]\ndeploy.parameters.parameter_overrides = 'A=1'\n", "line 2"},
		{"samconfig.toml", "[default.deploy]\nparameters = {resolve_s3 = true, parameter_overrides = 'A=1'}\n", "line 2"},
		{"samconfig.yaml", savedInYAML, "line 5"},
		{"samconfig.yml", savedInYAML, "line 5"},
	} {
		err := check(fstest.MapFS{c.file: {Data: []byte(c.text)}})
		for _, want := range []string{c.file, c.line, "hides"} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("want %q for %q, got %v", want, c.text, err)
			}
		}
	}
}

func TestWhatHidesNothingPasses(t *testing.T) {
	for name, folder := range map[string]fstest.MapFS{
		"no file":   {},
		"a comment": {"samconfig.toml": {Data: []byte("[a.global.parameters] # not [a.deploy.parameters]\nparameter_overrides = 'A=1'\n")}},
		"a file that SAM does not read": {
			"samconfig.toml": {Data: []byte("version = 0.1\n")},
			"samconfig.yaml": {Data: []byte(savedInYAML)},
		},
		"global parameters in YAML": {"samconfig.yaml": {Data: []byte(strings.Replace(savedInYAML, "deploy", "global", 1))}},
	} {
		if err := check(folder); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if err := check(os.DirFS("../../..")); err != nil {
		t.Errorf("the committed file: %v", err)
	}
}

func TestAFileThatCannotBeReadIsRefused(t *testing.T) {
	if err := check(fstest.MapFS{"samconfig.toml": {Data: []byte("[default\n")}}); err == nil {
		t.Error("it passed")
	}
}
