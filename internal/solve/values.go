package solve

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/measure"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// This file reads the options' values. Each function returns what is wrong with one, or nothing.

func (o *Options) setStart(value string) (fault string) {
	if strings.EqualFold(value, "first") {
		o.start = start{atFirst: true}
		return ""
	}
	time, kind, err := push.ParseTime([]byte(value))
	if err != nil {
		return err.Error() + `; start takes a time or "first"`
	}
	o.start = start{time: time, kind: kind}
	return ""
}

func (o *Options) setTop(value string) (fault string) {
	top, err := strconv.Atoi(strings.TrimSpace(value))
	if err != nil || top < 1 || top > maxTop {
		return "must be a whole number from 1 to 1000"
	}
	o.top = top
	return ""
}

func (o *Options) setMax(value string) (fault string) {
	limit, kind, err := push.ParseTime([]byte(value))
	if err != nil || kind != push.Number || limit.IsZero() {
		return "must be a number above 0, in the log's unit, or in seconds for clock readings"
	}
	o.max = limit
	return ""
}

func (o *Options) setRelease(value string) (fault string) {
	if !strings.Contains(value, "=") {
		return setName(&o.selection.ReleaseTime, value)
	}
	condition, ok := eventlog.ParseCondition(value)
	if !ok {
		return "must be a column, or column=value such as type=keyup"
	}
	o.selection.ReleaseRows = condition
	return ""
}

func (o *Options) setEncoding(value string) (fault string) {
	charset, err := htmlindex.Get(value)
	if err != nil || charset == encoding.Replacement {
		return "is no known label; give one such as windows-1252 or shift_jis"
	}
	if charset != unicode.UTF8 { // whose decoder would hide broken bytes
		o.encoding = charset
	}
	return ""
}

func addColumn(columns *[]string, value string) (fault string) {
	var column string
	fault = setName(&column, value)
	switch {
	case fault != "":
		return fault
	case len(column) > measure.MaxGroupBytes:
		return "is too long a name to repeat in every group; give the column's number"
	case slices.Contains(*columns, column):
		return "is given twice; give each column once"
	}
	*columns = append(*columns, column)
	return ""
}

func addCondition(conditions *[]eventlog.Condition, value string) (fault string) {
	condition, ok := eventlog.ParseCondition(value)
	if !ok {
		return "must be column=value, such as direction=down"
	}
	*conditions = append(*conditions, condition)
	return ""
}

func setSwitch(on *bool, value string) (fault string) {
	*on = strings.EqualFold(value, "true")
	if !*on && !strings.EqualFold(value, "false") {
		return "must be true or false"
	}
	return ""
}

func setName(name *string, value string) (fault string) {
	*name = strings.TrimSpace(value)
	if *name == "" {
		return "must be a name"
	}
	return ""
}

func invalidOption(format string, args ...any) *problem.Problem {
	return problem.Newf(problem.InvalidOption, format, args...)
}
