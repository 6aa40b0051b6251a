// Command worker is the Lambda function for direct calls, EventBridge, SQS and S3 uploads.
package main

import (
	"os"
	"runtime/debug"
	"sync"

	"github.com/aws/aws-lambda-go/lambda"
	"github.com/aws/aws-lambda-go/lambdacontext"

	"github.com/longpush/longpush/internal/solve"
	"github.com/longpush/longpush/internal/worker"
)

// largeLogsAtOnce matters only where Lambda runs several invocations in one process.
const largeLogsAtOnce = 2

func main() {
	debug.SetMemoryLimit(solve.MostMemory)
	lambda.Start(&worker.Worker{
		InputBucket:   os.Getenv("INPUT_BUCKET"),
		ResultsBucket: os.Getenv("RESULTS_BUCKET"),
		S3:            sync.OnceValues(worker.NewS3),
		Log:           lambdacontext.NewLogger(),
		Gate:          solve.NewGate(largeLogsAtOnce),
	})
}
