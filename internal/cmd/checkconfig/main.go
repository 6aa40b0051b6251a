// Command checkconfig stops a build whose samconfig hides the parameters that it seems to state.
//
// sam deploy --guided saves its answers for sam deploy alone. They then hide the global parameters
// from it, but not from sam build, so the stack would get other values than the functions were built for.
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/BurntSushi/toml"
	"go.yaml.in/yaml/v3"
)

func main() {
	if err := check(os.DirFS(".")); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// formats lists the files in the order in which SAM looks for them. It reads only the first that it finds.
var formats = []struct {
	name  string
	check func(text []byte) error
}{
	{"samconfig.toml", checkTOML},
	{"samconfig.yaml", checkYAML},
	{"samconfig.yml", checkYAML},
}

func check(folder fs.FS) error {
	for _, format := range formats {
		text, err := fs.ReadFile(folder, format.name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err == nil {
			err = format.check(text)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", format.name, err)
		}
		return nil
	}
	return nil
}

// versionKey is the one key at the top that is no environment.
const versionKey = "version"

// environment has the sections that must state no parameters. Decoding it fails, with the line, if one does.
type environment struct {
	Build, Deploy struct {
		Parameters struct {
			Overrides forbidden `toml:"parameter_overrides" yaml:"parameter_overrides"`
		}
	}
}

type forbidden struct{}

var errHides = errors.New("this parameter_overrides hides the one in the environment's global.parameters; " +
	"move the values that you want there, and delete it")

func (*forbidden) UnmarshalTOML(any) error { return errHides }

func (*forbidden) UnmarshalYAML(node *yaml.Node) error {
	return fmt.Errorf("line %d: %w", node.Line, errHides)
}

func checkTOML(text []byte) error {
	var sections map[string]toml.Primitive
	file, err := toml.Decode(string(text), &sections)
	delete(sections, versionKey)
	for _, section := range sections {
		err = errors.Join(err, file.PrimitiveDecode(section, new(environment)))
	}
	return err
}

func checkYAML(text []byte) error {
	var sections map[string]yaml.Node
	err := yaml.Unmarshal(text, &sections)
	delete(sections, versionKey)
	for _, section := range sections {
		err = errors.Join(err, section.Decode(new(environment)))
	}
	return err
}
