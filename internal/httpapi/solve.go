package httpapi

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"slices"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/solve"
)

const (
	// maxBody is Lambda's limit for an event, so that a server of one's own refuses what AWS would.
	maxBody = 6 << 20
	// maxUnzipped is about what a function reads in the time that API Gateway waits, however the rows are written.
	maxUnzipped = 64 << 20

	// maxAnswer is Lambda's limit for a response, less room for its headers.
	maxAnswer = 6<<20 - 1024

	// timeToRefuse is kept back from the deadline, at which Lambda stops the function with no answer.
	timeToRefuse = time.Second
)

func (h Handler) serveSolve(w http.ResponseWriter, r *http.Request) response {
	body, isZipped := peekAt(http.MaxBytesReader(w, r.Body, maxBody))
	work := func(ctx context.Context, body io.Reader) (response, error) {
		return h.answer(ctx, r.URL.RawQuery, body, isZipped)
	}
	answer, err := h.Local.inTurn(r.Context(), body, work)
	switch _, overLimit := errors.AsType[*http.MaxBytesError](err); {
	case err == nil:
		return answer
	case overLimit && isZipped:
		return refuse(h.tooLarge("the body is over 6 MiB"))
	case overLimit:
		return refuse(h.tooLarge("the body is over 6 MiB", problem.Advice{Text: "gzip it"}))
	case errors.Is(err, os.ErrDeadlineExceeded):
		return refuse(h.tooLarge("the body came too slowly to arrive in time"))
	case errors.Is(err, context.DeadlineExceeded):
		return refuse(h.tooLarge("the log could not be read to its end in the time that a request has"))
	}
	return refuse(problem.Syntax.Because("the body was cut short or wrongly encoded on its way").
		Advise("send it again"))
}

// answer returns an error only if the body could not be read to its end.
func (h Handler) answer(ctx context.Context, query string, body io.Reader, isZipped bool) (response, error) {
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(-min(timeToRefuse, time.Until(deadline)/4)))
		defer cancel()
	}
	outcome, err := solve.OutcomeOf(h.solve(ctx, query, body, isZipped))
	if err != nil {
		return response{}, err
	}
	if outcome.Error != nil {
		// A client that is still sending would see a reset, not the refusal.
		_, err = io.Copy(io.Discard, body)
		return refuse(outcome.Error), err
	}
	return h.encode(outcome), nil
}

func (h Handler) encode(outcome solve.Outcome) response {
	var encoded answerBuffer
	if solve.Encode(&encoded, outcome) != nil {
		return refuse(h.tooLarge("the answer is over the 6 MiB that a response can hold",
			problem.Advice{Text: "ask for fewer groups", Option: option.By}))
	}
	answer := success("application/json", append(encoded.text, '\n'))
	answer.count = outcome.Count
	return answer
}

// tooLarge returns a refusal that ends with the way that has no limit.
func (h Handler) tooLarge(fact string, advice ...problem.Advice) *problem.Problem {
	refusal := problem.TooLarge.Because("%s", fact)
	refusal.Advice = advice
	if h.Local != nil {
		return refusal.Advise("the longpush command takes a log of any size")
	}
	return refusal.Advise("the input bucket takes an upload of any size")
}

// peekAt waits for a body's first bytes, and returns all of it.
func peekAt(body io.Reader) (whole io.Reader, isZipped bool) {
	const headSize = 2
	buffered := bufio.NewReaderSize(body, headSize)
	head, _ := buffered.Peek(headSize) // An error comes again with the next read.
	return buffered, rows.IsZipped(head)
}

func (h Handler) solve(ctx context.Context, query string, body io.Reader, isZipped bool) (*solve.Result, error) {
	var options solve.Options
	if err := options.SetQuery(query); err != nil {
		return nil, err
	}
	if !isZipped {
		return solve.Solve(ctx, body, options)
	}
	// Unzipping is much quicker than solving, so a bomb costs least if its size
	// is found first. Damage is left for the solver to report.
	zipped, err := io.ReadAll(body)
	if err != nil {
		return nil, err
	}
	if trial, err := gzip.NewReader(bytes.NewReader(zipped)); err == nil && ctx.Err() == nil {
		if size, _ := io.CopyN(io.Discard, trial, maxUnzipped+1); size > maxUnzipped {
			return nil, h.tooLarge("the body unzips to over 64 MiB")
		}
	}
	return solve.Solve(ctx, bytes.NewReader(zipped), options)
}

// answerBuffer takes as much as Lambda can return, where a body is a JSON string.
type answerBuffer struct {
	text    []byte
	escapes int
}

func (a *answerBuffer) Write(p []byte) (int, error) {
	a.escapes += bytes.Count(p, []byte(`"`)) + bytes.Count(p, []byte(`\`))
	if len(a.text)+len(p)+a.escapes > maxAnswer {
		return 0, io.ErrShortWrite
	}
	a.text = append(slices.Grow(a.text, len(p)+len("\n")), p...)
	return len(p), nil
}
