package solve

import (
	"fmt"

	"github.com/longpush/longpush/internal/doubt"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

const (
	// The puzzle's bounds, for strict.
	strictEvents = 1000
	strictValue  = 100_000

	// The limits of explain.
	maxSteps     = 10_000
	maxStepBytes = 2 << 20
)

// rank turns each event into a push and ranks it. It returns the index of the
// last that took the lead.
func (s *solver) rank(b *eventlog.Batch) (leader int, err error) {
	if b.Position == 0 && !s.startsAtFirst() && s.start.kind != s.log.Kind() {
		return 0, invalidOption(fmt.Sprintf("the start option is %s, but the log's first time is %s; write both one way", s.start.kind, s.log.Kind()))
	}
	events := b.Events
	var groupOf []*Group
	var groupFault *problem.Problem
	if s.groups != nil {
		groupOf, groupFault = s.groups.find(b)
		events = events[:len(groupOf)]
	} else if b.Position == 0 {
		s.begin(&s.whole, &events[0])
		s.firstIsLong = s.ranking.IsBreak(events[0].Time.Sub(s.whole.last))
	}

	leader = doubt.NoLeader
	group, ranking := &s.whole, &s.ranking
	for i := 0; i < len(events); i++ {
		switch {
		case s.strict || s.explain:
		case groupOf == nil:
			i += dismissAll(ranking, group, events[i:])
		default:
			i += dismissInGroups(ranking, groupOf[i:], events[i:])
		}
		if i == len(events) {
			break
		}
		e := &events[i]
		if groupOf != nil {
			if group = groupOf[i]; group.Count == 0 {
				s.begin(group, e)
			}
		}
		if s.strict {
			if refusal := s.checkBounds(group, e); refusal != nil {
				return 0, locate(refusal, b, i)
			}
		}
		duration := e.Time.Sub(group.last)
		if duration.Whole < 0 {
			return 0, s.unsorted(group, b, i)
		}
		group.last = e.Time

		mayRank, mayLeadGroup := !ranking.Dismiss(duration), groupOf != nil && !group.Dismiss(duration, s.limit)
		if mayRank || mayLeadGroup {
			p := push.Push{Duration: duration, Button: e.Button, Position: b.Position + i, Time: e.Time, Line: b.Line(i), Group: group.Leader.Group}
			if mayRank && ranking.Add(&p) {
				leader = i
			}
			if mayLeadGroup {
				group.Add(&p)
			}
		}
		if s.explain {
			if refusal := s.addStep(group, e, duration); refusal != nil {
				return 0, locate(refusal, b, i)
			}
		}
	}
	if groupFault != nil {
		return 0, locate(groupFault, b, len(events))
	}
	return leader, nil
}

// dismissAll counts events for as long as ranking has no use for them, which is
// nearly always, and returns how many. Apart from rank, the loop stays in registers.
func dismissAll(ranking *push.Ranking, group *Group, events []eventlog.Event) int {
	for i := range events {
		time := events[i].Time
		if duration := time.Sub(group.last); duration.Whole < 0 || !ranking.Dismiss(duration) {
			return i
		}
		group.last = time
	}
	return len(events)
}

// dismissInGroups is dismissAll where each event's group must have no use for it either.
func dismissInGroups(ranking *push.Ranking, groupOf []*Group, events []eventlog.Event) int {
	groupOf = groupOf[:len(events)]
	for i := range events {
		group, time := groupOf[i], events[i].Time
		duration := time.Sub(group.last)
		if duration.Whole < 0 || !group.Outlasts(duration) || !ranking.Dismiss(duration) {
			return i
		}
		group.last = time
		group.Count++
	}
	return len(events)
}

// sift ranks what the log can give by its fast path.
func (s *solver) sift() {
	for {
		sifted := s.log.Sift(s.whole.last, s.ranking.Bar())
		s.ranking.AddUnseen(sifted.Count, sifted.Breaks)
		if s.whole.last, s.sifted = sifted.Last, s.sifted+sifted.Count; sifted.Line == 0 {
			return
		}
		p := push.Push{Duration: sifted.Time.Sub(sifted.Last), Button: sifted.Button, Position: s.ranking.Count(), Time: sifted.Time, Line: sifted.Line}
		if s.whole.last = sifted.Time; s.ranking.Add(&p) {
			s.watcher.ObservePair()
		}
	}
}

func locate(refusal *problem.Problem, b *eventlog.Batch, i int) *problem.Problem {
	refusal.Position = new(b.Position + i)
	return refusal.OnLine(b.Line(i))
}

// startsAtFirst is the default where 0 would be meaningless: for clock
// readings, and for groups, which often share one clock.
func (s *solver) startsAtFirst() bool {
	return s.start.atFirst || !s.Has("start") && (s.log.Kind() != push.Number || s.groups != nil)
}

func (s *solver) begin(group *Group, first *eventlog.Event) {
	if group.last = s.start.time; s.startsAtFirst() {
		group.last = first.Time
	}
}

// countIn returns how many pushes a group has had.
func (s *solver) countIn(group *Group) int {
	if s.groups == nil {
		return s.ranking.Count()
	}
	return group.Count
}

func (s *solver) checkBounds(group *Group, e *eventlog.Event) *problem.Problem {
	inBounds := func(n int64) bool { return 1 <= n && n <= strictValue }
	var found string
	switch {
	case s.countIn(group) == strictEvents:
		found = "the log has over 1,000 events"
	case !inBounds(e.Button.Number):
		found = "the button " + problem.Quote(e.Button.String()) + " is not a whole number from 1 to 100,000"
	case e.Spelling.Kind != push.Number || e.Time.Fraction != 0 || !inBounds(e.Time.Whole):
		found = "the time is not a whole number from 1 to 100,000"
	default:
		return nil
	}
	return problem.New(problem.OutOfRange, found+", which the puzzle does not allow; leave out strict to accept it")
}

func (s *solver) unsorted(group *Group, b *eventlog.Batch, i int) error {
	time, earlier := b.Events[i].Time, "the previous one"
	refusal := locate(problem.New(problem.Unsorted, ""), b, i)
	advice := &doubt.Warning{Text: "give an earlier start, or start=first"}
	if s.countIn(group) == 0 {
		earlier = "start"
	} else if advice = s.watcher.Fall(b, i, group.last); s.groups != nil {
		earlier += " of its group"
	}
	if refusal.Detail = fmt.Sprintf("the time %s is before %s, %s; %s", time, earlier, group.last, advice.Text); s.log.Kind() != push.Number {
		refusal.Detail = fmt.Sprintf("the time is %s seconds before %s; %s", group.last.Sub(time), earlier, advice.Text)
	}
	return refusal.Suggesting(advice.Suggest)
}

// steps is what explain has gathered.
type steps struct {
	all     []Step
	bytes   int // of their JSON
	scratch []byte
}

func (s *solver) addStep(group *Group, e *eventlog.Event, duration push.Time) *problem.Problem {
	step := Step{Button: e.Button.Clone(), Time: e.Time, Duration: duration, IsBreak: s.ranking.IsBreak(duration), Group: s.labelOf(&group.Leader)}
	if leader := s.ranking.Leader(); leader != nil {
		step.Leader = new(leader.Button.Clone())
	}
	sizer := encoder{text: s.steps.scratch[:0], isFirst: true}
	sizer.step(&step)
	s.steps.scratch = sizer.text
	if s.steps.bytes += len(sizer.text) + len("{},"); len(s.steps.all) == maxSteps || s.steps.bytes > maxStepBytes {
		return problem.New(problem.TooLarge, "explain is limited to 10,000 pushes and 2 MiB of steps; leave it out, or use top, to get the longest alone")
	}
	s.steps.all = append(s.steps.all, step)
	return nil
}
