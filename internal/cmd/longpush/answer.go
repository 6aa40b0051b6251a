package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"text/tabwriter"

	"github.com/spf13/pflag"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/solve"
)

const answerUsage = `Usage: longpush [flags] [FILE|-]
       longpush serve [--addr HOST:PORT]

Prints the button that took longest to push. A push is the gap before a press,
so an idle pause counts. The log, in FILE or on standard input, may be JSON,
JSON Lines or a table, gzipped or not.

Flags:
%s
Examples:
  echo '[[1,2],[2,5],[3,9],[1,15]]' | longpush
  longpush keys.csv --start first --where direction=down --explain

Exit status: 0 answered, 1 refused input or unreadable file, 2 wrong usage.
`

func (c console) answer(args []string) int {
	var options solve.Options
	var optionErr error
	flags := pflag.NewFlagSet("longpush", pflag.ContinueOnError)
	option := func(name string) func(string) error {
		// The error waits until all flags are read, since --json says how to print it.
		return func(value string) error {
			optionErr = cmp.Or(optionErr, options.Set(name, value))
			return nil
		}
	}
	flags.Func("start", "the `TIME` at which the log began, or \"first\" (default 0, but first for clock times)", option("start"))
	flags.Func("button", "take buttons from this `COLUMN`", option("button"))
	flags.Func("time", "take times from this `COLUMN`", option("time"))
	flags.Func("where", "count only the rows with `COLUMN=VALUE`", option("where"))
	flags.BoolFunc("strict", "hold the log to the puzzle's bounds", option("strict"))
	flags.BoolFunc("explain", "show each push, and the leader after it", option("explain"))
	asJSON := addSwitch(flags, "json", "", "print the whole outcome as JSON")
	showVersion := addSwitch(flags, "version", "", "show the version")
	help, err := c.parse(flags, answerUsage, args)
	switch {
	case err != nil:
		// Parsing stopped at the fault, perhaps short of --json.
		return c.report(nil, problem.New(problem.InvalidOption, err.Error()), slices.Contains(args, "--json"))
	case help:
		return answered
	case *showVersion:
		fmt.Fprintln(c.out, "longpush", version())
		return answered
	case flags.NArg() > 1:
		return c.complain(misused, errors.New("give one file at a time; see --help"))
	case optionErr != nil:
		return c.report(nil, optionErr, *asJSON)
	}
	result, err := c.solveFile(flags.Arg(0), options)
	return c.report(result, err, *asJSON)
}

func (c console) solveFile(path string, options solve.Options) (*solve.Result, error) {
	log := c.in
	if path != "" && path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		log = file
	}
	if typed, ok := log.(*os.File); ok && isTerminal(typed) {
		fmt.Fprintln(c.err, "longpush: type or paste a log, then press Ctrl-D; see --help")
	} else if screen, ok := c.err.(*os.File); ok && isTerminal(screen) {
		meter := showProgress(log, screen)
		defer meter.stop()
		log = meter
	}
	return solve.Solve(log, options)
}

// report prints what Solve returned, and gives the exit status.
func (c console) report(result *solve.Result, solveErr error, asJSON bool) int {
	outcome, err := solve.OutcomeOf(result, solveErr)
	if err != nil {
		return c.complain(refused, err)
	}
	status := answered
	if outcome.Error != nil {
		if status = refused; outcome.Error.Code == problem.InvalidOption {
			status = misused
		}
	}
	out := bufio.NewWriter(c.out)
	switch {
	case asJSON:
		err = json.NewEncoder(out).Encode(outcome)
	case outcome.Error != nil:
		return c.complain(status, fmt.Errorf("%w (%s)", outcome.Error, outcome.Error.Code))
	default:
		for _, warning := range result.Warnings {
			fmt.Fprintln(c.err, "longpush: warning:", warning)
		}
		err = printSteps(out, result)
		fmt.Fprintln(out, result.Button)
	}
	if err := cmp.Or(err, out.Flush()); err != nil {
		return c.complain(refused, err)
	}
	return status
}

func printSteps(out io.Writer, result *solve.Result) error {
	if len(result.Steps) == 0 {
		return nil
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "position\tbutton\ttime\tduration\tleader")
	for position, step := range result.Steps {
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s", position, step.Button, step.Time, step.Duration, step.Leader)
		if position == result.Position {
			fmt.Fprint(table, "  <- longest")
		}
		fmt.Fprintln(table)
	}
	fmt.Fprintln(table)
	return table.Flush()
}
