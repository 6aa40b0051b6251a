package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// mostHeldRows bounds the memory that aligning takes. Past it, the tables so far are printed, and new ones begin.
const mostHeldRows = 50_000

// aligned prints tables for people. It holds them back, so that all files share each.
type aligned struct {
	out        io.Writer
	sheets     []*sheet
	writers    []*tabwriter.Writer // one for each sheet
	hasPrinted bool
}

func newAligned(out io.Writer, showsFile bool, tables ...table) *aligned {
	a := &aligned{out: out}
	for _, t := range tables {
		writer := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
		write := func(cells []string) { fmt.Fprintln(writer, strings.Join(cells, "\t")) }
		a.sheets = append(a.sheets, &sheet{table: t, showsFile: showsFile, text: visible, none: "-", write: write})
		a.writers = append(a.writers, writer)
	}
	return a
}

func (a *aligned) add(file solved) {
	heldRows := 0
	for _, s := range a.sheets {
		s.add(file)
		heldRows += s.rowCount
	}
	if heldRows > mostHeldRows {
		a.flush()
	}
}

func (a *aligned) flush() {
	for i, s := range a.sheets {
		if s.rowCount > 0 {
			a.startSection()
			_ = a.writers[i].Flush() // out keeps its error
			s.rowCount = 0
		}
	}
}

func (a *aligned) startSection() {
	if a.hasPrinted {
		fmt.Fprintln(a.out)
	}
	a.hasPrinted = true
}
