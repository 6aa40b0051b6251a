package cases

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"unicode/utf8"

	"github.com/aws/aws-lambda-go/events"
)

// Request is an HTTP request, to be sent as one of API Gateway's events.
type Request struct {
	Method, Path, Query, Stage string
	Body                       []byte
}

// Request returns the request that posts the case.
func (c Case) Request() Request {
	return Request{Method: "POST", Path: "/v1/longest-push", Query: c.Query(), Stage: "$default", Body: c.Input()}
}

// Events returns the request as payloads 1.0 and 2.0.
func (r Request) Events() (v1, v2 []byte) {
	body, isBase64 := string(r.Body), !utf8.Valid(r.Body)
	if isBase64 {
		body = base64.StdEncoding.EncodeToString(r.Body)
	}
	query, _ := url.ParseQuery(r.Query)
	v1, _ = json.Marshal(events.APIGatewayProxyRequest{
		HTTPMethod: r.Method, Path: r.Path, MultiValueQueryStringParameters: query, Body: body, IsBase64Encoded: isBase64,
		Headers: map[string]string{"Accept": "a, b"}, MultiValueHeaders: map[string][]string{},
		RequestContext: events.APIGatewayProxyRequestContext{Stage: r.Stage},
	})
	v2, _ = json.Marshal(events.APIGatewayV2HTTPRequest{
		Version: "2.0", RawPath: r.Path, RawQueryString: r.Query, Body: body, IsBase64Encoded: isBase64,
		RequestContext: events.APIGatewayV2HTTPRequestContext{
			Stage: r.Stage, DomainName: "not a host", HTTP: events.APIGatewayV2HTTPRequestContextHTTPDescription{Method: r.Method},
		},
	})
	return v1, v2
}
