package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
)

// This file says what to type after a refusal: the columns to choose from, and the flags to add.

const tryAgain = "try again with: "

// These keep a line of the shortlist within a terminal of 100 characters, after the command's name.
const (
	widestName   = 32
	widestValues = 46
)

// refusalLine leaves out the advice to describe the columns, since they are shown below it.
func refusalLine(refusal problem.Problem) string {
	isToDescribe := func(advice problem.Advice) bool { return advice.Option == option.Describe }
	refusal.Advice = slices.DeleteFunc(slices.Clone(refusal.Advice), isToDescribe)
	return fmt.Sprintf("%s (%s)", printable(refusal.Error()), refusal.Code)
}

// shortlistLines returns a table of the columns to choose from, unless describe shows them all.
func shortlistLines(refusal *problem.Problem) []string {
	if len(refusal.Shortlist.Columns) == 0 || refusal.Columns != nil {
		return nil
	}
	var table strings.Builder
	aligner := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	fmt.Fprint(aligner, "\t#\tcolumn\tfirst values")
	for _, column := range refusal.Shortlist.Columns {
		number := "-"
		if column.Number > 0 {
			number = strconv.Itoa(column.Number)
		}
		name := problem.Abridge(visible(string(column.Name)), widestName)
		fmt.Fprintf(aligner, "\n\t%s\t%s\t%s", number, name, problem.Abridge(firstValues(column), widestValues))
	}
	_ = aligner.Flush() // A builder can't fail.
	lines := strings.Split(table.String(), "\n")
	if refusal.Shortlist.HasMore {
		return append(lines, "  these are the likeliest columns; --describe shows the others too")
	}
	return lines
}

// nextCommands returns a line for each way on. Each has all the flags to add, with COLUMN for what only the user can say.
func nextCommands(refusal *problem.Problem) (lines []string) {
	needed, ways := refusal.Suggest, refusal.Choices
	for _, blank := range blanksOf(refusal) {
		if blank.Name == option.Time || blank.Name == option.Duration {
			ways = append(slices.Clip(ways), problem.Options{blank}) // Either of the two will do.
		} else {
			needed = needed.With(blank.Name, blank.Value)
		}
	}
	lead := "one choice is: "
	if len(refusal.Choices) == 0 && len(ways) <= 1 {
		lead = tryAgain
		ways = []problem.Options{slices.Concat(ways...)}
	}
	for _, way := range ways {
		if flags := asFlags(slices.Concat(needed, way)); flags != "" {
			lines = append(lines, lead+flags)
		}
	}
	return lines
}

// blanksOf returns the options whose column the user is to name, since longpush has neither a suggestion nor a choice for them.
func blanksOf(refusal *problem.Problem) (blanks problem.Options) {
	if len(refusal.Shortlist.Columns) == 0 {
		return nil
	}
	offered := slices.Concat(refusal.Suggest, slices.Concat(refusal.Choices...))
	for _, advice := range refusal.Advice {
		blank, takesColumn := blankOf[advice.Option]
		isSettled := offered.Has(advice.Option) || advice.Option == option.Duration && refusal.Suggest.Has(option.Time)
		if takesColumn && !isSettled && !blanks.Has(advice.Option) {
			blanks = blanks.With(advice.Option, blank)
		}
	}
	return blanks
}

var blankOf = map[option.Name]string{
	option.Button: "COLUMN", option.Time: "COLUMN", option.Duration: "COLUMN", option.By: "COLUMN", option.Restart: "COLUMN",
	option.Where: "COLUMN=VALUE", option.Except: "COLUMN=VALUE", option.Release: "COLUMN=VALUE",
}
