//go:build integration

package integration

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"debug/elf"
	"fmt"
	"maps"
	"net/http/httptest"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// clone is a copy of the project that deploys to a stub, with the real SAM CLI and no terminal.
type clone struct {
	dir    string
	stacks map[string]parameters
}

func newClone(t *testing.T) clone {
	t.Helper()
	c := clone{dir: t.TempDir() + "/My Projects/Zoë's longpush", stacks: map[string]parameters{}}
	check(t, os.MkdirAll(c.dir, 0o700))
	output(t, command(t, "cp", "-R", ".sam", "functions", "internal", "go.mod", "go.sum", "Makefile", "template.yaml", c.dir))
	return c
}

// deploy runs a script that must succeed.
func (c clone) deploy(t *testing.T, script string, oldAndNew ...string) *cloudFormation {
	t.Helper()
	aws, printed, err := c.run(t, script, oldAndNew...)
	if err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	return aws
}

// run runs a script with the committed samconfig.toml, in which each old text is replaced by a new one.
func (c clone) run(t *testing.T, script string, oldAndNew ...string) (_ *cloudFormation, printed []byte, _ error) {
	t.Helper()
	committed, err := os.ReadFile(root + "/samconfig.toml")
	check(t, err)
	check(t, os.WriteFile(c.dir+"/samconfig.toml", []byte(strings.NewReplacer(oldAndNew...).Replace(string(committed))), 0o600))
	aws := &cloudFormation{stacks: c.stacks, uploads: map[string][]byte{}}
	server := httptest.NewServer(aws)
	defer server.Close()
	deploy := command(t, "sh", "-c", script)
	deploy.Dir = c.dir
	deploy.Env = append(os.Environ(), "MAKEFLAGS=", "AWS_ENDPOINT_URL="+server.URL, "SAM_CLI_POLL_DELAY=0.1")
	printed, err = deploy.CombinedOutput()
	return aws, printed, err
}

// makeDeploy links the SAM CLI into the clone, since there may be no network to fetch it from.
const makeDeploy = `ln -sf "$(command -v sam)" sam && make deploy CONFIRM=no SAM=./sam`

func TestMakeAndBareSAMDeployTheSame(t *testing.T) {
	c := newClone(t)
	for name, e := range environments(t) {
		want := parameters{}
		for stated := range strings.FieldsSeq(e.Overrides) {
			parameter, _, _ := strings.Cut(stated, "=")
			want[parameter] = e.parameter(parameter)
		}
		var packages [][]string
		for _, script := range []string{
			makeDeploy + " ENV=" + name,
			"sam build --config-env " + name + " && sam deploy --no-confirm-changeset --config-env " + name,
		} {
			c.stacks[e.Stack] = parameters{"Architecture": "x86_64", "AlarmEmail": "ops@example.com"}
			aws := c.deploy(t, script)
			if !maps.Equal(aws.sent, want) || c.stacks[e.Stack]["AlarmEmail"] == "" {
				t.Errorf("%s sent %v, and the stacks are %v", script, aws.sent, c.stacks)
			}
			packages = append(packages, wantFunctions(t, aws.uploads, e.Prefix, elf.EM_AARCH64))
		}
		if !slices.Equal(packages[0], packages[1]) {
			t.Errorf("%s got the code %q from make, and %q from sam", name, packages[0], packages[1])
		}
	}
}

func TestRevertingTheConfigRevertsTheStack(t *testing.T) {
	c := newClone(t)
	aws := c.deploy(t, makeDeploy, "=AWS_IAM", "=NONE", "ExpireAfterDays=0", "ExpireAfterDays=30", "=arm64", "=x86_64")
	if want := (parameters{"Architecture": "x86_64", "Authorization": "NONE", "ExpireAfterDays": "30"}); !maps.Equal(c.stacks["longpush"], want) {
		t.Errorf("the stacks are %v", c.stacks)
	}
	wantFunctions(t, aws.uploads, "longpush", elf.EM_X86_64)

	aws = c.deploy(t, makeDeploy)
	if want := (parameters{"Architecture": "arm64", "Authorization": "AWS_IAM", "ExpireAfterDays": "0"}); !maps.Equal(aws.sent, want) {
		t.Errorf("it sent %v", aws.sent)
	}
	wantFunctions(t, aws.uploads, "longpush", elf.EM_AARCH64)
}

func TestSavedAnswersStopADeploymentBeforeAnythingIsSent(t *testing.T) {
	c := newClone(t)
	const section = "[default.deploy.parameters]\n"
	const saved = section + `parameter_overrides = "Authorization=\"NONE\" Architecture=\"x86_64\""` + "\n"
	for _, script := range []string{makeDeploy, "sam build && sam deploy --no-confirm-changeset"} {
		aws, printed, err := c.run(t, script, section, saved)
		if err == nil || len(aws.sent)+len(aws.uploads)+len(c.stacks) > 0 {
			t.Errorf("%s sent %v and %d uploads (%v)", script, aws.sent, len(aws.uploads), err)
		}
		config, err := os.ReadFile(c.dir + "/samconfig.toml")
		check(t, err)
		above, _, _ := strings.Cut(string(config), `parameter_overrides = "`)
		wantIn(t, string(printed), fmt.Sprintf("samconfig.toml: toml: line %d ", strings.Count(above, "\n")+1))
		wantIn(t, string(printed), "global.parameters")
	}
}

func TestMakeDeployTakesTheRegionThatTheAWSCLIWould(t *testing.T) {
	c := newClone(t)
	profile := "export AWS_CONFIG_FILE='" + writeFile(t, "config", "[default]\nregion = ap-south-1\n") + "'; unset AWS_REGION AWS_DEFAULT_REGION; "
	const section = "[default.global.parameters]\n"
	wantIn(t, c.deploy(t, profile+makeDeploy).scope, "/ap-south-1/")
	wantIn(t, c.deploy(t, profile+"export AWS_REGION=eu-west-1; "+makeDeploy).scope, "/eu-west-1/")
	wantIn(t, c.deploy(t, profile+"export AWS_REGION=eu-west-1; "+makeDeploy, section, section+"region = 'sa-east-1'\n").scope, "/sa-east-1/")
}

// fakePython makes an environment whose pip installs a sam that does nothing.
const fakePython = `#!/bin/sh
case $2 in
venv) mkdir -p "$3/bin" && cp "$0" "$3/bin/python" ;;
pip) cp /bin/true "${0%/*}/sam" ;;
esac
`

func TestMakeDeployFetchesItsToolsIntoTheClone(t *testing.T) {
	c := newClone(t)
	check(t, os.WriteFile(c.dir+"/python", []byte(fakePython), 0o700))
	c.deploy(t, "make deploy PYTHON=./python && test -x .tools/aws-sam-cli-*/bin/sam")
	for _, folder := range []string{path.Dir(c.dir), path.Dir(path.Dir(c.dir))} {
		if found, err := os.ReadDir(folder); err != nil || len(found) != 1 {
			t.Errorf("%s has %v (%v)", folder, found, err)
		}
	}
}

func TestMakeSAMLocalAnswersTheManualsRequest(t *testing.T) {
	c := newClone(t)
	check(t, os.WriteFile(c.dir+"/serve", []byte(`ln -s "$(command -v sam)" sam && exec make sam-local SAM=./sam SAMFLAGS="$*"`), 0o600))
	serve := command(t, "sh", append([]string{"serve"}, imageFlags()...)...)
	serve.Dir, serve.Env = c.dir, append(os.Environ(), "MAKEFLAGS=")
	// Ctrl-C reaches all that make has started.
	serve.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	serve.Cancel = func() error { return syscall.Kill(-serve.Process.Pid, syscall.SIGINT) }
	url := listen(t, "127.0.0.1", serve)
	request := strings.Replace(block(t, "127.0.0.1:3000"), "http://127.0.0.1:3000", url, 1)
	wantIn(t, output(t, pasted(t, "zsh", request)), `{"button":1,"duration":6,`)
}

// wantFunctions returns the sorted hashes of the two binaries.
func wantFunctions(t *testing.T, uploads map[string][]byte, prefix string, machine elf.Machine) (hashes []string) {
	t.Helper()
	for name, upload := range uploads {
		if path.Base(path.Dir(name)) != prefix {
			t.Errorf("%s is not under the prefix %s", name, prefix)
		}
		if strings.HasSuffix(name, ".template") {
			continue
		}
		archive, err := zip.NewReader(bytes.NewReader(upload), int64(len(upload)))
		check(t, err)
		unpacked := t.TempDir()
		check(t, os.CopyFS(unpacked, archive))
		wantStatic(t, unpacked+"/bootstrap", machine)
		binary, err := os.ReadFile(unpacked + "/bootstrap")
		check(t, err)
		hashes = append(hashes, fmt.Sprintf("%x", sha256.Sum256(binary)))
	}
	if len(hashes) != 2 {
		t.Errorf("%d functions were uploaded", len(hashes))
	}
	slices.Sort(hashes)
	return hashes
}
