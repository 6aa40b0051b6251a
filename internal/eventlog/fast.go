package eventlog

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/longpush/longpush/internal/push"
)

// The fast path. A log is written by a program, so each event usually has the
// bytes of the one before, but for its values. After the general path accepts
// an event, skim takes it as an example and consumes those that follow for as
// long as they match it. It knows no form's grammar.
//
// It agrees with the general path because of these invariants:
//
//  1. An example runs from the end of one event to the end of the next, so the
//     scanner is in the same state before it, after it, and after any match.
//  2. A match has the example's bytes around plain values: numbers with no
//     sign, exponent or leading zero, and ASCII words where text may stand.
//     Every form reads those alike, and none can change how the rest is read.
//  3. It never reports an error. It stops before any event that does not
//     match, is out of order, or is not wholly in the window, and the general
//     path reads that one.
//  4. It checks every byte, also of an event that can't win.
//  5. It may look up to slack bytes past the window's end. The zero byte there
//     is no plain value, and no form allows one between values, so no match
//     reaches past it.

const (
	slack      = 16 + 256 + 8 // a button and a view
	maxExample = 2048         // keeps a match, with values of up to maxName, below maxUnit
)

// example is an accepted event that ends at the window's pos.
type example struct {
	from   int64 // where the previous event ended
	lines  int   // line breaks since then
	point  byte  // the decimal mark that a time may have, or 0
	fields []field
	after  []byte // since the last field; set by skim
}

// field is a place in an example where another value may stand.
type field struct {
	span
	role   role
	isText bool
	before []byte // since the previous field; set by skim
}

type role uint8

const (
	otherRole role = iota
	buttonRole
	timeRole
)

func roleOf[Place comparable](place, button, time Place) role {
	switch place {
	case button:
		return buttonRole
	case time:
		return timeRole
	}
	return otherRole
}

// skimmer is the fast path's state between attempts.
type skimmer struct {
	example        example
	wait, nextWait int // a log whose events all differ should not pay for an attempt on each
}

// newExample returns an example for the scanner to add fields to and skim
// with, or nil if the event just emitted should not be one.
func (r *reader) newExample(from int64, lines int, point byte) *example {
	if r.wait > 0 {
		r.wait--
		return nil
	}
	if r.Fold == nil || r.WhereColumn != "" || r.kind != push.Number || from < r.base || r.offset()-from > maxExample {
		return nil
	}
	r.example = example{from: from, lines: lines, point: point, fields: slices.Grow(r.example.fields[:0], 2)}
	return &r.example
}

// skim consumes the events from pos on that match e.
func (r *reader) skim(e *example) {
	from, counted := e.from, r.Fold.Count
	for i := range e.fields {
		f := &e.fields[i]
		f.before, from = r.bytes(span{from, f.from}), f.to
	}
	e.after = r.bytes(span{from, r.offset()})
	r.pos = e.matchAll(r.store[:len(r.buf)+slack], r.pos, r.Fold)
	matched := r.Fold.Count - counted
	r.count += matched
	r.line += matched * e.lines
	if matched > 0 {
		r.nextWait = 0
	} else {
		r.wait, r.nextWait = r.nextWait, min(2*r.nextWait+1, 255)
	}
}

// matchAll adds to fold the events that match from data[i] on, and returns where they end.
func (e *example) matchAll(data []byte, i int, fold *push.Fold) int {
	var run run
	isPair := len(e.fields) == 2 && e.fields[0].role == buttonRole
	for {
		var m match
		end := m.read(e, data, i)
		if end < 0 || m.time.Less(fold.Last) {
			return i
		}
		i = end
		// A name is copied only if it may win.
		duration := m.time.Sub(fold.Last)
		if duration.Less(fold.Longest) || duration == fold.Longest && m.name != nil && string(m.name) >= fold.Leader.Name {
			fold.Pass(1, m.time)
		} else {
			fold.Add(push.Button{Number: m.number, Name: string(m.name)}, m.time)
		}
		// A run would end at once on a name, a fraction, or numbers this large.
		if isPair && m.name == nil && m.timeDigits > 0 && m.number < 1e8 && duration.Whole < 1e7 {
			i = run.pass(e, data, i, m.timeDigits, fold)
		}
	}
}

// match is the values of an event that matches an example.
type match struct {
	number     int64
	name       []byte
	time       push.Time
	timeDigits int // 0 if the time has decimals
}

// read, and the five functions after it, return the index after what they
// read at data[i], or -1 if it is not there.
func (m *match) read(e *example, data []byte, i int) int {
	for k := 0; k < len(e.fields) && i >= 0; k++ {
		f := &e.fields[k]
		switch i = skipText(data, i, f.before); {
		case i < 0:
		case f.role == timeRole:
			m.time, m.timeDigits, i = plainDecimal(data, i, e.point)
		case f.role == buttonRole && f.isText && (isLetter(data[i]) || data[i] == '\''):
			m.name, i = plainWord(data, i)
		case f.role == buttonRole:
			m.number, i = plainWhole(data, i)
		case f.isText:
			_, i = plainWord(data, i)
		default:
			_, _, i = plainDecimal(data, i, e.point)
		}
	}
	return skipText(data, i, e.after)
}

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

func plainDecimal(data []byte, i int, point byte) (value push.Time, digitsIfWhole, end int) {
	if value.Whole, end = plainWhole(data, i); end < 0 || point == 0 || data[end] != point {
		return value, end - i, end
	}
	i = end + 1
	fraction, end := plainDigits(data, i)
	if end == i || end-i > push.Decimals {
		return value, 0, -1
	}
	value.Fraction = int64(fraction * push.PowersOfTen[push.Decimals-(end-i)])
	return value, 0, end
}

// plainDigits may read none. Past 19, the value is void.
func plainDigits(data []byte, i int) (value uint64, end int) {
	for ; isDigit(data[i]); i++ {
		value = value*10 + uint64(data[i]-'0')
	}
	return value, i
}

// plainWord may read an empty one.
func plainWord(data []byte, i int) ([]byte, int) {
	end := i
	for isLetter(data[end]) || isDigit(data[end]) || isWordMark[data[end]] {
		end++
	}
	word := data[i:end]
	if len(word) > maxName || isNull(word) || isTotalsLabel(word) {
		return nil, -1
	}
	return word, end
}

var isWordMark = [256]bool{'.': true, '_': true, '-': true, ':': true, '\'': true}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// run passes over the commonest events, a word of eight bytes at a time: a
// whole button of up to eight digits, then a whole time that differs from the
// last only in its tail of up to eight, with a push that does not take the lead.
type run struct {
	literals  [12]literal // all but the button and the tail; there are at least two
	count     int
	tailAt    uint8
	tailShift uint8 // drops what follows the tail from its word
	stride    int   // from a button's end to the next one's start

	last, longest, leader uint64 // last is a tail
	passed                int
}

// view is the text from a button's end. Only the button's width varies, so
// all else has a fixed place in it.
type view = [256 + 8]byte

// literal is up to eight bytes that must stand at an offset in the view.
type literal struct {
	word, mask uint64
	at         uint8
}

func (l *literal) differs(v *view) bool { return load(v[l.at:])&l.mask != l.word }

// learn takes its measures from an event whose button ends at data[from] and
// whose tail is data[tail:tailEnd]. The next event's button is at data[to].
func (r *run) learn(data []byte, from, tail, tailEnd, to int) bool {
	if to-from > 8*(len(r.literals)-1) {
		return false
	}
	r.count = 0
	for _, part := range [...][2]int{{from, tail}, {tailEnd, to}} {
		for at := part[0]; at < part[1]; at += 8 {
			mask := uint64(1)<<(8*(part[1]-at)) - 1
			r.literals[r.count] = literal{load(data[at:]) & mask, mask, uint8(at - from)}
			r.count++
		}
	}
	r.tailAt, r.tailShift, r.stride = uint8(tail-from), uint8(64-8*(tailEnd-tail)), to-from
	return true
}

// pass counts the run that follows the event just matched, which ends at
// data[i] and has a whole time of a number of digits. It returns the run's end.
func (r *run) pass(e *example, data []byte, i, digits int, fold *push.Fold) int {
	before, between := e.fields[0].before, e.fields[1].before
	timeEnd, next := i-len(e.after), skipText(data, i, before)
	if next < 0 || fold.Last.Whole > math.MaxInt64-1e8 ||
		!r.learn(data, timeEnd-digits-len(between), timeEnd-min(digits, 8), timeEnd, next) {
		return i
	}
	tail := fold.Last.Whole % 1e8
	r.passed, r.last, r.longest, r.leader = 0, uint64(tail), min(uint64(fold.Longest.Whole), 1e8), uint64(fold.Leader.Number)
	if fold.Leader.Name != "" {
		r.leader = math.MaxUint64
	}
	next = r.loop(data, next)
	fold.Pass(r.passed, push.Time{Whole: fold.Last.Whole - tail + int64(r.last)})
	return next - len(before)
}

// loop is where the time goes. No branch in it depends on a button's width,
// and an event waits for nothing of the one before but that width.
func (r *run) loop(data []byte, i int) int {
	for {
		event := data[i : i+slack : i+slack]
		button := load(event)
		width := bits.TrailingZeros64(nonDigits(button)) >> 3
		v := (*view)(event[width&15:])
		if button&0xff < smallestFirstDigit[width&15] || r.literals[0].differs(v) || r.literals[1].differs(v) || r.count > 2 && r.othersDiffer(v) {
			return i
		}
		tail := load(v[r.tailAt:])
		if nonDigits(tail)<<(r.tailShift&63) != 0 {
			return i
		}
		// A time that goes back, as one with a leading zero does, wraps around
		// to a long duration. Only a tie needs the button's value.
		time := convert(tail << (r.tailShift & 63))
		if duration := time - r.last; duration >= r.longest {
			if duration > r.longest || convert(load(event)<<((64-8*width)&63)) < r.leader {
				return i
			}
		}
		r.last = time
		r.passed++
		i += r.stride + width
	}
}

func (r *run) othersDiffer(v *view) bool {
	for k := 2; k < r.count; k++ {
		if r.literals[k].differs(v) {
			return true
		}
	}
	return false
}

// smallestFirstDigit, by width, rules out a button of no digits and a leading zero.
var smallestFirstDigit = [16]uint64{256, '0', '1', '1', '1', '1', '1', '1', '1'}

// load returns a word, with the text's first byte lowest.
func load(text []byte) uint64 { return binary.LittleEndian.Uint64(text) }

// nonDigits has its lowest bit in the word's first byte that is not a digit.
func nonDigits(word uint64) uint64 {
	return (word + 0x4646464646464646 | (word - 0x3030303030303030)) & 0x8080808080808080
}

// convert joins eight digits into pairs, the pairs into fours, and those into one number.
func convert(word uint64) uint64 {
	word = word & 0x0f0f0f0f0f0f0f0f * (10<<8 + 1) >> 8
	word = word & 0x00ff00ff00ff00ff * (100<<16 + 1) >> 16
	return word & 0x0000ffff0000ffff * (10000<<32 + 1) >> 32
}
