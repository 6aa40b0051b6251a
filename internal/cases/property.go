package cases

import (
	"flag"
	"math/rand/v2"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

// Property runs a property test a number of times from a fixed seed. To
// explore further, pass -rapid.seed and -rapid.checks.
func Property(t *testing.T, checks int, property func(*rapid.T)) {
	t.Helper()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		for name, value := range map[string]string{"rapid.seed": "3386", "rapid.checks": strconv.Itoa(checks), "rapid.nofailfile": "true"} {
			setting := flag.Lookup(name)
			if err := setting.Value.Set(value); err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = setting.Value.Set(setting.DefValue) })
		}
	}
	rapid.Check(t, property)
}

// Random returns a generator for bulk data, which rapid is slow to draw.
func Random(t *rapid.T) *rand.Rand {
	return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
}
