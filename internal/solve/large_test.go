package solve

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyALogWithManyGroupsWaitsForOthers(t *testing.T) {
	study := func(participants int) *strings.Reader {
		var log strings.Builder
		log.WriteString("participant,key,time\n")
		for i := range 2 * participants {
			fmt.Fprintf(&log, "p%d,a,%d\n", i/2, i)
		}
		return strings.NewReader(log.String())
	}
	defer func(shared chan struct{}) { largeLogs = shared }(largeLogs)
	synctest.Test(t, func(t *testing.T) {
		largeLogs = make(chan struct{}, 1)
		for range 2 { // the first must give its place back
			if _, err := Solve(t.Context(), study(fewGroups+1), Options{}); err != nil {
				t.Fatal(err)
			}
		}
		largeLogs <- struct{}{}
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if _, err := Solve(ctx, study(fewGroups), Options{}); err != nil {
			t.Errorf("a small log gave %v", err)
		}
		if _, err := Solve(ctx, study(fewGroups+1), Options{}); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a large log gave %v", err)
		}
	})
}
