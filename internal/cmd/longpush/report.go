package main

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/solve"
)

// report prints what became of the files. Answers go to standard output, and all else to standard error.
type report struct {
	console
	isJSON          bool
	hasSeveralFiles bool
	isOneButton     bool // no table has the answer

	buffered *bufio.Writer // of standard output; it keeps its first error for Flush
	aligned  *aligned
	csv      *sheet
	advice   advice
	status   int
}

func newReport(c console, options *solve.Options, isJSON, isCSV, hasSeveralFiles bool) *report {
	r := &report{console: c, isJSON: isJSON, hasSeveralFiles: hasSeveralFiles, buffered: bufio.NewWriter(c.out)}
	r.advice = advice{out: c.err}
	tables := []table{columnsTable, stepsTable(options)}
	switch answers := answerTables(options); {
	case isCSV:
		r.csv = newCSVSheet(r.buffered, answers[len(answers)-1], hasSeveralFiles, isTerminal(c.out))
		r.aligned = &aligned{out: c.err, showsFile: hasSeveralFiles, tables: []table{columnsTable}} // CSV is one table
		return r
	case hasSeveralFiles || options.Has("by") || options.Has("top"):
		tables = append(tables, answers...)
	default:
		r.isOneButton = true
	}
	r.aligned = &aligned{out: r.buffered, showsFile: hasSeveralFiles, tables: tables}
	return r
}

func (r *report) add(file solved) {
	if !r.hasSeveralFiles {
		file.File = ""
	}
	if file.readErr != nil {
		r.status = refused
		if !r.isJSON || !r.hasSeveralFiles {
			r.complain(refused, file.readErr)
			return
		}
		file.Error = unreadable(file.readErr)
	}
	switch {
	case file.Error == nil:
	case file.Error.Code == problem.InvalidOption && !r.hasSeveralFiles:
		r.status = misused
	default:
		r.status = refused
	}
	if r.isJSON {
		_ = solve.Encode(r.buffered, file) // only writing can fail, which finish reports
		_ = r.buffered.WriteByte('\n')
		_ = r.buffered.Flush()
		return
	}
	r.advice.add(file)
	if r.csv != nil && file.Result != nil {
		r.csv.add(file)
		file.Result = &solve.Result{Columns: file.Columns} // so that its groups are not held back too
	}
	r.aligned.add(file)
	if r.isOneButton && file.Result != nil {
		r.aligned.flush()
		r.aligned.startSection()
		fmt.Fprintln(r.buffered, printable(file.Button.String()))
	}
}

// unreadable gives a file's line of JSON a problem, so that each file has a line.
func unreadable(err error) *problem.Problem {
	if inFile, ok := errors.AsType[*fs.PathError](err); ok {
		err = inFile.Err
	}
	return problem.NotFound.Because("the file can't be read: %v", err)
}

// finish prints what was held back, and returns the exit status.
func (r *report) finish() int {
	r.advice.flush()
	r.aligned.flush()
	if err := r.buffered.Flush(); err != nil {
		return r.complain(refused, err)
	}
	return r.status
}
