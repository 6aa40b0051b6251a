//go:build integration

package integration

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"os"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/lambda"
	"github.com/aws/aws-sdk-go-v2/service/s3"

	"github.com/longpush/longpush/internal/cases"
	"github.com/longpush/longpush/internal/worker"
)

// stack is the template under sam local, with moto for S3.
type stack struct {
	built  string // the folder that sam build filled
	apiURL string
	lambda *lambda.Client
	s3     *s3.Client
}

// imageFlags has sam local use the engine's stand-in for AWS's image, if there is one.
func imageFlags() []string {
	if image := os.Getenv("LONGPUSH_INVOKE_IMAGE"); image != "" {
		return []string{"--invoke-image", image, "--skip-pull-image"}
	}
	return nil
}

func startStack(t *testing.T) *stack {
	t.Helper()
	s := &stack{built: t.TempDir()}
	architecture := "Architecture=" + strings.Replace(runtime.GOARCH, "amd64", "x86_64", 1)
	output(t, command(t, "sam", "build", "--build-dir", s.built, "--parameter-overrides", architecture))

	// Containers reach this machine at their bridge's gateway. It must be an
	// address: given a name, the SDK would put the bucket in front of it.
	bridge := output(t, command(t, "docker", "network", "inspect", "bridge", "--format", "{{(index .IPAM.Config 0).Subnet}}"))
	s3URL := listen(t, netip.MustParsePrefix(bridge).Masked().Addr().Next().String(), command(t, "moto_server"))

	// sam passes on only the variables that the template declares, with the
	// values that they have here.
	t.Setenv("AWS_ENDPOINT_URL", s3URL)
	t.Setenv("INPUT_BUCKET", "input")
	t.Setenv("RESULTS_BUCKET", "results")
	built, err := os.ReadFile(s.built + "/template.yaml")
	check(t, err)
	const bucketVariable = "          RESULTS_BUCKET:"
	wantIn(t, string(built), bucketVariable)
	built = bytes.Replace(built, []byte(bucketVariable), []byte("          AWS_ENDPOINT_URL: declared\n"+bucketVariable), 1)
	check(t, os.WriteFile(s.built+"/template.yaml", built, 0o600))

	args := []string{"--template", s.built + "/template.yaml", "--parameter-overrides", architecture, "--warm-containers", "LAZY"}
	args = append(args, imageFlags()...)
	s.apiURL = listen(t, "127.0.0.1", command(t, "sam", append([]string{"local", "start-api"}, args...)...))
	lambdaURL := listen(t, "127.0.0.1", command(t, "sam", append([]string{"local", "start-lambda"}, args...)...))

	settings, err := config.LoadDefaultConfig(t.Context())
	check(t, err)
	s.lambda = lambda.NewFromConfig(settings, func(o *lambda.Options) { o.BaseEndpoint = &lambdaURL })
	s.s3 = s3.NewFromConfig(settings)
	for _, bucket := range []string{"input", "results"} {
		_, err := s.s3.CreateBucket(t.Context(), &s3.CreateBucketInput{Bucket: &bucket})
		check(t, err)
	}
	return s
}

func (s *stack) request(t *testing.T, method, target string, body []byte) (status int, answer []byte) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, s.apiURL+target, bytes.NewReader(body))
	check(t, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded") // as curl -d says
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	defer response.Body.Close()
	answer, err = io.ReadAll(response.Body)
	check(t, err)
	return response.StatusCode, answer
}

func (s *stack) invoke(t *testing.T, function, payload string, wantFailure bool) string {
	t.Helper()
	response, err := s.lambda.Invoke(t.Context(), &lambda.InvokeInput{FunctionName: &function, Payload: []byte(payload)})
	check(t, err)
	if (response.FunctionError != nil) != wantFailure {
		t.Fatalf("%s on %.200s gave %s", function, payload, response.Payload)
	}
	var compact bytes.Buffer // sam adds spaces
	check(t, json.Compact(&compact, response.Payload))
	return compact.String()
}

func (s *stack) stored(t *testing.T, key string) string {
	t.Helper()
	object, err := s.s3.GetObject(t.Context(), &s3.GetObjectInput{Bucket: new("results"), Key: &key})
	check(t, err)
	defer object.Body.Close()
	outcome, err := io.ReadAll(object.Body)
	check(t, err)
	return string(outcome)
}

// upload stores a log, and returns a notification of it.
func (s *stack) upload(t *testing.T, key string, log []byte, metadata map[string]string) string {
	t.Helper()
	_, err := s.s3.PutObject(t.Context(), &s3.PutObjectInput{Bucket: new("input"), Key: &key, Body: bytes.NewReader(log), Metadata: metadata})
	check(t, err)
	return generateEvent(t, "s3", "put", "--bucket", "input", "--key", key)
}

func generateEvent(t *testing.T, args ...string) string {
	t.Helper()
	return output(t, command(t, "sam", append([]string{"local", "generate-event"}, args...)...))
}

func TestUnderSAMLocal(t *testing.T) {
	s := startStack(t)
	t.Run("cases", s.testCases)
	t.Run("routes", s.testRoutes)
	t.Run("jobs", s.testJobs)
	t.Run("uploads", s.testUploads)
	t.Run("job on an upload", s.testJobOnUpload)
	t.Run("generated clients", s.testGeneratedClients)
	t.Run("page", s.testPage)
	t.Run("large upload", s.testLargeUpload)
	t.Run("memory", s.testMemoryAtTheLimits)
}

func (s *stack) testCases(t *testing.T) {
	cases.Run(t, func(t *testing.T, c cases.Case) {
		// start-api can't pass on a body that is not UTF-8.
		if utf8.Valid(c.Input()) {
			c.Verify(t, func(c cases.Case) []byte {
				request := c.Request()
				_, answer := s.request(t, request.Method, request.Path+"?"+request.Query, request.Body)
				return answer
			})
		}
		_, event := c.Request().Events()
		var response events.APIGatewayV2HTTPResponse
		check(t, json.Unmarshal([]byte(s.invoke(t, "ApiFunction", string(event), false)), &response))
		c.Check(t, []byte(response.Body))
	})
}

func (s *stack) testRoutes(t *testing.T) {
	for _, c := range []struct {
		method, path string
		status       int
		part         string
	}{
		{"GET", "/", 200, "<title>longpush"},
		{"GET", "/openapi.json", 200, `"openapi"`},
		{"GET", "/nothing", 404, `"not_found"`},
		{"PUT", "/v1/longest-push", 405, `"method_not_allowed"`},
	} {
		if status, answer := s.request(t, c.method, c.path, nil); status != c.status || !strings.Contains(string(answer), c.part) {
			t.Errorf("%+v: got %d %.200s", c, status, answer)
		}
	}
	restEvent := generateEvent(t, "apigateway", "aws-proxy", "--path", "nothing")
	wantIn(t, s.invoke(t, "ApiFunction", restEvent, false), "not_found")
	wantIn(t, s.invoke(t, "ApiFunction", generateEvent(t, "sqs", "receive-message"), true), "only API Gateway events")
	wantIn(t, s.invoke(t, "WorkerFunction", restEvent, true), "no known kind")
}

func (s *stack) testJobs(t *testing.T) {
	const answer = `{"button":1,"duration":6,"position":3,"count":4}`
	wantIn(t, s.invoke(t, "WorkerFunction", example, false), answer)
	wantIn(t, s.invoke(t, "WorkerFunction", `{"id":"direct","events":[[1]]}`, false), "invalid_event")
	wantIn(t, s.stored(t, "jobs/direct.json"), "invalid_event")

	var event map[string]json.RawMessage
	check(t, json.Unmarshal([]byte(generateEvent(t, "cloudwatch", "scheduled-event")), &event))
	event["detail-type"], event["detail"] = []byte(`"`+worker.DetailType+`"`), []byte(`{"events":`+example+"}")
	encoded, err := json.Marshal(event)
	check(t, err)
	s.invoke(t, "WorkerFunction", string(encoded), false)
	wantIn(t, s.stored(t, "jobs/"+strings.Trim(string(event["id"]), `"`)+".json"), answer)

	var batch events.SQSEvent
	message := generateEvent(t, "sqs", "receive-message", "--body", example)
	check(t, json.Unmarshal([]byte(message), &batch))
	wantIn(t, s.invoke(t, "WorkerFunction", message, false), `"batchItemFailures":[]`)
	wantIn(t, s.stored(t, "jobs/"+batch.Records[0].MessageId+".json"), answer)
}

func (s *stack) testUploads(t *testing.T) {
	const key, log = "é a+b 100%.csv", "a,100\nb,101\n"
	older := s.upload(t, key, []byte(log), nil)
	s.invoke(t, "WorkerFunction", older, false)
	wantIn(t, s.stored(t, "uploads/"+key+".json"), `"button":"a"`)

	newer := strings.Replace(s.upload(t, key, []byte(log), map[string]string{"longpush-start": "first"}), `"sequencer": "`, `"sequencer": "1`, 1)
	s.invoke(t, "WorkerFunction", newer, false)
	s.invoke(t, "WorkerFunction", older, false)
	wantIn(t, s.stored(t, "uploads/"+key+".json"), `"button":"b"`)
	wantIn(t, s.stored(t, "uploads/"+key+".json"), `"sequencer":"1`)
}

func (s *stack) testJobOnUpload(t *testing.T) {
	s.upload(t, "study/all.csv", []byte(study), map[string]string{"longpush-query": "top=not-the-job's"})
	const job = `{"upload":"study/all.csv","id":"study","options":{"by":["id"]}}`
	wantIn(t, s.invoke(t, "WorkerFunction", job, false), `{"button":"d","duration":500,`)
	wantIn(t, s.stored(t, "jobs/study.json"), `"source":{"bucket":"input","key":"study/all.csv","etag":"`)
	wantIn(t, s.stored(t, "jobs/study.json"), `"line":5,"count":2}]}`)
	wantIn(t, s.invoke(t, "WorkerFunction", `{"upload":"study/none.csv"}`, false), `"not_found"`)
}

func (s *stack) testLargeUpload(t *testing.T) {
	const events, winner = 7_000_000, 6_543_210
	log := []byte("key,time\n")
	for i, time := 0, 0; i < events; i++ {
		if time += 1 + i%50; i == winner {
			time += 1000
		}
		log = fmt.Appendf(log, "clé%d,%d\n", i%1000, time)
	}
	if len(log) < 100e6 {
		t.Fatalf("the log has only %d bytes", len(log))
	}
	notification := s.upload(t, "large.csv", log, nil)
	s.invoke(t, "WorkerFunction", notification, false)
	wantIn(t, s.stored(t, "uploads/large.csv.json"), `{"button":"clé210","duration":1011,"position":6543210,"count":7000000,`)

	s.checkMemory(t, "an upload of 120 MB", notification, 64)
}

func (s *stack) testMemoryAtTheLimits(t *testing.T) {
	const mostMiB = 112 // leaves room for the runtime in the smallest WorkerMemory, 128
	notification := s.upload(t, "groups.csv", largestStudy(), map[string]string{"longpush-by": "id"})
	s.checkMemory(t, "the most groups", notification, mostMiB)
	s.checkMemory(t, "replacing their outcome", strings.Replace(notification, `"sequencer": "`, `"sequencer": "1`, 1), mostMiB)
	wantIn(t, s.stored(t, "uploads/groups.csv.json"), `"position":99999,"time":99999,"line":100001,"count":1}]}`)
	wantIn(t, s.stored(t, "uploads/groups.csv.json"), `"sequencer":"1`)
	s.checkMemory(t, "a payload of empty records", `{"events":[[1,2]],"records":[`+strings.Repeat("{},", 2e6)+"{}]}", 128)
}

// checkMemory runs the worker outside a container, where its memory can be read.
func (s *stack) checkMemory(t *testing.T, name, event string, mostMiB int) {
	t.Run(name, func(t *testing.T) {
		function := command(t, s.built+"/WorkerFunction/bootstrap")
		if response := invokeBootstrap(t, function, []byte(event)); strings.Contains(response, "error") {
			t.Fatal(response)
		}
		checkPeakMemory(t, function, mostMiB)
	})
}
