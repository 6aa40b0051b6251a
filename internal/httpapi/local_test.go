package httpapi

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"strings"
	"testing"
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
		local := NewLocal(time.Second, time.Minute)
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
	study := []byte("id,key,time\nfirst,a,0\nfirst,a,1\n")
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
		local := NewLocal(time.Hour, time.Minute)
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
		local := NewLocal(time.Second, time.Minute)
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

// The server ends a request's context when its body fails, which is no sign of being busy.
func TestIdleServerNamesWhyABodyDidNotArrive(t *testing.T) {
	server := httptest.NewUnstartedServer(Handler{Log: slog.New(slog.DiscardHandler), Local: NewLocal(time.Minute, time.Minute)})
	server.Config.ReadTimeout = 500 * time.Millisecond
	server.Start()
	defer server.Close()
	for want, isCut := range map[string]bool{"cut short": true, "too slowly": false} {
		connection, err := new(net.Dialer).DialContext(t.Context(), "tcp", server.Listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(connection, "POST %s HTTP/1.1\r\nHost: test\r\nContent-Length: 100\r\n\r\n1,2\n", SolvePath)
		if isCut {
			_ = connection.(*net.TCPConn).CloseWrite()
		}
		if response, _ := io.ReadAll(connection); !strings.Contains(string(response), want) {
			t.Errorf("want %q in %s", want, response)
		}
		connection.Close()
	}
}

// endless is a log that takes a millisecond for each row.
type endless struct{}

func (endless) Read(p []byte) (int, error) {
	time.Sleep(time.Millisecond)
	return copy(p, "1,2\n"), nil
}

func TestLogIsRefusedShortlyBeforeTheDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 29*time.Second)
		defer cancel()
		response := httptest.NewRecorder()
		Handler{Log: slog.New(slog.DiscardHandler)}.ServeHTTP(response, httptest.NewRequestWithContext(ctx, http.MethodPost, SolvePath, endless{}))
		if response.Code != http.StatusRequestEntityTooLarge || !strings.Contains(response.Body.String(), "upload") || ctx.Err() != nil {
			t.Errorf("got %s (%v)", response.Body, ctx.Err())
		}
	})
}

func TestALargeAnswersFileIsClosedWithIt(t *testing.T) {
	work := func(context.Context, io.Reader) (response, error) {
		return success("text/plain", make([]byte, inMemory+1)), nil
	}
	answer, err := NewLocal(time.Second, time.Minute).inTurn(t.Context(), strings.NewReader(""), work)
	if err != nil || answer.close == nil {
		t.Fatalf("the answer can't be closed (%v)", err)
	}
	answer.close()
	if _, err := io.ReadAll(answer.body); !errors.Is(err, os.ErrClosed) {
		t.Errorf("reading on gave %v", err)
	}
}

func TestALocalRequestHasADeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		work := func(ctx context.Context, _ io.Reader) (response, error) {
			<-ctx.Done()
			return response{}, ctx.Err()
		}
		_, err := NewLocal(time.Second, time.Minute).inTurn(t.Context(), strings.NewReader(""), work)
		if !errors.Is(err, context.DeadlineExceeded) || time.Since(began) != time.Minute {
			t.Errorf("got %v after %v", err, time.Since(began))
		}
	})
}

func TestAnAnswersEscapesCountTowardsLambdasLimit(t *testing.T) {
	for _, escaped := range []string{`"`, `\`} {
		var answer answerBuffer
		if _, err := answer.Write(bytes.Repeat([]byte(escaped), maxAnswer/2)); err != nil {
			t.Errorf("half the limit of %s does not fit", escaped)
		}
		if _, err := answer.Write([]byte(escaped)); err == nil {
			t.Errorf("more of %s fit", escaped)
		}
	}
}
