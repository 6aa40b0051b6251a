package integration

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// recordingSAM stands in for the SAM CLI. It notes each call, and builds a template as sam build writes one.
const recordingSAM = `#!/bin/sh
echo "$*" >>calls
[ "$1" = deploy ] || { mkdir -p .aws-sam/build && printf '    AllowedValues:\n    - arm64\n    - x86_64\n' >.aws-sam/build/template.yaml; }
`

// savedAnswers is what sam deploy --guided adds to the default deployment, before another environment's.
func savedAnswers(architecture string) string {
	return `parameter_overrides = "JobQueueArn=\"arn:aws:sqs:us-east-1:123456789012:arm64\" Architecture=\"` + architecture + `\" AlarmEmail=\"a@example.com\""` +
		"\n\n[other.deploy.parameters]\nparameter_overrides = \"Architecture=x86_64\"\n"
}

// checkoutWith returns a folder with what make deploy needs, and with answers saved.
func checkoutWith(t *testing.T, answers string) (dir, config string) {
	t.Helper()
	dir, config = t.TempDir(), "version = 0.1\n\n[default.deploy.parameters]\n"+answers
	makefile, err := os.ReadFile(root + "/Makefile")
	check(t, err)
	check(t, os.CopyFS(dir+"/.sam", os.DirFS(root+"/.sam")))
	for name, content := range map[string]string{"Makefile": string(makefile), "samconfig.toml": config, "sam": recordingSAM} {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o700))
	}
	return dir, config
}

func runMake(t *testing.T, dir string, args ...string) (output string, err error) {
	t.Helper()
	c := exec.CommandContext(t.Context(), "make", args...)
	c.Dir, c.Env = dir, append(os.Environ(), "MAKEFLAGS=")
	printed, err := c.CombinedOutput()
	return string(printed), err
}

func TestDeployBuildsWhatItDeploysAndKeepsTheAnswers(t *testing.T) {
	for _, c := range []struct{ before, given, built, after, deployFlags string }{
		{built: "arm64"},
		{given: "ARCH=x86_64", built: "x86_64", deployFlags: " --parameter-overrides Architecture=x86_64"},
		{before: savedAnswers("arm64"), built: "arm64", after: savedAnswers("arm64")},
		{before: savedAnswers("x86_64"), built: "x86_64", after: savedAnswers("x86_64")},
		{before: savedAnswers("x86_64"), given: "ARCH=x86_64", built: "x86_64", after: savedAnswers("x86_64")},
		{before: savedAnswers("arm64"), given: "ARCH=x86_64", built: "x86_64", after: savedAnswers("x86_64")},
		{before: savedAnswers("x86_64"), given: "ARCH=arm64", built: "arm64", after: savedAnswers("arm64")},
	} {
		dir, config := checkoutWith(t, c.before)
		if output, err := runMake(t, dir, strings.Fields("deploy SAM=./sam "+c.given)...); err != nil {
			t.Fatalf("%+v: %v\n%s", c, err, output)
		}
		for name, want := range map[string]string{
			"calls":                        "build --parameter-overrides Architecture=" + c.built + "\ndeploy --guided" + c.deployFlags + "\n",
			"samconfig.toml":               strings.TrimSuffix(config, c.before) + c.after,
			".aws-sam/build/template.yaml": "    AllowedValues:\n    - " + c.built + "\n",
		} {
			if got, _ := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
				t.Errorf("%+v: %s is\n%s\nand should be\n%s", c, name, got, want)
			}
		}
	}
}

func TestDeployStopsWhereItWouldGoWrong(t *testing.T) {
	for _, c := range []struct{ answers, args, says string }{
		{"", "deploy SAM=./sam ARCH=amd64", "arm64 or x86_64"},
		{`parameter_overrides = "AlarmEmail=a@example.com"`, "deploy SAM=./sam ARCH=x86_64", "add Architecture=x86_64"},
		{savedAnswers("x86_64"), "--makefile .sam/arm64/Makefile build-ApiFunction", "Run make deploy"}, // as a bare sam build would
	} {
		dir, _ := checkoutWith(t, c.answers)
		output, err := runMake(t, dir, strings.Fields(c.args)...)
		if calls, _ := os.ReadFile(dir + "/calls"); err == nil || !strings.Contains(output, c.says) || len(calls) > 0 {
			t.Errorf("%+v: %v, having called %q\n%s", c, err, calls, output)
		}
	}
}
