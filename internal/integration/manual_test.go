//go:build integration

package integration

import (
	"crypto/sha256"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"

	"github.com/longpush/longpush/internal/httpapi"
)

// blocks returns a page's code blocks of a language.
func blocks(t *testing.T, path, language string) (found []string) {
	t.Helper()
	page, err := os.ReadFile(path)
	check(t, err)
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		found = append(found, match[1])
	}
	return found
}

func manualPages(t *testing.T) []string {
	t.Helper()
	pages, err := filepath.Glob(root + "/docs/*.md")
	check(t, err)
	return append(pages, root+"/README.md")
}

// block returns the manual's one shell block that has a part.
func block(t *testing.T, part string) string {
	t.Helper()
	var found []string
	for _, page := range manualPages(t) {
		found = append(found, blocks(t, page, "sh")...)
	}
	found = slices.DeleteFunc(found, func(script string) bool { return !strings.Contains(script, part) })
	if len(found) != 1 {
		t.Fatalf("%d blocks have %q", len(found), part)
	}
	return found[0]
}

// shells are those that users paste into. zsh is a Mac's, and differs most where it is interactive: # starts no comment there.
var shells = []string{"bash", "zsh"}

// pasted returns a shell that reads a script as if it had been typed.
func pasted(t *testing.T, shell, script string) *exec.Cmd {
	t.Helper()
	flags := []string{"-f", "-i", "+o", "promptsp", "+o", "promptcr"}
	if shell == "bash" {
		flags = []string{"--norc"}
	}
	c := command(t, shell, flags...)
	c.Stdin = strings.NewReader(script + "\n")
	c.Env = append(os.Environ(), "PS1=", "PS2=")
	c.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // It must not take the terminal of whoever runs the tests.
	return c
}

// An example that shows a file with cat makes that file.
func TestConsoleExamplesPrintWhatTheyShow(t *testing.T) {
	server := httptest.NewServer(httpapi.Handler{Log: slog.New(slog.DiscardHandler)})
	defer server.Close()
	path, examples := installCommand(t)+":"+os.Getenv("PATH"), 0
	for _, page := range manualPages(t) {
		for _, block := range blocks(t, page, "console") {
			for _, shell := range shells {
				examples += runExamples(t, shell, strings.ReplaceAll(block, "http://127.0.0.1:8080", server.URL), path)
			}
		}
	}
	if examples < 15*len(shells) {
		t.Errorf("found only %d examples", examples)
	}
}

// runExamples returns how many commands the block has.
func runExamples(t *testing.T, shell, block, path string) int {
	t.Helper()
	dir := t.TempDir()
	examples := strings.Split("\n"+strings.TrimSuffix(block, "\n"), "\n$ ")[1:]
	for _, example := range examples {
		line, want, _ := strings.Cut(example, "\n")
		if name, shows := strings.CutPrefix(line, "cat "); shows {
			check(t, os.WriteFile(filepath.Join(dir, name), []byte(want+"\n"), 0o600))
		}
		// On a terminal curl shows no progress either.
		c := pasted(t, shell, `curl() { command curl -sS "$@"; }; `+line)
		c.Dir, c.Env = dir, append(c.Env, "PATH="+path)
		got, _ := c.CombinedOutput() // Some show a refusal.
		if strings.TrimSuffix(string(got), "\n") != want {
			t.Errorf("%s: %s\nprints\n%s\nbut shows\n%s", shell, line, got, want)
		}
	}
	return len(examples)
}

func TestSignedCallsAgreeWithTheSDK(t *testing.T) {
	program := writeFile(t, "signed.py", blocks(t, root+"/docs/deploying.md", "python")[0])
	sam, err := exec.LookPath("sam")
	check(t, err)
	for _, token := range []string{"", "a/session+token="} {
		keys := aws.Credentials{AccessKeyID: "test", SecretAccessKey: "secret", SessionToken: token}
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.RawQuery != "" {
				t.Errorf("the call has the options %s built in", r.URL.RawQuery)
			}
			fmt.Fprint(w, r.Header.Get("Authorization"), "\n", signAgain(r, keys))
		}))
		// The stack and the AWS CLI are played by functions, and curl is sent to the server above.
		script := fmt.Sprintf(`
			aws() { echo "AWS_ACCESS_KEY_ID=test AWS_SECRET_ACCESS_KEY=secret AWS_SESSION_TOKEN=%s"; }
			output() { echo http://abc123.execute-api.eu-west-1.example; }
			curl() { command curl -sS --noproxy '*' --connect-to ::%s "$@"; }
			%s`, token, server.Listener.Addr(), block(t, "--aws-sigv4"))
		// The SAM CLI's own environment has botocore.
		python := command(t, filepath.Join(filepath.Dir(sam), "python"), program, server.URL, "eu-west-1", writeFile(t, "log.json", example))
		python.Env = append(os.Environ(), "AWS_SECRET_ACCESS_KEY=secret", "AWS_SESSION_TOKEN="+token, "no_proxy=*")
		for name, caller := range map[string]*exec.Cmd{"bash": pasted(t, "bash", script), "zsh": pasted(t, "zsh", script), "Python": python} {
			sent, want, _ := strings.Cut(output(t, caller), "\n")
			if sent != want {
				t.Errorf("with the token %q, %s sent\n%s\nand the SDK\n%s", token, name, sent, want)
			}
		}
		server.Close()
	}
}

// signAgain returns the Authorization that the SDK gives the headers that r has signed.
func signAgain(r *http.Request, keys aws.Credentials) string {
	body, _ := io.ReadAll(r.Body)
	again, _ := http.NewRequestWithContext(r.Context(), r.Method, "http://"+r.Host+r.RequestURI, nil)
	_, signed, _ := strings.Cut(r.Header.Get("Authorization"), "SignedHeaders=")
	signed, _, _ = strings.Cut(signed, ",")
	for name := range strings.SplitSeq(signed, ";") {
		if name != "host" {
			again.Header.Set(name, r.Header.Get(name))
		}
	}
	at, _ := time.Parse("20060102T150405Z", r.Header.Get("X-Amz-Date"))
	if err := v4.NewSigner().SignHTTP(r.Context(), keys, again, fmt.Sprintf("%x", sha256.Sum256(body)), "execute-api", "eu-west-1", at); err != nil {
		return err.Error()
	}
	return again.Header.Get("Authorization")
}
