package eventlog

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/longpush/longpush/internal/problem"
)

// explainUnknown refuses input that is neither JSON nor a table with the
// columns. Its guesses only choose the message.
func (r *reader) explainUnknown(lines []headLine) error {
	if bytes.IndexByte(lines[0].text, 0) >= 0 {
		return problem.New(problem.Syntax, "the log is not text; save a spreadsheet as CSV, and UTF-16 with a byte order mark").OnLine(r.line)
	}
	var best names
	var bestLine, bestScore int
	var cells row
	for _, line := range lines {
		if opensJSON(bytes.TrimSpace(line.text)) {
			return problem.New(problem.Syntax, fmt.Sprintf(
				"%s stands above JSON, which allows no comment, title or code fence; remove it", problem.Quote(lines[0].text))).OnLine(lines[0].number)
		}
		for _, separator := range separators {
			values := line.split(&cells, separator).values()
			if score := r.headerScore(values); score > bestScore && !line.isComment() {
				best, bestLine, bestScore = slices.Clone(values), line.number, score
			}
		}
	}
	if best == nil {
		return problem.New(problem.Syntax, "found "+problem.Quote(lines[0].text)+
			", which starts neither JSON nor a table with commas, semicolons or tabs; send one of those").OnLine(lines[0].number)
	}
	if bestScore == 1 {
		return problem.New(problem.MissingColumn, "found no header, and without one every line must be a button and a time, unlike "+
			problem.Quote(lines[0].text)+"; add a header such as button,time").OnLine(lines[0].number)
	}
	return r.missing(best).OnLine(bestLine)
}

// headerScore rates a line as the header that the user meant: 0 for no row of
// a table, 1 for a row of data, more for more names, most for a known name.
func (r *reader) headerScore(values names) int {
	if slices.ContainsFunc(values, startsLikeNumber) {
		return min(len(values)-1, 1)
	}
	if found := r.find(values); found.button != absent || found.time != absent {
		return maxColumns + len(values)
	}
	if named := len(values) - values.count(""); named > 1 {
		return named
	}
	return 0
}
