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
	Name     string
	Help     string // its value's name stands in back quotes
	IsSwitch bool
	Most     int // how often it may be given

	// set returns what is wrong with value, or nothing.
	set func(o *Options, value string) (fault string)
}

const maxTop = 1000

// AllOptions lists what Options.Set accepts.
var AllOptions = []Option{
	{
		Name: "start", Most: 1,
		Help: "the `TIME` at which the log began, or \"first\" (default 0, but first for clocks, Unix time and groups)",
		set:  (*Options).setStart,
	},
	{
		Name: "strict", Most: 1, IsSwitch: true,
		Help: "hold the log to the puzzle's bounds",
		set:  func(o *Options, value string) string { return setSwitch(&o.strict, value) },
	},
	{
		Name: "explain", Most: 1, IsSwitch: true,
		Help: "show each push, and the leader after it",
		set:  func(o *Options, value string) string { return setSwitch(&o.explain, value) },
	},
	{
		Name: "button", Most: 1,
		Help: "take buttons from this `COLUMN`, by its name or its number from 1",
		set:  func(o *Options, value string) string { return setName(&o.selection.Button, value) },
	},
	{
		Name: "time", Most: 1,
		Help: "take times from this `COLUMN`",
		set:  func(o *Options, value string) string { return setName(&o.selection.Time, value) },
	},
	{
		Name: "where", Most: 16,
		Help: "count only the rows with `COLUMN=VALUE`; values of one column are alternatives",
		set:  func(o *Options, value string) string { return addCondition(&o.selection.Where, value) },
	},
	{
		Name: "except", Most: 16,
		Help: "leave out the rows with `COLUMN=VALUE`",
		set:  func(o *Options, value string) string { return addCondition(&o.selection.Except, value) },
	},
	{
		Name: "by", Most: measure.MaxColumns,
		Help: "answer for each value of this `COLUMN` too, such as each participant",
		set:  func(o *Options, value string) string { return addColumn(&o.selection.By, value) },
	},
	{
		Name: "top", Most: 1,
		Help: "list the `N` longest pushes, up to 1000",
		set:  (*Options).setTop,
	},
	{
		Name: "max", Most: 1,
		Help: "take a push longer than this `DURATION` for a break, which can't win",
		set:  (*Options).setMax,
	},
	{
		Name: "events", Most: 1,
		Help: "find the log in this `MEMBER` of a JSON document",
		set:  func(o *Options, value string) string { return setName(&o.selection.Events, value) },
	},
	{
		Name: "hold", Most: 1, IsSwitch: true,
		Help: "measure how long each button was down, and not the gap before it",
		set:  func(o *Options, value string) string { return setSwitch(&o.selection.Hold, value) },
	},
	{
		Name: "release", Most: 1,
		Help: "find when buttons came up in this `COLUMN` of times, or in the rows with COLUMN=VALUE",
		set:  (*Options).setRelease,
	},
	{
		Name: "restart", Most: measure.MaxColumns,
		Help: "start anew wherever this `COLUMN` changes, such as at each trial",
		set:  func(o *Options, value string) string { return addColumn(&o.selection.Restart, value) },
	},
	{
		Name: "describe", Most: 1, IsSwitch: true,
		Help: "show the log's columns and their first values, even if it is refused",
		set:  func(o *Options, value string) string { return setSwitch(&o.describe, value) },
	},
	{
		Name: "encoding", Most: 1,
		Help: "read text in the code page with this `LABEL`, such as windows-1252 (default utf-8)",
		set:  (*Options).setEncoding,
	},
	{
		Name: "auto", Most: 1, IsSwitch: true,
		Help: "apply the options that the log shows it needs; --auto=false applies none",
		set:  func(o *Options, value string) string { return setSwitch(&o.auto, value) },
	},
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
	if i := slices.IndexFunc(AllOptions, func(option Option) bool { return option.Name == name }); i >= 0 {
		return AllOptions[i], true
	}
	return Option{}, false
}

// Options are a caller's choices, made with Set. The zero value is the default.
type Options struct {
	// InJob allows a member "options" beside "events": the caller has read it.
	InJob bool

	given           []string // a name for each time that Set took it
	start           start
	strict, explain bool
	describe, auto  bool
	encoding        encoding.Encoding // nil for UTF-8
	top             int
	max             push.Time
	selection       eventlog.Selection
}

// start is when the log began.
type start struct {
	atFirst bool
	time    push.Time
	kind    push.Kind
}

// Set sets one option, whether it came from a query, a flag, a job or
// metadata. Its error is a *problem.Problem.
func (o *Options) Set(name, value string) error {
	option, ok := FindOption(name)
	switch {
	case !ok:
		return invalidOption("there is no option %s; the options are %s", problem.Quote(name), strings.Join(optionNames, ", "))
	case option.Most == 1 && o.Has(name):
		return invalidOption("the option %s is given twice; give it once", name)
	case o.timesGiven(name) == option.Most:
		return invalidOption("the option %s may be given up to %d times", name, option.Most)
	}
	if fault := option.set(o, value); fault != "" {
		return invalidOption("the %s option %s %s", name, problem.Quote(value), fault)
	}
	o.given = append(o.given, name)
	return nil
}

// SetQuery sets the options in a URL's query, and ignores a signature's. Unlike
// url.ParseQuery, it keeps their order.
func (o *Options) SetQuery(query string) error {
	for parameter := range strings.SplitSeq(query, "&") {
		rawName, rawValue, _ := strings.Cut(parameter, "=")
		name, nameErr := url.QueryUnescape(rawName)
		value, valueErr := url.QueryUnescape(rawValue)
		switch {
		case parameter == "" || strings.HasPrefix(strings.ToLower(name), "x-amz-"):
		case nameErr != nil || valueErr != nil || strings.Contains(parameter, ";"):
			return invalidOption("the query parameter %s can't be read; join parameters with &, and write %% as %%25 and ; as %%3B",
				problem.Quote(parameter))
		default:
			if err := o.Set(name, value); err != nil {
				return err
			}
		}
	}
	return nil
}

// Has reports whether an option was given.
func (o *Options) Has(name string) bool { return slices.Contains(o.given, name) }

// By returns the columns that make a group.
func (o *Options) By() []string { return o.selection.By }

// reservedMembers returns the names that a document may not have beside its log. One whose log is named is somebody's data.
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

func (o *Options) timesGiven(name string) (count int) {
	for _, given := range o.given {
		if given == name {
			count++
		}
	}
	return count
}
