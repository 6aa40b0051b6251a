// Command empty is the Lambda function that cold starts are compared with.
package main

import "github.com/aws/aws-lambda-go/lambda"

func main() {
	lambda.Start(func() (string, error) { return "empty", nil })
}
