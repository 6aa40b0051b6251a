// Package gateway serves API Gateway's events with an http.Handler, through
// httpadapter.
//
// The adapter takes any event for GET /, fails the invocation on an odd path
// or body, and mangles headers. So it is given only a request that has been
// checked and escaped here, and no headers: the handler must not need them.
//
// In goes an event's JSON, and out comes the response's. Start reading at [Gateway.Invoke].
package gateway

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/aws/aws-lambda-go/events"
	"github.com/awslabs/aws-lambda-go-api-proxy/httpadapter"
)

// Gateway is a lambda.Handler for payloads 1.0 and 2.0.
type Gateway struct {
	adapter *httpadapter.HandlerAdapterV2
	serves  func(path string) bool
}

// New returns a Gateway to handler, which must write exactly one status.
// serves reports whether handler has a route for a path.
func New(handler http.Handler, serves func(path string) bool) *Gateway {
	return &Gateway{httpadapter.NewV2(withBody(handler)), serves}
}

// Invoke fails only for an event that is not API Gateway's.
func (g *Gateway) Invoke(ctx context.Context, payload []byte) ([]byte, error) {
	request, err := decodeRequest(payload)
	if err != nil {
		return nil, err
	}
	event := events.APIGatewayV2HTTPRequest{RawPath: (&url.URL{Path: g.routePath(request)}).EscapedPath()}
	event.RequestContext.HTTP.Method = url.QueryEscape(request.method) // That leaves only what a method may have.
	event.RequestContext.DomainName = "gateway"
	response, err := g.adapter.ProxyWithContext(context.WithValue(ctx, requestKey{}, request), event)
	if err != nil {
		return nil, err
	}
	return json.Marshal(sharedResponse{response.StatusCode, response.Headers, response.Body, response.IsBase64Encoded})
}

type requestKey struct{}

// withBody gives the handler the event's body and query. Left to the adapter, the body would be
// copied twice, and a fault in either would fail the invocation, where the handler can refuse it.
func withBody(handler http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		event := r.Context().Value(requestKey{}).(*request)
		var body io.Reader = bytes.NewReader(event.body)
		if event.isBase64 {
			body = base64.NewDecoder(base64.StdEncoding, body)
		}
		r.Body, r.ContentLength = io.NopCloser(body), -1
		r.URL.RawQuery = event.query
		handler.ServeHTTP(w, r)
	}
}

// routePath returns the decoded path without the stage. Some gateways put the
// stage there and some don't, and a stage may be named v1, as a route begins.
func (g *Gateway) routePath(r *request) string {
	path, err := url.PathUnescape(r.path)
	if err != nil {
		path = r.path
	}
	rest, found := strings.CutPrefix(path, "/"+r.stage)
	isWholeSegment := rest == "" || rest[0] == '/'
	hasStage := found && r.stage != "" && isWholeSegment
	if !hasStage || g.serves(path) {
		return path
	}
	return rest
}

// sharedResponse has the members that payloads 1.0 and 2.0 share. API Gateway refuses any other.
type sharedResponse struct {
	StatusCode      int               `json:"statusCode"`
	Headers         map[string]string `json:"headers"`
	Body            string            `json:"body"`
	IsBase64Encoded bool              `json:"isBase64Encoded"`
}
