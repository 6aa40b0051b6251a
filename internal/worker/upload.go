package worker

import (
	"cmp"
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
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/solve"
)

// notification handles each upload, whatever becomes of the others.
func (in invocation) notification(ctx context.Context, event *envelope) (firstErr error) {
	for record := range event.eachRecord {
		firstErr = cmp.Or(firstErr, in.upload(ctx, record))
	}
	return firstErr
}

// upload reads the object as it is now, which may be newer than the one that
// the record speaks of. That is safe: the newest upload has a notification of
// its own, whose sequencer beats all others.
func (in invocation) upload(ctx context.Context, record *record) error {
	began, object := time.Now(), record.S3.Object
	key, err := url.QueryUnescape(object.Key)
	from := source{Bucket: record.S3.Bucket.Name, Key: key, Sequencer: object.Sequencer}
	switch {
	case err != nil:
		return errors.New("the S3 notification's key is not form-encoded")
	case !strings.Contains(record.Name, "ObjectCreated"), strings.HasSuffix(key, "/") && object.Size == 0: // The second is the console's mark of a folder.
		return nil
	case from.Bucket == in.ResultsBucket:
		return errors.New("the S3 notification is from the results bucket, and answering it would loop")
	}
	which := slog.String("sequencer", from.Sequencer)
	outcome, err := in.solveUpload(ctx, from, in.solveWithMetadata)
	if err == nil {
		err = in.storeIfNewest(ctx, outcome)
	}
	switch {
	case errors.Is(err, errReplaced):
		in.Log.LogAttrs(ctx, slog.LevelInfo, "upload replaced while it was read", which)
		return nil
	case errors.Is(err, errSuperseded):
		in.Log.LogAttrs(ctx, slog.LevelInfo, "outcome not stored, since a newer one is there", which)
		return nil
	case err == nil:
		in.logOutcome(ctx, "upload", which, outcome.Outcome, began)
	}
	return err
}

type solver func(log *download) (*solve.Result, error)

// solveUpload opens an object for solveLog.
func (in invocation) solveUpload(ctx context.Context, from source, solveLog solver) (storedOutcome, error) {
	began := time.Now()
	ctx, cancel := context.WithDeadline(ctx, in.budget.readsEnd)
	defer cancel()
	log, err := in.download(ctx, from.Bucket, from.Key, in.budget.readStall)
	defer log.close()

	outcome := storedOutcome{Source: &from}
	if err == nil {
		from.ETag = strings.Trim(log.etag, `"`)
		outcome.Outcome, err = solve.OutcomeOf(solveLog(log))
	}
	switch {
	case err == nil:
		return outcome, nil
	case errors.Is(err, errDeleted):
		outcome.Error = problem.NotFound.Because("the input bucket has no object of that key, or it was deleted").
			Advise("upload it again")
	case ctx.Err() != nil && log.ranWell() && in.budget.isFresh(began):
		outcome.Error = problem.TooLarge.Because("the log could not be read to its end within the function's timeout, having fetched %d of the upload's %d bytes",
			log.offset, log.size).
			Advise("raise the stack's WorkerTimeout or WorkerMemory, then ask again")
	default:
		return outcome, fmt.Errorf("reading the upload: %w", err)
	}
	outcome.circumstantial = true
	return outcome, nil
}

const unsentMetadata = "S3 left out some of the upload's metadata, as it does with a value that it can't print, so an option may be missing"

const queryAdvice = "give the options as a URL query in longpush-query"

func (in invocation) solveWithMetadata(log *download) (*solve.Result, error) {
	options, err := optionsIn(log.metadata)
	if err != nil {
		return nil, err
	}
	options.Gate = in.Gate
	result, err := solve.Solve(log.ctx, log, options)
	if refusal, ok := errors.AsType[*problem.Problem](err); ok && log.unsent > 0 {
		refusal.Advise(unsentMetadata).Advise(queryAdvice)
	} else if err == nil && log.unsent > 0 {
		result.Warn(problem.Stating(unsentMetadata).Advising("", queryAdvice))
	}
	return result, err
}

func optionsIn(metadata map[string]string) (options solve.Options, err error) {
	for _, header := range slices.Sorted(maps.Keys(metadata)) {
		value := decodeMetadata(metadata[header])
		switch name, isOurs := strings.CutPrefix(strings.ToLower(header), "longpush-"); {
		case isOurs && name == "query":
			err = cmp.Or(err, options.SetQuery(strings.TrimPrefix(value, "?")))
		case isOurs:
			err = cmp.Or(err, options.Set(option.Name(name), value))
		}
	}
	return options, err
}

// decodeMetadata undoes what S3 does to a value that is not ASCII: it takes the
// bytes for Latin-1, though most clients send UTF-8, and returns that as an RFC 2047 word.
func decodeMetadata(value string) string {
	decoded, err := new(mime.WordDecoder).DecodeHeader(value)
	if err != nil {
		return value
	}
	if sent, err := charmap.ISO8859_1.NewEncoder().String(decoded); err == nil && utf8.ValidString(sent) {
		return sent
	}
	return decoded
}
