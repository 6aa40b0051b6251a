package httpapi

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/solve"
)

const (
	maxBody     = 6 << 20
	maxUnzipped = 64 << 20
)

func serveSolve(w http.ResponseWriter, r *http.Request) response {
	body := http.MaxBytesReader(w, r.Body, maxBody)
	outcome, err := solve.OutcomeOf(solveRequest(r.URL.RawQuery, body))
	if outcome.Error != nil {
		// A client that is still sending would see a reset, not the refusal.
		_, err = io.Copy(io.Discard, body)
	}
	switch _, overLimit := errors.AsType[*http.MaxBytesError](err); {
	case overLimit:
		return refuse(problem.New(problem.TooLarge, "the body is over 6 MiB; gzip it, or upload it to the input bucket, which takes any size"))
	case err != nil:
		return refuse(problem.New(problem.Syntax, "the body was cut short or wrongly encoded on its way; send it again"))
	case outcome.Error != nil:
		return refuse(outcome.Error)
	}
	encoded, err := json.Marshal(outcome.Result)
	if err != nil {
		return fail(err)
	}
	answer := success("application/json", append(encoded, '\n'))
	answer.count = outcome.Count
	return answer
}

func solveRequest(query string, body io.Reader) (*solve.Result, error) {
	options := solve.Options{MaxUnzipped: maxUnzipped}
	// URL.Query would drop a malformed parameter without a word.
	for parameter := range strings.SplitSeq(query, "&") {
		rawName, rawValue, _ := strings.Cut(parameter, "=")
		name, nameErr := url.QueryUnescape(rawName)
		value, valueErr := url.QueryUnescape(rawValue)
		switch {
		case parameter == "" || strings.HasPrefix(strings.ToLower(name), "x-amz-"): // a presigned URL's
		case nameErr != nil || valueErr != nil || strings.Contains(parameter, ";"):
			return nil, problem.New(problem.InvalidOption, "the query parameter "+problem.Quote(parameter)+
				" can't be read; join parameters with &, and write % as %25 and ; as %3B")
		default:
			if err := options.Set(name, value); err != nil {
				return nil, err
			}
		}
	}
	return solve.Solve(body, options)
}
