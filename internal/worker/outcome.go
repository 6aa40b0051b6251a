package worker

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"os"

	"github.com/longpush/longpush/internal/solve"
)

// storedOutcome is what is stored for a job or an upload. Stored outcomes must
// stay readable: add members, but never rename or remove one.
type storedOutcome struct {
	solve.Outcome
	source *source // nil for a job that brought its log along

	// circumstantial marks an outcome that is due to when the upload was read,
	// not to what it holds.
	circumstantial bool
}

type source struct {
	Bucket    string `json:"bucket"`
	Key       string `json:"key"`
	ETag      string `json:"etag"`
	Sequencer string `json:"sequencer,omitempty"` // a job has none
}

// encodedOutcome is an outcome's JSON, which can be read any number of times.
type encodedOutcome struct {
	text  io.ReaderAt
	size  int64
	sum   [sha256.Size]byte
	close func()
}

func (e *encodedOutcome) reader() io.ReadSeeker { return io.NewSectionReader(e.text, 0, e.size) }

// encode writes an outcome with many groups to a file, since its text would
// take as much memory again as they do.
func (o storedOutcome) encode() (*encodedOutcome, error) {
	const groupsInMemory = 1000
	var more []solve.Member
	if o.source != nil {
		more = append(more, solve.Member{Name: "source", Value: o.source})
	}
	if o.Result == nil || o.GroupCount() <= groupsInMemory {
		var text bytes.Buffer
		err := o.Encode(&text, more...)
		return &encodedOutcome{bytes.NewReader(text.Bytes()), int64(text.Len()), sha256.Sum256(text.Bytes()), func() {}}, err
	}

	file, err := os.CreateTemp("", "outcome")
	if err != nil {
		return nil, fmt.Errorf("encoding the outcome: %w", err)
	}
	encoded, hash := &encodedOutcome{text: file}, sha256.New()
	encoded.close = func() {
		_ = file.Close() // its content is no longer needed
		_ = os.Remove(file.Name())
	}
	if err = o.Encode(io.MultiWriter(file, hash), more...); err == nil {
		encoded.size, err = file.Seek(0, io.SeekCurrent)
	}
	if err != nil {
		encoded.close()
		return nil, fmt.Errorf("encoding the outcome: %w", err)
	}
	hash.Sum(encoded.sum[:0])
	return encoded, nil
}
