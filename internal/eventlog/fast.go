package eventlog

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/longpush/longpush/internal/push"
)

// The fast path. A log is written by a program, so each event usually has the
// bytes of the one before, but for its button and time. After the general path
// accepts an event, skim takes it as an example and consumes those that follow
// for as long as they match it. It knows no form's grammar.
//
// It agrees with the general path because of these invariants:
//
//  1. An example runs from the end of one event to the end of the next, so the
//     scanner is in the same state before it, after it, and after any match.
//  2. A match has the example's bytes around plain values: numbers with no
//     sign, exponent or leading zero, and ASCII names where text may stand.
//     Every form reads those alike, and none can change how the rest is read.
//  3. It never reports an error. It stops before any event that does not
//     match, is out of order, or is not wholly in the window, and the general
//     path reads that one.
//  4. It checks every byte, also of an event that can't win.
//  5. It may look up to slack bytes past the window's end. The zero byte there
//     is no part of a value or an example, so no match reaches past it.

const (
	slack      = 256 + 16 // what a uint8 offset and one literal can reach
	maxExample = 4096     // keeps a match far below maxUnit
)

// example is an accepted event that ends at the window's pos.
type example struct {
	from         int64 // where the previous event ended
	lines        int   // line breaks since then
	button, time span
	kind         push.Kind
	names        bool // the button may be a name
	decimals     bool // the time may have a point
}

// pattern is the text around an example's two values.
type pattern struct {
	before, between, after []byte
	timeFirst              bool
	names, decimals        bool
}

// backoff spares a log whose events all differ from paying for an attempt on each.
type backoff struct{ wait, next int }

// skim consumes the events from pos on that match e.
func (r *reader) skim(e *example) {
	if r.backoff.wait > 0 {
		r.backoff.wait--
		return
	}
	end := r.offset()
	if r.Fold == nil || r.WhereColumn != "" || e.kind != push.Number || e.from < r.base || end-e.from > maxExample {
		return
	}
	p := pattern{timeFirst: e.time.from < e.button.from, names: e.names, decimals: e.decimals}
	first, second := e.button, e.time
	if p.timeFirst {
		first, second = second, first
	}
	p.before, p.between, p.after = r.bytes(span{e.from, first.from}), r.bytes(span{first.to, second.from}), r.bytes(span{second.to, end})

	counted := r.Fold.Count
	if bytes.IndexByte(r.bytes(span{e.from, end}), 0) < 0 {
		r.pos = p.matchAll(r.store[:len(r.buf)+slack], r.pos, r.Fold)
	}
	matched := r.Fold.Count - counted
	r.count += matched
	r.line += matched * e.lines
	if matched > 0 {
		r.backoff.next = 0
	} else {
		r.backoff = backoff{wait: r.backoff.next, next: min(2*r.backoff.next+1, 255)}
	}
}

// matchAll adds to fold the events that match from data[i] on, and returns where they end.
func (p *pattern) matchAll(data []byte, i int, fold *push.Fold) int {
	var run run
	canRun := run.init(p)
	for {
		end, button, name, time, timeText := p.match(data, i)
		if end < 0 || time.Less(fold.Last) {
			return i
		}
		i = end
		duration := time.Sub(fold.Last)
		if duration.Less(fold.Longest) || duration == fold.Longest && name != nil && string(name) >= fold.Leader.Name {
			fold.Pass(1, time)
		} else {
			fold.Add(push.Button{Number: button, Name: string(name)}, time)
		}
		// A run would end at once on a name, a fraction, or a step this long.
		if canRun && name == nil && button < 1e8 && duration.Whole < 1e7 && bytes.IndexByte(timeText, '.') < 0 {
			i = run.pass(p, data, i, timeText, fold)
		}
	}
}

// match reads the event at data[i], and returns where it ends, or -1.
func (p *pattern) match(data []byte, i int) (end int, button int64, name []byte, time push.Time, timeText []byte) {
	i = skipText(data, i, p.before)
	for _, isTime := range [...]bool{p.timeFirst, !p.timeFirst} {
		from := i
		switch {
		case i < 0:
		case isTime:
			if time, i = plainTime(data, i, p.decimals); i >= 0 {
				timeText = data[from:i]
			}
		case p.names && !isDigit(data[i]):
			name, i = plainName(data, i)
		default:
			button, i = plainWhole(data, i)
		}
		if isTime == p.timeFirst {
			i = skipText(data, i, p.between)
		}
	}
	return skipText(data, i, p.after), button, name, time, timeText
}

// These four return the index after what they read at data[i], or -1.

func skipText(data []byte, i int, text []byte) int {
	for _, c := range text {
		if i < 0 || data[i] != c {
			return -1
		}
		i++
	}
	return i
}

func plainWhole(data []byte, i int) (int64, int) {
	value, end := plainDigits(data, i)
	if end == i || end-i > 19 || value > math.MaxInt64 || data[i] == '0' && end-i > 1 {
		return 0, -1
	}
	return int64(value), end
}

func plainTime(data []byte, i int, decimals bool) (time push.Time, end int) {
	if time.Whole, end = plainWhole(data, i); end < 0 || !decimals || data[end] != '.' {
		return time, end
	}
	i = end + 1
	fraction, end := plainDigits(data, i)
	if end == i || end-i > push.Decimals {
		return time, -1
	}
	time.Fraction = int64(fraction * push.PowersOfTen[push.Decimals-(end-i)])
	return time, end
}

func plainName(data []byte, i int) ([]byte, int) {
	end := i
	for isLetter(data[end]) || end > i && (isDigit(data[end]) || data[end] == '.' || data[end] == '_') {
		end++
	}
	name := data[i:end]
	if len(name) == 0 || len(name) > maxName || isNull(name) || isTotalsLabel(name) {
		return nil, -1
	}
	return name, end
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// plainDigits converts the digits at data[i]. Past 19 of them, value is void.
func plainDigits(data []byte, i int) (value uint64, end int) {
	for {
		word := binary.LittleEndian.Uint64(data[i:]) ^ zeros
		n := countDigits(word)
		value = value*push.PowersOfTen[n] + convert(word<<(64-8*n))
		if i += int(n); n < 8 {
			return value, i
		}
	}
}

// run passes over the commonest events, eight bytes at a time: those of a
// whole button of up to eight digits, then a whole time that differs from the
// last only in its final eight, which do not take the lead.
type run struct {
	middle literal // between the values, and the time's unchanging digits
	joint  literal // from the time to the next event's button
}

// literal is up to 16 bytes to compare.
type literal struct {
	words, masks [2]uint64
	size         uint8
}

func (l *literal) set(first, second []byte) (fits bool) {
	var text [16]byte
	size := len(first) + len(second)
	if size > len(text) {
		return false
	}
	copy(text[copy(text[:], first):], second)
	l.words = [2]uint64{binary.LittleEndian.Uint64(text[:]), binary.LittleEndian.Uint64(text[8:])}
	l.masks = [2]uint64{1<<(8*size) - 1, 1<<(8*max(size-8, 0)) - 1}
	l.size = uint8(size)
	return true
}

// differs returns 0 if event has the literal at offset.
func (l *literal) differs(event *[slack]byte, offset uint8) uint64 {
	text := event[offset:][:16]
	return binary.LittleEndian.Uint64(text)&l.masks[0] ^ l.words[0] | binary.LittleEndian.Uint64(text[8:])&l.masks[1] ^ l.words[1]
}

func (r *run) init(p *pattern) bool { return !p.timeFirst && r.joint.set(p.after, p.before) }

// pass counts the events from data[i] on that make a run, and returns where
// they end. lastTime spells fold.Last, which is whole.
func (r *run) pass(p *pattern, data []byte, i int, lastTime []byte, fold *push.Fold) int {
	tailDigits := min(len(lastTime), 8)
	start := skipText(data, i, p.before)
	if start < 0 || !r.middle.set(p.between, lastTime[:len(lastTime)-tailDigits]) {
		return i
	}
	leader := uint64(math.MaxUint64)
	if fold.Leader.Name == "" && fold.Leader.Number < 1e8 {
		leader = sortKey(fold.Leader.Number)
	}
	tail := fold.Last.Whole % 1e8
	if fold.Last.Whole > math.MaxInt64-1e8 {
		return i
	}
	end, passed, lastTail := r.loop(data, start, uint8(tailDigits), uint64(tail), min(uint64(fold.Longest.Whole), 1e8), leader)
	fold.Pass(passed, push.Time{Whole: fold.Last.Whole - tail + int64(lastTail)})
	return end - len(p.before)
}

// loop is where the time goes. Its only branches are those that leave it.
func (r *run) loop(data []byte, i int, tailDigits uint8, last, longest, leader uint64) (end, passed int, lastTail uint64) {
	tailShift := (64 - 8*tailDigits) & 63
	for ; ; passed++ {
		event := (*[slack]byte)(data[i:])
		button := binary.LittleEndian.Uint64(event[:]) ^ zeros
		width := countDigits(button)
		key := bits.ReverseBytes64(button) >> ((64 - 8*width) & 63)
		tailAt := width + r.middle.size
		jointAt := tailAt + tailDigits
		tail := (binary.LittleEndian.Uint64(event[tailAt:]) ^ zeros) << tailShift
		if r.middle.differs(event, width)|r.joint.differs(event, jointAt)|nonDigits(tail) != 0 || key < smallestKey[width&15] {
			return i, passed, last
		}
		// A smaller button wins a tie. A time that goes back, as one with a
		// leading zero does, wraps around to a long duration.
		time := convert(tail)
		bar, _ := bits.Sub64(longest+1, 0, borrow(key, leader))
		if time-last >= bar {
			return i, passed, last
		}
		last = time
		i += int(jointAt + r.joint.size)
	}
}

func borrow(a, b uint64) uint64 {
	_, less := bits.Sub64(a, b, 0)
	return less
}

// A key is a number's digits, one to a byte. Keys sort as their numbers do.
func sortKey(number int64) (key uint64) {
	for shift := 0; number > 0; shift, number = shift+8, number/10 {
		key |= uint64(number%10) << shift
	}
	return key
}

// smallestKey, by width, rules out a leading zero and a button of no digits.
var smallestKey = [16]uint64{math.MaxUint64, 0, 1 << 8, 1 << 16, 1 << 24, 1 << 32, 1 << 40, 1 << 48, 1 << 56}

// A word is eight bytes of text, the first lowest, XORed with zeros so that
// digits become 0 to 9.
const zeros = 0x3030303030303030

// nonDigits is 0 if all are digits, and else has its lowest bit in the first that is not.
func nonDigits(word uint64) uint64 { return (word + 0x7676767676767676 | word) & 0x8080808080808080 }

func countDigits(word uint64) uint8 { return uint8(bits.TrailingZeros64(nonDigits(word)) >> 3) }

// convert joins eight digits into pairs, the pairs into fours, and those into one.
func convert(word uint64) uint64 {
	word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return word * (10000<<32 + 1) >> 32
}
