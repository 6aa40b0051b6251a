package survey

import (
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/words"
)

// Linux writes the events of all devices in two columns. An event of the type 1 is a key's, and its value says what happened.
const (
	linuxRelease = "0"
	linuxPress   = "1"
	linuxRepeat  = "2"
)

var linuxKeyTypes = []string{"1", "EV_KEY"}

// linuxReading returns the reading of Linux's input events, or nil if the log is not of those.
func linuxReading(s *survey) *reading {
	kind, hasKind := s.otherNamed(words.LinuxType...)
	value, hasValue := s.otherNamed(words.LinuxValue...)
	if !hasKind || !hasValue || s.roles.IsLeftToUser(value) {
		return nil
	}
	kinds := s.valuesOf(kind)
	key := slices.IndexFunc(kinds.distinct, func(kind string) bool { return slices.Contains(linuxKeyTypes, kind) })
	if key < 0 {
		return nil
	}
	r := &reading{
		column:       s.valuesOf(value),
		presses:      []string{linuxPress},
		releases:     []string{linuxRelease},
		wording:      weakWords,
		hasPressWord: true,
		keyRows:      &rowsWith{kinds, kinds.distinct[key]},
	}
	for i := range s.rows {
		isKey := kinds.at(i) == r.keyRows.value
		if isKey && !slices.Contains([]string{linuxRelease, linuxPress, linuxRepeat}, r.column.at(i)) {
			return nil
		}
	}
	if r.weigh(s.evidence()); r.verdict == ignore {
		return nil
	}
	return r
}

// otherNamed returns the first of the other columns that has one of some names, in any case.
func (s *survey) otherNamed(names ...string) (_ columns.Column, ok bool) {
	for _, column := range s.others {
		if slices.Contains(names, strings.ToLower(column.Label)) {
			return column, true
		}
	}
	return columns.Column{}, false
}
