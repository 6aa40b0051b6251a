package gateway_test

import (
	"cmp"
	"encoding/json"
	"log/slog"
	"strings"
	"testing"

	"github.com/aws/aws-lambda-go/events"

	"github.com/longpush/longpush/internal/cases"
	"github.com/longpush/longpush/internal/gateway"
	"github.com/longpush/longpush/internal/httpapi"
)

var function = gateway.New(httpapi.Handler{Log: slog.New(slog.DiscardHandler)}, httpapi.Serves)

func invoke(t *testing.T, payload []byte) (response events.APIGatewayProxyResponse) {
	t.Helper()
	encoded, err := function.Invoke(t.Context(), payload)
	if err == nil {
		err = json.Unmarshal(encoded, &response)
	}
	if err != nil || response.StatusCode >= 500 || response.Headers["Content-Type"] == "" {
		t.Fatalf("%s gave %s (%v)", payload, encoded, err)
	}
	return response
}

func TestCases(t *testing.T) {
	cases.Run(t, func(t *testing.T, c cases.Case) {
		c.Verify(t, func(c cases.Case) []byte {
			v1, v2 := c.Request().Events()
			answer := invoke(t, v2).Body
			if other := invoke(t, v1).Body; other != answer {
				t.Errorf("payload 1.0 gave %s, and 2.0 gave %s", other, answer)
			}
			return []byte(answer)
		})
	})
}

func TestPathsStagesAndMethods(t *testing.T) {
	for _, c := range []struct {
		method, stage, path string
		status              int
	}{
		{"POST", "prod", "/prod/v1/longest-push", 200},
		{"POST", "prod", "/v1/longest-push", 200},
		{"POST", "prod", "/prodv1/longest-push", 404},
		{"POST", "prod", "/prod/prod/v1/longest-push", 404},
		{"POST", "v1", "/v1/longest-push", 200},
		{"POST", "v1", "/v1/v1/longest-push", 200},
		{"POST", "", "//v1/longest-push", 404},
		{"POST", "$default", "/v1/longest%2Dpush", 200},
		{"GET", "prod", "/prod", 200},
		{"GET", "prod", "/prod/", 200},
		{"GET", "prod", "/prod/openapi.json", 200},
		{"HEAD", "prod", "/", 200},
		{"HEAD", "prod", "/nothing", 404},
		{"PUT", "prod", "/v1/longest-push", 405},
		{"PO ST", "prod", "/v1/longest-push", 405},
		{"GET", "prod", "/100%", 404},
		{"GET", "prod", "/%zz", 404},
		{"GET", "prod", "/\n", 404},
		{"POST", "prod", "/v1/longest-push#x", 404},
		{"POST", "prod", "/v1/longest-push?x", 404},
	} {
		v1, v2 := cases.Request{Method: c.method, Stage: c.stage, Path: c.path, Body: []byte("[[1,2]]")}.Events()
		for _, payload := range [][]byte{v1, v2} {
			if response := invoke(t, payload); response.StatusCode != c.status || (response.Body == "") != (c.method == "HEAD") {
				t.Errorf("%+v: got %d %.100s", c, response.StatusCode, response.Body)
			}
		}
	}
}

func TestQueriesAndBodies(t *testing.T) {
	const v1 = `{"httpMethod":"POST","path":"/v1/longest-push",`
	const v2 = `{"requestContext":{"http":{"method":"POST","path":"/v1/longest-push"}},`
	for payload, want := range map[string]string{
		v2 + `"body":"1,2","rawQueryString":"start=%zz"}`:                          `"invalid_option"`,
		v2 + `"body":"1,2","rawQueryString":"start=1;strict=true"}`:                `"invalid_option"`,
		v2 + `"body":"1,2","rawQueryString":"start=1#x"}`:                          `"invalid_option"`,
		v2 + `"body":"1,2","rawQueryString":"start=\u0000\n"}`:                     `"invalid_option"`,
		v2 + `"body":"#,t\n1,2","rawQueryString":"button=#&start=1"}`:              `"duration":1`,
		v2 + `"body":"1,2","queryStringParameters":{"start":"1"}}`:                 `"duration":1`,
		v1 + `"body":"1,2","queryStringParameters":{"start":"1"}}`:                 `"duration":1`,
		v1 + `"body":"1,2","multiValueQueryStringParameters":{"start":["0","1"]}}`: `"invalid_option"`,
		v1 + `"body":null,"queryStringParameters":null,"requestContext":null}`:     `"no_events"`,
		v2 + `"body":"MSwy","isBase64Encoded":true}`:                               `"duration":2`,
		v2 + `"body":"1,2","isBase64Encoded":true}`:                                `"syntax"`,
		v2 + `"body":"MSwyMA","isBase64Encoded":true}`:                             `"syntax"`,
		v1 + `"body":"MSwy!!!!","isBase64Encoded":true}`:                           `"syntax"`,
	} {
		if response := invoke(t, []byte(payload)); !strings.Contains(response.Body, want) {
			t.Errorf("%s: want %s in %s", payload, want, response.Body)
		}
	}
}

func TestOtherEventsFailTheInvocation(t *testing.T) {
	for _, payload := range []string{
		``, `null`, `{}`, `[[1,2]]`, `{"events":[[1,2]]}`, `{"httpMethod":1}`, `{"version":"2.0","rawPath":"/"}`,
		`{"Records":[{"eventSource":"aws:sqs","body":"[[1,2]]"}]}`,
		`{"version":"0","detail-type":"Longest Push Requested","detail":{"events":[[1,2]]}}`,
		`{"httpMethod":"GET","path":"/","requestContext":{"elb":{}}}`,
	} {
		if response, err := function.Invoke(t.Context(), []byte(payload)); err == nil || !strings.Contains(err.Error(), "API Gateway") {
			t.Errorf("%s gave %s (%v)", payload, response, err)
		}
	}
}

func FuzzNoRequestFailsTheInvocation(f *testing.F) {
	f.Add("POST", "/prod/v1/longest-push", "start=first&explain=true", "prod", []byte("a,1\n\xe9,2"))
	f.Add("@", "*", "\x7f#%", "", []byte("\x1f\x8b"))
	f.Add("GET", ":80/%2F", "a=b", "/", []byte{})
	f.Fuzz(func(t *testing.T, method, path, query, stage string, body []byte) {
		v1, v2 := cases.Request{Method: cmp.Or(method, "GET"), Path: path, Query: query, Stage: stage, Body: body}.Events()
		invoke(t, v1)
		invoke(t, v2)
	})
}
