package worker_test

import (
	"bytes"
	"compress/gzip"
	"crypto/md5"
	"crypto/sha256"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/longpush/longpush/internal/cases"
)

// longLog is a table of about a megabyte, which a lost or repeated byte would change.
var longLog, longAnswer = func() (string, string) {
	var log strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&log, "%d,%d\n", i%97+1, 3*i)
	}
	return log.String() + "0,400000\n", `{"button":0,"duration":100003,"position":100000,"count":100001,`
}()

func TestCasesAsUploads(t *testing.T) {
	t.Parallel()
	f, sequencer := newFixture(t), 0
	cases.Run(t, func(t *testing.T, c cases.Case) {
		ask := func(metadata map[string]string) []byte {
			sequencer++
			f.succeed(f.upload("log", string(c.Input()), fmt.Sprintf("%X", sequencer), metadata))
			return []byte(f.stored("uploads/log.json"))
		}
		c.Verify(t, func(c cases.Case) []byte { return ask(map[string]string{"Query": c.Query()}) })

		// Each option in a header of its own, and the repeats in the query.
		metadata, repeats := map[string]string{}, url.Values{}
		for name, values := range c.Options {
			if metadata[name] = values[0]; len(values) > 1 {
				delete(metadata, name)
				repeats[name] = values
			}
		}
		metadata["Query"] = repeats.Encode()
		c.Check(t, ask(metadata))
	})
}

// Outcomes outlive the code that stored them, so their spelling is pinned here.
func TestStoredFormat(t *testing.T) {
	f := newFixture(t)
	for log, want := range map[string]string{
		example: `{"button":1,"duration":6,"position":3,"count":4,`,
		"":      `{"error":{"title":"Unprocessable Content","status":422,"code":"no_events","detail":"the log has no events; send at least one, such as [[1,2]]","fact":"the log has no events","advice":[{"text":"send at least one, such as [[1,2]]"}]},`,
	} {
		f.succeed(f.upload("log", log, "0A", nil))
		want += fmt.Sprintf(`"source":{"bucket":"input","key":"log","etag":"%x","sequencer":"0A"}}`, md5.Sum([]byte(log)))
		if got := f.stored("uploads/log.json"); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestKeys(t *testing.T) {
	f := newFixture(t)
	for _, key := range []string{"my log.csv", "a+b", "100%", "%41", "é/日本.csv", "a?b#c&d", strings.Repeat("k", 1011)} {
		f.succeed(f.upload(key, example, "1", nil))
		f.want("uploads/"+key+".json", `"button":1`)
	}
	tooLong := strings.Repeat("k", 1012)
	f.succeed(f.upload(tooLong, example, "1", nil))
	f.want(fmt.Sprintf("long-keys/%x.json", sha256.Sum256([]byte(tooLong))), `"button":1`, `"key":"`+tooLong+`"`)
}

func TestOptionThatS3Encoded(t *testing.T) {
	for name, value := range map[string]string{
		"sent as UTF-8":   mime.BEncoding.Encode("UTF-8", "phase=Ã\u009cbung"),
		"sent as Latin-1": mime.QEncoding.Encode("UTF-8", "phase=Übung"),
		"left as it was":  "phase=Übung",
	} {
		f := newFixture(t)
		f.succeed(f.upload(name, "key,time,phase\na,1,Übung\nb,2,Test\n", "1", map[string]string{"Except": value}))
		f.want("uploads/"+name+".json", `"count":1,"skipped":1`)
	}
}

func TestOutcomeThatIsNotStoredIsLoggedSo(t *testing.T) {
	f := newFixture(t)
	older := f.upload("log", "old,1", "1", nil)
	f.succeed(f.upload("log", "new,1", "2", nil))
	f.log.Reset()
	f.succeed(older)
	if log := f.log.String(); !strings.Contains(log, "not stored") || strings.Contains(log, `"ok"`) {
		t.Errorf("logged %s", log)
	}
}

func TestMetadataThatS3LeftOut(t *testing.T) {
	f := newFixture(t)
	f.inject("GET /input", 0, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		w.Header().Set("X-Amz-Missing-Meta", "1")
		next.ServeHTTP(w, r)
	})
	f.succeed(f.upload("answered", example, "1", nil))
	f.want("uploads/answered.json", `"button":1`, `"warnings":["S3 left out`)
	f.succeed(f.upload("refused", "Knopf,Wann\nx,1\n", "1", nil))
	f.want("uploads/refused.json", `"missing_column"`, "longpush-query")
}

func TestNotificationsThatNeedNoOutcome(t *testing.T) {
	f := newFixture(t)
	f.succeed(f.upload("folder/", "", "1", nil))
	f.succeed(strings.Replace(f.upload("log", example, "1", nil), "ObjectCreated:Put", "ObjectRemoved:Delete", 1))
	f.fail(strings.Replace(f.upload("log", example, "1", nil), `"input"`, `"results"`, 1))
	if requests := f.count(""); requests != 0 {
		t.Errorf("made %d requests", requests)
	}
}

func TestOneBadRecordDoesNotHoldUpTheOthers(t *testing.T) {
	f := newFixture(t)
	bad := `{"eventSource":"aws:s3","eventName":"ObjectCreated:Put","s3":{"object":{"key":"%zz"}}},`
	f.fail(strings.Replace(f.upload("log", example, "1", nil), "[", "["+bad, 1))
	f.want("uploads/log.json", `"button":1`)
}

func TestDeletedObject(t *testing.T) {
	f := newFixture(t)
	answered, unanswered := f.upload("answered", example, "1", nil), f.upload("unanswered", example, "1", nil)
	f.succeed(answered)
	_, err := f.backend.DeleteMulti("input", "answered", "unanswered")
	f.check(err)
	f.succeed(answered)
	f.succeed(unanswered)
	f.want("uploads/answered.json", `"button":1`)
	f.want("uploads/unanswered.json", `"not_found"`)
}

func TestFaultOfS3IsNeverAnOutcome(t *testing.T) {
	for name, inject := range map[string]fault{
		"denied":    refuseWith(http.StatusForbidden, "AccessDenied"),
		"no bucket": refuseWith(http.StatusNotFound, "NoSuchBucket"),
		"broken":    breakAfter(1000),
		"a wrong range": func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			r.Header.Del("Range")
			breakAfter(len(longLog)/2+1)(w, r, next)
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.inject("GET /input", 0, inject)
			f.fail(f.upload("log", longLog, "1", nil))
			f.want("uploads/log.json")
			if reads := f.count("GET /input"); reads > 6 {
				t.Errorf("read %d times", reads)
			}
		})
	}
}

func TestBrokenReadResumes(t *testing.T) {
	for _, size := range []int{0, 1, 70_001} {
		f, requests := newFixture(t), 0
		f.inject("GET /input", 5, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			want := fmt.Sprintf(`bytes=%d- "%x"`, requests*size, md5.Sum([]byte(longLog)))
			if got := r.Header.Get("Range") + " " + r.Header.Get("If-Match"); requests > 0 && got != want {
				t.Errorf("resumed with %s, want %s", got, want)
			}
			requests++
			breakAfter(size)(w, r, next)
		})
		f.succeed(f.upload("log", longLog, "1", nil))
		f.want("uploads/log.json", longAnswer)
	}
}

func TestObjectReplacedDuringTheReadIsNotSpliced(t *testing.T) {
	for _, checksIfMatch := range []bool{false, true} {
		f := newFixture(t)
		f.inject("GET /input", 1, sendBy(func(w io.Writer, body []byte, _ <-chan struct{}) {
			f.put("input", "log", longLog+"5,900000\n", nil)
			if checksIfMatch {
				f.inject("GET /input", 1, refuseWith(http.StatusPreconditionFailed, "PreconditionFailed"))
			}
			_, _ = w.Write(body[:1000])
		}))
		f.succeed(f.upload("log", longLog, "1", nil))
		f.want("uploads/log.json")
	}
}

func TestRepeatedAndLateNotifications(t *testing.T) {
	f := newFixture(t)
	const log = "a,100\nb,101\n"
	first := f.upload("log", log, "FF", nil)
	f.succeed(first)
	f.want("uploads/log.json", `"button":"a"`)

	// The same bytes with other options, and a sequencer that only looks smaller.
	second := f.upload("log", log, "0100", map[string]string{"Start": "first"})
	f.succeed(second)
	written := f.count("PUT /results")
	f.succeed(first)
	f.succeed(second)
	f.want("uploads/log.json", `"button":"b"`, `"sequencer":"0100"`)
	if attempts := f.count("PUT /results") - written; attempts != 2 {
		t.Errorf("%d writes, where each should have stopped at its first refusal", attempts)
	}
}

func TestNewerUploadFinishesDuringAnOlderOnesWrite(t *testing.T) {
	for _, stored := range []string{"", `{"source":{"sequencer":"1"}}`, "not an outcome"} {
		f := newFixture(t)
		overtake := func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			if _, err := f.invoke(f.upload("log", "new,1", "3", nil)); err != nil {
				t.Error(err)
			}
			next.ServeHTTP(w, r)
		}
		if stored == "" {
			f.inject("PUT /results", 1, overtake)
		} else {
			f.put("results", "uploads/log.json", stored, nil)
			f.inject("GET /results", 1, func(w http.ResponseWriter, r *http.Request, next http.Handler) {
				f.inject("PUT /results", 1, overtake)
				next.ServeHTTP(w, r)
			})
		}
		f.succeed(f.upload("log", "old,1", "2", nil))
		f.want("uploads/log.json", `"button":"new"`, `"sequencer":"3"`)
	}
}

func TestRacingWorkers(t *testing.T) {
	f := newFixture(t)
	var notifications []string
	for i := range 8 {
		notifications = append(notifications, f.upload("log", fmt.Sprint(i, ",1"), fmt.Sprint(i), nil))
	}
	var workers sync.WaitGroup
	for _, notification := range notifications {
		workers.Go(func() {
			if _, err := f.invoke(notification); err != nil {
				t.Error(err)
			}
		})
	}
	workers.Wait()
	f.want("uploads/log.json", `"button":7`, `"sequencer":"7"`)
}

func TestConflictingWritesAreRetriedButNotForever(t *testing.T) {
	f := newFixture(t)
	conflict := refuseWith(http.StatusConflict, "ConditionalRequestConflict")
	f.inject("PUT /results", 3, conflict)
	f.succeed(f.upload("log", example, "1", nil))
	f.want("uploads/log.json", `"button":1`)
	f.inject("PUT /results", 0, conflict)
	f.fail(f.upload("log", example, "2", nil))
}

// paced sends a number of bytes every 10 ms.
func paced(size int) fault {
	return sendBy(func(w io.Writer, body []byte, _ <-chan struct{}) {
		for part := range slices.Chunk(body, size) {
			if _, err := w.Write(part); err != nil {
				return
			}
			time.Sleep(10 * time.Millisecond)
		}
	})
}

func TestDeadline(t *testing.T) {
	const steady = 4000 // too slow to finish, but no crawl
	stall := sendBy(func(w io.Writer, body []byte, gone <-chan struct{}) {
		_, _ = w.Write(body[:min(len(body)/2, 200_000)])
		<-gone
	})
	run := func(name string, test func(f *fixture, notification string)) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t)
			f.timeout = 3 * time.Second
			test(f, f.upload("log", longLog, "1", nil))
		})
	}
	run("too large, then replayed with more time", func(f *fixture, notification string) {
		f.inject("GET /input", 1, paced(steady))
		f.succeed(notification)
		f.want("uploads/log.json", `"too_large"`, "WorkerTimeout")
		f.succeed(notification)
		f.want("uploads/log.json", longAnswer)
	})
	run("a small upload that unzips without end", func(f *fixture, _ string) {
		var member bytes.Buffer
		writer := gzip.NewWriter(&member)
		_, _ = writer.Write(bytes.Repeat([]byte("a,1\n"), 1<<20))
		f.check(writer.Close())
		f.succeed(f.upload("log", strings.Repeat(member.String(), 1000), "1", nil))
		f.want("uploads/log.json", `"too_large"`, "WorkerTimeout")
	})
	run("a message that had little time left is retried", func(f *fixture, notification string) {
		f.inject("PUT /results/jobs", 2, hang)
		f.inject("GET /input", 1, paced(steady))
		f.wantFailures(sqs("jobs", example, notification), "m1")
		f.want("uploads/log.json")
	})
	for name, inject := range map[string]fault{"stall": stall, "silence": hang} {
		run("one "+name, func(f *fixture, notification string) {
			f.inject("GET /input", 1, inject)
			f.succeed(notification)
			f.want("uploads/log.json", longAnswer)
		})
	}
	for name, inject := range map[string]fault{
		"stalls": stall, "silence": hang, "a crawl": paced(10),
		"a steady read, then a stall": sendBy(func(w io.Writer, body []byte, gone <-chan struct{}) {
			for part, ends := 0, time.Now().Add(1500*time.Millisecond); time.Now().Before(ends) && (part+1)*steady < len(body); part++ {
				_, _ = w.Write(body[part*steady:][:steady])
				time.Sleep(10 * time.Millisecond)
			}
			<-gone
		}),
		"a break, then a steady read": func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			if r.Header.Get("Range") == "" {
				breakAfter(1)(w, r, next)
			}
			paced(steady)(w, r, next)
		},
	} {
		run(name+" to the end", func(f *fixture, notification string) {
			f.inject("GET /input", 0, inject)
			f.fail(notification)
			f.want("uploads/log.json")
		})
	}
}
