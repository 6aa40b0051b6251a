package survey

import (
	"bytes"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
)

// refuseLostEvent refuses to pass over a line, as a title or as the header, that may be an event.
func (s *survey) refuseLostEvent() {
	if s.asked.Auto && s.columns.HeaderMayBeData() {
		s.refuse(ambiguous(s.head.Layout.HeaderLine, "this line may be the header or a push, "+
			"since it has the numbers that the options give; "+
			"put a header of names above the pushes, or give auto=false if it is the header"))
	}
	for _, title := range s.head.Layout.Titles {
		if len(title.Cells) > max(s.columns.Button.Index, s.columns.Time.Index) {
			s.refuseTitle(title)
		}
	}
}

func (s *survey) refuseTitle(title rows.Title) {
	c := s.columns
	button := title.Cells[c.Button.Index]
	time := title.Cells[c.Time.Index]
	spelling, isTime := eventlog.SpellingOf(time, s.head.Layout.Separator)
	areNamed := s.asked.Button != "" && s.asked.Time != ""
	isFlags := bytes.Equal(button, time) // as in a row of ones that says which columns are on
	hasLocalDate := spelling.Date > push.ISODate
	isNote := hasLocalDate && s.spelling.Date <= push.ISODate // as in "Exported,05/06/2031 10:00"
	isOnlyDoubted := areNamed || hasLocalDate || s.head.Layout.Header == nil
	if len(button) == 0 || !isTime || isNote || areNamed && isFlags || isOnlyDoubted && !s.asked.Auto {
		return
	}
	refusal := ambiguous(title.Line, "%s reads as an event, but is a comment or stands above the header; "+
		"move it down, or delete it", problem.Quote(title.Text))
	if !isOnlyDoubted {
		refusal = refusal.WithCode(problem.Syntax)
	}
	if !isOnlyDoubted && isFlags {
		refusal.Suggest = problem.Use("button", c.Used(c.Button).Option).With("time", c.Used(c.Time).Option)
	}
	s.refuse(refusal)
}
