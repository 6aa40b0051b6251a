package worker

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
)

const (
	// maxResumes allows for a few dropped connections. After more, a retry of the whole event is likelier to help.
	maxResumes = 5
	// crawl is the bytes a second below which S3 is at fault for a timeout, and not the log's size.
	crawl = 64 << 10
)

var (
	errDeleted  = errors.New("the object is gone")
	errReplaced = errors.New("the object was replaced")
	errStalled  = errors.New("S3 stopped sending")
)

// download streams one version of an object. The SDK does not retry a body
// that breaks or stalls, so Read resumes it where it stopped.
type download struct {
	ctx         context.Context
	client      *s3.Client
	bucket, key string
	stall       time.Duration

	// These come from the first response.
	etag     string
	size     int64
	metadata map[string]string
	unsent   int32 // It counts the values of metadata that S3 left out.

	offset           int64
	err              error // It is what ended the read.
	breaks           int
	waited, lastWait time.Duration // They measure the time spent waiting for S3.

	// These belong to the current request. Its watchdog runs only while S3 is waited for.
	body     io.ReadCloser
	request  context.Context
	cancel   context.CancelCauseFunc
	watchdog *time.Timer
}

// download opens an object. Close what it returns, even after an error.
func (w *Worker) download(ctx context.Context, bucket, key string, stall time.Duration) (d *download, err error) {
	d = &download{ctx: ctx, bucket: bucket, key: key, stall: stall}
	if d.client, err = w.S3(); err != nil {
		return d, err
	}
	return d, d.open()
}

// open requests the object from offset on.
func (d *download) open() error {
	for {
		err := d.get()
		if err == nil || !errors.Is(context.Cause(d.request), errStalled) {
			return err
		}
		if d.breaks++; d.breaks > maxResumes {
			return errStalled
		}
	}
}

func (d *download) get() error {
	d.close()
	request, cancel := context.WithCancelCause(d.ctx)
	d.request, d.cancel = request, cancel
	d.watchdog = time.AfterFunc(d.stall, func() { cancel(errStalled) })
	defer d.watchdog.Stop()

	input := &s3.GetObjectInput{Bucket: &d.bucket, Key: &d.key}
	resuming := d.etag != ""
	if resuming {
		input.IfMatch, input.Range = &d.etag, new(fmt.Sprintf("bytes=%d-", d.offset))
	}
	output, err := d.client.GetObject(request, input)
	switch {
	case isNoSuchKey(err):
		return errDeleted
	case hasStatus(err, http.StatusPreconditionFailed), resuming && hasStatus(err, http.StatusRequestedRangeNotSatisfiable):
		return errReplaced
	case err != nil:
		return withoutNames(err)
	}
	d.body = output.Body
	switch etag := aws.ToString(output.ETag); {
	case etag == "" || output.ContentLength == nil:
		return errors.New("S3 sent an object without its ETag or length")
	case !resuming:
		d.etag, d.size, d.metadata, d.unsent = etag, *output.ContentLength, output.Metadata, aws.ToInt32(output.MissingMeta)
	case etag != d.etag:
		return errReplaced
	case d.offset > 0 && !strings.HasPrefix(aws.ToString(output.ContentRange), fmt.Sprintf("bytes %d-", d.offset)):
		return errors.New("S3 sent another range than was asked for")
	}
	return nil
}

func (d *download) Read(p []byte) (n int, err error) {
	if d.err == nil {
		n, d.err = d.readOrResume(p)
	}
	return n, d.err
}

func (d *download) readOrResume(p []byte) (int, error) {
	for d.ctx.Err() == nil {
		n, err := d.readBody(p)
		// After the last byte, an error is a wrong checksum, which no resuming mends.
		if err == nil || d.offset >= d.size {
			return n, err
		}
		if d.ctx.Err() != nil {
			break
		}
		if d.breaks++; d.breaks > maxResumes {
			return n, fmt.Errorf("the read broke %d times, the last at byte %d: %w", d.breaks, d.offset, err)
		}
		if err := d.open(); err != nil || n > 0 {
			return n, err
		}
	}
	return 0, d.ctx.Err()
}

func (d *download) readBody(p []byte) (int, error) {
	began := time.Now()
	d.watchdog.Reset(d.stall)
	n, err := d.body.Read(p)
	d.watchdog.Stop()
	d.lastWait = time.Since(began)
	d.waited += d.lastWait
	d.offset += int64(n)
	return n, err
}

// ranWell reports whether S3 was hardly waited for, or else sent steadily and
// was not starting to stall at the end.
func (d *download) ranWell() bool {
	isSteady := d.lastWait < d.stall/2 && float64(d.offset) > crawl*d.waited.Seconds()
	if d.offset == 0 || d.breaks > 0 {
		return false
	}
	return d.waited < d.stall/2 || isSteady
}

func (d *download) close() {
	if d.body != nil {
		_ = d.body.Close() // Nothing was written, so nothing can be lost.
		d.body = nil
	}
	if d.cancel != nil {
		d.cancel(nil)
	}
}
