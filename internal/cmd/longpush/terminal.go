package main

import (
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/solve"
)

func isTerminal[Stream any](stream Stream) bool {
	file, isFile := any(stream).(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// printable returns text, quoted if a terminal might act on any of it.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) || r == utf8.RuneError }) {
		return strconv.Quote(text)
	}
	return text
}

// visible is printable for a table's cell, where nothing and spaces would not show.
func visible(text string) string {
	if text == "" || text != strings.TrimSpace(text) {
		return strconv.Quote(text)
	}
	return printable(text)
}

// asFlags writes options so that they can be pasted into a shell.
func asFlags(options problem.Options) string {
	isSpecial := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("=_-./:", r)
	}
	var words []string
	for _, option := range options {
		value := option.Value
		if strings.ContainsFunc(value, isSpecial) || strings.HasPrefix(value, "=") {
			value = "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
		}
		if known, _ := solve.FindOption(option.Name); known.IsSwitch() {
			words = append(words, "--"+option.Name+"="+value)
		} else {
			words = append(words, "--"+option.Name, value)
		}
	}
	return strings.Join(words, " ")
}
