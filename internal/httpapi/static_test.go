package httpapi

import (
	"io/fs"
	"regexp"
	"slices"
	"testing"
)

// The page's files are served as one module, so only their first comment says what they share.
func TestEachScriptNamesWhatItGives(t *testing.T) {
	sources := map[string]string{}
	paths, _ := fs.Glob(scripts, "page/*.js")
	for _, path := range paths {
		source, _ := scripts.ReadFile(path)
		sources[path] = string(source)
	}
	declaration := regexp.MustCompile(`(?m)^(?:async function|function|const|let) ([\w$]+)`)
	for path, source := range sources {
		list := regexp.MustCompile(`// It gives ([^.]+)\.`).FindStringSubmatch(source)
		if list == nil {
			t.Fatalf("%s does not say what it gives", path)
		}
		given := regexp.MustCompile(`[\w$]+`).FindAllString(list[1], -1)
		for _, match := range declaration.FindAllStringSubmatch(source, -1) {
			name := match[1]
			call := regexp.MustCompile(`[^\w.$]` + regexp.QuoteMeta(name) + `\(`)
			for other, code := range sources {
				if other != path && call.MatchString(code) && !slices.Contains(given, name) {
					t.Errorf("%s calls %s, which %s does not give", other, name, path)
				}
			}
			given = slices.DeleteFunc(given, func(one string) bool { return one == name })
		}
		if len(given) > 0 {
			t.Errorf("%s does not have %s", path, given)
		}
	}
}
