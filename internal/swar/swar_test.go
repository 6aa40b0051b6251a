package swar

import (
	"slices"
	"strconv"
	"testing"
)

// Every byte is tried at every index, before bytes that a borrow or a carry could reach.
func TestMasksMarkTheFirstMatch(t *testing.T) {
	masks := []struct {
		name    string
		mask    func(word uint64) uint64
		matches func(c byte) bool
	}{
		{"NonDigits", NonDigits, func(c byte) bool { return c < '0' || c > '9' }},
		{"StringStops", StringStops, func(c byte) bool { return c == '"' || c == '\\' || c < ' ' }},
		{
			"EqualOrBelow",
			func(word uint64) uint64 { return EqualOrBelow(word, Repeat(','), '#') },
			func(c byte) bool { return c == ',' || c < '#' },
		},
	}
	for _, m := range masks {
		for index := range Size {
			for c := range 256 {
				text := []byte("90909090")
				text[index] = byte(c)
				want := slices.IndexFunc(text, m.matches)
				if want < 0 {
					want = Size
				}
				if got := First(m.mask(Load(text, 0))); got != want {
					t.Errorf("%s marks index %d of %q, want %d", m.name, got, text, want)
				}
			}
		}
	}
}

func TestDigitsAreReadFromEitherEnd(t *testing.T) {
	for _, digits := range []string{"12345678", "99999999", "00000000", "10203040"} {
		text := []byte(digits)
		for count := 1; count <= Size; count++ {
			first, _ := strconv.ParseUint(digits[:count], 10, 64)
			if got := Leading(Load(text, 0), count); got != first {
				t.Errorf("the first %d digits of %s are read as %d", count, digits, got)
			}
			last, _ := strconv.ParseUint(digits[Size-count:], 10, 64)
			if got := Number(Last(text, count)); got != last {
				t.Errorf("the last %d digits of %s are read as %d", count, digits, got)
			}
		}
	}
}
