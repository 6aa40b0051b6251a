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

// The real sam builds here. What it would deploy is the built template with the saved answers.
func TestSecondDeploymentToX86(t *testing.T) {
	dir, config := checkoutWith(t, savedAnswers("x86_64"))
	for _, name := range []string{"functions", "internal", "go.mod", "go.sum", "template.yaml"} {
		output(t, command(t, "cp", "-R", name, dir))
	}
	bare := command(t, "sam", "build")
	bare.Dir = dir
	if printed, err := bare.CombinedOutput(); err == nil || !strings.Contains(string(printed), "Run make deploy") {
		t.Errorf("a bare sam build did not stop: %s", printed)
	}

	check(t, os.WriteFile(dir+"/sam", []byte("#!/bin/sh\n[ \"$1\" = deploy ] || exec sam \"$@\"\n"), 0o700))
	if printed, err := runMake(t, dir, "deploy", "SAM=./sam"); err != nil {
		t.Fatal(printed)
	}
	wantStatic(t, dir+"/.aws-sam/build/ApiFunction/bootstrap", elf.EM_X86_64)
	wantStatic(t, dir+"/.aws-sam/build/WorkerFunction/bootstrap", elf.EM_X86_64)
	expect(t, "the built template", readTemplate(t, dir+"/.aws-sam/build/template.yaml"), "Parameters.Architecture.AllowedValues", "x86_64")
	if saved, _ := os.ReadFile(dir + "/samconfig.toml"); string(saved) != config {
		t.Errorf("the saved answers became %s", saved)
	}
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
		"CorsOrigins=https://example.com", "JobQueueArn=arn:aws:sqs:us-east-1:123456789012:jobs", "AlarmEmail=alarms@example.com", "ExpireAfterDays=30"))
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

	// The command waits for its table to be read, and so is still there to be asked.
	t.Run("the most groups", func(t *testing.T) {
		answer := command(t, bin, "--by", "id")
		answer.Stdin = bytes.NewReader(log)
		table, err := answer.StdoutPipe()
		check(t, err)
		check(t, answer.Start())
		_, err = io.CopyN(io.Discard, table, 50e6)
		check(t, err)
		checkPeakMemory(t, answer, 96)
		_, _ = io.Copy(io.Discard, table)
		check(t, answer.Wait())
	})
}
