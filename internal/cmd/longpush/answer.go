package main

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/spf13/pflag"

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

func (c console) answer(args []string) int {
	var options solve.Options
	var optionErr error
	flags := pflag.NewFlagSet("longpush", pflag.ContinueOnError)
	for _, option := range solve.AllOptions {
		add, help := flags.Func, option.Help
		if option.IsSwitch() {
			add = flags.BoolFunc
		} else if option.Values > 1 {
			help += fmt.Sprintf(" (up to %d times)", option.Values)
		}
		// The error waits until all flags are read, since --json says how to print it.
		add(option.Name, help, func(value string) error {
			optionErr = cmp.Or(optionErr, options.Set(option.Name, value))
			return nil
		})
	}
	wantsJSON := addSwitch(flags, "json", "", "print the whole outcome as JSON, a line for each file")
	wantsCSV := addSwitch(flags, "csv", "", "print one table as CSV: the pushes with --top, else a row for each group or file")
	showVersion := addSwitch(flags, "version", "", "show the version")
	help, err := c.parse(flags, answerUsage, args)
	paths := flags.Args()
	switch stdin := slices.IndexFunc(paths, isStandardInput); {
	case err != nil:
		// Parsing stopped at the fault, perhaps short of --json.
		*wantsJSON = slices.Contains(args, "--json")
		optionErr = problem.InvalidOption.Because("%v", err)
	case help:
		return answered
	case *showVersion:
		fmt.Fprintln(c.out, "longpush", version())
		return answered
	case stdin >= 0 && slices.ContainsFunc(paths[stdin+1:], isStandardInput):
		return c.complain(misused, errors.New("standard input can be read only once; give - once"))
	case *wantsJSON && *wantsCSV:
		return c.complain(misused, errors.New("give either --json or --csv"))
	}

	out := newReport(c, &options, *wantsJSON, *wantsCSV, len(paths) > 1 && optionErr == nil)
	if optionErr != nil {
		out.add(solvedAs("", nil, optionErr))
		return out.finish()
	}
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	if len(paths) == 1 {
		debug.SetMemoryLimit(solve.MostMemory)
	} else {
		debug.SetMemoryLimit(manyLogsMemory)
		debug.SetGCPercent(manyLogsGCPercent)
	}
	c.solveFiles(paths, options, out.add)
	return out.finish()
}
