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

// linuxColumns returns the values of Linux's input events, and the rows that are those of keys. They are nil in any other log.
func (s *survey) linuxColumns() (value *values, keyRows *rowsWith) {
	kindColumn, hasKind := s.otherNamed(words.LinuxType...)
	valueColumn, hasValue := s.otherNamed(words.LinuxValue...)
	if !hasKind || !hasValue {
		return nil, nil
	}
	kinds := s.valuesOf(kindColumn)
	key := slices.IndexFunc(kinds.distinct, func(kind string) bool { return slices.Contains(linuxKeyTypes, kind) })
	if key < 0 {
		return nil, nil
	}
	value = s.valuesOf(valueColumn)
	for i := range s.rows {
		isKey := kinds.at(i) == kinds.distinct[key]
		if isKey && !slices.Contains([]string{linuxRelease, linuxPress, linuxRepeat}, value.at(i)) {
			return nil, nil
		}
	}
	return value, &rowsWith{kinds, kinds.distinct[key]}
}

// linuxReading returns the reading of Linux's input events, or nil if the log is not of those.
func linuxReading(s *survey) *reading {
	value, keyRows := s.linuxColumns()
	if value == nil || s.roles.IsLeftToUser(value.Column) {
		return nil
	}
	r := &reading{
		column:       value,
		presses:      []string{linuxPress},
		releases:     []string{linuxRelease},
		wording:      weakWords,
		hasPressWord: true,
		keyRows:      keyRows,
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
