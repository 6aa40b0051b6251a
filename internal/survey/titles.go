package survey

import (
	"bytes"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// refuseLostEvent refuses to pass over a line, as a title or as the header, that may be an event.
func (s *survey) refuseLostEvent() *problem.Problem {
	layout := &s.head.Layout
	if s.asked.Auto && s.columns.HeaderMayBeData() {
		return ambiguous(layout.HeaderLine, "this line may be the header or a push, since it has the numbers that the options give; "+
			"put a header of names above the pushes, or give auto=false if it is the header")
	}
	for _, title := range layout.Titles {
		if refusal := s.refuseTitle(title); refusal != nil {
			return refusal
		}
	}
	return nil
}

func (s *survey) refuseTitle(title rows.Title) *problem.Problem {
	c := s.columns
	if len(title.Cells) <= max(c.Button.Index, c.Time.Index) {
		return nil
	}
	button := title.Cells[c.Button.Index]
	time := title.Cells[c.Time.Index]
	spelling, isTime := c.SpellingOf(time)
	areNamed := s.asked.Button != "" && s.asked.Time != ""
	isFlags := bytes.Equal(button, time) // as in a row of ones that says which columns are on
	hasLocalDate := spelling.Date > push.ISODate
	isNote := hasLocalDate && s.spelling.Date <= push.ISODate // as in "Exported,05/06/2031 10:00"
	if len(button) == 0 || !isTime || isNote || areNamed && isFlags {
		return nil
	}

	refusal := problem.Newf(problem.Syntax, "%s reads as an event, but is a comment or stands above the header; move it down, or delete it",
		problem.Quote(title.Text))
	isOnlyDoubted := areNamed || hasLocalDate || s.head.Layout.Header == nil
	switch {
	case isOnlyDoubted && !s.asked.Auto:
		return nil
	case isOnlyDoubted:
		refusal = problem.New(problem.Ambiguous, refusal.Detail)
	case isFlags:
		refusal.Suggest = problem.Use("button", c.Used(c.Button).Option).With("time", c.Used(c.Time).Option)
	}
	return refusal.OnLine(title.Line)
}
