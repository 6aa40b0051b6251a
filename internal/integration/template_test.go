// Package integration tests what is deployed. The tests of the template's text
// need only Go; those that run it need the tag "integration".
package integration

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/longpush/longpush/internal/worker"
)

const root = "../.."

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// node is a part of the template. Asking for what is not there gives an empty one.
type node struct{ *yaml.Node }

func template(t *testing.T) node {
	t.Helper()
	return readTemplate(t, root+"/template.yaml")
}

func readTemplate(t *testing.T, path string) node {
	t.Helper()
	text, err := os.ReadFile(path)
	var document yaml.Node
	if err == nil {
		err = yaml.Unmarshal(text, &document)
	}
	if err != nil {
		t.Fatal(err)
	}
	return node{document.Content[0]}
}

func (n node) members() map[string]node {
	members := map[string]node{}
	for i := 0; n.Kind == yaml.MappingNode && i < len(n.Content); i += 2 {
		members[n.Content[i].Value] = node{n.Content[i+1]}
	}
	return members
}

func (n node) at(path string) node {
	for name := range strings.SplitSeq(path, ".") {
		var ok bool
		if n, ok = n.members()[name]; !ok {
			return node{new(yaml.Node)}
		}
	}
	return n
}

// String joins the scalars at and below n with spaces.
func (n node) String() string {
	parts := []string{n.Value}
	for _, child := range n.Content {
		parts = append(parts, node{child}.String())
	}
	return strings.TrimSpace(strings.Join(parts, " "))
}

// resources returns those of a type, of which there must be some.
func resources(t *testing.T, kind string) map[string]node {
	t.Helper()
	found := template(t).at("Resources").members()
	maps.DeleteFunc(found, func(_ string, resource node) bool { return resource.at("Type").Value != kind })
	if len(found) == 0 {
		t.Fatalf("the template has no %s", kind)
	}
	return found
}

func expect(t *testing.T, name string, resource node, path, want string) {
	t.Helper()
	if got := resource.at(path).String(); got != want {
		t.Errorf("%s.%s is %q, want %q", name, path, got, want)
	}
}

func TestEveryRouteNeedsIAMByDefault(t *testing.T) {
	for name, route := range resources(t, "AWS::ApiGatewayV2::Route") {
		authorization := route.at("Properties.AuthorizationType")
		if authorization.Tag == "!Ref" {
			authorization = template(t).at("Parameters." + authorization.Value + ".Default")
		}
		if authorization.Value != "AWS_IAM" {
			t.Errorf("%s has the authorization %q", name, authorization)
		}
	}
	// Each of these would make routes that the loop above can't see.
	for name, resource := range template(t).at("Resources").members() {
		for _, path := range []string{"Events", "FunctionUrlConfig", "Body", "BodyS3Location", "DefinitionBody"} {
			expect(t, name, resource, "Properties."+path, "")
		}
	}
	expect(t, "Api", template(t), "Resources.Api.Properties.Target", "")
}

func TestRolesReachOnlyWhatTheyNeed(t *testing.T) {
	const logs = "logs:CreateLogStream logs:PutLogEvents"
	action := regexp.MustCompile(`^[a-z0-9]+:[A-Z*]`)
	want := map[string]string{
		"ApiRole": logs,
		"WorkerRole": logs + " s3:GetObject s3:ListBucket s3:GetObject s3:PutObject s3:ListBucket" +
			" sqs:SendMessage sqs:ReceiveMessage sqs:DeleteMessage sqs:GetQueueAttributes",
	}
	for name, role := range resources(t, "AWS::IAM::Role") {
		words := strings.Fields(role.at("Properties.Policies").String())
		if slices.Contains(words, "*") {
			t.Errorf("%s has a wildcard", name)
		}
		if got := strings.Join(slices.DeleteFunc(words, func(word string) bool { return !action.MatchString(word) }), " "); got != want[name] {
			t.Errorf("%s may %s", name, got)
		}
		expect(t, name, role, "Properties.ManagedPolicyArns", "")
	}
	for name, function := range resources(t, "AWS::Serverless::Function") {
		expect(t, name, function, "Properties.Role", strings.TrimSuffix(name, "Function")+"Role.Arn")
	}
}

func TestNothingBillsWhileIdleByDefault(t *testing.T) {
	for kind, parameter := range map[string]string{"AWS::CloudWatch::Alarm": "AlarmEmail", "AWS::Lambda::EventSourceMapping": "JobQueueArn"} {
		expect(t, "Parameters", template(t), "Parameters."+parameter+".Default", "")
		for _, resource := range resources(t, kind) {
			condition := template(t).at("Conditions." + resource.at("Condition").Value)
			if condition.Tag == "!And" {
				condition = template(t).at("Conditions." + condition.Content[1].Value)
			}
			if condition.String() != parameter {
				t.Errorf("a resource of the type %s depends on %q, not on %s", kind, condition, parameter)
			}
		}
	}
	for name, group := range resources(t, "AWS::Logs::LogGroup") {
		expect(t, name, group, "Properties.RetentionInDays", "LogRetentionDays")
	}
}

func TestBucketsArePrivateAndKept(t *testing.T) {
	policies := resources(t, "AWS::S3::BucketPolicy")
	for name, bucket := range resources(t, "AWS::S3::Bucket") {
		for _, block := range []string{"BlockPublicAcls", "BlockPublicPolicy", "IgnorePublicAcls", "RestrictPublicBuckets"} {
			expect(t, name, bucket, "Properties.PublicAccessBlockConfiguration."+block, "true")
		}
		expect(t, name, bucket, "Properties.BucketEncryption.ServerSideEncryptionConfiguration", "ServerSideEncryptionByDefault SSEAlgorithm AES256")
		expect(t, name, bucket, "DeletionPolicy", "RetainExceptOnCreate")
		expect(t, name, bucket, "UpdateReplacePolicy", "Retain")
		expect(t, name, policies[name+"Policy"], "DeletionPolicy", "RetainExceptOnCreate")
		expect(t, name, policies[name+"Policy"], "Properties.PolicyDocument.Statement",
			"Effect Deny Principal * Action s3:* Resource "+name+".Arn ${"+name+".Arn}/* Condition Bool aws:SecureTransport false")
		if given := bucket.at("Properties.BucketName").String(); given != "" && !strings.Contains(given, "AWS::StackId") {
			t.Errorf("%s is named %s, which would block a new stack", name, given)
		}
	}
}

func TestNoFailureIsDropped(t *testing.T) {
	for path, want := range map[string]string{
		"WorkerRetries.Properties.DestinationConfig.OnFailure.Destination": "DeadLetterQueue.Arn",
		"JobRule.Properties.Targets":                                       "Id worker Arn WorkerFunction.Arn DeadLetterConfig Arn DeadLetterQueue.Arn",
		"JobRule.Properties.EventPattern":                                  "detail-type " + worker.DetailType,
		"JobQueueTrigger.Properties.FunctionResponseTypes":                 "ReportBatchItemFailures",
		"DeadLetterQueue.Properties.MessageRetentionPeriod":                "1209600",
		"DeadLetterQueue.Properties.QueueName":                             "",
		"DeadLetterQueue.DeletionPolicy":                                   "RetainExceptOnCreate",
	} {
		expect(t, "Resources", template(t).at("Resources"), path, want)
	}
}

func TestEveryFailureHasAnAlarm(t *testing.T) {
	const longestInvocation = 900
	want := map[string]string{
		"ApproximateNumberOfMessagesVisible": "Name QueueName Value DeadLetterQueue.QueueName",
		"Errors":                             "Name FunctionName Value WorkerFunction",
		"DestinationDeliveryFailures":        "Name FunctionName Value WorkerFunction",
		"FailedInvokeEventCount":             "Name EventSourceMappingUUID Value JobQueueTrigger",
		"InvocationsFailedToBeSentToDlq":     "HasCustomBus Name RuleName Value JobRule.RuleName Name EventBusName Value EventBusName Name RuleName Value JobRule",
		"5xx":                                "Name ApiId Value Api",
	}
	for name, alarm := range resources(t, "AWS::CloudWatch::Alarm") {
		alarm = alarm.at("Properties")
		expect(t, name, alarm, "Dimensions", want[alarm.at("MetricName").Value])
		delete(want, alarm.at("MetricName").Value)
		if alarm.at("Namespace").Value != "AWS/Lambda" {
			continue
		}
		period, _ := strconv.Atoi(alarm.at("Period").Value)
		periods, _ := strconv.Atoi(alarm.at("EvaluationPeriods").Value)
		if expect(t, name, alarm, "DatapointsToAlarm", "1"); period*(periods-1) <= longestInvocation {
			t.Errorf("%s does not look back as far as a failed invocation may have started", name)
		}
	}
	if len(want) > 0 {
		t.Errorf("no alarm watches %v", want)
	}
	expect(t, "Resources", template(t), "Resources.JobQueueTrigger.Properties.MetricsConfig", "HasAlarms Metrics EventCount AWS::NoValue")
}

func TestAccessLogSaysWhyButNotWhat(t *testing.T) {
	format := template(t).at("Resources.Stage.Properties.AccessLogSettings.Format").Value
	saysWhy := strings.Contains(format, "$context.integrationErrorMessage") && strings.Contains(format, "$context.error.message")
	if !saysWhy || strings.Contains(format, "path") {
		t.Errorf("the format is %s", format)
	}
}

func TestUploadsAndOutcomesExpireOnlyIfAskedTo(t *testing.T) {
	expect(t, "Parameters", template(t), "Parameters.ExpireAfterDays.Default", "0")
	expect(t, "Conditions", template(t), "Conditions.HasExpiry", "ExpireAfterDays 0")
	rule := regexp.MustCompile(`HasExpiry (Rules )?Status Enabled ExpirationInDays ExpireAfterDays AWS::NoValue$`)
	for name, bucket := range resources(t, "AWS::S3::Bucket") {
		if rules := bucket.at("Properties.LifecycleConfiguration").String(); !rule.MatchString(rules) {
			t.Errorf("%s has the rules %s", name, rules)
		}
	}
}

// A message that is handed back for want of time spends a receive, so none may wait behind another.
// The parameter is also a job queue's MaximumConcurrency, which may be at most 1,000.
func TestWorkerConcurrencyFitsAJobQueue(t *testing.T) {
	expect(t, "Parameters", template(t), "Parameters.WorkerConcurrency.MaxValue", "1000")
}

func TestEachMessageHasTheWholeTimeout(t *testing.T) {
	expect(t, "Resources", template(t), "Resources.JobQueueTrigger.Properties.BatchSize", "1")
}

// With their defaults these leave their properties out, so an update changes nothing.
func TestOptionalPropertiesAreOffByDefault(t *testing.T) {
	for path, want := range map[string]string{
		"Parameters.EventBusName.Default":           "",
		"Conditions.HasCustomBus":                   "EventBusName EventBusName default",
		"Resources.JobRule.Properties.EventBusName": "OwnsBus JobBus HasCustomBus EventBusName AWS::NoValue",
		"Conditions.OwnsBus":                        "EventBusName AWS::StackName",
		"Resources.JobBus.Condition":                "OwnsBus",
		"Outputs.JobBusName.Value":                  "HasCustomBus EventBusName default",

		"Parameters.PermissionsBoundary.Default":              "",
		"Conditions.HasBoundary":                              "PermissionsBoundary",
		"Resources.ApiRole.Properties.PermissionsBoundary":    "HasBoundary PermissionsBoundary AWS::NoValue",
		"Resources.WorkerRole.Properties.PermissionsBoundary": "HasBoundary PermissionsBoundary AWS::NoValue",

		"Parameters.WorkerConcurrency.Default":                             "0",
		"Conditions.HasWorkerCap":                                          "WorkerConcurrency 0",
		"Resources.WorkerFunction.Properties.ReservedConcurrentExecutions": "HasWorkerCap WorkerConcurrency AWS::NoValue",
		"Resources.JobQueueTrigger.Properties.ScalingConfig":               "HasPollerCap MaximumConcurrency WorkerConcurrency AWS::NoValue",
	} {
		expect(t, "template", template(t), path, want)
	}
}

// A new logical id or name would have CloudFormation replace what users have stored.
func TestAnUpdateKeepsWhatWasReleased(t *testing.T) {
	const inputName = "longpush-input-${StackUUID} StackUUID 2 / AWS::StackId"
	for path, want := range map[string]string{
		"InputBucket.Type":                                             "AWS::S3::Bucket",
		"InputBucket.Properties.BucketName":                            inputName,
		"WorkerFunction.Properties.Environment.Variables.INPUT_BUCKET": inputName,
		"ResultsBucket.Type":                                           "AWS::S3::Bucket",
		"ResultsBucket.Properties.BucketName":                          "",
		"DeadLetterQueue.Type":                                         "AWS::SQS::Queue",
		"DeadLetterQueue.Properties.FifoQueue":                         "",
	} {
		expect(t, "Resources", template(t).at("Resources"), path, want)
	}
	for section, names := range map[string]string{
		"Parameters": "Authorization ThrottleRate ThrottleBurst CorsOrigins LogRetentionDays WorkerTimeout WorkerMemory JobQueueArn AlarmEmail Architecture",
		"Outputs":    "ApiUrl InvokeArn WorkerArn InputBucketName ResultsBucketName DeadLetterQueueUrl AccessLogGroup ApiLogGroup WorkerLogGroup",
	} {
		for name := range strings.FieldsSeq(names) {
			if template(t).at(section + "." + name).IsZero() {
				t.Errorf("%s has lost %s", section, name)
			}
		}
	}
}
