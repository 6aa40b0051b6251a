package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/solve"
)

// report prints what became of the files. Answers go to standard output, and all else to standard error.
type report struct {
	console
	buffered  *bufio.Writer
	asJSON    bool
	tables    tables
	suggested map[string]bool
	status    int
	writeErr  error
}

func newReport(c console, options *solve.Options, asJSON, hasSeveralFiles bool) *report {
	return &report{
		console: c, buffered: bufio.NewWriter(c.out), asJSON: asJSON, suggested: map[string]bool{},
		tables: tables{options: options, hasSeveralFiles: hasSeveralFiles},
	}
}

func (r *report) add(file solved) {
	several, prefix := r.tables.hasSeveralFiles, ""
	if several {
		prefix = printable(file.path) + ": "
	}
	outcome, err := solve.OutcomeOf(file.result, file.err)
	if err != nil {
		if r.status = refused; !several || !r.asJSON {
			r.complain(refused, err)
			return
		}
		outcome.Error = unreadable(err)
	}
	if outcome.Error != nil {
		if r.status = refused; outcome.Error.Code == problem.InvalidOption && !several {
			r.status = misused
		}
	}
	switch {
	case r.asJSON:
		var more []solve.Member
		if several {
			more = append(more, solve.Member{Name: "file", Value: push.AppendJSONString(nil, file.path)})
		}
		r.writeErr = cmp.Or(r.writeErr, outcome.Encode(r.buffered, more...), r.buffered.WriteByte('\n'), r.buffered.Flush())
	case outcome.Error != nil:
		r.complain(r.status, fmt.Errorf("%s%w (%s)", prefix, outcome.Error, outcome.Error.Code))
		r.suggest(outcome.Error.Suggest)
	default:
		for _, warning := range outcome.Warnings {
			fmt.Fprintf(r.err, "longpush: %swarning: %s\n", prefix, warning)
		}
		r.suggest(outcome.Suggest)
		r.tables.files = append(r.tables.files, file)
	}
}

// unreadable gives a file's line of JSON a problem, so that each file has a line.
func unreadable(err error) *problem.Problem {
	if inFile, ok := errors.AsType[*fs.PathError](err); ok {
		err = inFile.Err
	}
	return problem.New(problem.NotFound, "the file can't be read: "+err.Error())
}

// suggest says each thing once, since the files of a study are alike.
func (r *report) suggest(suggestion problem.Suggestion) {
	if flags := asFlags(suggestion); flags != "" && !r.suggested[flags] {
		r.suggested[flags] = true
		fmt.Fprintln(r.err, "longpush: try again with:", flags)
	}
}

// finish prints the answers that were held back to align them, and returns the exit status.
func (r *report) finish() int {
	r.tables.print(r.buffered)
	if err := cmp.Or(r.writeErr, r.buffered.Flush()); err != nil {
		return r.complain(refused, err)
	}
	return r.status
}
