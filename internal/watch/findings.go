package watch

import (
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
)

// This file refuses a log for what the reader has met in it.

func checkSecondTable(w *Watcher, _ End) *problem.Problem {
	header := w.log.Findings.SecondHeader
	if header.Line == 0 {
		return nil
	}
	return ambiguous(header.Line, "the header %s differs from the columns above it, as if a second table began",
		problem.Quote(header.Text)).
		AdviseOn(option.Auto, "send each table on its own or, if your where leaves this one out, give auto=false to read on")
}

func checkFindings(w *Watcher, _ End) *problem.Problem {
	switch found := &w.log.Findings; {
	case found.ZeroBytes.Line != 0:
		return ambiguous(found.ZeroBytes.Line, "the button has zero bytes in it, which a crash leaves in place of lost rows").
			Advise("split the log here")
	case found.OtherSpelling.Line != 0:
		return ambiguous(found.OtherSpelling.Line, "of this time and the first, only one has %s, so they may be hours apart",
			found.OtherSpelling.Text).
			Advise("write all times one way")
	case found.UncountedDate.Line != 0:
		return ambiguous(found.UncountedDate.Line, "the date changes to %s, but the days between can't be counted",
			problem.Quote(found.UncountedDate.Text)).
			Advise("write the dates with the year first, like 2020-06-20")
	case found.Thousands.Line != 0:
		return ambiguous(found.Thousands.Line, "the points in the times may be thousands separators").
			AdviseOn(option.Auto, "remove them, or give auto=false if they are decimal points")
	}
	return nil
}
