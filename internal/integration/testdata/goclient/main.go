// This program calls the API through a client that oapi-codegen has generated beside it.
// Its arguments are the API's address and a study's file.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	ctx, client := context.Background(), must(NewClientWithResponses(os.Args[1]))
	ask := func(params *LongestPushParams, events ...Event) *LongestPushResponse {
		return must(client.LongestPushWithResponse(ctx, params, Document{Events: events}))
	}

	pairs := ask(&LongestPushParams{Start: new("first")}, Pair{7, 1700000000000}, Pair{2, 1700000000100}, Pair{3, 1700000009001}).JSON200
	fmt.Println(must(pairs.Button.AsButton0()), pairs.Duration)

	objects := ask(nil, EventObject{"key": "a", "time": 0.5}, EventObject{"key": "b", "time": 1.75}).JSON200
	fmt.Println(must(objects.Button.AsButton1()), objects.Duration)

	file := must(os.Open(os.Args[2]))
	study := must(client.LongestPushWithBodyWithResponse(ctx, &LongestPushParams{By: &[]string{"id"}}, "application/octet-stream", file)).JSON200
	for _, group := range *study.Groups {
		fmt.Println(group.Group["id"], must(group.Button.AsButton1()), *group.Duration)
	}

	problem := ask(nil, Pair{1, 9}, Pair{2, 5}).ApplicationproblemJSON422
	fmt.Println(problem.Code, *problem.Position)
}
