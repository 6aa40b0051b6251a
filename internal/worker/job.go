package worker

import (
	"bytes"
	"context"
	"encoding/json"
	"log/slog"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/go-faster/jx"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/solve"
)

const idRule = `"id" must be a string of 1 to 128 letters, digits, dots, dashes and underscores that starts with a letter or digit`

// direct returns a job's outcome, and stores it too if the job has an id.
func (in invocation) direct(ctx context.Context, job *envelope) ([]byte, error) {
	if job.hasID && !isValidID(job.id) {
		return nil, errNowhereToStore
	}
	return in.runJob(ctx, job, job.id)
}

// storeJob stores a job's outcome under its id, or else under its carrier's.
func (in invocation) storeJob(ctx context.Context, job *envelope, carrierID string) error {
	id := job.id
	if !isValidID(id) {
		id = carrierID
	}
	if !isValidID(id) {
		return errNowhereToStore
	}
	_, err := in.runJob(ctx, job, id)
	return err
}

// runJob returns the outcome's JSON, having stored it unless id is empty.
func (in invocation) runJob(ctx context.Context, job *envelope, id string) ([]byte, error) {
	began := time.Now()
	outcome, err := solve.OutcomeOf(solveJob(job))
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(outcome)
	if err == nil && id != "" {
		err = in.put(ctx, s3.PutObjectInput{Key: new("jobs/" + id + ".json")}, encoded)
	}
	if err != nil {
		return nil, err
	}
	in.logOutcome(ctx, "job", slog.String("id", id), outcome, began)
	return encoded, nil
}

func solveJob(job *envelope) (*solve.Result, error) {
	switch {
	case job.hasID && !isValidID(job.id):
		return nil, problem.New(problem.InvalidOption, idRule)
	case !job.isJob && job.broken && len(job.raw) > 0:
		return nil, problem.New(problem.Syntax, `the job is not a JSON object or array; send one like {"events":[[1,2],[2,5]]}`)
	case !job.isJob:
		return nil, problem.New(problem.NoEvents, `the job has no "events"; send one like {"events":[[1,2],[2,5]]}`)
	}
	options := solve.Options{InJob: true}
	for _, object := range job.options {
		if err := setOptions(&options, object); err != nil {
			return nil, err
		}
	}
	return solve.Solve(bytes.NewReader(job.raw), options)
}

// setOptions takes numbers and booleans as they are spelled, so no digit is lost.
func setOptions(options *solve.Options, object jx.Raw) error {
	if object.Type() != jx.Object {
		return problem.New(problem.InvalidOption, `"options" must be an object, such as {"start":"first"}`)
	}
	return jx.DecodeBytes(object).Obj(func(d *jx.Decoder, name string) error {
		value, err := d.Raw()
		if err != nil {
			return err
		}
		switch value.Type() {
		case jx.String:
			return options.Set(name, stringOf(value))
		case jx.Number, jx.Bool:
			return options.Set(name, strings.TrimSpace(value.String()))
		case jx.Null:
			return nil
		default:
			return problem.New(problem.InvalidOption, "the option "+problem.Quote(name)+" must be a string, a number or a boolean")
		}
	})
}

func isValidID(id string) bool {
	const alphanumeric = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	return 1 <= len(id) && len(id) <= 128 && strings.Contains(alphanumeric, id[:1]) && strings.Trim(id, alphanumeric+"._-") == ""
}
