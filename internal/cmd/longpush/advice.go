package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/solve"
)

// advice prints refusals, and what was applied, warned of and suggested. The files
// of a study are alike, so it says each of the last three once, after the last file.
type advice struct {
	out         io.Writer
	remarks     []remark
	suggestions []string
}

// remark is a warning, or what was applied, as the first file that has its kind got it. Its Count is that of all files.
type remark struct {
	solve.Warning
	lead      string
	firstFile push.Text
	files     int
}

func (a *advice) add(file solved) {
	if file.Error != nil {
		fmt.Fprintf(a.out, "longpush: %s%s (%s)\n", nameOf(file.File, 1), printable(file.Error.Error()), file.Error.Code)
		a.suggest("try again with", file.Error.Suggest)
		for _, choice := range file.Error.Choices {
			a.suggest("one choice is", choice)
		}
		return
	}
	if flags := printable(asFlags(file.Applied)); flags != "" {
		a.remark("applied", solve.Warning{Kind: flags, Text: flags}, file.File)
	}
	for _, warning := range file.Warnings {
		a.remark("warning", warning, file.File)
	}
	a.suggest("try again with", file.Suggest)
}

func (a *advice) remark(lead string, warning solve.Warning, file push.Text) {
	i := slices.IndexFunc(a.remarks, func(known remark) bool { return known.Kind == warning.Kind })
	if i < 0 {
		a.remarks = append(a.remarks, remark{warning, lead, file, 1})
		return
	}
	a.remarks[i].files++
	a.remarks[i].Count += warning.Count
}

func (a *advice) suggest(lead string, options problem.Options) {
	if line := lead + ": " + asFlags(options); len(options) > 0 && !slices.Contains(a.suggestions, line) {
		a.suggestions = append(a.suggestions, line)
	}
}

func nameOf(firstFile push.Text, files int) string {
	switch name := printable(string(firstFile)); {
	case name == "":
		return ""
	case files == 1:
		return name + ": "
	default:
		return fmt.Sprintf("%d files, first %s: ", files, name)
	}
}

func (a *advice) flush() {
	for _, r := range a.remarks {
		fmt.Fprintf(a.out, "longpush: %s%s: %s\n", nameOf(r.firstFile, r.files), r.lead, r)
	}
	for _, line := range a.suggestions {
		fmt.Fprintln(a.out, "longpush:", line)
	}
}
