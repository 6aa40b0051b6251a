package main

import (
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/solve"
)

func isTerminal(out io.Writer) bool {
	file, isFile := out.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// isTyped reports whether the input is a terminal.
func isTyped(in io.Reader) bool {
	file, isFile := in.(*os.File)
	return isFile && isTerminal(file)
}

// printable returns text, quoted if a terminal might act on any of it.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) || r == utf8.RuneError }) {
		return strconv.Quote(text)
	}
	return text
}

// visible returns printable text for a table's cell. It quotes padding and an empty text too, which would not show there.
func visible(text string) string {
	if text == "" || text != strings.TrimSpace(text) {
		return strconv.Quote(text)
	}
	return printable(text)
}

// asFlags writes options so that they can be pasted into a shell. It leaves out any that can't be typed,
// since no way to quote those is safe in every shell.
func asFlags(options problem.Options) string {
	var words []string
	for _, option := range slices.DeleteFunc(slices.Clone(options), cannotBeTyped) {
		if known, _ := solve.FindOption(option.Name); known.IsSwitch() {
			words = append(words, "--"+option.Name+"="+forShell(option.Value))
		} else {
			words = append(words, "--"+option.Name, forShell(option.Value))
		}
	}
	return strings.Join(words, " ")
}

func cannotBeTyped(option problem.Option) bool { return !option.CanBeTyped() }

// forShell puts a value in single quotes, unless no shell would act on any of it. Zsh acts on an = at the start.
func forShell(value string) string {
	isSpecial := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("=_-./:", r)
	}
	if !strings.ContainsFunc(value, isSpecial) && !strings.HasPrefix(value, "=") {
		return value
	}
	return "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
}
