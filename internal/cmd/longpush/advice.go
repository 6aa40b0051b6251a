package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/longpush/longpush/internal/doubt"
	"github.com/longpush/longpush/internal/problem"
)

// advice prints refusals, warnings and suggestions. The files of a study are
// alike, so it says each warning and each suggestion once, after the last file.
type advice struct {
	out        io.Writer
	namesFiles bool

	warnings    []sharedWarning
	suggestions []string
}

// sharedWarning is a warning as the first file that has its kind got it.
type sharedWarning struct {
	doubt.Warning
	firstFile string
	files     int
}

func (a *advice) add(file solved) {
	if file.Error != nil {
		fmt.Fprintf(a.out, "longpush: %s%s (%s)\n", a.nameOf(file.path, 1), printable(file.Error.Error()), file.Error.Code)
		a.suggest(file.Error.Suggest)
		return
	}
	for _, warning := range file.Warnings {
		i := slices.IndexFunc(a.warnings, func(shared sharedWarning) bool { return shared.Kind == warning.Kind })
		if i < 0 {
			i = len(a.warnings)
			a.warnings = append(a.warnings, sharedWarning{Warning: warning, firstFile: file.path})
		}
		a.warnings[i].files++
	}
	a.suggest(file.Suggest)
}

func (a *advice) suggest(suggestion problem.Suggestion) {
	if flags := asFlags(suggestion); flags != "" && !slices.Contains(a.suggestions, flags) {
		a.suggestions = append(a.suggestions, flags)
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
	for _, shared := range a.warnings {
		fmt.Fprintf(a.out, "longpush: %swarning: %s\n", a.nameOf(shared.firstFile, shared.files), shared.Text)
	}
	for _, flags := range a.suggestions {
		fmt.Fprintln(a.out, "longpush: try again with:", flags)
	}
}
