// Package swar looks at eight bytes of text at a time, in one word. A mask
// that it returns is exact only in its lowest bit, which marks the first match.
//
// In goes a word from [Load], and out comes a mask or a number. Start reading at [NonDigits] and [First].
package swar

import (
	"encoding/binary"
	"math"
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

// Last returns up to Size of the last bytes of text in a word, with the digit 0 before them.
func Last(text []byte, count int) uint64 {
	before := uint64(math.MaxUint64) >> (8 * uint(count))
	return Load(text, len(text)-Size)&^before | '0'*ones&before
}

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
	// Each step joins neighbours by one multiplication: digits to pairs, pairs to fours, and fours to all eight.
	pairs := word & (0x0f * ones) * (10<<8 + 1) >> 8
	fours := pairs & 0x00ff00ff00ff00ff * (100<<16 + 1) >> 16
	return fours & 0x0000ffff0000ffff * (10000<<32 + 1) >> 32
}

// Bytes returns a mask of a word's bytes from one index up to another, as far as it has them.
func Bytes(from, to int) uint64 {
	below := func(index int) uint64 { return 1<<(8*min(max(index, 0), Size)) - 1 }
	return below(to) &^ below(from)
}

// Leading returns what a word's first count bytes spell, which must be digits. count is from 1.
func Leading(word uint64, count int) uint64 { return Number(word << (-8 * count & 63)) }

// PowersOfTen holds 10^i at i.
var PowersOfTen = [...]uint64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
}
