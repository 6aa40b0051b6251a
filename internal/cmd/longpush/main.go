// Command longpush says which button of a log took longest to push, and
// serves the same answer over HTTP.
//
// In go flags and files, and out come the answers as text, JSON or CSV.
// Start reading at console.answer, and then at report.add.
package main

import (
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strconv"

	"github.com/spf13/pflag"
)

// These are the exit statuses.
const (
	answered = 0
	refused  = 1 // A file that can't be read counts as refused.
	misused  = 2
)

// console is the command's standard streams.
type console struct {
	in       io.Reader
	out, err io.Writer
}

func main() {
	os.Exit(console{os.Stdin, os.Stdout, os.Stderr}.run(os.Args[1:]))
}

func (c console) run(args []string) int {
	if len(args) > 0 && args[0] == "serve" {
		return c.serve(args[1:])
	}
	return c.answer(args)
}

// parse reads args into flags, and prints the help if they ask for it.
func (c console) parse(flags *pflag.FlagSet, usage string, args []string) (helped bool, err error) {
	flags.SortFlags = false
	flags.SetOutput(io.Discard)
	help := addSwitch(flags, "help", "h", "show this help")
	if err := flags.Parse(args); err != nil {
		return false, err
	}
	if *help {
		fmt.Fprintf(c.out, usage, flags.FlagUsagesWrapped(80))
	}
	return *help, nil
}

// addSwitch is flags.BoolP without the "[=true|false]" that it puts in the help.
func addSwitch(flags *pflag.FlagSet, name, shorthand, usage string) *bool {
	on := new(bool)
	flags.BoolFuncP(name, shorthand, usage, func(value string) (err error) {
		*on, err = strconv.ParseBool(value)
		return err
	})
	return on
}

// complain prints err, which may hold a file's name, as plain text.
func (c console) complain(status int, err error) int {
	fmt.Fprintln(c.err, "longpush:", printable(err.Error()))
	return status
}

// version is the module's version or commit, where the build recorded one.
func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "(unknown)"
	}
	return info.Main.Version + " " + info.GoVersion
}
