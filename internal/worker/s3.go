package worker

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go"
)

// maxKey is S3's limit for a key, in bytes.
const maxKey = 1024

// NewS3 makes a client from the environment. It loads the system's
// certificates, which takes longer than all the rest of a cold start.
func NewS3() (*s3.Client, error) {
	settings, err := config.LoadDefaultConfig(context.Background())
	if err != nil {
		return nil, fmt.Errorf("configuring S3: %w", err)
	}
	return s3.NewFromConfig(settings, func(o *s3.Options) { o.DisableLogOutputChecksumValidationSkipped = true }), nil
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

// withoutNames makes an error of the SDK fit for the log. A request's URL and
// S3's own message both name the object, and that name is the user's.
func withoutNames(err error) error {
	if request, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("the request to S3 failed: %w", request.Err)
	}
	response, hasResponse := errors.AsType[*awshttp.ResponseError](err)
	if refusal, ok := errors.AsType[smithy.APIError](err); ok && hasResponse {
		return fmt.Errorf("S3 answered %d %s, request id %s", response.HTTPStatusCode(), refusal.ErrorCode(), response.ServiceRequestID())
	}
	return err
}
