package solve

import (
	"fmt"
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// OptionNames lists what Options.Set accepts.
var OptionNames = []string{"start", "strict", "explain", "button", "time", "where"}

// Options are a caller's choices, made with Set, and the two things that
// differ between entry points. The zero value is the default.
type Options struct {
	// MaxUnzipped, if not 0, limits the size of gzipped input once unzipped.
	// Such input is held in memory, so limit its size as sent too.
	MaxUnzipped int64
	// InJob allows a member "options" beside "events": the caller has read it.
	InJob bool

	given           []string
	start           start
	strict, explain bool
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
	if o.has(name) {
		return invalidOption("the option " + name + " is given twice; give it once")
	}
	var fault string
	switch name {
	case "start":
		fault = o.setStart(value)
	case "strict":
		fault = setSwitch(&o.strict, value)
	case "explain":
		fault = setSwitch(&o.explain, value)
	case "button":
		fault = setColumn(&o.selection.Button, value)
	case "time":
		fault = setColumn(&o.selection.Time, value)
	case "where":
		fault = o.setWhere(value)
	default:
		return invalidOption(fmt.Sprintf("there is no option %s; the options are %s", problem.Quote(name), strings.Join(OptionNames, ", ")))
	}
	if fault != "" {
		return invalidOption(fmt.Sprintf("the %s option %s %s", name, problem.Quote(value), fault))
	}
	o.given = append(o.given, name)
	return nil
}

func (o *Options) has(name string) bool { return slices.Contains(o.given, name) }

// Each setter returns what is wrong with value, or nothing.

func (o *Options) setStart(value string) (fault string) {
	if o.start.atFirst = strings.EqualFold(value, "first"); o.start.atFirst {
		return ""
	}
	var err error
	if o.start.time, o.start.kind, err = push.ParseTime([]byte(value)); err != nil {
		return err.Error() + `; start takes a time or "first"`
	}
	return ""
}

func (o *Options) setWhere(value string) (fault string) {
	column, wanted, ok := strings.Cut(value, "=")
	if !ok || setColumn(&o.selection.WhereColumn, column) != "" {
		return "must be column=value, such as direction=down"
	}
	// Padding goes, but a space alone is the space key.
	if o.selection.WhereValue = strings.TrimSpace(wanted); o.selection.WhereValue == "" {
		o.selection.WhereValue = wanted
	}
	return ""
}

func setSwitch(on *bool, value string) (fault string) {
	if *on = strings.EqualFold(value, "true"); !*on && !strings.EqualFold(value, "false") {
		return "must be true or false"
	}
	return ""
}

func setColumn(column *string, value string) (fault string) {
	if *column = strings.TrimSpace(value); *column == "" {
		return "must name a column"
	}
	return ""
}

// checkMember refuses a member beside "events" that was meant as an option,
// since ignoring it would give a wrong answer.
func (o *Options) checkMember(name string) error {
	name = strings.ToLower(name)
	switch {
	case o.InJob && slices.Contains(OptionNames, name):
		return invalidOption(fmt.Sprintf(`%q stands beside "events"; put it in the job's "options"`, name))
	case !o.InJob && (name == "options" || slices.Contains(OptionNames, name)):
		return invalidOption(fmt.Sprintf(`%q stands beside "events", where options are not read; `+
			`give them as query parameters, as flags, or as an upload's x-amz-meta-longpush-NAME`, name))
	}
	return nil
}

func invalidOption(detail string) error { return problem.New(problem.InvalidOption, detail) }
