package main

import (
	"bufio"
	"errors"
	"io/fs"
	"os"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/solve"
)

// format is how answers are printed.
type format int

const (
	asText format = iota
	asJSON
	asCSV
)

// report prints what became of the files. Answers go to standard output, and all else to standard error.
type report struct {
	console
	format          format
	hasSeveralFiles bool

	buffered *bufio.Writer // of standard output; it keeps its first error for Flush
	aligned  aligned
	csv      *csvTable
	advice   advice
	status   int
}

func newReport(c console, options *solve.Options, f format, hasSeveralFiles bool) *report {
	r := &report{console: c, format: f, hasSeveralFiles: hasSeveralFiles, buffered: bufio.NewWriter(c.out)}
	r.aligned = aligned{out: r.buffered, options: options, showsFile: hasSeveralFiles}
	r.advice = advice{out: c.err, namesFiles: hasSeveralFiles}
	if f == asCSV {
		screen, isFile := c.out.(*os.File)
		r.csv = newCSVTable(r.buffered, options, hasSeveralFiles, isFile && isTerminal(screen))
	}
	return r
}

func (r *report) add(file solved) {
	if file.readErr != nil {
		r.status = refused
		if r.format != asJSON || !r.hasSeveralFiles {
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
	if r.format == asJSON {
		r.printJSON(file)
		return
	}
	r.advice.add(file)
	if r.format == asText {
		r.aligned.add(file)
		return
	}
	columns := aligned{out: r.err, showsFile: r.hasSeveralFiles} // standard output has room for one table only
	if len(file.Described()) > 0 {
		columns.printTable(columnsTable, []solved{file})
	}
	if file.Result != nil {
		r.csv.add(file)
	}
}

func (r *report) printJSON(file solved) {
	var more []solve.Member
	if r.hasSeveralFiles {
		more = append(more, solve.Member{Name: "file", Value: push.Text(file.path)})
	}
	_ = file.Encode(r.buffered, more...) // only writing can fail, which finish reports
	_ = r.buffered.WriteByte('\n')
	_ = r.buffered.Flush()
}

// unreadable gives a file's line of JSON a problem, so that each file has a line.
func unreadable(err error) *problem.Problem {
	if inFile, ok := errors.AsType[*fs.PathError](err); ok {
		err = inFile.Err
	}
	return problem.New(problem.NotFound, "the file can't be read: "+err.Error())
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
