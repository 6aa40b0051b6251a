package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/pflag"

	"github.com/longpush/longpush/internal/httpapi"
)

const serveUsage = `Usage: longpush serve [--addr HOST:PORT]

Serves the page and the API as the Lambda function does, with no AWS and no
Docker, until interrupted. It asks callers for no credentials.

Flags:
%s`

const greeting = `longpush is serving its page at %[1]s/

Try:
  curl %[1]s%[2]s -d '[[1,2],[2,5],[3,9],[1,15]]'

`

const (
	requestTimeout = 30 * time.Second // API Gateway waits as long.
	longestWait    = 20 * time.Second // It is for a turn, and leaves time to solve.
	longestWork    = 29 * time.Second // The API's function has as long on AWS.

	// serveMemory has the collector keep close to what the requests at work need.
	serveMemory = 192 << 20
)

func (c console) serve(args []string) int {
	flags := pflag.NewFlagSet("longpush serve", pflag.ContinueOnError)
	addr := flags.String("addr", "127.0.0.1:8080", "listen on `HOST:PORT`")
	if helped, err := c.parse(flags, serveUsage, args); err != nil {
		return c.complain(misused, fmt.Errorf("%w; see longpush serve --help", err))
	} else if helped {
		return answered
	}
	if _, _, err := net.SplitHostPort(*addr); err != nil || flags.NArg() > 0 {
		return c.complain(misused, errors.New("serve takes only --addr HOST:PORT; see longpush serve --help"))
	}
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	listener, err := new(net.ListenConfig).Listen(interrupted, "tcp", *addr)
	if err != nil {
		return c.complain(refused, fmt.Errorf("%w; choose another address with --addr", err))
	}
	fmt.Fprintf(c.out, greeting, "http://"+listener.Addr().String(), httpapi.SolvePath)

	debug.SetMemoryLimit(serveMemory)
	log := slog.New(slog.NewTextHandler(c.err, nil))
	server := &http.Server{
		Handler:           httpapi.Handler{Log: log, Local: httpapi.NewLocal(longestWait, longestWork)},
		ReadHeaderTimeout: 5 * time.Second,
		ReadTimeout:       requestTimeout,
		WriteTimeout:      2 * requestTimeout,
		IdleTimeout:       2 * requestTimeout,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err = <-failed:
	case <-interrupted.Done():
		stop() // A second interrupt ends the process at once.
		// The timeouts bound how long the requests under way can take.
		err = server.Shutdown(context.Background())
	}
	if err != nil {
		return c.complain(refused, err)
	}
	return answered
}
