package main

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/solve"
)

const answerUsage = `Usage: longpush [flags] [FILE...]
       longpush serve [--addr HOST:PORT]

Prints the button that took longest to push. A push is the gap before a press,
so an idle pause counts; with --hold it is how long the button was down. A log,
in a FILE or on standard input, may be JSON, JSON Lines or a table, gzipped or
not. With --by, --top or several files it prints a table. Flags that the log
shows it needs, such as --release, are applied and named on standard error.

Flags:
%s
Examples:
  echo '[[1,2],[2,5],[3,9],[1,15]]' | longpush
  longpush keys.csv --top 5
  longpush keys.csv --describe
  longpush keys.csv --hold
  longpush study/*.csv --by participant --restart trial --max 30000 --csv

Exit status: 0 answered, 1 refused input or unreadable file, 2 wrong usage.
`

// With many files the collector runs seldom, but keeps all of them under a limit.
const (
	manyLogsGCPercent = 300
	manyLogsMemory    = 200 << 20
)

// request is what the command's arguments ask for.
type request struct {
	options solve.Options
	paths   []string
	// optionErr waits until all flags are read, since --json says how to print it.
	optionErr error

	wantsJSON, wantsCSV, wantsVersion *bool
}

// answer solves the logs that args name, and returns the exit status.
func (c console) answer(args []string) int {
	var r request
	flags := r.flags()
	helped, err := c.parse(flags, answerUsage, withSwitchValuesJoined(flags, args))
	r.paths = expanded(flags.Args())
	switch stdin := slices.IndexFunc(r.paths, isStandardInput); {
	case err != nil:
		// Parsing stopped at the fault, perhaps short of --json.
		*r.wantsJSON = slices.Contains(args, "--json")
		r.optionErr = problem.InvalidOption.Because("%v", err).Advise("see longpush --help")
	case helped:
		return answered
	case *r.wantsVersion:
		fmt.Fprintln(c.out, "longpush", version())
		return answered
	case stdin >= 0 && slices.ContainsFunc(r.paths[stdin+1:], isStandardInput):
		return c.complain(misused, errors.New("standard input can be read only once; give - once"))
	case *r.wantsJSON && *r.wantsCSV:
		return c.complain(misused, errors.New("give either --json or --csv"))
	}

	if r.optionErr != nil {
		out := newReport(c, &r.options, r.format(), false)
		out.add(solvedAs("", nil, r.optionErr))
		return out.finish()
	}
	if len(r.paths) == 0 {
		r.paths = []string{"-"}
	}
	hasSeveralFiles := len(r.paths) > 1
	limitMemory(hasSeveralFiles)
	out := newReport(c, &r.options, r.format(), hasSeveralFiles)
	c.solveFiles(r.paths, r.options, out.add)
	return out.finish()
}

// flags returns a set of flags that fills r.
func (r *request) flags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("longpush", pflag.ContinueOnError)
	for _, definition := range option.All {
		add, help := flags.Func, definition.Help
		if definition.IsSwitch() {
			add = flags.BoolFunc
		} else if definition.MayRepeat() {
			help += fmt.Sprintf(" (up to %d times)", definition.Values)
		}
		add(string(definition.Name), help, func(value string) error {
			r.optionErr = cmp.Or(r.optionErr, r.options.Set(definition.Name, value))
			return nil
		})
	}
	r.wantsJSON = addSwitch(flags, "json", "", "print the whole outcome as JSON, a line for each file")
	r.wantsCSV = addSwitch(flags, "csv", "", "print one table as CSV: the pushes with --top, else a row for each group or file")
	r.wantsVersion = addSwitch(flags, "version", "", "show the version")
	return flags
}

func (r *request) format() format {
	switch {
	case *r.wantsJSON:
		return asJSON
	case *r.wantsCSV:
		return asCSV
	}
	return forPeople
}

// withSwitchValuesJoined turns --auto false into --auto=false. Package pflag would take the value for a file.
func withSwitchValuesJoined(flags *pflag.FlagSet, args []string) (joined []string) {
	for i := 0; i < len(args); i++ {
		if args[i] == "--" {
			return append(joined, args[i:]...)
		}
		name, isFlag := strings.CutPrefix(args[i], "--")
		flag := flags.Lookup(name)
		if !isFlag || flag == nil || i+1 == len(args) {
			joined = append(joined, args[i])
			continue
		}
		next := args[i+1]
		takesValue := flag.NoOptDefVal == ""
		if takesValue || strings.EqualFold(next, "true") || strings.EqualFold(next, "false") {
			joined = append(joined, args[i]+"="+next)
			i++
		} else {
			joined = append(joined, args[i])
		}
	}
	return joined
}

func limitMemory(hasSeveralFiles bool) {
	if !hasSeveralFiles {
		debug.SetMemoryLimit(solve.MostMemory)
		return
	}
	debug.SetMemoryLimit(manyLogsMemory)
	debug.SetGCPercent(manyLogsGCPercent)
}
