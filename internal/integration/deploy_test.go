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
	"testing"
)

// clone is a copy of the project that deploys to a stub, with the real SAM CLI and no terminal.
type clone struct {
	dir    string
	stacks map[string]parameters
}

func newClone(t *testing.T) clone {
	t.Helper()
	c := clone{dir: t.TempDir(), stacks: map[string]parameters{}}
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

const makeDeploy = `make deploy CONFIRM=no SAM="$(command -v sam)"`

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
		wantIn(t, string(printed), fmt.Sprintf("samconfig.toml:%d: ", strings.Count(above, "\n")+1))
		wantIn(t, string(printed), "[default.global.parameters]")
	}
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
