package worker

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/go-faster/jx"

	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/solve"
)

const (
	idRule = `"id" must be a string of 1 to 128 letters, digits, dots, dashes and underscores that starts with a letter or digit`

	maxResponse = 6 << 20 // That is Lambda's limit.
)

// direct returns a job's outcome, and stores it too if the job has an id.
func (in invocation) direct(ctx context.Context, job *envelope) ([]byte, error) {
	id := job.text("id")
	if job.has("id") && !isValidID(id) {
		return nil, errNowhereToStore
	}
	encoded, err := in.runJob(ctx, job, id, maxResponse+1)
	if len(encoded) <= maxResponse {
		return encoded, err
	}
	advice := "give the job an id, or upload the log, and read the outcome from the results bucket"
	if job.has("id") {
		advice = "it is stored whole at " + jobKey(id) + " in the results bucket"
	}
	refusal := problem.TooLarge.Because("the outcome is over the 6 MiB that Lambda can return").Advise("%s", advice)
	return json.Marshal(solve.Outcome{Error: refusal})
}

// storeJob stores a job's outcome under its id, or else under its carrier's.
func (in invocation) storeJob(ctx context.Context, job *envelope, carrierID string) error {
	id := job.text("id")
	if !isValidID(id) {
		id = carrierID
	}
	if !isValidID(id) {
		return errNowhereToStore
	}
	_, err := in.runJob(ctx, job, id, 0)
	return err
}

func jobKey(id string) string { return "jobs/" + id + ".json" }

// runJob returns up to most bytes of the outcome's JSON, having stored it unless id is empty.
func (in invocation) runJob(ctx context.Context, job *envelope, id string, most int64) ([]byte, error) {
	began := time.Now()
	outcome, err := in.solveJob(ctx, job)
	if err != nil {
		return nil, err
	}
	encoded, err := outcome.encode()
	if err != nil {
		return nil, err
	}
	defer encoded.Close()
	if id != "" {
		if err := in.put(ctx, s3.PutObjectInput{Key: new(jobKey(id))}, encoded); err != nil {
			return nil, fmt.Errorf("storing the outcome: %w", withoutNames(err))
		}
	}
	in.logOutcome(ctx, "job", slog.String("id", id), outcome.Outcome, began)
	return io.ReadAll(io.LimitReader(encoded.Reader(), most))
}

func (in invocation) solveJob(ctx context.Context, job *envelope) (outcome storedOutcome, err error) {
	var result *solve.Result
	options := job.options
	options.Gate = in.Gate
	err = job.check()
	switch {
	case err != nil:
	case !job.isOnUpload():
		options.InJob = true
		result, err = solve.Solve(ctx, bytes.NewReader(job.raw), options)
	case in.InputBucket == "":
		err = errors.New("the upload can't be read: INPUT_BUCKET is not set")
	default:
		from := source{Bucket: in.InputBucket, Key: job.text("upload")}
		solveLog := func(log *download) (*solve.Result, error) { return solve.Solve(log.ctx, log, options) }
		return in.solveUpload(ctx, from, solveLog)
	}
	outcome.Outcome, err = solve.OutcomeOf(result, err)
	// A log's events may have any members, so only a refusal tells a batch from a log.
	if outcome.Error != nil && job.isBatch() {
		return outcome, errBatch
	}
	return outcome, err
}

// isOnUpload reports whether a job's log is an upload. One that it brings along comes first.
func (e *envelope) isOnUpload() bool { return !e.hasLog && e.has("upload") }

// check refuses what is no job, or has wrong options.
func (e *envelope) check() error {
	const example = `send one like {"events":[[1,2],[2,5]]} or {"upload":"keys.csv"}`
	isJob := e.kind == job
	isBroken := e.broken && len(e.raw) > 0
	switch {
	case e.has("id") && !isValidID(e.text("id")):
		return problem.InvalidOption.Because(`the job's "id" can't name an outcome`).Advise(idRule)
	case !isJob && isBroken:
		return problem.Syntax.Because("the job is not a JSON object or array").Advise(example)
	case !isJob:
		return problem.NoEvents.Because(`the job has no "events"`).Advise(example)
	case e.isOnUpload():
		return cmp.Or(e.checkUpload(), e.optionsErr)
	}
	return e.optionsErr
}

// checkUpload refuses a job that does not name exactly one upload.
func (e *envelope) checkUpload() error {
	switch key := e.text("upload"); {
	case e.hasMore:
		return problem.Syntax.Because("the job names a second upload, or has more after its end").
			Advise("jobs are read one at a time")
	case key == "", len(key) > maxKey:
		return problem.InvalidOption.Because(`"upload" must be the key of an object in the input bucket`).
			Advise(`give one such as "study/p1.csv"`)
	case e.strayOption != "":
		return problem.InvalidOption.Because(`%q stands beside "upload"`, e.strayOption).
			Advise(`put it in the job's "options"`)
	}
	return nil
}

func setOptions(options *solve.Options, object jx.Raw) error {
	if object.Type() != jx.Object {
		return problem.InvalidOption.Because(`"options" must be an object`).Advise(`give one such as {"start":"first"}`)
	}
	return jx.DecodeBytes(object).Obj(func(d *jx.Decoder, name string) error {
		if definition, _ := option.Find(option.Name(name)); definition.MayRepeat() && d.Next() == jx.Array {
			return d.Arr(func(d *jx.Decoder) error { return setOption(options, name, d) })
		}
		return setOption(options, name, d)
	})
}

// setOption takes numbers and booleans as they are spelled, so no digit is lost.
func setOption(options *solve.Options, name string, d *jx.Decoder) error {
	switch d.Next() {
	case jx.Null:
		return d.Null()
	case jx.String:
		text, _ := d.Str() // The syntax was checked by decodeEnvelope.
		return options.Set(option.Name(name), text)
	case jx.Number, jx.Bool:
		spelled, _ := d.Raw()
		return options.Set(option.Name(name), strings.TrimSpace(spelled.String()))
	}
	return problem.InvalidOption.Because("the option %s has a value that no option takes", problem.Quote(name)).
		Advise("give a string, a number or a boolean")
}

func isValidID(id string) bool {
	const alphanumeric = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	const longestID = 128 // That holds any UUID or message id, and leaves the key of its outcome short.
	if id == "" || len(id) > longestID {
		return false
	}
	return strings.Contains(alphanumeric, id[:1]) && strings.Trim(id, alphanumeric+"._-") == ""
}
