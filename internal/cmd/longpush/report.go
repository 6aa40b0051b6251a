package main

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"

	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/solve"
)

// format is how the answers are printed.
type format int

const (
	forPeople format = iota
	asJSON
	asCSV
)

// report prints what became of the files. Answers go to standard output, and all else to standard error.
type report struct {
	console
	format          format
	hasSeveralFiles bool
	// isOneButton is true if the answer is printed on its own, and not in a table.
	isOneButton bool

	// buffered is standard output. It keeps its first error for Flush.
	buffered *bufio.Writer
	aligned  *aligned
	csv      *sheet
	remarks  remarks
	status   int
}

func newReport(c console, options *solve.Options, format format, hasSeveralFiles bool) *report {
	r := &report{console: c, format: format, hasSeveralFiles: hasSeveralFiles, buffered: bufio.NewWriter(c.out)}
	r.aligned = &aligned{out: r.buffered, showsFile: hasSeveralFiles, tables: []table{columnsTable, stepsTable(options)}}
	switch answers := answerTables(options); {
	case format == asCSV:
		r.csv = newCSVSheet(r.buffered, answers[len(answers)-1], hasSeveralFiles, isTerminal(c.out))
		// CSV is one table, so that of describe goes to standard error.
		r.aligned.out = c.err
		r.aligned.tables = []table{columnsTable}
	case hasSeveralFiles || options.Has(option.By) || options.Has(option.Top):
		r.aligned.tables = append(r.aligned.tables, answers...)
	default:
		r.isOneButton = true
	}
	return r
}

func (r *report) add(file solved) {
	if !r.hasSeveralFiles {
		file.File = ""
	}
	if file.readErr != nil {
		if !r.hasSeveralFiles {
			r.status = r.complain(refused, file.readErr)
			return
		}
		file.Error = unreadable(file.readErr)
	}
	if file.Error != nil {
		r.status = refused
		if file.Error.Code == problem.InvalidOption && !r.hasSeveralFiles {
			r.status = misused
		}
	}
	if r.format == asJSON {
		r.printJSON(file)
		return
	}
	r.remarks.add(file)
	if r.format == asCSV {
		r.csv.add(file)
		if file.Result != nil {
			file.Result = &solve.Result{Columns: file.Columns} // Its groups are printed, and need not be held back.
		}
	}
	r.aligned.add(file)
	if r.isOneButton && file.Result != nil {
		r.aligned.flush()
		r.aligned.startSection()
		fmt.Fprintln(r.buffered, printable(file.Button.String()))
	}
}

// printJSON ignores errors, since only writing can fail, and finish reports that.
func (r *report) printJSON(file solved) {
	_ = solve.Encode(r.buffered, file)
	_ = r.buffered.WriteByte('\n')
	_ = r.buffered.Flush()
}

// unreadable gives a file that can't be read a problem, so that it has its line or row like the others.
func unreadable(err error) *problem.Problem {
	if inFile, ok := errors.AsType[*fs.PathError](err); ok {
		err = inFile.Err
	}
	return problem.NotFound.Because("the file can't be read: %v", err).Advise("check its name and its permissions")
}

// finish prints what was held back, and returns the exit status.
func (r *report) finish() int {
	if r.isOneButton {
		r.remarks.print(r.err, r.hasSeveralFiles) // The button is then the last line on the screen.
	}
	r.aligned.flush()
	err := r.buffered.Flush()
	if !r.isOneButton {
		r.remarks.print(r.err, r.hasSeveralFiles) // A long table would scroll them off the screen.
	}
	if err != nil {
		return r.complain(refused, err)
	}
	return r.status
}
