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

// An example that shows a file with cat makes that file.
func TestConsoleExamplesPrintWhatTheyShow(t *testing.T) {
	server := httptest.NewServer(httpapi.Handler{Log: slog.New(slog.DiscardHandler)})
	defer server.Close()
	path, examples := installCommand(t)+":"+os.Getenv("PATH"), 0
	pages, err := filepath.Glob(root + "/docs/*.md")
	check(t, err)
	for _, page := range append(pages, root+"/README.md") {
		for _, block := range blocks(t, page, "console") {
			dir := t.TempDir()
			for _, example := range strings.Split("\n"+strings.TrimSuffix(block, "\n"), "\n$ ")[1:] {
				line, want, _ := strings.Cut(example, "\n")
				if name, shows := strings.CutPrefix(line, "cat "); shows {
					check(t, os.WriteFile(filepath.Join(dir, name), []byte(want+"\n"), 0o600))
				}
				// On a terminal curl shows no progress either.
				shell := command(t, "sh", "-c", `curl() { command curl -sS "$@"; }; `+strings.ReplaceAll(line, "http://127.0.0.1:8080", server.URL))
				shell.Dir, shell.Env = dir, append(os.Environ(), "PATH="+path)
				got, _ := shell.CombinedOutput() // some show a refusal
				if examples++; strings.TrimSuffix(string(got), "\n") != want {
					t.Errorf("%s: %s\nprints\n%s\nbut shows\n%s", page, line, got, want)
				}
			}
		}
	}
	if examples < 15 {
		t.Errorf("found only %d examples", examples)
	}
}

func TestSignedCallsAgreeWithTheSDK(t *testing.T) {
	scripts := blocks(t, root+"/docs/deploying.md", "sh")
	script := scripts[slices.IndexFunc(scripts, func(script string) bool { return strings.Contains(script, "--aws-sigv4") })]
	program := writeFile(t, "signed.py", blocks(t, root+"/docs/deploying.md", "python")[0])
	sam, err := exec.LookPath("sam")
	check(t, err)
	for _, token := range []string{"", "a/session+token="} {
		keys := aws.Credentials{AccessKeyID: "test", SecretAccessKey: "secret", SessionToken: token}
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, r.Header.Get("Authorization"), "\n", signAgain(r, keys))
		}))
		// The stack and the AWS CLI are played by functions, and curl is sent to the server above.
		shell := command(t, "bash", "-c", fmt.Sprintf(`
			aws() { echo "AWS_ACCESS_KEY_ID=test AWS_SECRET_ACCESS_KEY=secret AWS_SESSION_TOKEN=%s"; }
			output() { echo http://abc123.execute-api.eu-west-1.example; }
			curl() { command curl -sS --noproxy '*' --connect-to ::%s "$@"; }
			%s`, token, server.Listener.Addr(), script))
		// The SAM CLI's own environment has botocore.
		python := command(t, filepath.Join(filepath.Dir(sam), "python"), program, server.URL, "eu-west-1", writeFile(t, "log.json", example))
		python.Env = append(os.Environ(), "AWS_SECRET_ACCESS_KEY=secret", "AWS_SESSION_TOKEN="+token, "no_proxy=*")
		for name, caller := range map[string]*exec.Cmd{"curl": shell, "Python": python} {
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

// script returns the shell block of the manual's page on events that has a part.
func script(t *testing.T, part string) string {
	t.Helper()
	scripts := blocks(t, root+"/docs/events.md", "sh")
	return scripts[slices.IndexFunc(scripts, func(script string) bool { return strings.Contains(script, part) })]
}

func TestOutcomeHelperFailsOnAnError(t *testing.T) {
	for stored, want := range map[string]string{`{"button":"error"}`: "0", `{"error":{"code":"unsorted"}}`: "1"} {
		shell := command(t, "sh", "-c", `aws() { [ "$1" != s3 ] || printf %s "$STORED"; }; `+script(t, "outcome()")+"outcome key; echo $?")
		shell.Env = append(os.Environ(), "STORED="+stored)
		if got := output(t, shell); got != stored+"\n"+want {
			t.Errorf("got %q", got)
		}
	}
}

func TestReplayLoopLeavesNoLogBehind(t *testing.T) {
	// The AWS CLI is played by a function, whose queue has one letter until that is deleted.
	const aws = `output() { :; }; aws() { case $2 in
		receive-message) [ -n "$deleted" ] || printf %s '{"Messages":[{"ReceiptHandle":"r1","Body":"{\"requestPayload\":[[1,2]]}"}]}' ;;
		invoke) [ "$(cat)" = '[[1,2]]' ] && echo None || exit 1 ;;
		delete-message) deleted=$6 ;;
	esac; }; `
	shell := command(t, "timeout", "30", "sh", "-c", aws+script(t, "receive-message")+`echo "$deleted" $(ls -A)`)
	shell.Dir = t.TempDir()
	if got := output(t, shell); got != "r1" {
		t.Errorf("got %q", got)
	}
}

// runFailing runs a script of the manual with an aws that fails for the commands that start so. It returns the commands that ran.
func runFailing(t *testing.T, script, failing string) string {
	t.Helper()
	const fakes = `STACK=stack; aws() { echo "$*" >>ran; case "$*" in "$FAILING"*) return 254 ;; esac; echo '{"FailedEntryCount":0}'; }
		output() { aws cloudformation describe-stacks >/dev/null && echo "$1"; }; outcome() { echo outcome >>ran; }; `
	shell := command(t, "sh", "-c", "{ "+fakes+script+"} >/dev/null 2>&1; cat ran")
	shell.Dir = t.TempDir()
	shell.Env = append(os.Environ(), "FAILING="+failing)
	return output(t, shell)
}

func TestRemovalStopsAtTheFirstFailure(t *testing.T) {
	scripts := blocks(t, root+"/docs/deploying.md", "sh")
	removal := scripts[len(scripts)-1]
	deletions := "s3 rb --force s3://InputBucketName\ns3 rb --force s3://ResultsBucketName\nsqs delete-queue --queue-url DeadLetterQueueUrl"
	wantIn(t, runFailing(t, removal, "nothing"), deletions)
	for _, failing := range []string{"cloudformation describe-stacks", "cloudformation delete-stack", "cloudformation wait"} {
		if ran := runFailing(t, removal, failing); strings.Contains(ran, "s3 ") || strings.Contains(ran, "sqs ") {
			t.Errorf("after %s failed, the data was touched:\n%s", failing, ran)
		}
	}
}

// An older outcome would pass for the answer to a job that was never accepted.
func TestNoOutcomeIsAwaitedForAJobThatWasNotSent(t *testing.T) {
	for _, sending := range []string{"events put-events", "sqs send-message", "s3 cp keys.csv"} {
		wantIn(t, runFailing(t, script(t, sending), "nothing"), "outcome")
		if ran := runFailing(t, script(t, sending), sending); strings.Contains(ran, "outcome") {
			t.Errorf("%s failed, and then:\n%s", sending, ran)
		}
	}
}
