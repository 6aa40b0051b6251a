package clock

import (
	"github.com/longpush/longpush/internal/swar"
)

// NumberReader reads the plain numbers of one column. Each usually has as many
// whole digits as the one before, and the same first ones. It is then read
// with no loop: its last eight whole digits in one word, its decimals in another.
type NumberReader struct {
	// Mark is the decimal mark. A digit stands for none.
	Mark byte

	// The rest describes the number before, which is taken apart like this:
	//
	//	17 20499424 . 110285
	//	head  tail  point places

	// point is 0 if that number did not fit in words.
	point                     int
	head, headMask, headValue uint64
	tailAt                    int
	// tailShift drops what follows the whole digits from the tail's word.
	tailShift uint8
}

// Read reports false for any text but digits, with or without the decimal mark.
func (r *NumberReader) Read(text []byte) (Time, bool) {
	if len(text) < swar.Size {
		value, _, ok := plainNumber(text, r.Mark)
		return value, ok
	}
	if r.point == 0 || len(text) < r.point || swar.Load(text, 0)&r.headMask != r.head {
		return r.readAndLearn(text)
	}
	tail := swar.Load(text, r.tailAt)
	if swar.NonDigits(tail)<<(r.tailShift&63) != 0 {
		return r.readAndLearn(text)
	}
	whole := int64(r.headValue + swar.Number(tail<<(r.tailShift&63)))
	if len(text) == r.point {
		return Time{Whole: whole}, true
	}
	count := len(text) - r.point - len(".")
	if text[r.point] != r.Mark || isDigit(r.Mark) {
		return r.readAndLearn(text)
	}
	if count > swar.Size {
		value, _, ok := plainNumber(text, r.Mark)
		return value, ok
	}
	places := swar.Last(text, count)
	return Time{whole, int64(swar.Number(places) * swar.PowersOfTen[decimals-count])}, swar.NonDigits(places) == 0
}

func (r *NumberReader) readAndLearn(text []byte) (Time, bool) {
	value, point, ok := plainNumber(text, r.Mark)
	if !ok || point > 2*swar.Size {
		r.point = 0
		return value, ok
	}
	tailAt := max(point-swar.Size, 0)
	headMask := swar.Bytes(0, tailAt)
	*r = NumberReader{
		Mark:      r.Mark,
		point:     point,
		head:      swar.Load(text, 0) & headMask,
		headMask:  headMask,
		headValue: uint64(value.Whole - value.Whole%1e8),
		tailAt:    tailAt,
		tailShift: uint8(8 * (swar.Size - (point - tailAt))),
	}
	return value, true
}
