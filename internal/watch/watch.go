// Package watch follows a log as it is read, and makes the checks that need all of it.
//
// In go the survey's plan, and then each batch of rows and events. Out comes the
// log's refusal, or none. So a log that can be read is refused in one of two
// places: by package survey for its head, or here. Start reading at
// [Watcher.Review], which lists the checks.
package watch

import (
	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/measure"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/survey"
)

// Watcher follows one log.
type Watcher struct {
	plan *survey.Plan
	log  *eventlog.Reader

	tallies  tallies
	ticks    ticks
	totals   totals
	messages messages
}

// New returns a watcher of the log that a reader will be opened on.
func New(plan *survey.Plan, log *eventlog.Reader) Watcher {
	return Watcher{plan: plan, log: log, tallies: newTallies(plan)}
}

// RowWatcher returns what the reader must show its rows to, or nil if no column is watched.
func (w *Watcher) RowWatcher() eventlog.RowWatcher {
	if w.plan.Watchlist.IsEmpty() {
		return nil
	}
	return &w.tallies
}

// SeeEvents takes a batch that has been measured and ranked. newLeader is the longest push so far, if the batch has it.
func (w *Watcher) SeeEvents(b *eventlog.Batch, newLeader *push.Push) {
	roles := w.plan.Roles
	if roles.ArePairs {
		return
	}
	w.totals.see(b, newLeader, roles)
	if !roles.AreOpenToDoubt() {
		return
	}
	w.tallies.seeEvents(b)
	if !roles.Asked.IsDuration {
		w.ticks.see(b, roles, w.log.Kind())
	}
	if roles.Head.Layout.Form == rows.Stamped && roles.Asked.Button == "" {
		w.messages.see(b.Events)
	}
}

// End is what the later stages have made of the whole log.
type End struct {
	Groups  *measure.Groups
	LeftOut measure.LeftOut
	// Max is the duration past which a push is a break.
	Max     clock.Time
	Overall *push.Standing
	// OfGroups has a standing for each group, if the user asked for an answer for each.
	OfGroups []*push.Standing
	// AreRepeatsSettled is true if the user has said whether the log has repeats.
	AreRepeatsSettled bool
}

// check returns the refusal of a log that has been read, or nil.
type check func(*Watcher, End) *problem.Problem

// doubts find that the log can be read in more than one way.
var doubts = []check{
	checkSecondTable,
	checkFindings,
	checkLateStates,
	checkLateButtonNames,
	checkRivals,
	checkLateGroups,
	checkLateParticipants,
	checkDates,
	checkTicks,
	checkMessages,
	checkRepeats,
	checkTookTime,
	checkNameOfTime,
}

// faults find that the log has no right answer, however it is read.
var faults = []check{checkWinner, checkReleases, checkTotals}

// Review returns the refusal of a log that has been read to its end, or nil if its answer stands.
func (w *Watcher) Review(end End) *problem.Problem {
	if w.plan.Roles.AreOpenToDoubt() {
		if refusal := w.firstOf(doubts, end); refusal != nil {
			return refusal
		}
	}
	return w.firstOf(faults, end)
}

func (w *Watcher) firstOf(checks []check, end End) *problem.Problem {
	for _, check := range checks {
		if refusal := check(w, end); refusal != nil {
			return refusal
		}
	}
	return nil
}

// Explain returns the cause of a fault that stopped the reading. One in a second table is only a symptom of that table.
func (w *Watcher) Explain(fault *problem.Problem) *problem.Problem {
	secondLine := w.log.Findings.SecondHeader.Line
	if secondLine == 0 || fault.Line < secondLine || !w.plan.Roles.AreOpenToDoubt() {
		return fault
	}
	return checkSecondTable(w, End{})
}

func ambiguous(line int, format string, args ...any) *problem.Problem {
	return problem.Ambiguous.Because(format, args...).OnLine(line)
}
