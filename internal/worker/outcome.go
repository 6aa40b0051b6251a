package worker

import (
	"crypto/sha256"
	"fmt"
	"io"

	"github.com/longpush/longpush/internal/solve"
	"github.com/longpush/longpush/internal/spool"
)

// storedOutcome is what is stored for a job or an upload. Stored outcomes must
// stay readable: add members, but never rename or remove one.
type storedOutcome struct {
	solve.Outcome
	Source *source `json:"source,omitempty"` // Source is nil for a job that brought its log along.

	// circumstantial marks an outcome that is due to when the upload was read,
	// not to what it holds.
	circumstantial bool
}

type source struct {
	Bucket    string `json:"bucket"`
	Key       string `json:"key"`
	ETag      string `json:"etag"`
	Sequencer string `json:"sequencer,omitempty"` // A job has none.
}

// encodedOutcome is an outcome's JSON, which can be read any number of times.
type encodedOutcome struct {
	spool.Buffer
	sum [sha256.Size]byte
}

// encode spools the text, since with many groups it would take as much memory again as they do.
func (o storedOutcome) encode() (*encodedOutcome, error) {
	encoded := &encodedOutcome{Buffer: spool.Buffer{InMemory: 4 << 20}}
	hash := sha256.New()
	if err := solve.Encode(io.MultiWriter(encoded, hash), o); err != nil {
		encoded.Close()
		return nil, fmt.Errorf("encoding the outcome: %w", err)
	}
	hash.Sum(encoded.sum[:0])
	return encoded, nil
}
