package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/solve"
)

// These keep standard error to one screen, whatever the number of files.
const (
	mostKinds = 3
	mostNamed = 3
)

// remarks collects what goes to standard error. The files of a study are alike,
// so each kind of remark is made once, after the last file.
type remarks struct {
	refusals, applied, warnings kinds
	// Advice that mends a refusal comes before any that only removes a warning.
	mends, improvements kinds
}

// kinds counts the files that got each kind of remark.
type kinds struct {
	inOrder []*remark
	byKind  map[string]*remark
}

// remark is one kind, as the first file that has it got it.
type remark struct {
	lines []string
	// files holds the first few that got it, and count counts all.
	files []string
	count int
}

func (k *kinds) add(kind, file string, lines ...string) {
	r := k.byKind[kind]
	if r == nil {
		if k.byKind == nil {
			k.byKind = map[string]*remark{}
		}
		r = &remark{lines: lines}
		k.byKind[kind] = r
		k.inOrder = append(k.inOrder, r)
	}
	if len(r.files) <= mostNamed {
		r.files = append(r.files, file)
	}
	r.count++
}

// commonestFirst keeps the order of the files among kinds that are as common.
func (k *kinds) commonestFirst() []*remark {
	return slices.SortedStableFunc(slices.Values(k.inOrder), func(a, b *remark) int { return b.count - a.count })
}

func (r *remarks) add(file solved) {
	name := printable(string(file.File))
	if refusal := file.Error; refusal != nil {
		r.refusals.add(string(refusal.Code)+refusal.Cause, name, refusalLine(*refusal))
		if next := nextCommands(refusal); next != nil {
			r.mends.add(strings.Join(next, "\n"), name, slices.Concat(shortlistLines(refusal), next)...)
		}
		return
	}
	if len(file.Applied) > 0 {
		r.applied.add(asFlags(file.Applied), name, appliedLines(file.Result)...)
	}
	for _, warning := range file.WarningParts {
		r.warnings.add(warning.Cause, name, "warning: "+warning.Sentences())
	}
	if flags := asFlags(file.Suggest); flags != "" {
		r.improvements.add(flags, name, tryAgain+flags)
	}
}

// appliedLines says what was applied, in a line that is safe to paste, and who won if that made groups.
func appliedLines(result *solve.Result) (lines []string) {
	if flags := asFlags(result.Applied); flags != "" {
		lines = append(lines, "applied: "+flags)
	}
	if slices.ContainsFunc(result.Applied, cannotBeTyped) {
		lines = append(lines, "a flag was applied whose value can't be typed; --json shows it")
	}
	by := slices.DeleteFunc(slices.Clone(result.Applied), func(one problem.Option) bool { return one.Name != option.By })
	if len(by) == 0 {
		return lines
	}
	var winner []string
	for i, value := range result.Group.Values() {
		winner = append(winner, printable(result.Group.Names()[i])+" "+problem.Quote(value))
	}
	line := "the longest push is that of " + strings.Join(winner, ", ")
	if !slices.ContainsFunc(by, cannotBeTyped) {
		line += "; for a row for each, give " + asFlags(by)
	}
	return append(lines, line)
}

// print ends with the one piece of advice that helps most files, since two may not go together.
func (r *remarks) print(out io.Writer, hasSeveralFiles bool) {
	say := func(line string) { fmt.Fprintln(out, "longpush:", line) }
	if hasSeveralFiles {
		r.applied.printByFile(say, "were read with other flags; --json shows each file's")
		r.warnings.printByFile(say, "got other warnings; --csv shows each file's")
		r.refusals.printByFile(say, "were refused for other causes; --csv shows each file's")
	} else {
		for _, remark := range slices.Concat(r.applied.inOrder, r.warnings.inOrder, r.refusals.inOrder) {
			remark.print(say, "")
		}
	}
	if advice := slices.Concat(r.mends.commonestFirst(), r.improvements.commonestFirst()); len(advice) > 0 {
		advice[0].print(say, "")
	}
}

// printByFile prints the commonest kinds in full, and counts the files that got the others.
func (k *kinds) printByFile(say func(string), others string) {
	hidden := 0
	for i, remark := range k.commonestFirst() {
		if i >= mostKinds {
			hidden += remark.count
			continue
		}
		remark.print(say, remark.files[0]+": ")
		if remark.count > 1 {
			say("  likewise " + remark.otherFiles())
		}
	}
	if hidden > 0 {
		say(fmt.Sprintf("%d of the files %s", hidden, others))
	}
}

func (r *remark) print(say func(string), prefix string) {
	for _, line := range r.lines {
		say(prefix + line)
	}
}

// otherFiles names a few besides the first, and counts the rest.
func (r *remark) otherFiles() string {
	names := strings.Join(r.files[1:], ", ")
	if rest := r.count - len(r.files); rest > 0 {
		return fmt.Sprintf("%s and %d more: %d files in all", names, rest, r.count)
	}
	return names
}
