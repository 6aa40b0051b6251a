package solve

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/measure"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// Option is one of the choices that a caller has, at every entry point.
type Option struct {
	Name string
	// Values is how many times the option may be given a value.
	Values int
	// Help has the name of that value in back quotes.
	Help string
}

// IsSwitch reports whether the option is only on or off.
func (o Option) IsSwitch() bool { return o.Values == 0 }

// AllOptions lists what Options.Set accepts.
var AllOptions = []Option{
	{"start", 1, "the `TIME` at which the log began, or \"first\" (default 0, but first for clocks, Unix time and groups)"},
	{"strict", 0, "hold the log to the puzzle's bounds"},
	{"explain", 0, "show each push, and the leader after it"},
	{"button", 1, "take buttons from this `COLUMN`, by its name or its number from 1"},
	{"time", 1, "take times from this `COLUMN`"},
	{"where", eventlog.MostFilterValues, "count only the rows with `COLUMN=VALUE`; values of one column are alternatives"},
	{"except", eventlog.MostFilterValues, "leave out the rows with `COLUMN=VALUE`"},
	{"by", measure.MaxColumns, "answer for each value of this `COLUMN` too, such as each participant"},
	{"top", 1, "list the `N` longest pushes, up to 1000"},
	{"max", 1, "take a push longer than this `DURATION` for a break, which can't win"},
	{"events", 1, "find the log in this `MEMBER` of a JSON document"},
	{"hold", 0, "measure how long each button was down, and not the gap before it"},
	{"release", 1, "find when buttons came up in this `COLUMN` of times, or in the rows with COLUMN=VALUE"},
	{"restart", measure.MaxColumns, "start anew wherever this `COLUMN` changes, such as at each trial"},
	{"describe", 0, "show the log's columns and their first values, even if it is refused"},
	{"encoding", 1, "read text in the code page with this `LABEL`, such as windows-1252 (default utf-8)"},
	{"auto", 0, "apply the options that the log shows it needs; --auto=false applies none"},
}

var optionNames = func() (names []string) {
	for _, option := range AllOptions {
		names = append(names, option.Name)
	}
	return names
}()

var optionNamesInBody = append(slices.Clip(optionNames), "options")

// FindOption returns the option of a name.
func FindOption(name string) (Option, bool) {
	if i := slices.Index(optionNames, name); i >= 0 {
		return AllOptions[i], true
	}
	return Option{}, false
}

// Options are a caller's choices, made with Set. The zero value is the default.
type Options struct {
	// InJob allows a member "options" beside "events": the caller has read it.
	InJob bool
	// Gate, if not nil, is where a large log waits for others.
	Gate *Gate

	// given holds an option's name for each time that Set took it.
	given           []string
	start           measure.Start
	startKind       push.Kind
	strict, explain bool
	describe, auto  bool
	encoding        encoding.Encoding // A nil encoding is UTF-8.
	top             int
	max             push.Time
	selection       eventlog.Selection
}

// Set sets one option, whether it came from a query, a flag, a job or
// metadata. Its error is a *problem.Problem.
func (o *Options) Set(name, value string) error {
	option, ok := FindOption(name)
	switch {
	case !ok:
		return invalidOption("there is no option %s; the options are %s", problem.Quote(name), strings.Join(optionNames, ", "))
	case option.Values <= 1 && o.Has(name):
		return invalidOption("the option %s is given twice; give it once", name)
	case option.Values > 1 && len(o.selection.ColumnsOf(name)) == option.Values:
		return invalidOption("the option %s may be given up to %d times", name, option.Values)
	}
	if fault := o.set(name, value); fault != "" {
		return invalidOption("the %s option %s %s", name, problem.Quote(value), fault)
	}
	o.given = append(slices.Clip(o.given), name) // A copy of o may share the array.
	return nil
}

// SetQuery sets the options in a URL's query, and ignores a signature's. Unlike
// url.ParseQuery, it keeps their order.
func (o *Options) SetQuery(query string) error {
	for parameter := range strings.SplitSeq(query, "&") {
		rawName, rawValue, _ := strings.Cut(parameter, "=")
		name, nameErr := url.QueryUnescape(rawName)
		value, valueErr := url.QueryUnescape(rawValue)
		if parameter == "" || strings.HasPrefix(strings.ToLower(name), "x-amz-") {
			continue
		}
		if cmp.Or(nameErr, valueErr) != nil || strings.Contains(parameter, ";") {
			return invalidOption("the query parameter %s can't be read; join parameters with &, and write %% as %%25 and ; as %%3B",
				problem.Quote(parameter))
		}
		if err := o.Set(name, value); err != nil {
			return err
		}
	}
	return nil
}

// Has reports whether an option was given.
func (o *Options) Has(name string) bool { return slices.Contains(o.given, name) }

// By returns the columns that make a group.
func (o *Options) By() []string { return o.selection.ColumnsOf("by") }

// reservedMembers returns the names that may not stand beside a log. A document whose log is named is data.
func (o *Options) reservedMembers() []string {
	switch {
	case o.Has("events"):
		return nil
	case o.InJob:
		return optionNames
	}
	return optionNamesInBody
}

// limit returns the duration past which a push is a break.
func (o *Options) limit() push.Time { return cmp.Or(o.max, push.NoLimit) }

// acceptable keeps of a suggestion only what can be typed, what Set would accept on top of the options
// given, and what would change something. So following suggestions always works, and always ends.
// It tries them on its own copy of the options.
func (o Options) acceptable(suggestion problem.Options) problem.Options {
	return slices.DeleteFunc(slices.Clone(suggestion), func(option problem.Option) bool {
		isGiven := slices.Contains(o.selection.Uses, eventlog.ParseUse(option.Name, option.Value))
		return isGiven || !option.CanBeTyped() || o.Set(option.Name, option.Value) != nil
	})
}
