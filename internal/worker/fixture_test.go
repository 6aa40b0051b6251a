package worker_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/johannesboyne/gofakes3"
	"github.com/johannesboyne/gofakes3/backend/s3mem"

	"github.com/longpush/longpush/internal/worker"
)

const example = "[[1,2],[2,5],[3,9],[1,15]]"

// fault stands between the SDK and S3, which it may call as next.
type fault func(w http.ResponseWriter, r *http.Request, next http.Handler)

// fixture is a worker whose real SDK client talks to an S3 in this process.
type fixture struct {
	t       *testing.T
	worker  *worker.Worker
	backend *s3mem.Backend
	log     bytes.Buffer
	timeout time.Duration

	mutex    sync.Mutex
	faults   map[string]fault // by the start of "METHOD /bucket/key"
	requests []string
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	f := &fixture{t: t, backend: s3mem.New(), timeout: time.Minute, faults: map[string]fault{}}
	f.check(f.backend.CreateBucket("input"))
	f.check(f.backend.CreateBucket("results"))
	fake := gofakes3.New(f.backend).Server()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f.mutex.Lock()
		request := r.Method + " " + r.URL.Path
		f.requests = append(f.requests, request)
		faults := maps.Clone(f.faults)
		f.mutex.Unlock()
		for start, inject := range faults {
			if strings.HasPrefix(request, start) {
				inject(w, r, fake)
				return
			}
		}
		fake.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	client := s3.New(s3.Options{
		BaseEndpoint: &server.URL, Region: "us-east-1", Retryer: aws.NopRetryer{},
		Credentials: credentials.NewStaticCredentialsProvider("test", "test", ""),
	})
	f.worker = &worker.Worker{
		InputBucket: "input", ResultsBucket: "results", Log: slog.New(slog.NewJSONHandler(&f.log, nil)),
		S3: func() (*s3.Client, error) { return client, nil },
	}
	return f
}

func (f *fixture) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// inject applies a fault to the requests that start so, the first times of them or for 0 all.
func (f *fixture) inject(start string, times int, inject fault) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.faults[start] = func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		f.mutex.Lock()
		if times--; times == 0 {
			delete(f.faults, start)
		}
		f.mutex.Unlock()
		inject(w, r, next)
	}
}

func (f *fixture) count(start string) (count int) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for _, request := range f.requests {
		if strings.HasPrefix(request, start) {
			count++
		}
	}
	return count
}

func refuseWith(status int, code string) fault {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.WriteHeader(status)
		fmt.Fprintf(w, "<Error><Code>%s</Code></Error>", code)
	}
}

// hang never answers. It reads the request, or the server would not see the client leave.
func hang(_ http.ResponseWriter, r *http.Request, _ http.Handler) {
	_, _ = io.Copy(io.Discard, r.Body)
	<-r.Context().Done()
}

// sendBy has send write the body of the true response, then breaks the connection.
func sendBy(send func(w io.Writer, body []byte, gone <-chan struct{})) fault {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		whole := httptest.NewRecorder()
		next.ServeHTTP(whole, r)
		maps.Copy(w.Header(), whole.Header())
		w.WriteHeader(whole.Code)
		send(flushing{w}, whole.Body.Bytes(), r.Context().Done())
		panic(http.ErrAbortHandler)
	}
}

type flushing struct{ w http.ResponseWriter }

func (f flushing) Write(p []byte) (int, error) {
	defer f.w.(http.Flusher).Flush()
	return f.w.Write(p)
}

func breakAfter(size int) fault {
	return sendBy(func(w io.Writer, body []byte, _ <-chan struct{}) { _, _ = w.Write(body[:min(size, len(body))]) })
}

func (f *fixture) invoke(payload string) (string, error) {
	ctx, cancel := context.WithTimeout(f.t.Context(), f.timeout)
	defer cancel()
	response, err := f.worker.Invoke(ctx, []byte(payload))
	return string(response), err
}

func (f *fixture) succeed(payload string) string {
	f.t.Helper()
	response, err := f.invoke(payload)
	f.check(err)
	return response
}

func (f *fixture) fail(payload string) {
	f.t.Helper()
	if response, err := f.invoke(payload); err == nil {
		f.t.Errorf("%.200s gave %s, and should have failed", payload, response)
	}
}

func (f *fixture) put(bucket, key, body string, options map[string]string) {
	metadata := map[string]string{"X-Amz-Meta-Owner": "not an option"}
	for name, value := range options {
		metadata["X-Amz-Meta-Longpush-"+name] = value
	}
	_, _ = f.backend.DeleteObject(bucket, key) // or the old metadata would be merged in
	if _, err := f.backend.PutObject(bucket, key, metadata, strings.NewReader(body), int64(len(body)), nil); err != nil {
		f.t.Error(err)
	}
}

// upload stores a log, and returns its notification.
func (f *fixture) upload(key, log, sequencer string, options map[string]string) string {
	f.put("input", key, log, options)
	return fmt.Sprintf(`{"Records":[{"eventSource":"aws:s3","eventName":"ObjectCreated:Put",`+
		`"s3":{"bucket":{"name":"input"},"object":{"key":%q,"size":%d,"sequencer":%q}}}]}`, url.QueryEscape(key), len(log), sequencer)
}

// stored returns an outcome, or nothing.
func (f *fixture) stored(key string) string {
	object, err := f.backend.GetObject("results", key, nil)
	if err != nil {
		return ""
	}
	outcome, _ := io.ReadAll(object.Contents)
	return string(outcome)
}

// want checks that an outcome has each of parts or, given none, that there is no outcome.
func (f *fixture) want(key string, parts ...string) {
	f.t.Helper()
	outcome := f.stored(key)
	if len(parts) == 0 && outcome != "" {
		f.t.Errorf("%s should not exist, but is %s", key, outcome)
	}
	for _, part := range parts {
		if !strings.Contains(outcome, part) {
			f.t.Errorf("want %s in %.60s, which is %.1000q", part, key, outcome)
		}
	}
}

func eventBridge(detail string) string {
	return `{"version":"0","id":"event-1","detail-type":"Longest Push Requested","source":"test","time":"2026-03-01T10:00:00Z","detail":` + detail + "}"
}

// sns returns a message as a topic delivers it to a queue.
func sns(message string) string {
	quoted, _ := json.Marshal(message)
	return `{"Type":"Notification","MessageId":"topic-1","TopicArn":"arn:aws:sns:us-east-1:123456789012:jobs","Message":` + string(quoted) + "}"
}

// sqs returns a batch whose messages are named m0, m1 and so on.
func sqs(queue string, bodies ...string) string {
	var records []string
	for i, body := range bodies {
		quoted, _ := json.Marshal(body)
		records = append(records, fmt.Sprintf(
			`{"eventSource":"aws:sqs","eventSourceARN":"arn:aws:sqs:us-east-1:123456789012:%s","messageId":"m%d","body":%s}`, queue, i, quoted))
	}
	return `{"Records":[` + strings.Join(records, ",") + "]}"
}

func (f *fixture) wantFailures(batch string, ids ...string) {
	f.t.Helper()
	for i, id := range ids {
		ids[i] = `{"itemIdentifier":"` + id + `"}`
	}
	if got, want := f.succeed(batch), `{"batchItemFailures":[`+strings.Join(ids, ",")+"]}"; got != want {
		f.t.Errorf("got %s, want %s", got, want)
	}
}
