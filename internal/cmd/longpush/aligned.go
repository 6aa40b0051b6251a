package main

import (
	"fmt"
	"io"
	"unicode/utf8"
)

// mostHeldRows bounds the memory that aligning takes. Past it, the tables so far are printed, and new ones begin.
const mostHeldRows = 50_000

// aligned prints tables for people. It holds the files back, so that all share each table.
type aligned struct {
	out       io.Writer
	showsFile bool
	tables    []table

	held       []solved
	heldRows   int
	hasPrinted bool
}

func (a *aligned) add(file solved) {
	a.held = append(a.held, file)
	rowCount := 0
	for _, t := range a.tables {
		rowCount += a.eachLine(t, []solved{file}, func([]string) {})
	}
	a.heldRows += max(rowCount, 1)
	if a.heldRows > mostHeldRows {
		a.flush()
	}
}

func (a *aligned) flush() {
	for _, t := range a.tables {
		a.print(t)
	}
	a.held = nil
	a.heldRows = 0
}

// print goes over the rows twice, since text/tabwriter would hold their text, and so double the memory of many groups.
func (a *aligned) print(t table) {
	var widths []int
	a.eachLine(t, a.held, func(cells []string) {
		if widths == nil {
			widths = make([]int, len(cells))
			a.startSection()
		}
		for i, cell := range cells {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	})
	a.eachLine(t, a.held, func(cells []string) {
		last := len(cells) - 1
		for i, cell := range cells[:last] {
			fmt.Fprintf(a.out, "%-*s  ", widths[i], cell)
		}
		fmt.Fprintln(a.out, cells[last])
	})
}

func (a *aligned) eachLine(t table, files []solved, take func(cells []string)) (rowCount int) {
	s := sheet{table: t, showsFile: a.showsFile, text: visible, none: "-", write: take}
	for _, file := range files {
		s.add(file)
	}
	return s.rowCount
}

func (a *aligned) startSection() {
	if a.hasPrinted {
		fmt.Fprintln(a.out)
	}
	a.hasPrinted = true
}
