package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"

	"github.com/aws/aws-lambda-go/lambda"
	"github.com/aws/aws-lambda-go/lambdacontext"
	"github.com/awslabs/aws-lambda-go-api-proxy/httpadapter"

	"github.com/longpush/longpush/internal/gateway"
	"github.com/longpush/longpush/internal/httpapi"
)

func invocations(r *report) {
	// Lambda's JSON logger writes to standard output, which it picks up when made.
	stdout := os.Stdout
	os.Stdout = must(os.OpenFile(os.DevNull, os.O_WRONLY, 0))
	ours := gateway.New(httpapi.Handler{Log: lambdacontext.NewLogger()}, httpapi.Serves)
	os.Stdout = stdout
	ctx := lambdacontext.NewContext(context.Background(), &lambdacontext.LambdaContext{AwsRequestID: "8f5c2d1e-7b3a-4c69-9e0d-1a2b3c4d5e6f"})

	for _, c := range []struct {
		size
		target
	}{
		{fourEvents, target{aim: 1.25}}, // The textbook writes no log line, and longpush does.
		{thousandEvents, target{must: 3, aim: 10}},
		{fourMB, target{must: 5, aim: 20}},
	} {
		payload, want := gatewayEvent(c.size)
		invoke := func(handler lambda.Handler) contender {
			return repeated(func() {
				if response := must(handler.Invoke(ctx, payload)); !bytes.Contains(response, want) {
					log.Fatalf("want %s in %s", want, response)
				}
			})
		}
		times := race(15, invoke(ours), invoke(textbook()))
		r.row("In process, "+c.name, times[0].String(), "textbook "+times[1].String(), ratio(times[1], times[0]), c.target)
	}
}

// gatewayEvent returns the sample event with a log of a size, and part of the right response.
func gatewayEvent(s size) (payload, want []byte) {
	var event map[string]json.RawMessage
	check(json.Unmarshal(must(os.ReadFile(root+"/functions/api/events/post.json")), &event))
	var body strings.Builder
	right := compact.write(&body, s)
	event["body"] = must(json.Marshal(body.String()))
	return must(json.Marshal(event)), fmt.Appendf(nil, `{\"button\":%s,`, right.button)
}

// textbook is the function that the libraries' READMEs lead to. It does not log.
func textbook() lambda.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST "+httpapi.SolvePath, func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Events [][]int `json:"events"`
		}
		check(json.NewDecoder(r.Body).Decode(&request))
		var l longest[int64, int64]
		for _, event := range request.Events {
			l.add(int64(event[0]), int64(event[1]))
		}
		w.Header().Set("Content-Type", "application/json")
		check(json.NewEncoder(w).Encode(struct {
			Button   int64 `json:"button"`
			Duration int64 `json:"duration"`
		}{l.leader, l.duration}))
	})
	return lambda.NewHandler(httpadapter.NewV2(mux).ProxyWithContext)
}
