package eventlog

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// filter is all that where and except say of one column. Its work for a row
// does not grow with the number or the length of the values.
type filter struct {
	given  string
	column rows.Column

	// A value is a bit in these sets, and an index in values.
	values           []value
	wanted, unwanted uint32
	byText           [64]uint32 // the values whose text may be a cell's
	byWhole          [64]uint32 // those whose number may be
	hasNumbers       bool
}

// value is an option's value. Numbers match by value, since a spreadsheet may save 1 as 1.0.
type value struct {
	text   string
	number push.Time
	kind   push.Kind
}

func (r *Reader) makeFilters(names header) {
	for i, condition := range slices.Concat(r.config.Where, r.config.Except) {
		index := names.given(condition.Column)
		at := slices.IndexFunc(r.filters, func(f filter) bool {
			return strings.EqualFold(f.given, condition.Column) || r.Layout().Form != rows.JSON && f.column.Index == index
		})
		if at < 0 {
			at, r.filters = len(r.filters), append(r.filters, filter{given: condition.Column, column: r.Layout().Column(index)})
		}
		r.filters[at].add(condition.Value, i < len(r.config.Where))
	}
}

func (f *filter) add(text string, isWanted bool) {
	bit := uint32(1) << len(f.values)
	if isWanted {
		f.wanted |= bit
	} else {
		f.unwanted |= bit
	}
	f.byText[bucket(text)] |= bit
	number, kind, err := push.ParseTime([]byte(text))
	if err == nil {
		f.byWhole[uint64(number.Whole)%64] |= bit
		f.hasNumbers = true
	}
	f.values = append(f.values, value{text, number, kind})
}

// bucket looks at a text's ends and its length alone.
func bucket[Text string | []byte](text Text) int {
	if len(text) == 0 {
		return 0
	}
	return (int(text[len(text)-1]) + 11*int(text[0]) + 29*len(text)) % 64
}

// matches returns the set of values that text is.
func (f *filter) matches(text []byte) (set uint32) {
	for rest := f.byText[bucket(text)]; rest != 0; rest &= rest - 1 {
		if f.values[bits.TrailingZeros32(rest)].text == string(text) {
			set |= rest & -rest
		}
	}
	if !f.hasNumbers || !rows.StartsLikeNumber(text) {
		return set
	}
	if number, kind, err := push.ParseTime(text); err == nil {
		for rest := f.byWhole[uint64(number.Whole)%64]; rest != 0; rest &= rest - 1 {
			if v := &f.values[bits.TrailingZeros32(rest)]; v.number == number && v.kind == kind {
				set |= rest & -rest
			}
		}
	}
	return set
}

// applyFilter takes the rows that do not count out of play.
func (r *Reader) applyFilter(f *filter, b *rows.Batch) {
	r.others = b.Values(&f.column, r.picked, r.others)
	picked, kept := r.picked, 0
	for i := range r.others {
		cell, set := &r.others[i], uint32(0)
		if cell.Kind != rows.Absent {
			set = f.matches(cell.Text)
		}
		row := picked[i]
		switch {
		case set&f.unwanted == 0 && (set&f.wanted != 0 || f.wanted == 0) && cell.Kind != rows.Twice:
			picked[kept] = row
			kept++
		case cell.Kind == rows.Twice:
			r.picked, r.fault = picked[:kept], MemberTwice(f.column.Name).OnLine(b.Rows[row].Line)
			return
		default:
			r.Skipped++
		}
	}
	r.picked = picked[:kept]
}
