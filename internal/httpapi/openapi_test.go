package httpapi_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/longpush/longpush/internal/cases"
	"github.com/longpush/longpush/internal/httpapi"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/solve"
)

func description(t *testing.T) (*openapi3.T, *openapi3.Operation) {
	t.Helper()
	response, _ := serve(t, "GET", "/openapi.json", nil)
	document, err := openapi3.NewLoader().LoadFromData(response.Body.Bytes())
	if err == nil {
		err = document.Validate(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	// Callers must allow for new members, but ours must all be described.
	for _, name := range []string{"Result", "Step", "Push", "GroupResult", "Suggestion", "Problem"} {
		document.Components.Schemas[name].Value.WithoutAdditionalProperties()
	}
	return document, document.Paths.Value(httpapi.SolvePath).Post
}

func checkDescribed(t *testing.T, operation *openapi3.Operation, response *httptest.ResponseRecorder) {
	t.Helper()
	described := operation.Responses.Status(response.Code)
	if described == nil {
		t.Fatalf("status %d is not described", response.Code)
	}
	for name := range described.Value.Headers {
		if response.Header().Get(name) == "" {
			t.Errorf("the header %s is missing", name)
		}
	}
	content := described.Value.Content.Get(response.Header().Get("Content-Type"))
	if content == nil {
		t.Fatalf("the content type in %v is not described", response.Header())
	}
	var body map[string]any
	if json.Unmarshal(response.Body.Bytes(), &body) != nil {
		return // the page
	}
	if err := content.Schema.Value.VisitJSON(body); err != nil {
		t.Error(err)
	}
	if status, ok := body["status"]; ok && status != float64(response.Code) {
		t.Errorf("status %d came with %s", response.Code, response.Body)
	}
}

func TestCasesAreAnsweredAsDescribed(t *testing.T) {
	_, operation := description(t)
	cases.Run(t, func(t *testing.T, c cases.Case) {
		c.Verify(t, func(c cases.Case) []byte {
			response, _ := serve(t, "POST", httpapi.SolvePath+"?"+c.Query(), bytes.NewReader(c.Input()))
			checkDescribed(t, operation, response)
			return response.Body.Bytes()
		})
	})
}

func TestOtherRequestsAreAnsweredAsDescribed(t *testing.T) {
	document, _ := description(t)
	for _, c := range []struct {
		method, path, describedAt string
		body                      io.Reader
		status                    int
	}{
		{"GET", "/", "/", nil, 200},
		{"GET", "/openapi.json", "/openapi.json", nil, 200},
		{"POST", "/", "/", nil, 405},
		{"GET", httpapi.SolvePath, httpapi.SolvePath, nil, 405},
		{"POST", httpapi.SolvePath + "/", httpapi.SolvePath, nil, 404},
		{"POST", httpapi.SolvePath, httpapi.SolvePath, panicking{}, 500},
	} {
		response, _ := serve(t, c.method, c.path, c.body)
		if response.Code != c.status {
			t.Errorf("%s %s: got %d, want %d", c.method, c.path, response.Code, c.status)
		}
		for _, operation := range document.Paths.Value(c.describedAt).Operations() {
			checkDescribed(t, operation, response)
		}
	}
}

func isDescribedBy(parameter *openapi3.ParameterRef, definition option.Definition) bool {
	schema, most := parameter.Value.Schema.Value, 1
	if schema.MaxItems != nil {
		most = int(*schema.MaxItems)
	}
	return parameter.Value.Name == string(definition.Name) && most == max(definition.Values, 1) && schema.Type.Is("boolean") == definition.IsSwitch()
}

func TestEveryOptionAndCodeIsDescribed(t *testing.T) {
	document, operation := description(t)
	for _, parameter := range operation.Parameters {
		if err := new(solve.Options).Set(option.Name(parameter.Value.Name), strings.Trim(fmt.Sprint(parameter.Value.Example), "[]")); err != nil {
			t.Error(err)
		}
	}
	if !slices.EqualFunc(operation.Parameters, option.All, isDescribedBy) {
		t.Errorf("the parameters differ from the solver's options in their names, their order or how often they may be given")
	}

	codes := document.Components.Schemas["Problem"].Value.Properties["code"].Value
	if want := slices.Collect(maps.Keys(problem.Statuses)); len(codes.Enum) != len(want) {
		t.Errorf("described %v, want %v", codes.Enum, want)
	}
	for code, status := range problem.Statuses {
		// Validate has checked each example's code against the enum.
		examples := operation.Responses.Status(status).Value.Content.Get("application/problem+json").Examples
		if examples[string(code)] == nil || !strings.Contains(codes.Description, "`"+string(code)+"`") {
			t.Errorf("%s has no example under %d, or no explanation", code, status)
		}
	}
}

func TestEveryExampleLogGetsAnAnswer(t *testing.T) {
	_, operation := description(t)
	for _, content := range operation.RequestBody.Value.Content {
		for name, example := range content.Examples {
			log, isText := example.Value.Value.(string)
			if !isText {
				encoded, _ := json.Marshal(example.Value.Value)
				log = string(encoded)
			}
			if response, _ := serve(t, "POST", httpapi.SolvePath, strings.NewReader(log)); response.Code != http.StatusOK {
				t.Errorf("%s: %s", name, response.Body)
			}
		}
	}
}
