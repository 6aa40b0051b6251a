// Package survey decides how a log is to be read, from its head and the user's
// options. Where the head shows the way, a rule applies an option. Where it shows
// only that the plain reading is wrong, a rule refuses. It reads nothing itself.
package survey

import (
	"cmp"
	"iter"
	"slices"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// rules apply options, refuse, or watch the whole log. Each sees the rows that those before it have left.
var rules = []func(*survey){
	(*survey).refuseTimeFirst,
	(*survey).refuseFractions,
	(*survey).refuseUnusedButton,
	(*survey).findReleases,
	(*survey).findRepeats,
	(*survey).findReleasesInNames,
	(*survey).watchOtherButtons,
	(*survey).watchMarks,
	(*survey).watchDates,
	(*survey).watchTicks,
}

// Request is what the user has said of the log.
type Request struct {
	eventlog.Selection
	KeepsStart bool // an option says where the first push starts
}

// Of returns the plan for a log, or its refusal as a *problem.Problem, with which any plan is void.
func Of(head *rows.Head, asked Request) (*Plan, error) {
	columns, err := eventlog.FindColumns(head, &asked.Selection)
	if err != nil {
		return nil, err
	}
	s := newSurvey(head, asked, columns)
	s.refuseLostEvent()
	s.findGroups()
	for i := 0; i < len(rules) && asked.Auto; i++ {
		rules[i](s)
	}
	s.findStart()
	return s.plan, s.plan.refusal
}

// survey is what the rules go by, and the plan that they make.
type survey struct {
	head    *rows.Head
	asked   Request
	columns *eventlog.Columns
	time    eventlog.Field
	others  []*field // the columns that are neither the button nor a time

	areStandIns bool          // the rows that pass come after the head, as a late participant's do, so others are judged
	rows        []int32       // of the head that are judged: they have a button, and pass the user's filters
	buttons     []push.Button // one for each of those, once a rule has asked
	states      []*column     // likewise
	spelling    push.Spelling // of the first time
	marks       *column       // the column of releases, as it was before they were left out

	plan *Plan
}

// other returns the first of the other columns that fits, or nil.
func (s *survey) other(fits func(*field) bool) *field {
	if index := slices.IndexFunc(s.others, fits); index >= 0 {
		return s.others[index]
	}
	return nil
}

func newSurvey(head *rows.Head, asked Request, columns *eventlog.Columns) *survey {
	s := &survey{head: head, asked: asked, columns: columns, plan: &Plan{Selection: asked.Selection}}
	s.time = columns.Used(columns.Time)
	for _, f := range columns.Fields() {
		isOther := f.Role == "" || f.Role == problem.ReleaseRole && asked.HasReleaseRows()
		if isOther && f.Option != "" {
			s.others = append(s.others, &field{f, words.Split(f.Label)})
		}
	}
	s.rows = columns.Judged(true)
	s.areStandIns = len(s.rows) < 2 && !head.IsAll
	if s.areStandIns {
		s.rows = columns.Judged(false)
	}
	if len(s.rows) > 0 {
		_, s.spelling, _ = s.columns.ParseTime(s.cell(s.columns.Time, 0))
	}
	return s
}

// keep drops the judged rows that an applied option leaves out.
func (s *survey) keep(isKept func(i int) bool) {
	var kept []int32
	for i, row := range s.rows {
		if isKept(i) {
			kept = append(kept, row)
		}
	}
	s.rows = kept
	s.buttons = nil
	s.states = nil
}

func (s *survey) button(i int) *push.Button {
	if s.buttons == nil {
		for _, cell := range s.head.Each(s.columns.Button, s.rows) {
			button, _ := push.ParseButton(cell.Text) // the reader refuses one that is wrong
			s.buttons = append(s.buttons, button)
		}
	}
	return &s.buttons[i]
}

// cell returns a column's text in the judged row i.
func (s *survey) cell(column rows.Column, i int) []byte {
	return s.head.Value(column, int(s.rows[i])).Text
}

func (s *survey) line(i int) int { return s.head.Rows[s.rows[i]].Line }

// times yields the judged rows' times, up to one that is none.
func (s *survey) times() iter.Seq2[int, push.Time] {
	return func(yield func(int, push.Time) bool) {
		for i, cell := range s.head.Each(s.columns.Time, s.rows) {
			time, _, ok := s.columns.ParseTime(cell.Text)
			if !ok || !yield(i, time) {
				return
			}
		}
	}
}

// goesByPlace reports whether neither an option nor a name says which column is which.
func (s *survey) goesByPlace() bool {
	return !s.columns.HaveNames() && s.asked.Button == "" && s.asked.Time == ""
}

// refuse keeps the log's first refusal.
func (s *survey) refuse(refusal error) { s.plan.refusal = cmp.Or(s.plan.refusal, refusal) }

func ambiguous(line int, format string, args ...any) *problem.Problem {
	return problem.Ambiguous.Because(format, args...).OnLine(line)
}
