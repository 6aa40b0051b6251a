package worker_test

import (
	"crypto/md5"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/longpush/longpush/internal/cases"
)

// asJob puts the case's options into its document.
func asJob(c cases.Case) string {
	job := strings.TrimSpace(c.Text)
	if len(c.Options) == 0 {
		return job
	}
	if strings.HasPrefix(job, "[") {
		job = `{"events":` + job + "}"
	}
	options, _ := json.Marshal(c.Options)
	return `{"options":` + string(options) + "," + job[1:]
}

func TestCasesAsJobs(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, c := range cases.All(t) {
		if !c.IsJob {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			c.Verify(t, func(c cases.Case) []byte { return []byte(f.succeed(asJob(c))) })
			job := asJob(c)
			f.wantFailures(sqs("jobs", job))
			c.Check(t, []byte(f.stored("jobs/m0.json")))
			if json.Valid([]byte(job)) {
				f.succeed(eventBridge(job))
				c.Check(t, []byte(f.stored("jobs/event-1.json")))
			}
		})
	}
}

func TestCasesAsJobsOnUploads(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	cases.Run(t, func(t *testing.T, c cases.Case) {
		f.put("input", "log", string(c.Input()), map[string]string{"Start": "not the job's"})
		c.Verify(t, func(c cases.Case) []byte {
			options, _ := json.Marshal(c.Options)
			return []byte(f.succeed(`{"upload":"log","options":` + string(options) + "}"))
		})
	})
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

func TestJobsThatReachSQSThroughOtherServices(t *testing.T) {
	job := `{"events":` + example + "}"
	for body, key := range map[string]string{
		eventBridge(job):                    "jobs/event-1.json",
		sns(job):                            "jobs/topic-1.json",
		sns(eventBridge(job)):               "jobs/event-1.json",
		sns(`{"id":"mine","upload":"log"}`): "jobs/mine.json",
		sns(newFixture(t).upload("log", example, "1", nil)): "uploads/log.json",
	} {
		f := newFixture(t)
		f.put("input", "log", example, nil)
		f.wantFailures(sqs("jobs", body))
		f.want(key, `"button":1`)
		f.want("jobs/m0.json")
	}
}

func TestEnvelopeOfAnotherKindFailsItsMessage(t *testing.T) {
	f := newFixture(t)
	otherEvent := strings.Replace(eventBridge(example), "Longest", "Shortest", 1)
	for _, body := range []string{
		otherEvent, sns(otherEvent), sqs("jobs", example), sns(sns(sns(sns(example)))),
		strings.Replace(sns(example), "Notification", "SubscriptionConfirmation", 1),
		`{"Records":[{"eventSource":"aws:dynamodb"}]}`,
		`{"version":"1.0","requestContext":{"condition":"RetriesExhausted"},"requestPayload":` + example + "}",
	} {
		f.wantFailures(sqs("jobs", body, example), "m0")
	}
	if stored := f.count("PUT /results"); stored != f.count("PUT /results/jobs/m1") {
		t.Errorf("%d outcomes were stored, some for envelopes", stored)
	}
}

func TestArrayOfJobsOrRecordsFails(t *testing.T) {
	f := newFixture(t)
	records := strings.TrimSuffix(strings.TrimPrefix(sqs("jobs", example, example), `{"Records":`), "}")
	for _, batch := range []string{
		records, `[{"events":` + example + "}]", ` [ {"upload":"a"}, {"upload":"b"} ]`, "[" + eventBridge(example) + "]", "[" + sns(example) + "]",
	} {
		f.fail(batch)
		f.wantFailures(sqs("jobs", batch), "m0")
	}
	for log, want := range map[string]string{
		`[{"key":"a","time":3,"eventSource":"keyboard","upload":"x"}]`: `"button":"a"`,
		`[{"key":"a"}]`: `"missing_column"`,
	} {
		if got := f.succeed(log); !strings.Contains(got, want) {
			t.Errorf("%s: want %s in %s", log, want, got)
		}
	}
}

func TestSecondJobInAMessageIsNotDropped(t *testing.T) {
	f := newFixture(t)
	f.put("input", "a", example, nil)
	for _, second := range []string{`}{"upload":"b"}`, "}\n" + `{"events":[[1,2]]}`, `},{"upload":"b"}`, `,"upload":"a"}`, "}\n{"} {
		f.wantFailures(sqs("jobs", `{"upload":"a"`+second))
		f.want("jobs/m0.json", `"syntax"`, "one at a time")
	}
	f.wantFailures(sqs("jobs", `{"upload":"a"} `+"\r\n"))
	f.want("jobs/m0.json", `"button":1`)
	f.wantFailures(sqs("jobs", eventBridge(example)+eventBridge(example), sns(example)+"\n"+sns(example)), "m0", "m1")
}

func TestJobOnAnUpload(t *testing.T) {
	f := newFixture(t)
	f.put("input", "a b/é.csv", example, nil)
	source := fmt.Sprintf(`"source":{"bucket":"input","key":"a b/é.csv","etag":"%x"}}`, md5.Sum([]byte(example)))
	if got := f.succeed(`{"upload":"a b/é.csv","id":"mine"}`); got != `{"button":1,"duration":6,"position":3,"count":4,`+source || got != f.stored("jobs/mine.json") {
		t.Errorf("returned %s, and stored %s", got, f.stored("jobs/mine.json"))
	}
	f.want("uploads/a b/é.csv.json")
	f.succeed(eventBridge(`{"upload":"a b/é.csv","options":{"max":5}}`))
	f.want("jobs/event-1.json", `"button":3`, source)
	for job, want := range map[string]string{
		`{"upload":"gone"}`:                       `"not_found"`,
		`{"upload":""}`:                           `"invalid_option"`,
		`{"upload":["a"]}`:                        `"invalid_option"`,
		`{"upload":"a b/é.csv","top":2}`:          `put it in the job's`,
		`{"upload":"gone","events":[[7,2]]}`:      `{"button":7,"duration":2,"position":0,"count":1}`,
		`{"upload":"gone","options":{"by":[{}]}}`: `"invalid_option"`,
	} {
		if got := f.succeed(job); !strings.Contains(got, want) {
			t.Errorf("%s: want %s in %s", job, want, got)
		}
	}
	f.inject("GET /input", 0, refuseWith(http.StatusForbidden, "AccessDenied"))
	f.fail(`{"upload":"a b/é.csv"}`)
}

func TestHungWriteIsTriedAgain(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.timeout = 4 * time.Second
	f.inject("PUT /results/jobs/m0", 1, hang)
	f.inject("PUT /results/jobs/m1", 0, hang)
	f.wantFailures(sqs("jobs", example, example, example), "m1")
	f.want("jobs/m0.json", `"button":1`)
	f.want("jobs/m2.json", `"button":1`)

	f.succeed(f.upload("log", "old,1", "1", nil))
	f.inject("GET /results", 1, hang)
	f.succeed(f.upload("log", "new,1", "2", nil))
	f.want("uploads/log.json", `"button":"new"`)
}

// What is allocated in all bounds what is held at once.
func TestPayloadsTakeLittleMemory(t *testing.T) {
	f := newFixture(t)
	const size = 6 << 20
	many := func(item string) string { return strings.Repeat(item, size/len(item)-10) }
	for _, payload := range []string{
		`{"events":[[1,2]],"records":[` + many("{},") + "{}]}",
		`{"records":[` + many("0,") + "0]}",
		`{"events":[[1,2]],"options":{"where":[` + many("null,") + "null]}}",
		`{"events":[[1,2]],` + many(`"options":{},`) + `"a":1}`,
		sqs("jobs", `{"records":[`+many("{},")+"{}]}"),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _ = f.invoke(payload) // some are no jobs
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 100<<20 {
			t.Errorf("%.50s took %d MiB", payload, (after.TotalAlloc-before.TotalAlloc)>>20)
		}
	}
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

func TestFailuresNameNoUpload(t *testing.T) {
	for name, inject := range map[string]fault{
		"a broken connection": func(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) },
		"a message of S3's": func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
			w.WriteHeader(http.StatusForbidden)
			fmt.Fprintf(w, "<Error><Code>AccessDenied</Code><Message>not authorized on %s</Message></Error>", r.URL.Path)
		},
	} {
		for _, request := range []string{"GET /input", "PUT /results", "GET /results"} {
			f := newFixture(t)
			f.succeed(f.upload("hunter2", example, "1", nil))
			f.inject(request, 0, inject)
			notification := f.upload("hunter2", example, "2", nil)
			f.wantFailures(sqs("jobs", notification), "m0")
			if _, err := f.invoke(notification); err == nil || strings.Contains(err.Error()+f.log.String(), "hunter2") {
				t.Errorf("%s on %s gave %v, and logged %s", name, request, err, f.log.String())
			}
		}
	}
}

func TestRefusalsAreLoggedAsWarnings(t *testing.T) {
	f := newFixture(t)
	for payload, want := range map[string]string{
		example:                        `"level":"INFO","msg":"job","id":"","code":"ok"`,
		eventBridge(`[[1,9],[2,5]]`):   `"level":"WARN","msg":"job","id":"event-1","code":"unsorted"`,
		f.upload("log", "", "0A", nil): `"level":"WARN","msg":"upload","sequencer":"0A","code":"no_events"`,
	} {
		f.log.Reset()
		if f.succeed(payload); !strings.Contains(f.log.String(), want) {
			t.Errorf("%s logged %s", payload, f.log.String())
		}
	}
}
