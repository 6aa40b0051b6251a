package cases

import (
	"errors"
	"flag"
	"math/rand/v2"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// rapidChecks is how many checks rapid makes unless it is told otherwise.
const rapidChecks = 100

// seedRapid sets its flags once, since parallel tests read them.
var seedRapid = sync.OnceValue(func() error {
	if flag.Lookup("rapid.seed").Value.String() != "0" {
		return nil
	}
	return errors.Join(flag.Set("rapid.seed", "3386"), flag.Set("rapid.nofailfile", "true"))
})

// Property runs a property test about a number of times from a fixed seed, in
// parallel with other tests. To explore further, pass -rapid.seed and -rapid.checks.
func Property(t *testing.T, times int, property func(*rapid.T)) {
	t.Helper()
	if err := seedRapid(); err != nil {
		t.Fatal(err)
	}
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		for range max(times/rapidChecks, 1) {
			property(t)
		}
	})
}

// Random returns a generator for bulk data, which rapid is slow to draw.
// It takes two draws, since rapid often draws the same small numbers.
func Random(t *rapid.T) *rand.Rand {
	return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), rapid.Uint64().Draw(t, "stream")))
}
