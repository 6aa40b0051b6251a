package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/solve"
)

// These say how many files may be in memory at once, from the one being reported on.
// So memory does not grow with the number of files or of cores.
const (
	filesAtOnce      = 16
	largeFilesAtOnce = 2 // The groups of each may take solve.MostMemory.
)

// solved is what became of one file.
type solved struct {
	solve.Outcome
	File    push.Text `json:"file,omitempty"` // File is set only where there are several.
	readErr error
}

func solvedAs(path string, result *solve.Result, err error) solved {
	outcome, err := solve.OutcomeOf(result, err)
	return solved{Outcome: outcome, File: push.Text(path), readErr: err}
}

// solveFiles reads several files at once, and calls report for each in the order given.
func (c console) solveFiles(paths []string, options solve.Options, report func(solved)) {
	meter := newProgress(io.Discard, func() int64 { return totalSize(paths) })
	if isTyped(c.in) && slices.ContainsFunc(paths, isStandardInput) {
		fmt.Fprintln(c.err, "longpush: type or paste a log, then press Ctrl-D; see --help")
	} else if isTerminal(c.err) {
		meter.terminal = c.err
	}

	options.Gate = solve.NewGate(largeFilesAtOnce)
	// With by, a result keeps its groups until it is printed, which the gate does not cover.
	atOnce := filesAtOnce
	if options.Has(option.By) {
		atOnce = largeFilesAtOnce
	}
	pending := make(chan chan solved, atOnce-1)
	go func() {
		defer close(pending)
		var readers errgroup.Group
		readers.SetLimit(runtime.GOMAXPROCS(0))
		for _, path := range paths {
			done := make(chan solved, 1)
			pending <- done
			readers.Go(func() error {
				result, err := c.solveFile(path, options, meter)
				done <- solvedAs(path, result, err)
				return nil
			})
		}
	}()
	for done := range pending {
		file := <-done
		meter.stepAside(func() { report(file) })
	}
}

func isStandardInput(path string) bool { return path == "" || path == "-" }

func (c console) solveFile(path string, options solve.Options, meter *progress) (*solve.Result, error) {
	log := c.in
	if !isStandardInput(path) {
		file, err := os.Open(path)
		if err != nil && strings.Contains(path, "[[") {
			return nil, errors.New("give a log in a file or through a pipe, not as an argument: echo '[[1,2],[2,5]]' | longpush")
		}
		if err != nil {
			return nil, err
		}
		defer file.Close()
		log = file
	}
	return solve.Solve(context.Background(), io.TeeReader(log, meter), options)
}

// totalSize leaves out pipes, whose size can't be known.
func totalSize(paths []string) (total int64) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			total += info.Size()
		}
	}
	return total
}

// expanded puts the files that match in place of a name with * or ?, unless that is a file's own. No shell on Windows does so.
func expanded(names []string) (paths []string) {
	for _, name := range names {
		var matches []string
		if strings.ContainsAny(name, "*?") && !exists(name) {
			// On Windows a bracket is a plain character. The only error is a bad pattern, which matches nothing.
			matches, _ = filepath.Glob(strings.ReplaceAll(name, "[", "[[]"))
		}
		if matches == nil {
			matches = []string{name}
		}
		paths = append(paths, matches...)
	}
	return paths
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
