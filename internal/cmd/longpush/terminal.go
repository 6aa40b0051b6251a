package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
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
	var flags []string
	for _, one := range slices.DeleteFunc(slices.Clone(options), cannotBeTyped) {
		format := "--%s %s"
		if definition, _ := option.Find(one.Name); definition.IsSwitch() {
			format = "--%s=%s"
		}
		flags = append(flags, fmt.Sprintf(format, one.Name, forShell(one.Value)))
	}
	return strings.Join(flags, " ")
}

func cannotBeTyped(one problem.Option) bool { return !one.CanBeTyped() }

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
