package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/solve"
)

// advice prints refusals, and what was applied, warned of and suggested. The files
// of a study are alike, so it says each of the last three once, after the last file.
type advice struct {
	out        io.Writer
	namesFiles bool

	applied, warnings remarks
	suggestions       []string
}

// remark is a warning, or what was applied, as the first file that has its kind got it. Its Count is that of all files.
type remark struct {
	solve.Warning
	firstFile string
	files     int
}

type remarks []remark

func (r *remarks) add(warning solve.Warning, file string) {
	i := slices.IndexFunc(*r, func(known remark) bool { return known.Kind == warning.Kind })
	if i < 0 {
		*r = append(*r, remark{warning, file, 1})
		return
	}
	(*r)[i].files++
	(*r)[i].Count += warning.Count
}

func (a *advice) add(file solved) {
	if file.Error != nil {
		fmt.Fprintf(a.out, "longpush: %s%s (%s)\n", a.nameOf(file.path, 1), printable(file.Error.Error()), file.Error.Code)
		a.suggest("try again with", file.Error.Suggest)
		for _, choice := range file.Error.Choices {
			a.suggest("one choice is", choice)
		}
		return
	}
	if flags := printable(asFlags(file.Applied)); flags != "" {
		applied := solve.Warn("%s", flags)
		applied.Kind = flags
		a.applied.add(applied, file.path)
	}
	for _, warning := range file.Warnings {
		a.warnings.add(warning, file.path)
	}
	a.suggest("try again with", file.Suggest)
}

func (a *advice) suggest(lead string, options problem.Options) {
	if line := lead + ": " + asFlags(options); len(options) > 0 && !slices.Contains(a.suggestions, line) {
		a.suggestions = append(a.suggestions, line)
	}
}

func (a *advice) nameOf(firstFile string, files int) string {
	switch {
	case !a.namesFiles:
		return ""
	case files == 1:
		return printable(firstFile) + ": "
	}
	return fmt.Sprintf("%d files, first %s: ", files, printable(firstFile))
}

func (a *advice) flush() {
	for _, r := range a.applied {
		fmt.Fprintf(a.out, "longpush: %sapplied: %s\n", a.nameOf(r.firstFile, r.files), r)
	}
	for _, r := range a.warnings {
		fmt.Fprintf(a.out, "longpush: %swarning: %s\n", a.nameOf(r.firstFile, r.files), r)
	}
	for _, line := range a.suggestions {
		fmt.Fprintln(a.out, "longpush:", line)
	}
}
