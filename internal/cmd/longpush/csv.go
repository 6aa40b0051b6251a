package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/longpush/longpush/internal/clock"
)

// newCSVSheet prints the answers of all files as one table, a file at a time.
func newCSVSheet(out io.Writer, t table, hasSeveralFiles, isForTerminal bool) *sheet {
	s := &sheet{table: t, showsFile: hasSeveralFiles, showsOutcome: hasSeveralFiles, text: inertInSpreadsheet}
	if isForTerminal {
		s.text = func(text string) string { return inertInSpreadsheet(printable(text)) }
	}
	var record bytes.Buffer
	// The writer's own UseCRLF would also change the line breaks in a cell.
	writer := csv.NewWriter(&record)
	s.write = func(cells []string) {
		record.Reset()
		_ = writer.WriteAll([][]string{cells}) // A buffer can't fail.
		fmt.Fprintf(out, "%s\r\n", bytes.TrimSuffix(record.Bytes(), []byte("\n")))
	}
	return s
}

// otherBreaks start a cell in a spreadsheet that splits at semicolons or tabs, and so ignores the cell's quotes.
const otherBreaks = ";\t\r\n"

// laterFormula finds where a formula would start there.
var laterFormula = regexp.MustCompile(`([` + otherBreaks + `])([ "]*[=+\-@])`)

// inertInSpreadsheet keeps text from being taken for a formula.
func inertInSpreadsheet(text string) string {
	mayBeFormula := utf8.RuneCountInString(text) > 1 && strings.ContainsAny(text[:1], "=+-@\t\r")
	if mayBeFormula && !clock.IsNumber([]byte(text)) {
		text = "'" + text
	}
	if !strings.ContainsAny(text, otherBreaks) {
		return text // Few cells have one, and the pattern is slow.
	}
	return laterFormula.ReplaceAllString(text, "$1'$2")
}
