package main

import (
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/longpush/longpush/internal/solve"
)

// mostHeldRows bounds the memory that aligning takes. Past it, the tables so far are printed, and new ones begin.
const mostHeldRows = 50_000

var terminalStyle = style{text: visible, none: "-"}

// aligned prints answers for people. It holds them back, so that all files share each table.
type aligned struct {
	out       io.Writer
	options   *solve.Options
	showsFile bool

	held       []solved
	heldRows   int
	hasPrinted bool
}

func (a *aligned) add(file solved) {
	a.held = append(a.held, file)
	a.heldRows += 1 + 10*len(file.Described()) // a column has up to ten values
	if file.Result != nil {
		a.heldRows += file.GroupCount() + len(file.Steps) + len(file.Top)
	}
	if a.heldRows > mostHeldRows {
		a.flush()
	}
}

func (a *aligned) flush() {
	having := func(has func(solved) bool) []solved {
		return slices.DeleteFunc(slices.Clone(a.held), func(file solved) bool { return !has(file) })
	}
	answered := having(func(file solved) bool { return file.Result != nil })
	a.printTable(columnsTable, having(func(file solved) bool { return len(file.Described()) > 0 }))
	a.printTable(stepsTable(a.options), having(func(file solved) bool { return file.Result != nil && len(file.Steps) > 0 }))
	if isOneButton := !a.showsFile && !a.options.Has("by") && !a.options.Has("top"); !isOneButton {
		for _, t := range answerTables(a.options) {
			a.printTable(t, answered)
		}
	} else if len(answered) > 0 {
		a.startSection()
		fmt.Fprintln(a.out, printable(answered[0].Button.String()))
	}
	a.held = nil
	a.heldRows = 0
}

func (a *aligned) startSection() {
	if a.hasPrinted {
		fmt.Fprintln(a.out)
	}
	a.hasPrinted = true
}

// printTable goes over the rows twice, to measure and to print, and so need not hold them as text/tabwriter would.
func (a *aligned) printTable(t table, files []solved) {
	if len(files) == 0 {
		return
	}
	header := t.headerLine(a.showsFile, terminalStyle)
	eachLine := func(take func(cells []string)) {
		take(header)
		for _, file := range files {
			for cells := range t.lines(file, a.showsFile, terminalStyle) {
				take(cells)
			}
		}
	}
	widths := make([]int, len(header))
	eachLine(func(cells []string) {
		for i, cell := range cells {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	})
	a.startSection()
	eachLine(func(cells []string) {
		last := len(cells) - 1
		for i, cell := range cells[:last] {
			fmt.Fprintf(a.out, "%-*s  ", widths[i], cell)
		}
		fmt.Fprintln(a.out, cells[last])
	})
}
