//go:build integration

package integration

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

const (
	example = "[[1,2],[2,5],[3,9],[1,15]]"
	study   = "id,key,time\np1,a,100\np1,b,400\np2,c,50\np2,d,550\n"
)

// largestStudy has the most groups, with the longest names allowed.
func largestStudy() []byte {
	log := []byte("id,key,time\n")
	for i := range 100_000 {
		log = fmt.Appendf(log, "%0256d,k%0255[1]d,%[1]d\n", i)
	}
	return fmt.Appendf(log, "%0256d,k,100000\n", 0) // One push must take some time.
}

// TestMain keeps sam and the SDK from AWS, however the tests were started.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{
		"AWS_ACCESS_KEY_ID": "test", "AWS_SECRET_ACCESS_KEY": "test", "AWS_REGION": "us-east-1", "AWS_DEFAULT_REGION": "us-east-1",
		"AWS_ENDPOINT_URL": "http://127.0.0.1:9", "AWS_EC2_METADATA_DISABLED": "true", "SAM_CLI_TELEMETRY": "0",
	} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

func wantIn(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("want %s in %.500s", want, got)
	}
}

func writeFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// command is a program in the project's folder, which is interrupted when the test ends.
func command(t *testing.T, name string, args ...string) *exec.Cmd {
	t.Helper()
	c := exec.CommandContext(t.Context(), name, args...)
	c.Dir, c.WaitDelay = root, time.Minute
	c.Cancel = func() error { return c.Process.Signal(os.Interrupt) } // so that sam removes its containers
	return c
}

func output(t *testing.T, c *exec.Cmd) string {
	t.Helper()
	var problems strings.Builder
	c.Stderr = &problems
	out, err := c.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", c, err, out, problems.String())
	}
	return strings.TrimSpace(string(out))
}

// background runs c until the test ends, and shows its output if the test failed.
func background(t *testing.T, c *exec.Cmd) (exited <-chan struct{}) {
	t.Helper()
	var log strings.Builder
	c.Stdout, c.Stderr = &log, &log
	check(t, c.Start())
	done := make(chan struct{})
	go func() {
		_ = c.Wait() // it ends by being interrupted
		close(done)
	}()
	t.Cleanup(func() {
		if <-done; t.Failed() {
			t.Logf("%s:\n%s", c, log.String()[max(0, log.Len()-6000):])
		}
	})
	return done
}

// listen runs a program that takes --host and --port, and returns its URL once it listens.
func listen(t *testing.T, host string, server *exec.Cmd) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", host+":0")
	check(t, err)
	address := listener.Addr().(*net.TCPAddr)
	check(t, listener.Close())
	server.Args = append(server.Args, "--host", host, "--port", strconv.Itoa(address.Port))
	exited := background(t, server)

	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute) // the first run pulls an image
	defer cancel()
	for {
		if connection, err := new(net.Dialer).DialContext(ctx, "tcp", address.String()); err == nil {
			check(t, connection.Close())
			return "http://" + address.String()
		}
		select {
		case <-time.After(100 * time.Millisecond):
		case <-exited:
			t.Fatalf("%s exited before it listened", server)
		case <-ctx.Done():
			t.Fatalf("%s did not listen", server)
		}
	}
}

// invokeBootstrap plays Lambda's runtime API to a function for one event. The
// function goes on running until the test ends.
func invokeBootstrap(t *testing.T, function *exec.Cmd, event []byte) string {
	t.Helper()
	events, responses := make(chan []byte, 1), make(chan []byte, 1)
	events <- event
	runtime := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			response, _ := io.ReadAll(r.Body)
			responses <- response
			w.WriteHeader(http.StatusAccepted)
			return
		}
		select {
		case event := <-events:
			w.Header().Set("Lambda-Runtime-Aws-Request-Id", "1")
			w.Header().Set("Lambda-Runtime-Deadline-Ms", strconv.FormatInt(time.Now().Add(2*time.Minute).UnixMilli(), 10))
			_, _ = w.Write(event)
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(runtime.Close)
	function.Env = append(function.Environ(), "AWS_LAMBDA_RUNTIME_API="+strings.TrimPrefix(runtime.URL, "http://"))
	select {
	case response := <-responses:
		return string(response)
	case <-background(t, function):
		t.Fatal("the function exited")
		return ""
	}
}

// checkPeakMemory asks /proc about a process that is still running.
func checkPeakMemory(t *testing.T, c *exec.Cmd, mostMiB int) {
	t.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", c.Process.Pid))
	check(t, err)
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes int
	if _, err := fmt.Sscan(peak, &kibibytes); err != nil || kibibytes > mostMiB<<10 {
		t.Errorf("it took over %d MiB (%v)", mostMiB, err)
	}
	t.Logf("it took %d MiB", kibibytes>>10)
}
