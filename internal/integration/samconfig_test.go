package integration

import (
	"cmp"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
)

// environment is what both sam build and sam deploy read of one.
type environment struct {
	Stack     string `toml:"stack_name"`
	Prefix    string `toml:"s3_prefix"`
	Overrides string `toml:"parameter_overrides"`
}

func (e environment) parameter(name string) string {
	for stated := range strings.FieldsSeq(e.Overrides) {
		if value, ok := strings.CutPrefix(stated, name+"="); ok {
			return strings.Trim(value, `"`)
		}
	}
	return ""
}

func environments(t *testing.T) map[string]environment {
	t.Helper()
	var sections map[string]toml.Primitive
	file, err := toml.DecodeFile(root+"/samconfig.toml", &sections)
	check(t, err)
	delete(sections, "version")
	all := map[string]environment{}
	for name, section := range sections {
		var commands map[string]struct{ Parameters environment }
		check(t, file.PrimitiveDecode(section, &commands))
		all[name] = commands["global"].Parameters
		if commands["deploy"].Parameters != (environment{}) {
			t.Errorf("%s states for sam deploy alone what belongs in its global section", name)
		}
	}
	if len(all) == 0 {
		t.Fatal("found no environment")
	}
	return all
}

func TestEnvironmentsShareNothing(t *testing.T) {
	owners := map[string]string{}
	for name, e := range environments(t) {
		for _, owned := range []string{"stack " + e.Stack, "prefix " + e.Prefix, "bus " + cmp.Or(e.parameter("EventBusName"), "default")} {
			if other, isShared := owners[owned]; isShared {
				t.Errorf("%s and %s share the %s", other, name, owned)
			}
			owners[owned] = name
		}
	}
}

// SAM keeps the stack's value of a parameter that is not stated, and the stack's may be the unsafe one.
func TestEnvironmentsStateWhatMustNotBeKept(t *testing.T) {
	for name, e := range environments(t) {
		for _, parameter := range []string{"Architecture", "Authorization", "ExpireAfterDays"} {
			if e.parameter(parameter) == "" {
				t.Errorf("%s does not state %s", name, parameter)
			}
		}
		if e.Prefix == "" {
			t.Errorf("%s has no s3_prefix", name)
		}
	}
}
