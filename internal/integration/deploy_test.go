//go:build integration

package integration

import (
	"archive/zip"
	"bytes"
	"debug/elf"
	"maps"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// releasedConfig is samconfig.toml as sam deploy --guided has saved it, with its answers on line 10.
const releasedConfig = `version = 0.1

[default.global.parameters]
stack_name = "longpush"

[default.deploy.parameters]
capabilities = "CAPABILITY_IAM"
confirm_changeset = true
resolve_s3 = true
parameter_overrides = "CorsOrigins=\"\" AlarmEmail=\"ops@example.com\" Architecture=\"x86_64\""
s3_prefix = "longpush"
region = "us-east-1"
`

// deployment is a run of make deploy, with the real SAM CLI and no terminal.
type deployment struct {
	name   string
	config string
	args   string
	stack  string
	before parameters // nil if there is no stack yet

	sent, after parameters
	says        string // if it must stop
}

func TestDeploy(t *testing.T) {
	committed, err := os.ReadFile(root + "/samconfig.toml")
	check(t, err)
	fresh := string(committed)
	stating := func(stack, overrides string) string {
		line := `stack_name = "` + stack + `"` + "\n"
		return strings.Replace(fresh, line, line+"parameter_overrides = '"+overrides+"'\n", 1)
	}
	live := parameters{"Architecture": "x86_64", "AlarmEmail": "ops@example.com", "ExpireAfterDays": "30"}
	clone := t.TempDir()
	output(t, command(t, "cp", "-R", ".sam", "functions", "internal", "go.mod", "go.sum", "Makefile", "template.yaml", clone))

	for _, d := range []deployment{
		{name: "the first", config: fresh, stack: "longpush", sent: parameters{"Architecture": "arm64"}},
		{name: "from a second clone", config: fresh, stack: "longpush", before: live, sent: parameters{"Architecture": "x86_64"}, after: live},
		{
			name: "a parameter set to empty, on another processor", config: stating("longpush", `AlarmEmail=""`), args: "ARCH=arm64",
			stack: "longpush", before: live, sent: parameters{"Architecture": "arm64", "AlarmEmail": ""},
			after: parameters{"Architecture": "arm64", "AlarmEmail": "", "ExpireAfterDays": "30"},
		},
		{
			name: "a second environment on the other processor", config: stating("longpush-staging", "Architecture=x86_64 WorkerMemory=256"),
			args: "ENV=staging", stack: "longpush-staging", sent: parameters{"Architecture": "x86_64", "WorkerMemory": "256"},
		},
		{
			name: "the released file", config: releasedConfig, stack: "longpush", before: live,
			sent:  parameters{"Architecture": "x86_64", "AlarmEmail": "ops@example.com", "CorsOrigins": ""},
			after: parameters{"Architecture": "x86_64", "AlarmEmail": "ops@example.com", "CorsOrigins": "", "ExpireAfterDays": "30"},
		},
		{name: "the released file, built for arm64", config: releasedConfig, args: "ARCH=arm64", says: "Move line 10"},
		{name: "an unknown environment", config: fresh, args: "ENV=stage", says: "[stage.global.parameters]"},
		{name: "an unknown processor", config: fresh, args: "ARCH=amd64", says: "arm64 or x86_64"},
	} {
		t.Run(d.name, func(t *testing.T) { d.run(t, clone) })
	}
}

func (d deployment) run(t *testing.T, clone string) {
	t.Helper()
	aws := &cloudFormation{stacks: map[string]parameters{}, uploads: map[string][]byte{}}
	if d.before != nil {
		aws.stacks[d.stack] = d.before
	}
	server := httptest.NewServer(aws)
	check(t, os.WriteFile(clone+"/samconfig.toml", []byte(d.config), 0o600))
	sam, err := exec.LookPath("sam")
	check(t, err)
	deploy := command(t, "make", strings.Fields("deploy CONFIRM=no SAM="+sam+" "+d.args)...)
	deploy.Dir = clone
	deploy.Env = append(os.Environ(), "MAKEFLAGS=", "AWS_ENDPOINT_URL="+server.URL, "SAM_CLI_POLL_DELAY=0.1")
	printed, err := deploy.CombinedOutput()
	server.Close()

	if d.says != "" {
		if err == nil || !strings.Contains(string(printed), d.says) || len(aws.uploads) > 0 {
			t.Errorf("it did not stop with %q before it sent anything:\n%s", d.says, printed)
		}
		return
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	if d.after == nil {
		d.after = d.sent
	}
	if !maps.Equal(aws.sent, d.sent) || !maps.Equal(aws.stacks[d.stack], d.after) {
		t.Errorf("it sent %v, and the stacks are %v", aws.sent, aws.stacks)
	}
	wantFunctions(t, aws.uploads, map[string]elf.Machine{"arm64": elf.EM_AARCH64, "x86_64": elf.EM_X86_64}[d.after["Architecture"]])
}

func wantFunctions(t *testing.T, uploads map[string][]byte, machine elf.Machine) {
	t.Helper()
	functions := 0
	for name, upload := range uploads {
		if strings.HasSuffix(name, ".template") {
			continue
		}
		archive, err := zip.NewReader(bytes.NewReader(upload), int64(len(upload)))
		check(t, err)
		unpacked := t.TempDir()
		check(t, os.CopyFS(unpacked, archive))
		wantStatic(t, unpacked+"/bootstrap", machine)
		functions++
	}
	if functions != 2 {
		t.Errorf("%d functions were uploaded", functions)
	}
}
