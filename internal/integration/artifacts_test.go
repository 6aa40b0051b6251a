//go:build integration

package integration

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"debug/elf"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

func wantStatic(t *testing.T, path string, machine elf.Machine) {
	t.Helper()
	binary, err := elf.Open(path)
	check(t, err)
	defer binary.Close()
	if binary.Machine != machine || binary.Section(".interp") != nil {
		t.Errorf("%s is for %v, or is linked dynamically", path, binary.Machine)
	}
}

func TestBareSAMBuildIsStaticARM(t *testing.T) {
	built := t.TempDir()
	output(t, command(t, "sam", "build", "--build-dir", built))
	wantStatic(t, built+"/ApiFunction/bootstrap", elf.EM_AARCH64)
	wantStatic(t, built+"/WorkerFunction/bootstrap", elf.EM_AARCH64)
}

func TestZipsAnswerOutsideTheCheckout(t *testing.T) {
	output(t, command(t, "make", "package", "ARCH=arm64"))
	for function, sample := range map[string]string{"api": "post.json", "worker": "job.json"} {
		archive, err := zip.OpenReader(root + "/.build/" + function + ".zip")
		check(t, err)
		unpacked := t.TempDir()
		check(t, os.CopyFS(unpacked, archive))
		check(t, archive.Close())
		wantStatic(t, unpacked+"/bootstrap", elf.EM_AARCH64)

		event, err := os.ReadFile(filepath.Join(root, "functions", function, "events", sample))
		check(t, err)
		bootstrap := command(t, "qemu-aarch64", "./bootstrap")
		bootstrap.Dir = unpacked
		wantIn(t, strings.ReplaceAll(invokeBootstrap(t, bootstrap, event), `\`, ""), `{"button":1,"duration":6,`)
	}
}

func TestAPIFunctionDoesNotLinkTheSDK(t *testing.T) {
	if packages := output(t, command(t, "go", "list", "-deps", "./functions/api")); strings.Contains(packages, "aws-sdk-go") {
		t.Error("functions/api depends on the AWS SDK")
	}
}

// installCommand returns a folder that holds longpush.
func installCommand(t *testing.T) string {
	t.Helper()
	bin := t.TempDir()
	t.Setenv("GOBIN", bin)
	output(t, command(t, "make", "install"))
	return bin
}

func TestInstalledCommandAnswersOutsideTheCheckout(t *testing.T) {
	bin := installCommand(t)
	installed := command(t, bin+"/longpush", writeFile(t, "log.json", example))
	installed.Dir = bin
	if got := output(t, installed); got != "1" {
		t.Errorf("got %q", got)
	}
}

func TestTemplateLintsWithOptionalPartsOnAndOff(t *testing.T) {
	// cfn-lint also tries each condition both ways, and looks for cycles.
	output(t, command(t, "cfn-lint", "--template", "template.yaml"))
	output(t, command(t, "cfn-lint", "--template", "template.yaml", "--parameters", "Authorization=NONE", "Architecture=x86_64",
		"CorsOrigins=https://example.com", "JobQueueArn=arn:aws:sqs:us-east-1:123456789012:jobs", "AlarmEmail=alarms@example.com", "ExpireAfterDays=30",
		"EventBusName=studies", "PermissionsBoundary=arn:aws:iam::123456789012:policy/bound", "WorkerConcurrency=5"))
}

func TestMemoryOfTheCommand(t *testing.T) {
	bin := installCommand(t) + "/longpush"
	log := largestStudy()
	var zipped bytes.Buffer
	writer := gzip.NewWriter(&zipped)
	_, _ = writer.Write(log)
	check(t, writer.Close())

	t.Run("serve under 100 requests at once", func(t *testing.T) {
		server := command(t, bin, "serve", "--addr", "127.0.0.1:0")
		greeting, err := server.StdoutPipe()
		check(t, err)
		check(t, server.Start())
		t.Cleanup(func() { _ = server.Wait() }) // it ends by being interrupted
		line, _ := bufio.NewReader(greeting).ReadString('\n')
		url := strings.TrimSpace(line[strings.LastIndex(line, " ")+1:]) + "v1/longest-push?"
		var requests sync.WaitGroup
		for i := range 100 {
			requests.Go(func() {
				query := map[bool]string{true: "by=id"}[i%20 == 0]
				request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, url+query, bytes.NewReader(zipped.Bytes()))
				response, err := http.DefaultClient.Do(request)
				if err != nil {
					t.Error(err)
					return
				}
				defer response.Body.Close()
				if !slices.Contains([]int{200, 413, 503}, response.StatusCode) {
					t.Errorf("status %d", response.StatusCode)
				}
			})
		}
		requests.Wait()
		checkPeakMemory(t, server, 256)
	})

	t.Run("many files with many groups", func(t *testing.T) {
		file := writeFile(t, "study.csv", string(log))
		answer := command(t, bin, append(slices.Repeat([]string{file}, 8), "--by", "id", "--csv")...)
		answer.Env = append(os.Environ(), "GOMAXPROCS=16")
		checkPeakWhilePrinting(t, answer, 7*int64(len(log)), 256)
	})
	t.Run("the most groups", func(t *testing.T) {
		answer := command(t, bin, "--by", "id")
		answer.Stdin = bytes.NewReader(log)
		checkPeakWhilePrinting(t, answer, 50e6, 100)
	})
}

// checkPeakWhilePrinting stops reading after some bytes, so that the command is still there to be asked.
func checkPeakWhilePrinting(t *testing.T, answer *exec.Cmd, after int64, mostMiB int) {
	t.Helper()
	table, err := answer.StdoutPipe()
	check(t, err)
	check(t, answer.Start())
	_, err = io.CopyN(io.Discard, table, after)
	check(t, err)
	checkPeakMemory(t, answer, mostMiB)
	_, _ = io.Copy(io.Discard, table)
	check(t, answer.Wait())
}
