//go:build integration

package integration

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// session is what came of pasting some of the manual's commands, with stand-ins for the programs that they call.
type session struct {
	printed, calls string
	dir            string
}

// paste runs a script after the manual's two blocks of helpers. settings are variables of testdata/standin.sh.
func paste(t *testing.T, shell, script string, settings ...string) session {
	t.Helper()
	standIn, err := filepath.Abs("testdata/standin.sh")
	check(t, err)
	bin, dir := t.TempDir(), t.TempDir()
	for _, program := range []string{"aws", "curl", "make", "openssl", "sam"} {
		check(t, os.Symlink(standIn, filepath.Join(bin, program)))
	}
	c := pasted(t, shell, block(t, "output() {")+block(t, "outcome() {")+script)
	c.Dir = dir
	c.Env = slices.Concat(c.Env, settings, []string{"PATH=" + bin + ":" + os.Getenv("PATH")})
	printed, _ := c.CombinedOutput() // Some are meant to fail.
	calls, err := os.ReadFile(dir + "/calls")
	check(t, err)
	return session{string(printed), string(calls), dir}
}

func inEachShell(t *testing.T, test func(t *testing.T, shell string)) {
	t.Helper()
	for _, shell := range shells {
		t.Run(shell, func(t *testing.T) { test(t, shell) })
	}
}

func TestEveryBlockDoesTheSameInZsh(t *testing.T) {
	for _, page := range manualPages(t) {
		for _, script := range blocks(t, page, "sh") {
			bash, zsh := paste(t, "bash", script+"make end"), paste(t, "zsh", script+"make end")
			if zsh.calls != bash.calls || zsh.printed != bash.printed || !strings.HasSuffix(zsh.calls, "make end\n") {
				t.Errorf("%s\ngave in zsh\n%s%s\nand in bash\n%s%s", script, zsh.calls, zsh.printed, bash.calls, bash.printed)
			}
		}
	}
}

func TestOutcomeHelperFailsOnAnError(t *testing.T) {
	inEachShell(t, func(t *testing.T, shell string) {
		for stored, want := range map[string]string{`{"button":"error"}`: "0", `{"error":{"code":"unsorted"}}`: "1"} {
			if got := paste(t, shell, "outcome key; echo $?", "OUTCOME="+stored).printed; got != stored+"\n"+want+"\n" {
				t.Errorf("got %q", got)
			}
		}
	})
}

var sendingCalls = []string{"aws events put-events", "aws sqs send-message", "aws s3 cp keys.csv"}

func TestAnExampleThatIsRunAgainPrintsNoOlderOutcome(t *testing.T) {
	inEachShell(t, func(t *testing.T, shell string) {
		for _, sending := range sendingCalls {
			outcomes := strings.Fields(paste(t, shell, strings.Repeat(block(t, sending), 2)).printed)
			if len(outcomes) != 2 || outcomes[0] == outcomes[1] {
				t.Errorf("%s gave %q", sending, outcomes)
			}
		}
	})
}

func TestNoOutcomeIsAwaitedForAJobThatWasNotSent(t *testing.T) {
	inEachShell(t, func(t *testing.T, shell string) {
		failures := []session{paste(t, shell, block(t, "put-events"), "BUS_REFUSES=yes")}
		for _, sending := range sendingCalls {
			failures = append(failures, paste(t, shell, block(t, sending), "FAILING="+sending))
		}
		for _, failure := range failures {
			if strings.Contains(failure.calls, "s3api wait") {
				t.Errorf("it went on:\n%s", failure.calls)
			}
		}
	})
}

func TestReplayLoopLeavesNoLogBehind(t *testing.T) {
	inEachShell(t, func(t *testing.T, shell string) {
		replay := paste(t, shell, block(t, "receive-message"))
		wantIn(t, replay.calls, "--receipt-handle r1")
		if left, err := os.ReadDir(replay.dir); err != nil || len(left) != 1 {
			t.Errorf("it left %v beside the list of calls (%v)", left, err)
		}
	})
}

func TestRemovalStopsAtTheFirstFailure(t *testing.T) {
	inEachShell(t, func(t *testing.T, shell string) {
		removal := block(t, "delete-stack")
		for _, deletion := range []string{"input-InputBucketName\n", "input-ResultsBucketName\n", "delete-queue"} {
			wantIn(t, paste(t, shell, removal).calls, deletion)
		}
		for _, failing := range []string{"describe-stacks", "delete-stack", "wait"} {
			calls := paste(t, shell, removal, "FAILING=aws cloudformation "+failing).calls
			if strings.Contains(calls, "aws s3 ") || strings.Contains(calls, "aws sqs ") {
				t.Errorf("after %s failed, the data was touched:\n%s", failing, calls)
			}
		}
	})
}

func TestRemovalLeavesAnotherStackAlone(t *testing.T) {
	inEachShell(t, func(t *testing.T, shell string) {
		for kind, want := range map[string]string{"other": "no output", "outputless": "no output", "lookalike": "not a longpush stack"} {
			removal := paste(t, shell, block(t, "delete-stack"), "STACK_KIND="+kind)
			wantIn(t, removal.printed, want)
			if strings.Contains(removal.calls, "delete") || strings.Contains(removal.calls, "s3 rb") {
				t.Errorf("it deleted from a stack of the kind %s:\n%s", kind, removal.calls)
			}
		}
	})
}
