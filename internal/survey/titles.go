package survey

import (
	"bytes"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
)

// refuseLostEvent refuses to pass over a line that may be an event, whether as a title or as the header.
func refuseLostEvent(s *survey) error {
	layout := &s.roles.Head.Layout
	if s.roles.Asked.Auto && s.roles.HeaderMayBeData() {
		return ambiguous(layout.HeaderLine, "this line may be the header or a push, since it has the numbers that the options give").
			AdviseOn(option.Auto, "put a header of names above the pushes, or give auto=false if it is the header")
	}
	for _, title := range layout.Titles {
		if err := refuseTitle(s, title); err != nil {
			return err
		}
	}
	return nil
}

func refuseTitle(s *survey, title rows.Title) error {
	c := s.roles
	if len(title.Cells) <= max(c.Button.Index, c.Time.Index) {
		return nil
	}
	button, time := title.Cells[c.Button.Index], title.Cells[c.Time.Index]
	spelling, isTime := clock.SpellingOf(time, c.Head.Layout.Separator)
	if len(button) == 0 || !isTime {
		return nil
	}
	// A date that is written unlike the log's own is a note's, as in "Exported,05/06/2031 10:00".
	hasLocalDate := spelling.Date > clock.ISODate
	if hasLocalDate && s.spelling().Date <= clock.ISODate {
		return nil
	}
	// E-Prime writes a row of ones above its header, to say which columns are on.
	mayBeSwitches := bytes.Equal(button, time)
	areColumnsGiven := s.roles.Asked.IsButtonGiven() && c.Asked.Time != ""
	if mayBeSwitches && areColumnsGiven {
		return nil
	}

	refusal := ambiguous(title.Line, "%s reads as an event, but is a comment or stands above the header", problem.Quote(title.Text)).
		Advise("move it down, or delete it")
	if mayBeNote := areColumnsGiven || hasLocalDate || c.Head.Layout.Header == nil; mayBeNote {
		if !c.Asked.Auto {
			return nil
		}
		return refusal
	}
	if mayBeSwitches {
		refusal.Suggest = problem.NewOptions(option.Button, c.Button.Option).With(option.Time, c.Time.Option)
	}
	return refusal.WithCode(problem.Syntax)
}
