package rows

import (
	"bytes"
	"math"
	"strconv"

	"github.com/longpush/longpush/internal/swar"
)

// The sieve is the fast path for rows of two whole numbers, of which the second
// never falls. It only counts such rows, for as long as the step between second
// numbers is of no interest.
//
// It agrees with the forms because of these invariants:
//
//  1. It takes only the bytes of the form's frame, around numbers with no sign,
//     point or leading zero. Every form reads those alike.
//  2. It checks every byte of a row that it counts.
//  3. It reports no error. It stops before any other row, which the form then reads.
//  4. No frame has a zero byte, so no match reaches past the window's text.

// Sieve says which rows are of interest: those whose step is from Floor to
// Ceiling. A step of just Floor is so only if the first number is below TiesBelow.
type Sieve struct {
	Last                      uint64 // the second number of the last row returned
	Floor, TiesBelow, Ceiling uint64
}

// Sifted is the rows that were passed over, and the row of interest after them if there is one.
type Sifted struct {
	Rows, OverCeiling int
	Last              uint64 // the second number of the last of those

	Line          int // of the row of interest, or 0
	First, Second uint64
}

// frame is the bytes around a row's two numbers, from the end of the row before.
type frame struct {
	before, between, after []byte
	leadIn, lines          int // line breaks before the row starts, and in all
}

// Sift reads on, as far as a row of interest, for as long as the rows are
// written like the last one that Next returned.
func (r *Reader) Sift(s Sieve) Sifted {
	w, k := &r.window, &r.kernel
	if !k.isLearned {
		var ok bool
		k.frame, ok = r.form.frame()
		if !ok || !w.isUsual() || w.pos < swar.Size || s.Last > math.MaxInt64-tailRange || !bytes.HasPrefix(w.rest(), k.frame.before) || !k.learn(s.Last) {
			return Sifted{Last: s.Last}
		}
	}
	k.floor, k.ceiling, k.tiesBelow = swar.DigitsOf(s.Floor), swar.DigitsOf(s.Ceiling), s.TiesBelow
	k.span, k.rows, k.overCeiling = k.ceiling-k.floor, 0, 0
	next, isOfInterest := k.run(w.usual, uint16(w.pos+len(k.frame.before)))
	for !isOfInterest && k.widen(w.usual, next) {
		next, isOfInterest = k.run(w.usual, next)
	}
	sifted := Sifted{Rows: k.rows, OverCeiling: k.overCeiling, Last: k.last()}
	w.line += k.rows * k.frame.lines
	if isOfInterest {
		sifted.First, next = k.take(w.usual, next)
		sifted.Second, sifted.Line = k.last(), w.line+k.frame.leadIn
		w.line += k.frame.lines
	}
	w.pos = int(next) - len(k.frame.before)
	return sifted
}

const (
	// Only a second number's last eight digits, its tail, may differ from the one before.
	tailRange = 1e8

	maxFixedWords = 16
)

// kernel is a frame and a Sieve, in the shape that run needs.
type kernel struct {
	// Only a first number's width varies, so all from its end to the start of
	// the next has a fixed place.
	fixed     [maxFixedWords]swar.Template
	lastWord  uint8  // of fixed; at least 1
	stride    uint16 // the bytes in fixed
	tailAt    uint16 // from a first number's end to the word that ends with the tail; it may wrap around to go back
	tailMask  uint64
	tailWidth int

	floor, span, ceiling swar.Digits // span is only their difference as words
	tiesBelow            uint64

	head              uint64 // the last second number, but for its tail
	lastTail          swar.Digits
	rows, overCeiling int

	frame     frame
	isLearned bool // until Next is called
}

// learn reports false for a frame that is too long.
func (k *kernel) learn(last uint64) bool {
	const mostDigits = 19
	var space [maxFixedWords * swar.Size]byte
	f := &k.frame
	if len(f.between)+mostDigits+len(f.after)+len(f.before) > len(space) {
		return false
	}
	text := strconv.AppendUint(append(space[:0], f.between...), last, 10)
	tailEnd := len(text)
	tail := max(len(f.between), tailEnd-swar.Size)
	text = append(append(text, f.after...), f.before...)
	k.lastWord = uint8(max((len(text)-1)/swar.Size, 1))
	for word := range int(k.lastWord) + 1 {
		at := word * swar.Size
		k.fixed[word] = swar.NewTemplate(swar.Load(space[:], at), swar.Bytes(0, len(text)-at), swar.Bytes(tail-at, tailEnd-at))
	}
	k.stride, k.tailAt, k.tailWidth, k.tailMask = uint16(len(text)), uint16(tailEnd-swar.Size), tailEnd-tail, swar.DigitMask(tailEnd-tail)
	k.head, k.lastTail, k.isLearned = last-last%tailRange, swar.DigitsOf(last%tailRange), true
	return true
}

// widen learns anew if the row at i has a second number that is one digit
// longer than those before, as happens several times in a log's first rows.
func (k *kernel) widen(text *page, i uint16) bool {
	digitsAt := func(i uint16) int { return swar.First(swar.NonDigits(wordAt(text, i, 0))) }
	second := i + uint16(digitsAt(i)+len(k.frame.between))
	if digitsAt(second) != k.tailWidth+1 || text[second] == '0' {
		return false
	}
	lastTail := k.lastTail
	k.learn(uint64(math.Pow10(k.tailWidth)))
	k.lastTail = lastTail
	return true
}

// run starts at a first number, and returns where the first that it did not
// count starts. No branch in it depends on a number's width, and a row waits
// for nothing of the one before but that width.
func (k *kernel) run(text *page, i uint16) (_ uint16, isOfInterest bool) {
	for {
		first := wordAt(text, i, 0)
		width := swar.First(swar.NonDigits(first))
		if byte(first)-'1' > 8 && (byte(first) != '0' || width > 1) { // no digit, or a leading zero
			return i, false
		}
		end := i + uint16(width)
		faults := k.fixed[0].Faults(wordAt(text, end, 0)) | k.fixed[1].Faults(wordAt(text, end, swar.Size))
		for word := k.lastWord; word > 1; word-- {
			faults |= k.fixed[word%maxFixedWords].Faults(wordAt(text, end, word*swar.Size))
		}
		// A number with a leading zero is smaller than the one before, so it stops here too.
		tail := k.tail(text, end)
		if swar.Differ(faults) || tail < k.lastTail {
			return i, false
		}
		step := tail.Minus(k.lastTail)
		if step-k.floor <= k.span && (step != k.floor || firstNumber(text, i, width) < k.tiesBelow) {
			return i, true
		}
		k.overCeiling += int((k.ceiling - step) >> 63)
		k.lastTail = tail
		k.rows++
		i = end + k.stride
	}
}

// take reads a row that run has checked, and returns its first number and where the next starts.
func (k *kernel) take(text *page, i uint16) (first uint64, next uint16) {
	width := swar.First(swar.NonDigits(wordAt(text, i, 0)))
	k.lastTail = k.tail(text, i+uint16(width))
	return firstNumber(text, i, width), i + uint16(width) + k.stride
}

func (k *kernel) tail(text *page, firstEnd uint16) swar.Digits {
	return swar.DigitsIn(wordAt(text, firstEnd+k.tailAt, 0), k.tailMask)
}

func (k *kernel) last() uint64 { return k.head + k.lastTail.Value() }

func firstNumber(text *page, i uint16, width int) uint64 {
	return swar.Number(wordAt(text, i, 0) << ((64 - 8*width) & 63))
}
