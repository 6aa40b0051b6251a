package push

import "github.com/longpush/longpush/internal/clock"

// These are the bounds that the puzzle's statement gives.
const (
	PuzzleEvents = 1000
	puzzleValue  = 100_000
)

// IsInPuzzle reports whether the puzzle allows the button.
func (b *Button) IsInPuzzle() bool { return isPuzzleValue(b.Number) }

// IsPuzzleTime reports whether the puzzle allows a number as a time.
func IsPuzzleTime(t clock.Time) bool { return isPuzzleValue(t.Whole) && t.Fraction == 0 }

func isPuzzleValue(number int64) bool { return 1 <= number && number <= puzzleValue }
