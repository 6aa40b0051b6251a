package survey

import (
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/rows"
)

// This file says how long a held key may wait before it repeats.

const (
	// repeatSeconds is the limit for clock readings. In 309 public logs a true repeat came
	// within 1.01 seconds, and a press after a lost release after 26 seconds or more.
	repeatSeconds = 2
	// repeatSteps is the limit for times in an unknown unit. A typist's median step is about
	// a twentieth of a second, and a held key's a thirtieth, so this too is one or two seconds.
	repeatSteps = 40
)

// RepeatLimit returns the longest that a held key waits before it repeats, in a log with times of a kind.
func (p *Plan) RepeatLimit(kind clock.Kind) clock.Time {
	switch {
	case kind != clock.Number:
		return clock.Time{Whole: repeatSeconds}
	case p.medianStep.IsZero():
		return clock.NoLimit
	}
	return p.medianStep.Times(repeatSteps)
}

// paceOf returns the median step. It goes by the roles alone, so that auto=false with what was applied finds the same.
func paceOf(roles *columns.Roles, smallerHeads []int) clock.Time {
	events := &sample{roles: roles, rows: roles.WithTime(eventsOfAllGroups(roles, smallerHeads))}
	if len(events.rows) >= 2 {
		return medianStep(events.times(), events.runs())
	}
	// The events all come after the head, as a late participant's do, so the head's other rows must serve.
	others := &sample{roles: roles, rows: withAnyButton(roles, roles.WithTime(roles.Head.All(nil)))}
	return medianStep(others.times(), make([]int, len(others.rows)))
}

// eventsOfAllGroups returns the events that the head would have with no where on a column of by.
// So a group that is picked has the answer that it has among the others.
func eventsOfAllGroups(roles *columns.Roles, smallerHeads []int) []int32 {
	ofAll := *roles
	ofAll.Filters = slices.DeleteFunc(slices.Clone(roles.Filters), roles.PicksGroups)
	events := ofAll.Filtered(roles.WithButton(roles.Head.All(nil)))
	for _, rowCount := range smallerHeads {
		eventCount, _ := slices.BinarySearch(events, int32(rowCount))
		if areEnough(eventCount, rowCount) {
			return events[:eventCount]
		}
	}
	return events
}

// withAnyButton keeps a word for no response too, since whether that is a button depends on auto.
func withAnyButton(roles *columns.Roles, picked []int32) (kept []int32) {
	for i, cell := range roles.Head.Each(roles.Button.Address, picked) {
		if cell.Kind == rows.Text && len(cell.Text) > 0 {
			kept = append(kept, picked[i])
		}
	}
	return kept
}

// medianStep returns the median time from a row to the next in its run, of those that are above 0.
// Of two in the middle it takes the shorter, and with none it returns 0.
func medianStep(times []clock.Time, runs []int) clock.Time {
	latestOf := map[int]clock.Time{}
	var steps []clock.Time
	for i, time := range times {
		if latest, hasRow := latestOf[runs[i]]; hasRow && latest.Less(time) {
			steps = append(steps, time.Sub(latest))
		}
		latestOf[runs[i]] = time
	}
	if len(steps) == 0 {
		return clock.Time{}
	}
	slices.SortFunc(steps, clock.Time.Compare)
	return steps[(len(steps)-1)/2]
}
