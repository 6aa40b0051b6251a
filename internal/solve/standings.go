package solve

import (
	"cmp"
	"encoding/json"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/measure"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// These limits of explain allow for ten of the puzzle's longest logs, and leave room in a response.
const (
	maxSteps     = 10_000
	maxStepBytes = 2 << 20
)

// standings ranks the pushes of the whole log and of each group, and for explain keeps each step.
type standings struct {
	overall push.Standing
	top     push.Ranking
	// ofGroups has a standing for each group, if by was given.
	ofGroups []*push.Standing
	// order holds the groups that have pushes, in the order of their first.
	order []int32

	steps []Step
	// stepBytes is the size of the steps as JSON.
	stepBytes int

	limit   clock.Time
	options *Options
	by      []string
	groups  *measure.Groups
}

func newStandings(options *Options, groups *measure.Groups) *standings {
	top := push.NewRanking(options.top)
	return &standings{top: top, limit: options.limit(), options: options, by: options.By(), groups: groups}
}

// add ranks the next pushes. It refuses only what explain has no room for.
func (s *standings) add(pushes []push.Push) *problem.Problem {
	if s.by != nil {
		s.addToGroups(pushes)
	}
	s.top.Add(pushes, s.limit)
	if !s.options.explain {
		s.overall.Add(pushes, s.limit)
		return nil
	}
	for i := range pushes {
		s.overall.Add(pushes[i:i+1], s.limit)
		if refusal := s.addStep(&pushes[i]); refusal != nil {
			return refusal
		}
	}
	return nil
}

// addCountingFromZero is add, with the log's first push lasting from 0.
func (s *standings) addCountingFromZero(pushes []push.Push) *problem.Problem {
	if len(pushes) == 0 || pushes[0].Position > 0 {
		return s.add(pushes)
	}
	first := pushes[0]
	first.Duration = first.Time
	return cmp.Or(s.add([]push.Push{first}), s.add(pushes[1:]))
}

// leaderAmong returns the leader if it is one of the pushes that were just added, or else nil.
func (s *standings) leaderAmong(pushes []push.Push) *push.Push {
	leader := s.overall.Leader()
	if leader == nil || len(pushes) == 0 || leader.Position < pushes[0].Position {
		return nil
	}
	return leader
}

func (s *standings) addToGroups(pushes []push.Push) {
	for len(s.ofGroups) < len(s.groups.Keys) {
		s.ofGroups = append(s.ofGroups, new(push.Standing))
	}
	for from, to := 0, 0; from < len(pushes); from = to {
		group := pushes[from].Group
		for to < len(pushes) && pushes[to].Group == group {
			to++
		}
		if s.ofGroups[group].Count == 0 {
			s.order = append(s.order, group)
		}
		s.ofGroups[group].Add(pushes[from:to], s.limit)
	}
}

func (s *standings) addStep(p *push.Push) *problem.Problem {
	step := Step{Button: p.Button.Clone(), Duration: p.Duration, Group: s.labelOf(p)}
	step.Time = timeOf(p, !s.options.selection.IsDuration)
	step.IsBreak = p.IsBreak(s.limit)
	if leader := s.overall.Leader(); leader != nil {
		step.Leader = new(leader.Button.Clone())
	}
	text, _ := json.Marshal(step) // None of its members can fail.
	s.stepBytes += len(text) + len(",")
	if len(s.steps) == maxSteps || s.stepBytes > maxStepBytes {
		refusal := problem.TooLarge.Because("explain is limited to 10,000 pushes and 2 MiB of steps").
			AdviseOn(option.Explain, "leave it out, or use top, to get the longest alone")
		return refusal.OnLine(p.Line).At(p.Position)
	}
	s.steps = append(s.steps, step)
	return nil
}

func (s *standings) labelOf(p *push.Push) Label {
	if s.by == nil {
		return Label{}
	}
	return Label{names: s.by, key: s.groups.Keys[p.Group]}
}
