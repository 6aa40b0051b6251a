package worker

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go"
)

const (
	maxKey   = 1024 // bytes, S3's limit
	maxRaces = 10
)

// NewS3 makes a client from the environment. It loads the system's
// certificates, which takes longer than all the rest of a cold start.
func NewS3() (*s3.Client, error) {
	settings, err := config.LoadDefaultConfig(context.Background())
	if err != nil {
		return nil, fmt.Errorf("configuring S3: %w", err)
	}
	return s3.NewFromConfig(settings, func(o *s3.Options) { o.DisableLogOutputChecksumValidationSkipped = true }), nil
}

// put writes an outcome to the results bucket, under input's key and conditions.
func (w *Worker) put(ctx context.Context, input s3.PutObjectInput, outcome []byte) error {
	if w.ResultsBucket == "" {
		return errors.New("the outcome can't be stored: RESULTS_BUCKET is not set")
	}
	client, err := w.S3()
	if err != nil {
		return err
	}
	input.Bucket, input.Body, input.ContentType = &w.ResultsBucket, bytes.NewReader(outcome), new("application/json")
	if _, err := client.PutObject(ctx, &input); err != nil {
		return fmt.Errorf("storing the outcome: %w", err)
	}
	return nil
}

// storeIfNewest stores an upload's outcome unless a newer upload's is there.
// Each write is conditional on what was last seen, so racing workers can't
// undo one another.
func (w *Worker) storeIfNewest(ctx context.Context, outcome uploadOutcome) error {
	encoded, err := json.Marshal(outcome)
	if err != nil {
		return err
	}
	key := outcomeKey(outcome.Source.Key)
	var storedETag *string
	for range maxRaces {
		input := s3.PutObjectInput{Key: &key, IfMatch: storedETag}
		if storedETag == nil {
			input.IfNoneMatch = new("*")
		}
		err = w.put(ctx, input, encoded)
		if !hasStatus(err, http.StatusPreconditionFailed) && !hasStatus(err, http.StatusConflict) && !isNoSuchKey(err) {
			return err
		}
		var stored []byte
		if stored, storedETag, err = w.get(ctx, key); err != nil {
			return fmt.Errorf("reading the stored outcome: %w", err)
		}
		// Writing the same again would announce the outcome twice.
		if storedETag != nil && (bytes.Equal(stored, encoded) || !outcome.replaces(stored)) {
			return nil
		}
	}
	return fmt.Errorf("storing the outcome: another writer came first %d times", maxRaces)
}

// get returns a stored outcome and its ETag, which is nil if there is none.
func (w *Worker) get(ctx context.Context, key string) (outcome []byte, etag *string, err error) {
	client, err := w.S3()
	if err != nil {
		return nil, nil, err
	}
	output, err := client.GetObject(ctx, &s3.GetObjectInput{Bucket: &w.ResultsBucket, Key: &key})
	if isNoSuchKey(err) {
		return nil, nil, nil
	} else if err != nil {
		return nil, nil, err
	}
	defer output.Body.Close()
	const beyondAnyOutcome = 8 << 20
	outcome, err = io.ReadAll(io.LimitReader(output.Body, beyondAnyOutcome))
	return outcome, output.ETag, err
}

// replaces reports whether o should be written over the stored outcome. A
// repeated notification may replace its own outcome, which lets a replay mend
// a timeout, but never with one that is due to circumstance.
func (o uploadOutcome) replaces(stored []byte) bool {
	var old struct {
		Source source `json:"source"`
	}
	if json.Unmarshal(stored, &old) != nil {
		return true // it is not an outcome
	}
	order := compareSequencers(o.Source.Sequencer, old.Source.Sequencer)
	return order > 0 || order == 0 && !o.circumstantial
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

func hasStatus(err error, status int) bool {
	response, ok := errors.AsType[*awshttp.ResponseError](err)
	return ok && response.HTTPStatusCode() == status
}

// isNoSuchKey goes by the code, since a missing bucket is a 404 too.
func isNoSuchKey(err error) bool {
	refusal, ok := errors.AsType[smithy.APIError](err)
	return ok && refusal.ErrorCode() == "NoSuchKey"
}
