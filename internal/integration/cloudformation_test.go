//go:build integration

package integration

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"
)

// cloudFormation is a stub of as much of CloudFormation and S3 as sam deploy
// calls. It keeps each stack's parameters, and the code that was uploaded.
type cloudFormation struct {
	mutex    sync.Mutex
	stacks   map[string]parameters
	proposed parameters // what the stack ends with if the last change set is executed
	sent     parameters // of the last change set, without those that keep their values
	kind     string     // of the last change set: CREATE or UPDATE
	scope    string     // of the last change set's signature, which has its region
	uploads  map[string][]byte
}

type parameters map[string]string

const samsOwnStack = "aws-sam-cli-managed-default"

func (c *cloudFormation) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	switch r.Method {
	case http.MethodHead:
		w.WriteHeader(http.StatusNotFound)
	case http.MethodPut:
		c.uploads[r.URL.Path], _ = io.ReadAll(r.Body)
	default:
		action := r.FormValue("Action")
		if action == "CreateChangeSet" {
			c.scope, _, _ = strings.Cut(r.Header.Get("Authorization"), ",")
		}
		result, ok := c.answer(action, r.FormValue("StackName"), r.Form)
		if !ok {
			w.WriteHeader(http.StatusBadRequest)
			fmt.Fprintf(w, "<ErrorResponse><Error><Code>ValidationError</Code><Message>Stack with id %s does not exist</Message></Error></ErrorResponse>",
				r.FormValue("StackName"))
			return
		}
		fmt.Fprintf(w, "<%[1]sResponse><%[1]sResult>%[2]s</%[1]sResult></%[1]sResponse>", action, result)
	}
}

func (c *cloudFormation) answer(action, stack string, form url.Values) (result string, ok bool) {
	_, exists := c.stacks[stack]
	switch action {
	case "CreateChangeSet":
		c.propose(stack, form)
		return "<Id>change</Id>", true
	case "DescribeChangeSet":
		return "<Status>CREATE_COMPLETE</Status><Changes/><CreationTime>2026-01-01T00:00:00Z</CreationTime>", true
	case "ExecuteChangeSet":
		c.stacks[stack] = c.proposed
		return "", true
	case "GetTemplateSummary":
		return c.stacks[stack].asXML(), exists
	case "DescribeStackEvents":
		return fmt.Sprintf("<StackEvents><member><EventId>1</EventId><Timestamp>%s</Timestamp><StackId>id</StackId>"+
			"<StackName>%s</StackName><LogicalResourceId>%[2]s</LogicalResourceId><PhysicalResourceId>id</PhysicalResourceId>"+
			"<ResourceType>AWS::CloudFormation::Stack</ResourceType><ResourceStatus>UPDATE_COMPLETE</ResourceStatus></member></StackEvents>",
			time.Now().UTC().Format(time.RFC3339Nano), stack), true
	}
	status := cmp.Or(c.kind, "UPDATE") + "_COMPLETE"
	return "<Stacks><member><StackStatus>" + status + "</StackStatus>" + c.stacks[stack].asXML() +
		"<Tags><member><Key>ManagedStackSource</Key><Value>AwsSamCli</Value></member></Tags>" +
		"<Outputs><member><OutputKey>SourceBucket</OutputKey><OutputValue>code</OutputValue></member></Outputs>" +
		"</member></Stacks>", exists || stack == samsOwnStack
}

func (c *cloudFormation) propose(stack string, form url.Values) {
	c.kind = form.Get("ChangeSetType")
	c.proposed = parameters{}
	c.sent = parameters{}
	for i := 1; form.Has(fmt.Sprintf("Parameters.member.%d.ParameterKey", i)); i++ {
		field := func(name string) string { return form.Get(fmt.Sprintf("Parameters.member.%d.%s", i, name)) }
		name := field("ParameterKey")
		c.proposed[name] = c.stacks[stack][name]
		if field("UsePreviousValue") != "true" {
			c.proposed[name] = field("ParameterValue")
			c.sent[name] = field("ParameterValue")
		}
	}
}

func (p parameters) asXML() string {
	var members string
	for name, value := range p {
		members += "<member><ParameterKey>" + name + "</ParameterKey><ParameterValue>" + value + "</ParameterValue></member>"
	}
	return "<Parameters>" + members + "</Parameters>"
}
