package main

import (
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/longpush/longpush/internal/problem"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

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

// asFlags writes a suggestion so that it can be pasted into a shell.
func asFlags(suggestion problem.Suggestion) string {
	isSpecial := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("=_-./:", r)
	}
	var words []string
	for name, value := range suggestion.All {
		if strings.ContainsFunc(value, isSpecial) || strings.HasPrefix(value, "=") {
			value = "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
		}
		words = append(words, "--"+name, value)
	}
	return strings.Join(words, " ")
}
