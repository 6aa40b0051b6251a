package push

// The puzzle's bounds.
const (
	PuzzleEvents = 1000
	puzzleValue  = 100_000
)

// IsInPuzzle reports whether the puzzle allows the button.
func (b *Button) IsInPuzzle() bool { return 1 <= b.Number && b.Number <= puzzleValue }

// IsInPuzzle reports whether the puzzle allows the number as a time.
func (t Time) IsInPuzzle() bool { return 1 <= t.Whole && t.Whole <= puzzleValue && t.Fraction == 0 }
