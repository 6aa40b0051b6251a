// Package swar looks at eight bytes of text at a time, in one word. A mask
// that it returns is exact only in its lowest bit, which marks the first match.
package swar

import (
	"encoding/binary"
	"math/bits"
)

// Size is the bytes in a word.
const Size = 8

const (
	ones     = 0x0101010101010101
	highBits = 0x80 * ones
)

// Load returns the word at text[i], with its first byte lowest.
func Load(text []byte, i int) uint64 { return binary.LittleEndian.Uint64(text[i : i+Size : i+Size]) }

// Last returns the last word of text, with the digit 0 for each byte that mask leaves out.
func Last(text []byte, mask uint64) uint64 { return Load(text, len(text)-Size)&mask | '0'*ones&^mask }

// Repeat returns a word of eight bytes c.
func Repeat(c byte) uint64 { return uint64(c) * ones }

// StringStops marks the first quote, backslash or control character, which end a plain JSON string.
func StringStops(word uint64) uint64 {
	return (((word ^ '"'*ones) - ones) | ((word ^ '\\'*ones) - ones) | (word - ' '*ones)) &^ word & highBits
}

// EqualOrBelow marks the first byte that is the one in repeated, or is below
// limit. Both must be ASCII.
func EqualOrBelow(word, repeated uint64, limit byte) uint64 {
	return (((word ^ repeated) - ones) | (word - Repeat(limit))) &^ word & highBits
}

// NonDigits marks the first byte that is not a digit.
func NonDigits(word uint64) uint64 {
	return ((word + (0x80-'9'-1)*ones) | (word - '0'*ones)) & highBits
}

// First returns the index of the byte that mask marks, or Size if there is none.
func First(mask uint64) int { return bits.TrailingZeros64(mask) >> 3 }

// Number returns what eight digits spell. A zero byte counts as the digit 0.
func Number(word uint64) uint64 {
	pairs := word & (0x0f * ones) * (10<<8 + 1) >> 8
	fours := pairs & 0x00ff00ff00ff00ff * (100<<16 + 1) >> 16
	return fours & 0x0000ffff0000ffff * (10000<<32 + 1) >> 32
}

// Bytes returns a mask of a word's bytes from one index up to another, as far as it has them.
func Bytes(from, to int) uint64 {
	below := func(index int) uint64 { return 1<<(8*min(max(index, 0), Size)) - 1 }
	return below(to) &^ below(from)
}

// Template is a word in which each byte must be as given, may be any digit, or may be anything.
type Template struct{ word, mask, headroom uint64 }

// NewTemplate checks the bytes of word that are in mask, of which those in digits may be any digit.
func NewTemplate(word, mask, digits uint64) Template {
	return Template{word&^digits | '0'*ones&digits, mask, 0x7f*ones - 9*ones&digits}
}

// Faults returns what Differ takes. Those of several words may be joined with |.
func (t *Template) Faults(word uint64) uint64 {
	distance := (word ^ t.word) & t.mask
	return distance | (distance + t.headroom)
}

// Differ reports whether any byte strayed from its template.
func Differ(faults uint64) bool { return faults&highBits != 0 }

// Digits is a number below 10^8 with a digit in each byte, the last one lowest.
// Such words compare as their numbers do, and are quicker to get from text.
type Digits uint64

// DigitsOf returns a word above all others for a number that is too large.
func DigitsOf(number uint64) (digits Digits) {
	if number >= 1e8 {
		return 0x0a * ones
	}
	for shift := 0; number > 0; number, shift = number/10, shift+8 {
		digits |= Digits(number%10) << shift
	}
	return digits
}

// DigitMask returns the mask for DigitsIn that takes a word's last count bytes.
func DigitMask(count int) uint64 { return Bytes(Size-count, Size) & (0x0f * ones) }

// DigitsIn returns the digits that a word of text ends with.
func DigitsIn(word, mask uint64) Digits { return Digits(bits.ReverseBytes64(word & mask)) }

// Minus subtracts a number that is no larger. A byte that borrowed has got 256 where it should have got 10.
func (d Digits) Minus(other Digits) Digits {
	difference := d - other
	return difference&(0x0f*ones) - difference>>4&(6*ones)
}

// Value returns the number.
func (d Digits) Value() uint64 { return Number(bits.ReverseBytes64(uint64(d))) }
