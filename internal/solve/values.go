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

func (o *Options) set(name option.Name, value string) *clock.Fault {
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
	case option.Duration:
		return setName(&o.duration, value)
	case option.Events:
		return setName(&o.selection.Events, value)
	case option.Where, option.Except, option.By, option.Restart, option.Release:
		return o.addUse(columns.ParseUse(name, value))
	}
	switches := map[option.Name]*bool{
		option.Strict: &o.strict, option.Explain: &o.explain, option.Describe: &o.describe, option.Auto: &o.auto,
		option.Hold: &o.selection.Hold, option.Repeats: &o.repeats,
	}
	return setSwitch(switches[name], value)
}

func (o *Options) setStart(value string) *clock.Fault {
	if strings.EqualFold(value, "first") {
		o.start = measure.Start{AtFirst: true}
		return nil
	}
	var fault *clock.Fault
	o.start.Time, o.startKind, fault = clock.Parse([]byte(value))
	if fault != nil {
		return wrong(fault.Fact, fault.Advice+`, or give "first"`)
	}
	return nil
}

func (o *Options) setTop(value string) *clock.Fault {
	top, err := strconv.Atoi(strings.TrimSpace(value))
	if err != nil || top < 1 || top > maxTop {
		return wrong("is no number of pushes to list", "give a whole number from 1 to 1000")
	}
	o.top = top
	return nil
}

func (o *Options) setMax(value string) *clock.Fault {
	limit, kind, fault := clock.Parse([]byte(value))
	if fault != nil || kind != clock.Number || limit.IsZero() {
		return wrong("is no duration", "give a number above 0, in the log's unit, or in seconds for clock readings")
	}
	o.max = limit
	return nil
}

func (o *Options) setEncoding(value string) *clock.Fault {
	charset, err := htmlindex.Get(value)
	if err != nil || charset == encoding.Replacement {
		return wrong("is no known label", "give one such as windows-1252 or shift_jis")
	}
	if charset != unicode.UTF8 { // Its decoder would hide broken bytes.
		o.encoding = charset
	}
	return nil
}

func (o *Options) addUse(use columns.Use) *clock.Fault {
	makesGroups := use.Option == option.By || use.Option == option.Restart
	isFilter := use.Option == option.Where || use.Option == option.Except
	isPair := use.HasValue && use.Column != ""
	switch {
	case isFilter && !isPair:
		return wrong("is not column=value", "write it like direction=down")
	case use.Column == "":
		return wrong("names no column", "give a column's name or its number")
	case makesGroups && len(use.Column) > measure.MaxGroupBytes:
		return wrong("is too long a name to repeat in every group", "give the column's number")
	case makesGroups && slices.Contains(o.selection.Uses, use):
		return wrong("is given twice", "give each column once")
	}
	o.selection.Uses = append(slices.Clip(o.selection.Uses), use)
	return nil
}

func setSwitch(on *bool, value string) *clock.Fault {
	*on = strings.EqualFold(value, "true")
	if !*on && !strings.EqualFold(value, "false") {
		return wrong("is no switch", "give true or false")
	}
	return nil
}

func setName(name *string, value string) *clock.Fault {
	*name = strings.TrimSpace(value)
	if *name == "" {
		return wrong("is empty", "give a name")
	}
	return nil
}

func wrong(fact, advice string) *clock.Fault { return &clock.Fault{Fact: fact, Advice: advice} }

func invalidOption(format string, args ...any) *problem.Problem {
	return problem.InvalidOption.Because(format, args...)
}
