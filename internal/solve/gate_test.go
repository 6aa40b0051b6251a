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
	synctest.Test(t, func(t *testing.T) {
		options := Options{Gate: NewGate(1)}
		for range 2 { // The first must give its place back.
			if _, err := Solve(t.Context(), study(largeLog+1), options); err != nil {
				t.Fatal(err)
			}
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if err := options.Gate.enter(ctx); err != nil {
			t.Fatal(err)
		}
		if _, err := Solve(ctx, study(largeLog), options); err != nil {
			t.Errorf("a small log gave %v", err)
		}
		if _, err := Solve(ctx, study(largeLog+1), options); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a large log gave %v", err)
		}
	})
}
