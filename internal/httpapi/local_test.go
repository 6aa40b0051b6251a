package httpapi

import (
	"bytes"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"
)

// stalled is a caller that sends or reads nothing more until it is let go.
type stalled struct {
	*httptest.ResponseRecorder
	letGo <-chan struct{}
}

func (s stalled) Read([]byte) (int, error) {
	<-s.letGo
	return 0, io.EOF
}

func (s stalled) Write(p []byte) (int, error) {
	<-s.letGo
	return len(p), nil
}

func post(t *testing.T, local *Local, w http.ResponseWriter, query string, body io.Reader) {
	t.Helper()
	request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, SolvePath+"?"+query, body)
	Handler{Log: slog.New(slog.DiscardHandler), Local: local}.ServeHTTP(w, request)
}

func TestCallersThatStallInABodyHoldUpNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		local := NewLocal(time.Second)
		letGo := make(chan struct{})
		defer close(letGo)
		for range 30 {
			go post(t, local, httptest.NewRecorder(), "by=1", io.MultiReader(strings.NewReader("a,1\n"), stalled{letGo: letGo}))
		}
		synctest.Wait()
		response := httptest.NewRecorder()
		post(t, local, response, "by=1", strings.NewReader("a,1\n"))
		if response.Code != http.StatusOK {
			t.Error(response.Body)
		}
	})
}

func TestAnswersThatAreReadSlowlyTakeLittleMemory(t *testing.T) {
	study := []byte("id,key,time\n")
	for i := range 3000 { // for an answer of a megabyte
		study = fmt.Appendf(study, "%0250d,a,1\n", i)
	}
	inUse := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // the second empties the pools
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	synctest.Test(t, func(t *testing.T) {
		const callers = 20
		local := NewLocal(time.Hour)
		letGo := make(chan struct{})
		defer close(letGo)
		before := inUse()
		for range callers {
			go post(t, local, stalled{httptest.NewRecorder(), letGo}, "by=id", bytes.NewReader(study))
		}
		synctest.Wait()
		if each := (inUse() - before) / callers; each > 200<<10 {
			t.Errorf("each caller holds %d KiB", each>>10)
		}
	})
}

func TestRequestWithoutATurnIsRefusedAsBusy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		local := NewLocal(time.Second)
		if !local.turns.TryAcquire(turns) {
			t.Fatal("the turns are taken")
		}
		response := httptest.NewRecorder()
		post(t, local, response, "", strings.NewReader("a,1\n"))
		if response.Code != http.StatusServiceUnavailable || response.Header().Get("Retry-After") == "" {
			t.Errorf("got %d with %v", response.Code, response.Header())
		}
	})
}

func TestLocalBodyThatBreaksGetsNoAnswer(t *testing.T) {
	response := httptest.NewRecorder()
	post(t, NewLocal(time.Second), response, "", io.MultiReader(strings.NewReader("1,2\n"), iotest.ErrReader(io.ErrUnexpectedEOF)))
	if !strings.Contains(response.Body.String(), "cut short") {
		t.Error(response.Body)
	}
}
