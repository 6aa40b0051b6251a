// Command api is the Lambda function behind API Gateway. It does not link the AWS SDK.
package main

import (
	"github.com/aws/aws-lambda-go/lambda"
	"github.com/aws/aws-lambda-go/lambdacontext"

	"github.com/longpush/longpush/internal/gateway"
	"github.com/longpush/longpush/internal/httpapi"
)

func main() {
	lambda.Start(gateway.New(httpapi.Handler{Log: lambdacontext.NewLogger()}, httpapi.Serves))
}
