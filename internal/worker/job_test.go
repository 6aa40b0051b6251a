package worker_test

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/longpush/longpush/internal/cases"
)

// asJob returns a case as a job, if it can be put as one.
func asJob(c cases.Case) (job string, ok bool) {
	job = strings.TrimSpace(c.Text)
	isDocument := strings.HasPrefix(job, "{") && strings.Contains(strings.ToLower(job), `"events":`) && !strings.Contains(job, `"key":"a","time":2,"events"`)
	switch {
	case !utf8.ValidString(job) || !isDocument && !strings.HasPrefix(job, "["), !isDocument && !json.Valid([]byte(job)):
		return "", false
	case len(c.Options) == 0:
		return job, true
	case !isDocument:
		job = `{"events":` + job + "}"
	}
	options, _ := json.Marshal(c.Options)
	return `{"options":` + string(options) + "," + job[1:], true
}

func TestCasesAsJobs(t *testing.T) {
	f, jobs := newFixture(t), 0
	cases.Run(t, func(t *testing.T, c cases.Case) {
		job, ok := asJob(c)
		if !ok {
			return
		}
		jobs++
		c.Check(t, []byte(f.succeed(job)))
		f.wantFailures(sqs("jobs", job))
		c.Check(t, []byte(f.stored("jobs/m0.json")))
		if json.Valid([]byte(job)) {
			f.succeed(eventBridge(job))
			c.Check(t, []byte(f.stored("jobs/event-1.json")))
		}
	})
	if jobs < 60 {
		t.Errorf("only %d cases were put as jobs", jobs)
	}
}

func TestDirectCallWithoutIDNeedsNoS3(t *testing.T) {
	f := newFixture(t)
	f.worker.S3 = func() (*s3.Client, error) { return nil, errors.New("the client was made") }
	for job, want := range map[string]string{
		example: `{"button":1,"duration":6,"position":3,"count":4}`,
		`{"events":[[1,9007199254740995]],"id":null,"options": { "start" : 9007199254740993 ,"strict":false,"where":null}}`: `"duration":2,`,
		`{"events":[[1,2]],"options":{"explain":true},"Records":5}`:                                                         `"steps"`,
		`{"events":[[1,2]],"options":{"start":[1]}}`:                                                                        `{"error":{"title":"Bad Request","status":400,"code":"invalid_option"`,
		`{"events":[[1,2]],"options":"strict"}`:                                                                             `"invalid_option"`,
		`{"events":[[1,2]],"options":{"start":1},"options":{"start":2}}`:                                                    `"invalid_option"`,
		`{"events":[[1,2]],"start":1}`:                                                                                      `put it in the job's`,
	} {
		if got := f.succeed(job); !strings.Contains(got, want) {
			t.Errorf("%s: want %s in %s", job, want, got)
		}
	}
}

func TestDirectCallWithID(t *testing.T) {
	f := newFixture(t)
	longest := "A" + strings.Repeat("._-9", 31) + "abc"
	for id, events := range map[string]string{"good": example, "bad": "[[1]]", longest: example} {
		if returned := f.succeed(`{"events":` + events + `,"ID":"` + id + `"}`); returned != f.stored("jobs/"+id+".json") {
			t.Errorf("returned %s, but stored %s", returned, f.stored("jobs/"+id+".json"))
		}
	}
	for _, id := range []string{`""`, `"../x"`, `"a/b"`, `".a"`, `"é"`, `"a\n"`, `7`, `"` + longest + `x"`, `"a","id":"b"`} {
		job := `{"events":` + example + `,"id":` + id + "}"
		f.fail(job)
		f.succeed(eventBridge(job))
		f.want("jobs/event-1.json", `"invalid_option"`)
		f.wantFailures(sqs("jobs", job))
		f.want("jobs/m0.json", `"invalid_option"`)
	}
}

func TestEventBridge(t *testing.T) {
	f := newFixture(t)
	f.succeed(eventBridge(`{"id":"mine","events":` + example + "}"))
	f.want("jobs/mine.json", `"button":1`)
	f.want("jobs/event-1.json")
	for detail, code := range map[string]string{`{}`: "no_events", `null`: "no_events", `"text"`: "syntax"} {
		f.succeed(eventBridge(detail))
		f.want("jobs/event-1.json", code)
	}
}

func TestUnknownEventsFail(t *testing.T) {
	f := newFixture(t)
	for _, payload := range []string{
		``, `null`, `"[[1,2]]"`, `{}`, `{"id":"x"}`, `{"Records":[]}`, `{"Records":[{"EventSource":"aws:sns"}]}`,
		`{"Records":[{"eventSource":"aws:sqs"},{"eventSource":"aws:s3"}]}`, `{"version":"2.0","rawPath":"/","body":"[[1,2]]"}`,
		strings.Replace(eventBridge(example), "Longest", "Shortest", 1), strings.TrimSuffix(eventBridge(example), "}"),
	} {
		f.fail(payload)
	}
}

func TestRefusedWriteFailsTheInvocation(t *testing.T) {
	f := newFixture(t)
	f.inject("PUT /results", 0, refuseWith(http.StatusForbidden, "AccessDenied"))
	f.fail(`{"id":"a","events":` + example + "}")
	f.fail(eventBridge(`{"events":[[1]]}`))
	f.fail(f.upload("log", example, "1", nil))

	f = newFixture(t)
	f.worker.ResultsBucket = ""
	f.fail(eventBridge(example))
}

func TestSQS(t *testing.T) {
	const testEvent = `{"Service":"Amazon S3","Event":"s3:TestEvent","Bucket":"input"}`
	f := newFixture(t)
	f.succeed(testEvent)
	f.inject("PUT /results/jobs/m1", 0, refuseWith(http.StatusServiceUnavailable, "SlowDown"))
	f.wantFailures(sqs("jobs", "not JSON, at all", example, `{"id":"mine","events":[[4,2]]}`, testEvent, f.upload("log", example, "1", nil), `{"events":[[1,`), "m1")
	f.want("jobs/m0.json", `"syntax"`)
	f.want("jobs/mine.json", `"button":4`)
	f.want("jobs/m3.json")
	f.want("uploads/log.json", `"button":1`)
	f.want("jobs/m5.json", `"syntax"`)
}

func TestFIFOStopsAtTheFirstFailure(t *testing.T) {
	f := newFixture(t)
	f.inject("PUT /results/jobs/m2", 0, refuseWith(http.StatusInternalServerError, "InternalError"))
	f.wantFailures(sqs("jobs.fifo", example, "[[1]]", example, example), "m2", "m3")
	f.want("jobs/m0.json", `"button":1`)
	f.want("jobs/m1.json", `"invalid_event"`)
	f.want("jobs/m3.json")
}

func TestLogsHoldNoKeys(t *testing.T) {
	f := newFixture(t)
	f.succeed(`[["hunter2",1]]`)
	f.succeed(`[[1,"hunter2"]]`)
	f.wantFailures(sqs("jobs", "hunter2", f.upload("hunter2", "hunter2,1", "1", nil)))
	if log := f.log.String(); strings.Contains(log, "hunter2") || strings.Count(log, `"code":`) != 4 {
		t.Errorf("logged %s", log)
	}
}
