package httpapi_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/longpush/longpush/internal/cases"
	"github.com/longpush/longpush/internal/httpapi"
)

const example = "[[1,2],[2,5],[3,9],[1,15]]"

// serve returns the response to a request, and what was logged.
func serve(t *testing.T, method, target string, body io.Reader) (*httptest.ResponseRecorder, string) {
	t.Helper()
	var log strings.Builder
	response := httptest.NewRecorder()
	httpapi.Handler{Log: slog.New(slog.NewJSONHandler(&log, nil))}.ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), method, target, body))
	return response, log.String()
}

func wantProblem(t *testing.T, response *httptest.ResponseRecorder, code, says string) {
	t.Helper()
	cases.Case{Want: map[string]json.RawMessage{"code": []byte(`"` + code + `"`)}, Says: says}.Check(t, response.Body.Bytes())
}

func TestQueries(t *testing.T) {
	for _, query := range []string{"start=%zz", "%zz=1", "start=1;strict=true", "start=1&start=2", "strict", "=1", "button="} {
		response, _ := serve(t, "POST", httpapi.SolvePath+"?"+query, strings.NewReader(example))
		wantProblem(t, response, "invalid_option", "")
	}
	for _, query := range []string{"", "&", "X-Amz-Signature=1&X-Amz-SignedHeaders=host;x-amz-date&start=0", "where=button%3D1"} {
		if response, _ := serve(t, "POST", httpapi.SolvePath+"?"+query, strings.NewReader(example)); response.Code != http.StatusOK {
			t.Errorf("%q: %s", query, response.Body)
		}
	}
}

func TestBodyLimits(t *testing.T) {
	padded := func(log string, size int) io.Reader {
		return strings.NewReader(log + strings.Repeat("\n", size-len(log)))
	}
	if response, _ := serve(t, "POST", httpapi.SolvePath, padded(example, 6<<20)); response.Code != http.StatusOK {
		t.Errorf("at the limit: %s", response.Body)
	}
	for _, body := range []io.Reader{padded(example, 6<<20+1), padded("[[1]]", 6<<20+1)} {
		response, _ := serve(t, "POST", httpapi.SolvePath, body)
		wantProblem(t, response, "too_large", "input bucket")
	}
}

func TestBodyThatBreaksGetsNoAnswer(t *testing.T) {
	response, _ := serve(t, "POST", httpapi.SolvePath, io.MultiReader(strings.NewReader("1,2\n"), iotest.ErrReader(io.ErrUnexpectedEOF)))
	wantProblem(t, response, "syntax", "cut short")
}

type panicking struct{}

func (panicking) Read([]byte) (int, error) { panic("the cause") }

func TestPanicIsLoggedAndHidden(t *testing.T) {
	response, log := serve(t, "POST", httpapi.SolvePath, panicking{})
	wantProblem(t, response, "internal", "")
	if response.Code != http.StatusInternalServerError || strings.Contains(response.Body.String(), "the cause") || !strings.Contains(log, "the cause") {
		t.Errorf("answered %d %s and logged %s", response.Code, response.Body, log)
	}
}

func TestOneLogLineWithoutTheCallersText(t *testing.T) {
	for target, want := range map[string]string{
		httpapi.SolvePath:                     `"status":200,"code":"ok","count":2,"micros":`,
		httpapi.SolvePath + "?start=hunter2":  `"status":400,"code":"invalid_option"`,
		httpapi.SolvePath + "?button=hunter2": `"status":422,"code":"missing_column"`,
		httpapi.SolvePath + "?strict=true":    `"status":422,"code":"out_of_range"`,
		"/hunter2":                            `"status":404,"code":"not_found"`,
	} {
		_, log := serve(t, "POST", target, strings.NewReader("hunter2,5\nb,6\n"))
		if !strings.Contains(log, want) || strings.Count(log, "\n") != 1 || strings.Contains(log, "hunter2") {
			t.Errorf("%s logged %s", target, log)
		}
	}
}

func TestPageAllowsOnlyItsOwnScriptAndStyle(t *testing.T) {
	response, _ := serve(t, "GET", "/", nil)
	policy, page := response.Header().Get("Content-Security-Policy"), response.Body.String()
	if !strings.HasPrefix(policy, "default-src 'none'; script-src 'sha256-") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
	if !strings.Contains(page, "class Chart") || !strings.Contains(page, "color-scheme") || strings.Contains(page, "innerHTML") {
		t.Error("the page lacks its script or style, or writes markup")
	}
}

func zipped(body io.Reader, level int) *bytes.Buffer {
	var out bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&out, level)
	_, _ = io.Copy(writer, body)
	_ = writer.Close()
	return &out
}

func serveLocally(ctx context.Context, local *httpapi.Local, query string, body io.Reader) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	httpapi.Handler{Log: slog.New(slog.DiscardHandler), Local: local}.ServeHTTP(response, httptest.NewRequestWithContext(ctx, "POST", httpapi.SolvePath+"?"+query, body))
	return response
}

func TestAdviceOnTooLargeFitsTheCase(t *testing.T) {
	manyGroups := []byte("id,key,time\n0,a,0\n")
	for i := range 70_000 {
		manyGroups = fmt.Appendf(manyGroups, "%d,a,1\n", i)
	}
	for name, c := range map[string]struct {
		body     []byte
		mayZipIt bool
	}{
		"a large body":               {bytes.Repeat([]byte("\n"), 7<<20), true},
		"a large zipped body":        {zipped(bytes.NewReader(make([]byte, 7<<20)), gzip.NoCompression).Bytes(), false},
		"a body that unzips":         {zipped(bytes.NewReader(make([]byte, 65<<20)), gzip.BestSpeed).Bytes(), false},
		"an answer of 70,000 groups": {manyGroups, false},
	} {
		onAWS, _ := serve(t, "POST", httpapi.SolvePath+"?by=id", bytes.NewReader(c.body))
		wantProblem(t, onAWS, "too_large", "input bucket")
		local := serveLocally(t.Context(), httpapi.NewLocal(time.Minute, time.Minute), "by=id", bytes.NewReader(c.body))
		wantProblem(t, local, "too_large", "longpush command")
		if strings.Contains(local.Body.String(), "bucket") || strings.Contains(onAWS.Body.String(), "gzip it") != c.mayZipIt {
			t.Errorf("%s: got %s and %s", name, onAWS.Body, local.Body)
		}
	}
}

func TestUnzippedLimitIsExact(t *testing.T) {
	atLimit := zipped(strings.NewReader(example+strings.Repeat(" ", 64<<20-len(example))), gzip.BestSpeed).Bytes()
	if response, _ := serve(t, "POST", httpapi.SolvePath, bytes.NewReader(atLimit)); response.Code != http.StatusOK {
		t.Errorf("at the limit: %s", response.Body)
	}
	response, _ := serve(t, "POST", httpapi.SolvePath, io.MultiReader(bytes.NewReader(atLimit), zipped(strings.NewReader("x"), gzip.BestSpeed)))
	wantProblem(t, response, "too_large", "unzips")
	response, _ = serve(t, "POST", httpapi.SolvePath, bytes.NewReader(atLimit[:100]))
	wantProblem(t, response, "syntax", "gzip")
}

func TestWorkStopsWhenTheClientHangsUp(t *testing.T) {
	ctx, hangUp := context.WithCancel(t.Context())
	hangUp()
	body := zipped(strings.NewReader(strings.Repeat("a,1\n", 1<<20)), gzip.BestSpeed)
	if response := serveLocally(ctx, nil, "", body); response.Code == http.StatusOK {
		t.Errorf("the log was read to its end: %s", response.Body)
	}
}
