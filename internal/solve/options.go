package solve

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/measure"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
)

var optionNames = func() (names []string) {
	for _, definition := range option.All {
		names = append(names, string(definition.Name))
	}
	return names
}()

// reservedInJob holds the names that may not stand beside a log, since an option there would be ignored.
// The others are as likely to be the user's data, as a version's "release" is.
var reservedInJob = slices.DeleteFunc(slices.Clone(optionNames), func(name string) bool {
	everydayWords := []option.Name{option.Button, option.Time, option.Release, option.Duration, option.Encoding}
	return slices.Contains(everydayWords, option.Name(name))
})

var reservedInBody = append(slices.Clip(reservedInJob), "options")

// Options are a caller's choices, made with Set. The zero value is the default.
type Options struct {
	// InJob allows a member "options" beside "events": the caller has read it.
	InJob bool
	// Gate, if not nil, is where a large log waits for others.
	Gate *Gate

	// given holds an option's name for each time that Set took it.
	given           []option.Name
	start           measure.Start
	startKind       clock.Kind
	strict, explain bool
	describe, auto  bool
	repeats         bool
	duration        string
	encoding        encoding.Encoding // A nil encoding is UTF-8.
	top             int
	max             clock.Time
	selection       columns.Selection
}

// Set sets one option, whether it came from a query, a flag, a job or
// metadata. Its error is a *problem.Problem.
func (o *Options) Set(name option.Name, value string) error {
	definition, ok := option.Find(name)
	switch {
	case !ok:
		return invalidOption("there is no option %s", problem.Quote(string(name))).
			Advise("the options are %s", strings.Join(optionNames, ", "))
	case !definition.MayRepeat() && o.Has(name):
		return invalidOption("the option %s is given twice", name).AdviseOn(name, "give it once")
	case definition.MayRepeat() && len(o.selection.ColumnsOf(name)) == definition.Values:
		return invalidOption("the option %s may be given up to %d times", name, definition.Values).AdviseOn(name, "give it less often")
	}
	if fault := o.set(name, value); fault != nil {
		return invalidOption("the %s option %s %s", name, problem.Quote(value), fault.Fact).AdviseOn(name, "%s", fault.Advice)
	}
	o.given = append(slices.Clip(o.given), name) // A copy of o may share the array.
	return o.checkDuration()
}

// checkDuration refuses the options that would measure a push in another way than duration does.
func (o *Options) checkDuration() error {
	var other option.Name
	switch {
	case o.duration == "":
		return nil
	case o.selection.Hold:
		other = option.Hold
	case o.Has(option.Release):
		other = option.Release
	case o.Has(option.Time) && !strings.EqualFold(o.selection.Time, o.duration):
		other = option.Time
	default:
		return nil
	}
	return invalidOption("the option duration says how long each push lasted, so %s has nothing to add", other).
		AdviseOn(other, "leave out %s", other).AdviseOn(option.Duration, "or leave out duration")
}

// asked returns what the options say of the log's columns.
func (o *Options) asked() columns.Selection {
	asked := o.selection
	asked.Auto = o.auto || !o.Has(option.Auto)
	if o.duration != "" {
		asked.Time = o.duration
		asked.IsDuration = true
	}
	return asked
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
			return invalidOption("the query parameter %s can't be read", problem.Quote(parameter)).
				Advise("join parameters with &, and write %% as %%25 and ; as %%3B")
		}
		if err := o.Set(option.Name(name), value); err != nil {
			return err
		}
	}
	return nil
}

// Has reports whether an option was given.
func (o *Options) Has(name option.Name) bool { return slices.Contains(o.given, name) }

// By returns the columns that make a group.
func (o *Options) By() []string { return o.selection.ColumnsOf(option.By) }

// reservedMembers returns the names that may not stand beside a log. A document whose log is named is data.
func (o *Options) reservedMembers() []string {
	switch {
	case o.Has(option.Events):
		return nil
	case o.InJob:
		return reservedInJob
	}
	return reservedInBody
}

func (o *Options) infersRepeats() bool { return o.repeats || !o.Has(option.Repeats) }

// limit returns the duration past which a push is a break.
func (o *Options) limit() clock.Time { return cmp.Or(o.max, clock.NoLimit) }

// acceptable keeps of a suggestion only what can be typed, what Set would accept on top of the options
// given, and what would change something. So following suggestions always works, and always ends.
// It tries them on its own copy of the options.
func (o Options) acceptable(suggestion problem.Options) (accepted problem.Options) {
	for _, one := range suggestion {
		isGiven := slices.Contains(o.selection.Uses, columns.ParseUse(one.Name, one.Value))
		trial := o
		if !isGiven && one.CanBeTyped() && trial.Set(one.Name, one.Value) == nil {
			accepted = append(accepted, one)
			o = trial
		}
	}
	return accepted
}
