package solve_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/longpush/longpush/internal/cases"
)

// drawTypists writes three participants in turn. Each has a pace of their own, loses
// releases after waits of all lengths, and may move the mouse enough to make the head grow.
func drawTypists(random *rand.Rand) string {
	var log strings.Builder
	log.WriteString("participant,key,direction,time\n")
	for _, participant := range []string{"p1", "p2", "p3"} {
		pace := 1 + random.IntN(500)
		moves := []int{0, 0, 12}[random.IntN(3)]
		time := 0
		add := func(key, direction string, wait int) {
			time += wait
			fmt.Fprintf(&log, "%s,%s,%s,%d\n", participant, key, direction, time)
		}
		for range []int{10, 150, 600}[random.IntN(3)] {
			for range moves {
				add("", "move", 0)
			}
			key := string(rune('a' + random.IntN(26)))
			add(key, "down", 1+random.IntN(2*pace))
			if random.IntN(10) == 0 {
				add(key, "down", random.IntN(80*pace))
			}
			add(key, "up", 1+random.IntN(2*pace))
		}
	}
	return log.String()
}

func TestAGroupThatIsPickedHasTheAnswerOfItsRow(t *testing.T) {
	cases.Property(t, 100, func(t *rapid.T) {
		log := drawTypists(cases.Random(t))
		options := cases.Options{"by": {"participant"}, "release": {"direction=up"}, "hold": {"true"}, "auto": {"false"}}
		study := outcome(t, strings.NewReader(log), options)
		if study.Error != nil {
			t.Fatal(study.Error)
		}
		for row := range study.Groups {
			options["where"] = cases.Values{"participant=" + row.Label.Values()[0]}
			picked := outcome(t, strings.NewReader(log), options)
			if picked.Duration != row.Duration || picked.Count != row.Count {
				t.Fatalf("%s has %s in its row, and %s when it is picked", options["where"], row.Duration, picked.Duration)
			}
		}
	})
}
