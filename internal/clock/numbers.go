package clock

import (
	"github.com/longpush/longpush/internal/swar"
)

// NumberReader reads the plain numbers of one column. Each usually has the
// length, the mark and the first digits of the one before, and is then read
// with no loop: its last eight whole digits in one word, its decimals in another.
type NumberReader struct {
	// Mark is the decimal mark.
	Mark byte

	// The rest describes the number before, which is taken apart like this:
	//
	//	17 20499424 . 110285
	//	head  tail  point places

	// length is 0 if that number did not fit in words.
	length, point             int
	head, headMask, headValue uint64
	tailAt                    int
	// tailShift drops what follows the whole digits from the tail's word.
	tailShift uint8
	// placesMask keeps the decimals in the text's last word. It is 0 if there are none.
	placesMask, placesScale uint64
}

// Read reports false for any text but digits, with or without the decimal mark.
func (r *NumberReader) Read(text []byte) (Time, bool) {
	if len(text) < swar.Size {
		value, _, ok := plainNumber(text, r.Mark)
		return value, ok
	}
	if len(text) != r.length || swar.Load(text, 0)&r.headMask != r.head {
		return r.readAndLearn(text)
	}
	tail := swar.Load(text, r.tailAt)
	if swar.NonDigits(tail)<<(r.tailShift&63) != 0 {
		return r.readAndLearn(text)
	}
	whole := int64(r.headValue + swar.Number(tail<<(r.tailShift&63)))
	if r.placesMask == 0 {
		return Time{Whole: whole}, true
	}
	places := swar.Last(text, r.placesMask)
	if text[r.point] != r.Mark || swar.NonDigits(places) != 0 {
		return r.readAndLearn(text)
	}
	return Time{whole, int64(swar.Number(places) * r.placesScale)}, true
}

func (r *NumberReader) readAndLearn(text []byte) (Time, bool) {
	value, point, ok := plainNumber(text, r.Mark)
	places := max(len(text)-point-1, 0)
	endsInMark := point == len(text)-1
	fitsInWords := point <= 2*swar.Size && places <= swar.Size
	if !ok || endsInMark || !fitsInWords {
		r.length = 0
		return value, ok
	}
	tailAt := max(point-swar.Size, 0)
	headMask := swar.Bytes(0, tailAt)
	*r = NumberReader{
		Mark:        r.Mark,
		length:      len(text),
		point:       point,
		head:        swar.Load(text, 0) & headMask,
		headMask:    headMask,
		headValue:   uint64(value.Whole - value.Whole%1e8),
		tailAt:      tailAt,
		tailShift:   uint8(8 * (swar.Size - (point - tailAt))),
		placesMask:  swar.Bytes(swar.Size-places, swar.Size),
		placesScale: swar.PowersOfTen[decimals-places],
	}
	return value, true
}
