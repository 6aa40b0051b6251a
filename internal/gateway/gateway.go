// Package gateway serves API Gateway's events with an http.Handler, through
// httpadapter.
//
// The adapter takes any event for GET /, fails the invocation on an odd path
// or body, and mangles headers. So it is given only a request that has been
// checked and escaped here, and no headers: the handler must not need them.
package gateway

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/aws/aws-lambda-go/events"
	"github.com/awslabs/aws-lambda-go-api-proxy/httpadapter"
	"github.com/go-faster/jx"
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
	event := events.APIGatewayV2HTTPRequest{
		RawPath:        (&url.URL{Path: g.routePath(request)}).EscapedPath(),
		RawQueryString: escapeQuery(request.query),
	}
	event.RequestContext.HTTP.Method = safeMethod(request.method)
	event.RequestContext.DomainName = "gateway"
	response, err := g.adapter.ProxyWithContext(context.WithValue(ctx, requestKey{}, request), event)
	if err != nil {
		return nil, err
	}
	return encodeResponse(response), nil
}

type requestKey struct{}

// withBody gives the handler the event's body. Left to the adapter, it would be
// copied twice, and bad base64 would fail the invocation, not the body's Read.
func withBody(handler http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		event := r.Context().Value(requestKey{}).(*request)
		var body io.Reader = bytes.NewReader(event.body)
		if event.isBase64 {
			body = base64.NewDecoder(base64.StdEncoding, body)
		}
		r.Body, r.ContentLength = io.NopCloser(body), -1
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
	if !found || r.stage == "" || g.serves(path) || rest != "" && rest[0] != '/' {
		return path
	}
	return rest
}

// escapeQuery escapes what a URL can't hold. It leaves a bad escape for the handler to refuse.
func escapeQuery(query string) string {
	var escaped strings.Builder
	for _, c := range []byte(query) {
		if c <= ' ' || c == '#' || c == 0x7f {
			fmt.Fprintf(&escaped, "%%%02X", c)
		} else {
			escaped.WriteByte(c)
		}
	}
	return escaped.String()
}

func safeMethod(method string) string {
	for _, c := range []byte(method) {
		if c |= 0x20; c < 'a' || c > 'z' {
			return "UNKNOWN"
		}
	}
	return method
}

// encodeResponse writes the members that payloads 1.0 and 2.0 share.
func encodeResponse(response events.APIGatewayV2HTTPResponse) []byte {
	e := jx.Encoder{}
	e.Grow(len(response.Body) + 256)
	e.Obj(func(e *jx.Encoder) {
		e.Field("statusCode", func(e *jx.Encoder) { e.Int(response.StatusCode) })
		e.Field("headers", func(e *jx.Encoder) {
			e.Obj(func(e *jx.Encoder) {
				for name, value := range response.Headers {
					e.Field(name, func(e *jx.Encoder) { e.Str(value) })
				}
			})
		})
		e.Field("body", func(e *jx.Encoder) { e.Str(response.Body) })
		e.Field("isBase64Encoded", func(e *jx.Encoder) { e.Bool(response.IsBase64Encoded) })
	})
	return e.Bytes()
}
