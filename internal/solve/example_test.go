package solve_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/longpush/longpush/internal/solve"
)

// longestPush is the whole puzzle, for a log that is already in memory and in order.
// In longpush the subtraction is measure.Gaps, and the comparison is Push.beats in package push.
func longestPush(events [][2]int) (button int) {
	longest, previous := -1, 0
	for _, event := range events {
		duration := event[1] - previous
		previous = event[1]
		if duration > longest || duration == longest && event[0] < button {
			button, longest = event[0], duration
		}
	}
	return button
}

// The puzzle's own example. Button 1 wins, with a push from 9 to 15.
func Example() {
	log := strings.NewReader(`{"events":[[1,2],[2,5],[3,9],[1,15]]}`)
	result, err := solve.Solve(context.Background(), log, solve.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println("button", result.Button, "took", result.Duration)
	fmt.Println("the ten lines agree:", longestPush([][2]int{{1, 2}, {2, 5}, {3, 9}, {1, 15}}))
	// Output:
	// button 1 took 6
	// the ten lines agree: 1
}
