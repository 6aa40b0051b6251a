//go:build integration

package integration

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// clientsOutput is what each program in testdata prints: the answers to Unix
// milliseconds as pairs, to objects, to a file with by, and to an unsorted log.
const clientsOutput = `3 8901
b 1.25
p1 b 300
p2 d 500
unsorted 1`

func (s *stack) testGeneratedClients(t *testing.T) {
	_, served := s.request(t, "GET", "/openapi.json", nil)
	description, log := writeFile(t, "openapi.json", string(served)), writeFile(t, "study.csv", study)
	run := func(dir, name string, args ...string) string {
		c := command(t, name, args...)
		c.Dir = dir
		return output(t, c)
	}

	goDir := t.TempDir()
	check(t, os.CopyFS(goDir, os.DirFS("testdata/goclient")))
	client := run(goDir, "oapi-codegen", "-generate", "types,client", "-package", "main", description)
	check(t, os.WriteFile(goDir+"/client.go", []byte(client), 0o600))
	if got := run(goDir, "go", "run", ".", s.apiURL, log); got != clientsOutput || strings.Contains(client, "float32") {
		t.Errorf("the Go client has a float32, or printed\n%s", got)
	}

	pythonDir := t.TempDir()
	check(t, os.CopyFS(pythonDir, os.DirFS("testdata/pyclient")))
	generator, err := exec.LookPath("openapi-python-client")
	check(t, err)
	run(pythonDir, generator, "generate", "--path", description, "--meta", "none", "--output-path", "longpush_client", "--fail-on-warning")
	// The generator's own environment has what a client needs.
	if got := run(pythonDir, filepath.Join(filepath.Dir(generator), "python"), "main.py", s.apiURL, log); got != clientsOutput {
		t.Errorf("the Python client printed\n%s", got)
	}
}
