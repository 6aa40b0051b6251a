package push

// These are the bounds that the puzzle's statement gives.
const (
	PuzzleEvents = 1000
	puzzleValue  = 100_000
)

// IsInPuzzle reports whether the puzzle allows the button.
func (b *Button) IsInPuzzle() bool { return isPuzzleValue(b.Number) }

// IsInPuzzle reports whether the puzzle allows the number as a time.
func (t Time) IsInPuzzle() bool { return isPuzzleValue(t.Whole) && t.Fraction == 0 }

func isPuzzleValue(number int64) bool { return 1 <= number && number <= puzzleValue }

// EarliestUnixTime is Unix time in September 2001. No log that counts from its own
// start has a first time so high, while one in Unix time has, in any unit.
const EarliestUnixTime = 1e9

// latestUnixSeconds is Unix time in 2096.
const latestUnixSeconds = 4e9

// IsUnixSeconds reports whether a number may be a recent Unix time in seconds.
func IsUnixSeconds(number int64) bool {
	return EarliestUnixTime <= number && number < latestUnixSeconds
}
