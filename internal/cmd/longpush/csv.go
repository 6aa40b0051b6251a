package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/solve"
)

// csvTable prints the answers of all files as one table, a file at a time.
type csvTable struct {
	out       io.Writer
	table     table
	style     style
	showsFile bool

	hasHeader bool
	record    bytes.Buffer
	writer    *csv.Writer // of record
}

func newCSVTable(out io.Writer, options *solve.Options, showsFile, isForTerminal bool) *csvTable {
	tables := answerTables(options)
	c := &csvTable{out: out, table: tables[len(tables)-1], style: style{text: inertInSpreadsheet}, showsFile: showsFile}
	if isForTerminal {
		c.style.text = func(text string) string { return inertInSpreadsheet(printable(text)) }
	}
	c.writer = csv.NewWriter(&c.record)
	return c
}

func (c *csvTable) add(file solved) {
	if !c.hasHeader {
		c.write(c.table.headerLine(c.showsFile, c.style))
		c.hasHeader = true
	}
	for cells := range c.table.lines(file, c.showsFile, c.style) {
		c.write(cells)
	}
}

// write ends a record with CRLF. The writer's own UseCRLF would also change the line breaks in a cell.
func (c *csvTable) write(cells []string) {
	c.record.Reset()
	_ = c.writer.WriteAll([][]string{cells}) // a buffer can't fail
	fmt.Fprintf(c.out, "%s\r\n", bytes.TrimSuffix(c.record.Bytes(), []byte("\n")))
}

// inertInSpreadsheet keeps text from being taken for a formula.
func inertInSpreadsheet(text string) string {
	mayBeFormula := utf8.RuneCountInString(text) > 1 && strings.ContainsAny(text[:1], "=+-@\t\r")
	if mayBeFormula && !push.IsNumber([]byte(text)) {
		return "'" + text
	}
	return text
}
