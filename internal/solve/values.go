package solve

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/measure"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
)

// This file reads the options' values. Each function returns what is wrong with one, or nothing.

// maxTop lets the puzzle's longest log be listed whole.
const maxTop = 1000

func (o *Options) set(name option.Name, value string) (fault string) {
	switch name {
	case option.Start:
		return o.setStart(value)
	case option.Top:
		return o.setTop(value)
	case option.Max:
		return o.setMax(value)
	case option.Encoding:
		return o.setEncoding(value)
	case option.Button:
		return setName(&o.selection.Button, value)
	case option.Time:
		return setName(&o.selection.Time, value)
	case option.Events:
		return setName(&o.selection.Events, value)
	case option.Where, option.Except, option.By, option.Restart, option.Release:
		return o.addUse(columns.ParseUse(name, value))
	}
	switches := map[option.Name]*bool{
		option.Strict: &o.strict, option.Explain: &o.explain, option.Describe: &o.describe, option.Auto: &o.auto, option.Hold: &o.selection.Hold,
	}
	return setSwitch(switches[name], value)
}

func (o *Options) setStart(value string) (fault string) {
	if strings.EqualFold(value, "first") {
		o.start = measure.Start{AtFirst: true}
		return ""
	}
	var err error
	o.start.Time, o.startKind, err = clock.Parse([]byte(value))
	if err != nil {
		return err.Error() + `; start takes a time or "first"`
	}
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
	limit, kind, err := clock.Parse([]byte(value))
	if err != nil || kind != clock.Number || limit.IsZero() {
		return "must be a number above 0, in the log's unit, or in seconds for clock readings"
	}
	o.max = limit
	return ""
}

func (o *Options) setEncoding(value string) (fault string) {
	charset, err := htmlindex.Get(value)
	if err != nil || charset == encoding.Replacement {
		return "is no known label; give one such as windows-1252 or shift_jis"
	}
	if charset != unicode.UTF8 { // Its decoder would hide broken bytes.
		o.encoding = charset
	}
	return ""
}

func (o *Options) addUse(use columns.Use) (fault string) {
	makesGroups := use.Option == option.By || use.Option == option.Restart
	isFilter := use.Option == option.Where || use.Option == option.Except
	isPair := use.HasValue && use.Column != ""
	switch {
	case isFilter && !isPair:
		return "must be column=value, such as direction=down"
	case use.Column == "":
		return "must name a column"
	case makesGroups && len(use.Column) > measure.MaxGroupBytes:
		return "is too long a name to repeat in every group; give the column's number"
	case makesGroups && slices.Contains(o.selection.Uses, use):
		return "is given twice; give each column once"
	}
	o.selection.Uses = append(slices.Clip(o.selection.Uses), use)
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
	return problem.InvalidOption.Because(format, args...)
}
