// Package httpapi serves the solver, its page and its description over HTTP.
//
// In goes a request, and out comes a result or a problem, and one line of log.
// Start reading at routes, and then at Handler.serveSolve.
package httpapi

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/longpush/longpush/internal/problem"
)

// SolvePath is where a log is posted.
const SolvePath = "/v1/longest-push"

// response is what a route returns, so that only ServeHTTP writes a status.
type response struct {
	status      int
	contentType string
	body        io.Reader
	close       func() // If it is set, it lets go of the body.

	// These are for the log.
	code  problem.Code
	count int
	cause error
}

type route struct {
	methods []string
	serve   func(Handler, http.ResponseWriter, *http.Request) response
}

// routes is not a ServeMux, whose 404, 405 and redirects are not problems.
var routes = map[string]route{
	SolvePath:       {[]string{http.MethodPost}, Handler.serveSolve},
	"/":             {[]string{http.MethodGet, http.MethodHead}, Handler.servePage},
	"/openapi.json": {[]string{http.MethodGet, http.MethodHead}, Handler.serveDescription},
}

// Serves reports whether path has a route.
func Serves(path string) bool {
	_, ok := routes[path]
	return ok
}

// Handler answers every request, and logs one line for each, which holds
// nothing that the caller sent.
type Handler struct {
	Log *slog.Logger

	// Local is nil in a Lambda function, which has one request at a time and a
	// bucket for larger logs.
	Local *Local
}

func (h Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	began := time.Now()
	answer := h.dispatch(w, r)
	if answer.close != nil {
		defer answer.close()
	}
	if answer.code == problem.Busy {
		w.Header().Set("Retry-After", "1")
	}
	w.Header().Set("Content-Type", answer.contentType)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(answer.status)
	if r.Method != http.MethodHead {
		_, _ = io.Copy(w, answer.body) // It fails only if the caller has gone.
	}

	level := slog.LevelInfo
	attrs := append(make([]slog.Attr, 0, 5),
		slog.Int("status", answer.status), slog.String("code", string(answer.code)),
		slog.Int("count", answer.count), slog.Int64("micros", time.Since(began).Microseconds()))
	if answer.cause != nil {
		level = slog.LevelError
		attrs = append(attrs, slog.String("cause", answer.cause.Error()))
	}
	h.Log.LogAttrs(r.Context(), level, "request", attrs...)
}

func (h Handler) dispatch(w http.ResponseWriter, r *http.Request) (answer response) {
	defer func() {
		if panicked := recover(); panicked != nil {
			answer = fail(fmt.Errorf("panic: %v\n%s", panicked, debug.Stack()))
		}
	}()
	route, ok := routes[r.URL.Path]
	if !ok {
		return refuse(problem.NotFound.Because("there is nothing at this path").Advise("post a log to %s", SolvePath))
	}
	if !slices.Contains(route.methods, r.Method) {
		allowed := strings.Join(route.methods, ", ")
		w.Header().Set("Allow", allowed)
		return refuse(problem.MethodNotAllowed.Because("this path does not take that method").Advise("use %s", allowed))
	}
	return route.serve(h, w, r)
}

func success(contentType string, body []byte) response {
	return response{status: http.StatusOK, contentType: contentType, body: bytes.NewReader(body), code: "ok"}
}

func refuse(refusal *problem.Problem) response {
	body, _ := json.Marshal(refusal) // Strings and ints can't fail.
	body = append(body, '\n')
	return response{status: refusal.Status(), contentType: "application/problem+json", body: bytes.NewReader(body), code: refusal.Code}
}

// fail keeps cause for the log, and tells the caller nothing of it.
func fail(cause error) response {
	answer := refuse(problem.Internal.Because("the service failed").Advise("try again, and report it if it persists"))
	answer.cause = cause
	return answer
}
