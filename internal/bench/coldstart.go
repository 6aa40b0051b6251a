package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// build compiles a main package for this machine, with the flags of the shipped functions.
func build(into, dir string) string {
	binary := filepath.Join(into, filepath.Base(dir))
	command := exec.CommandContext(context.Background(), "go", "build", "-trimpath", "-tags", "lambda.norpc", "-ldflags=-s -w", "-o", binary, ".")
	command.Dir = dir
	command.Env = append(os.Environ(), "CGO_ENABLED=0")
	command.Stderr = os.Stderr
	check(command.Run())
	return binary
}

func coldStarts(r *report) {
	dir := must(os.MkdirTemp("", "longpush-bench"))
	defer os.RemoveAll(dir)
	request, want := gatewayEvent(fourEvents)
	job, outcome := []byte("[[1,2],[2,5],[3,9],[1,15]]"), []byte(`{"button":1,`)
	times := race(301,
		coldStart(build(dir, "empty"), request, []byte("empty")),
		coldStart(build(dir, root+"/functions/api"), request, want),
		coldStart(build(dir, root+"/functions/worker"), job, outcome))
	for i, name := range []string{"api", "worker, direct call"} {
		ours := times[1+i]
		r.row(name, ours.String(), "empty "+times[0].String(), ratio(ours, times[0]), target{aim: 2, atMost: true})
	}
}

// coldStart times a function from exec to its first response, playing Lambda's runtime API.
func coldStart(binary string, payload, want []byte) contender {
	return func() time.Duration {
		pending, responses := make(chan []byte, 1), make(chan []byte, 1)
		pending <- payload
		runtime := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodPost {
				responses <- must(io.ReadAll(r.Body))
				w.WriteHeader(http.StatusAccepted)
				return
			}
			select {
			case event := <-pending:
				w.Header().Set("Lambda-Runtime-Aws-Request-Id", "1")
				w.Header().Set("Lambda-Runtime-Deadline-Ms", fmt.Sprint(time.Now().Add(time.Minute).UnixMilli()))
				must(w.Write(event))
			case <-r.Context().Done():
			}
		}))
		defer runtime.Close()

		function := exec.CommandContext(context.Background(), binary)
		function.Env = append(os.Environ(), "AWS_LAMBDA_RUNTIME_API="+strings.TrimPrefix(runtime.URL, "http://"))
		began := time.Now()
		check(function.Start())
		var response []byte
		select {
		case response = <-responses:
		case <-time.After(time.Minute):
		}
		taken := time.Since(began)
		check(function.Process.Kill())
		_ = function.Wait() // It was killed.
		if !bytes.Contains(response, want) {
			log.Fatalf("%s: want %s in %q", binary, want, response)
		}
		return taken
	}
}
