package rows

import (
	"bytes"
	"regexp"
	"sync"
)

const whiteSpace = " \t\r\n"

func isPadding(c byte) bool { return c == ' ' || c == '\t' }

func isLineBreak(c byte) bool { return c == '\n' || c == '\r' }

func isGraphicASCII(c byte) bool { return ' ' < c && c <= '~' }

func isDigit(c byte) bool { return c-'0' <= 9 }

// byteAt returns text[i], or 0 past the end.
func byteAt(text []byte, i int) byte {
	if i < len(text) {
		return text[i]
	}
	return 0
}

// skipPadding returns the index after the spaces and tabs at i, of which separator is not one.
func skipPadding(text []byte, i int, separator byte) int {
	for i < len(text) && isPadding(text[i]) && text[i] != separator {
		i++
	}
	return i
}

// lineLength returns the length of the first line, without its line end.
func lineLength(text []byte) (length int) {
	for length < len(text) && !isLineBreak(text[length]) {
		length++
	}
	return length
}

// lineEndSize returns the length of the line end that text starts with, if any.
func lineEndSize(text []byte) int {
	switch {
	case len(text) == 0 || !isLineBreak(text[0]):
		return 0
	case len(text) > 1 && text[0] == '\r' && text[1] == '\n':
		return 2
	}
	return 1
}

// isCutOff reports whether a line that seems to end at text[end] may go on in bytes not yet read.
func isCutOff(text []byte, end int) bool {
	rest := string(text[end:min(end+2, len(text))])
	return rest == "" || rest == "\r"
}

// countLineBreaks counts a CRLF as one.
func countLineBreaks(text []byte) int {
	breaks := bytes.Count(text, []byte("\n"))
	if returns := bytes.Count(text, []byte("\r")); returns > 0 {
		breaks += returns - bytes.Count(text, []byte("\r\n"))
	}
	return breaks
}

// startsLineBreak is false of the second half of a CRLF.
func startsLineBreak(previous, c byte) bool {
	if c == '\n' {
		return previous != '\r'
	}
	return c == '\r'
}

// SameName reports whether name is want, without regard to case or to name's padding.
func SameName(name []byte, want string) bool {
	if len(name) > len(want) {
		// Trimming is slow, and most names plainly need none.
		if !isGraphicASCII(name[0]) || !isGraphicASCII(name[len(name)-1]) {
			name = bytes.TrimSpace(name)
		}
	}
	return len(name) == len(want) && bytes.EqualFold(name, []byte(want))
}

// lazyPattern compiles a pattern when it is first used. That spares a cold start the patterns that few logs need.
func lazyPattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func matcher(expression string) func([]byte) bool {
	pattern := lazyPattern(expression)
	return func(text []byte) bool { return pattern().Match(text) }
}
