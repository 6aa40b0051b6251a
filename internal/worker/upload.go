package worker

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"mime"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/solve"
)

// uploadOutcome is what is stored for an upload. Stored outcomes must stay
// readable: add members, but never rename or remove one.
type uploadOutcome struct {
	solve.Outcome
	Source source `json:"source"`

	// circumstantial marks an outcome that is due to when the upload was read,
	// not to what it holds.
	circumstantial bool
}

type source struct {
	Bucket    string `json:"bucket"`
	Key       string `json:"key"`
	ETag      string `json:"etag"`
	Sequencer string `json:"sequencer"`
}

// notification handles each upload, whatever becomes of the others.
func (in invocation) notification(ctx context.Context, event *envelope) error {
	var failures []error
	for _, record := range event.records {
		failures = append(failures, in.upload(ctx, record))
	}
	return errors.Join(failures...)
}

// upload reads the object as it is now, which may be newer than the one that
// the record speaks of. That is safe: the newest upload has a notification of
// its own, whose sequencer beats all others.
func (in invocation) upload(ctx context.Context, record record) error {
	began, object := time.Now(), record.S3.Object
	key, err := url.QueryUnescape(object.Key)
	from := source{Bucket: record.S3.Bucket.Name, Key: key, Sequencer: object.Sequencer}
	switch {
	case err != nil:
		return errors.New("the S3 notification's key is not form-encoded")
	case !strings.Contains(record.Name, "ObjectCreated"), strings.HasSuffix(key, "/") && object.Size == 0: // a folder marker
		return nil
	case from.Bucket == in.ResultsBucket:
		return errors.New("the S3 notification is from the results bucket, and answering it would loop")
	}
	which := slog.String("sequencer", from.Sequencer)
	outcome, err := in.solveUpload(ctx, from)
	if errors.Is(err, errReplaced) {
		in.Log.LogAttrs(ctx, slog.LevelInfo, "upload replaced while it was read", which)
		return nil
	}
	if err == nil {
		err = in.storeIfNewest(ctx, outcome)
	}
	if err == nil {
		in.logOutcome(ctx, "upload", which, outcome.Outcome, began)
	}
	return err
}

func (in invocation) solveUpload(ctx context.Context, from source) (uploadOutcome, error) {
	began := time.Now()
	client, err := in.S3()
	if err != nil {
		return uploadOutcome{}, err
	}
	ctx, cancel := context.WithDeadline(ctx, in.budget.readsEnd)
	defer cancel()
	log := &download{ctx: ctx, client: client, bucket: from.Bucket, key: from.Key, stall: in.budget.readStall}
	defer log.close()

	outcome := uploadOutcome{Source: from}
	if err = log.open(); err == nil {
		outcome.Source.ETag = strings.Trim(log.etag, `"`)
		outcome.Outcome, err = solve.OutcomeOf(solveDownload(log))
	}
	switch {
	case err == nil:
		return outcome, nil
	case errors.Is(err, errDeleted):
		outcome.Error = problem.New(problem.NotFound, "the object was deleted before it could be read; upload it again")
	case ctx.Err() != nil && log.ranWell() && in.budget.isFresh(began):
		outcome.Error = problem.New(problem.TooLarge, fmt.Sprintf(
			"only %d of the upload's %d bytes could be read within the function's timeout; "+
				"raise the stack's WorkerTimeout or WorkerMemory, then upload it again", log.offset, log.size))
	default:
		return outcome, fmt.Errorf("reading the upload: %w", err)
	}
	outcome.circumstantial = true
	return outcome, nil
}

func solveDownload(log *download) (*solve.Result, error) {
	var options solve.Options
	for _, header := range slices.Sorted(maps.Keys(log.metadata)) {
		name, ours := strings.CutPrefix(strings.ToLower(header), "longpush-")
		if !ours {
			continue
		}
		// S3 returns a value that is not ASCII as an RFC 2047 word.
		value, err := new(mime.WordDecoder).DecodeHeader(log.metadata[header])
		if err != nil {
			value = log.metadata[header]
		}
		if err := options.Set(name, value); err != nil {
			return nil, err
		}
	}
	return solve.Solve(log, options)
}
