package worker

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/go-faster/jx"
)

const (
	maxRaces    = 10
	maxAttempts = 3
	slowWrite   = 4 << 20 // An attempt is given time for so many bytes a second.
)

// put writes an outcome to the results bucket, under input's key and
// conditions. The SDK would wait for ever on a write that hangs, so each
// attempt has a timeout, twice as long as the one before.
func (in invocation) put(ctx context.Context, input s3.PutObjectInput, outcome *encodedOutcome) error {
	if in.ResultsBucket == "" {
		return errors.New("RESULTS_BUCKET is not set")
	}
	client, err := in.S3()
	if err != nil {
		return err
	}
	input.Bucket, input.ContentType = &in.ResultsBucket, new("application/json")
	timeout := in.budget.storeStall + time.Duration(outcome.Reader().Size())*time.Second/slowWrite
	for attempt := 1; ; attempt, timeout = attempt+1, 2*timeout {
		limited, cancel := context.WithTimeout(ctx, timeout)
		input.Body = outcome.Reader()
		_, err := client.PutObject(limited, &input)
		hasHung := limited.Err() != nil && ctx.Err() == nil
		if cancel(); err == nil || !hasHung || attempt == maxAttempts {
			return err
		}
	}
}

var errSuperseded = errors.New("a newer outcome is stored")

// storeIfNewest stores an upload's outcome, or returns errSuperseded.
// Each write is conditional on what was last seen, so racing workers can't
// undo one another.
func (in invocation) storeIfNewest(ctx context.Context, outcome storedOutcome) error {
	encoded, err := outcome.encode()
	if err != nil {
		return err
	}
	defer encoded.Close()
	key := outcomeKey(outcome.Source.Key)
	var stored existing
	for range maxRaces {
		input := s3.PutObjectInput{Key: &key, IfNoneMatch: new("*")}
		if stored.etag != "" {
			input.IfNoneMatch, input.IfMatch = nil, &stored.etag
		}
		err = in.put(ctx, input, encoded)
		if err == nil {
			return nil
		}
		lostRace := hasStatus(err, http.StatusPreconditionFailed) || hasStatus(err, http.StatusConflict) || isNoSuchKey(err)
		if !lostRace {
			return fmt.Errorf("storing the outcome: %w", withoutNames(err))
		}
		if stored, err = in.readExisting(ctx, key); err != nil {
			return fmt.Errorf("reading the stored outcome: %w", err)
		}
		// Writing the same again would announce the outcome twice.
		if stored.sum == encoded.sum {
			return nil
		}
		if !outcome.replaces(stored) {
			return errSuperseded
		}
	}
	return fmt.Errorf("storing the outcome: another writer came first %d times", maxRaces)
}

// existing is what the worker needs of a stored object. The zero value is none.
type existing struct {
	etag      string
	sum       [sha256.Size]byte
	isOutcome bool
	sequencer string
}

// readExisting reads all of an outcome of any size, and holds none of it.
func (in invocation) readExisting(ctx context.Context, key string) (existing, error) {
	object, err := in.download(ctx, in.ResultsBucket, key, in.budget.storeStall)
	defer object.close()
	var stored existing
	if err == nil {
		hash := sha256.New()
		text := io.TeeReader(object, hash)
		stored.sequencer, stored.isOutcome = findSequencer(text)
		_, err = io.Copy(io.Discard, text) // That repeats any failure to read.
		stored.etag = object.etag
		hash.Sum(stored.sum[:0])
	}
	if errors.Is(err, errDeleted) || errors.Is(err, errReplaced) {
		return existing{}, nil // The next write finds out what is there now.
	}
	return stored, err
}

func findSequencer(outcome io.Reader) (sequencer string, isObject bool) {
	err := jx.Decode(outcome, 32<<10).Obj(func(d *jx.Decoder, name string) error {
		if name != "source" {
			return d.Skip()
		}
		return d.Obj(func(d *jx.Decoder, name string) (err error) {
			if name != "sequencer" {
				return d.Skip()
			}
			sequencer, err = d.Str()
			return err
		})
	})
	return sequencer, err == nil
}

// replaces reports whether o should be written over the stored outcome. A
// repeated notification may replace its own outcome, which lets a replay mend
// a timeout, but never with one that is due to circumstance.
func (o storedOutcome) replaces(stored existing) bool {
	order := compareSequencers(o.Source.Sequencer, stored.sequencer)
	if !stored.isOutcome || order > 0 {
		return true
	}
	return order == 0 && !o.circumstantial
}

// compareSequencers compares hexadecimal numbers of any length.
func compareSequencers(a, b string) int {
	pad := func(s string) string { return strings.Repeat("0", max(len(a), len(b))-len(s)) + strings.ToUpper(s) }
	return strings.Compare(pad(a), pad(b))
}

// outcomeKey hashes a key that leaves no room for the prefix and suffix.
func outcomeKey(uploadKey string) string {
	if key := "uploads/" + uploadKey + ".json"; len(key) <= maxKey {
		return key
	}
	return fmt.Sprintf("long-keys/%x.json", sha256.Sum256([]byte(uploadKey)))
}
