package main

import (
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/solve"
)

// sheet is a table that is being written, a file at a time.
type sheet struct {
	table
	showsFile bool
	// showsOutcome gives every file a row, refused or not, and adds the columns error and note.
	showsOutcome bool
	// text makes a user's text fit for a cell.
	text func(string) string
	// none is the cell that has no value.
	none  string
	write func(cells []string)

	// file is the name of the file whose rows are being written.
	file string
	// outcome holds the file's error and note, or nothing unless showsOutcome.
	outcome  []string
	rowCount int
}

func (s *sheet) add(file solved) {
	s.file = string(file.File)
	if s.showsOutcome {
		code, note := outcomeOf(file)
		s.outcome = []string{code, s.text(note)}
	}
	switch {
	case file.Result != nil:
		s.addRows(s, file.Result)
	case s.showsOutcome:
		s.addRow(make([]string, len(s.groups)), make([]string, len(s.header))...)
	default:
		s.addRows(s, &solve.Result{Columns: file.Error.Columns}) // A refusal has rows only in the table of columns.
	}
}

// outcomeOf returns a refusal's code and detail, or else the warnings.
func outcomeOf(file solved) (code, note string) {
	if file.Error != nil {
		return string(file.Error.Code), file.Error.Detail()
	}
	return "", strings.Join(file.Warnings, " ")
}

// addRow leaves out the cells that the header has no name for.
func (s *sheet) addRow(group []string, cells ...string) {
	if s.rowCount == 0 {
		header := s.header
		if s.showsOutcome {
			header = append(slices.Clip(header), "error", "note")
		}
		s.writeLine("file", s.groups, header)
	}
	s.rowCount++
	s.writeLine(s.file, group, slices.Concat(cells[:len(s.header)], s.outcome))
}

func (s *sheet) writeLine(file string, group, cells []string) {
	var line []string
	if s.showsFile {
		line = append(line, s.text(file))
	}
	for _, value := range group {
		line = append(line, s.text(value))
	}
	s.write(append(line, cells...))
}
