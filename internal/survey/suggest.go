package survey

import (
	"cmp"
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file adds advice to refusals. A column is suggested only if its name
// hints at its role, and no other could as well be meant.

// SuggestColumns adds to a log's refusal the button and the time that were not found, if that is its cause.
func SuggestColumns(roles *columns.Roles, refusal *problem.Problem) {
	areLongArrays := needNumbers(roles)
	if refusal.Code != problem.MissingColumn && !areLongArrays {
		return
	}
	lacksMember := roles.Asked.Events != "" && !roles.Head.InDocument
	if hasAdvice := refusal.Suggest != nil || refusal.Choices != nil; hasAdvice || lacksMember {
		return
	}
	all := profilesOf(roles)
	if areLongArrays {
		// The first two values have their roles only because a pair's would.
		for _, p := range all {
			p.role = ""
		}
	}
	suggestTimeAndButton(roles, all, refusal)
}

// needNumbers reports whether the rows are arrays of over two values, and no option says which is which.
func needNumbers(roles *columns.Roles) bool {
	head := roles.Head
	if len(head.Rows) == 0 || roles.AreByNumber {
		return false
	}
	first := head.Rows[0]
	return first.Shape == rows.Array && first.Width > 2 && !eventlog.LacksBracket(&head.Batch, 0)
}

func suggestTimeAndButton(roles *columns.Roles, all profiles, refusal *problem.Problem) {
	candidates := unused(all)
	likely := candidates.namedButtons().theOneButton()
	button, hasButton := all.withRole(problem.ButtonRole)
	if !hasButton && likely != nil {
		button = likely.Column
	}
	if _, hasTime := all.withRole(problem.TimeRole); !hasTime && roles.Asked.Time == "" {
		suggestTime(likelyTimes(roles, candidates, button), candidates, refusal)
	}
	if hasButton || roles.Asked.Button != "" {
		return
	}
	// Beside presses and releases, a likely column is applied if they pair under it, and else is wrong.
	if likely != nil && len(candidates.speakOfReleases(likely)) == 0 {
		refusal.Suggest = refusal.Suggest.With(option.Button, likely.Option)
		return
	}
	refusal.AdviseOn(option.Describe, "describe shows what each column holds")
}

// suggestTime takes the likely times. Durations are only ever offered, since the user may as well want the gaps.
func suggestTime(times, candidates profiles, refusal *problem.Problem) {
	if !refusal.IsAbout(option.Time) {
		refusal.AdviseOn(option.Time, "name the time's column with the time option too")
	}
	durations := candidates.that(func(p *profile) bool {
		return p.holdsTimes && p.kind != clock.DateTime && p.name.HintsAtDurations()
	})
	// A few reaction times may well rise by chance.
	if time := times.only(); time != nil && time.name.HintsAtDurations() && time.trend.rises < risesForEachFall {
		refusal.Offering(option.Time, time.Option)
	} else {
		times.offer(refusal, option.Time)
	}
	if len(durations) > 0 || len(times) == 0 {
		refusal.AdviseOn(option.Duration, "for delays or reaction times, give duration and no time")
	}
	if !refusal.Suggest.Has(option.Time) {
		refusal.Offering(option.Duration, durations.options()...)
	}
}

// withRole returns the column that has a role.
func (ps profiles) withRole(role problem.Role) (_ columns.Column, ok bool) {
	index := slices.IndexFunc(ps, func(p *profile) bool { return p.role == role })
	if index < 0 {
		return columns.None, false
	}
	return ps[index].Column, true
}

// movingTimes returns the other columns that rise, and so could be the time.
func movingTimes(roles *columns.Roles) profiles {
	candidates := unused(profilesOf(roles))
	candidates = candidates.that(func(p *profile) bool { return !p.numbersRows() && !p.name.HasAny(words.End) })
	times := candidates.inRowsWith(roles.Button, roles).that((*profile).mayBeTime)
	return times.preferring(func(p *profile) bool { return !p.trend.standsStill() })
}

// OfferMovingTimes adds those of them to a refusal whose names hint at a time, and reports whether any column rises.
func OfferMovingTimes(roles *columns.Roles, refusal *problem.Problem) bool {
	times := movingTimes(roles)
	times.that(named(words.LikelyTime)).offer(refusal, option.Time)
	return len(times) > 0
}

// movesForEachFall says how often delays fall: in a quarter of their moves or more. Half would, if they were random.
const movesForEachFall = 4

// MayBeDurations reports whether the head's times fall so often that they are likelier delays than moments.
func MayBeDurations(roles *columns.Roles) bool {
	var moves trend
	for _, time := range newSample(roles).times() {
		moves.add(time)
	}
	return moves.falls > 0 && movesForEachFall*moves.falls >= moves.rises+moves.falls
}

// OfferTimeAsDuration adds the choice to take the times for durations, unless they can't be that.
func OfferTimeAsDuration(roles *columns.Roles, refusal *problem.Problem) {
	first, spelling := newSample(roles).firstTime()
	isMoment := spelling.Kind != clock.Number || first.Whole >= clock.EarliestUnixTime
	if roles.ArePairs || roles.Asked.Hold || isMoment {
		return
	}
	refusal.AdviseOn(option.Duration, "if these are delays or reaction times, do not sort them, but give duration").
		Offering(option.Duration, cmp.Or(roles.Asked.Time, roles.Time.Option))
}

// NeedsRelease is the refusal of hold on a log in which no releases were found.
func NeedsRelease(roles *columns.Roles) *problem.Problem {
	all := profilesOf(roles)
	refusal := problem.MissingColumn.Because("hold needs to know when each button came up").
		AdviseOn(option.Release, "of the columns %s, give release one of such times, or the column=value that marks a release",
			problem.List(all.labels()))
	if refusal.Suggest = releaseWithoutOptions(roles); refusal.Suggest != nil {
		return refusal
	}
	for _, time := range all.that(func(p *profile) bool { return p.role == problem.TimeRole }) {
		unused(all).that(func(p *profile) bool {
			isNamedEnd := p.name.HasAny(words.End) && !p.name.HasAny(words.Duration)
			return isNamedEnd && p.holdsTimes && time.trend.last.Less(p.trend.last)
		}).offer(refusal, option.Release)
	}
	return refusal
}

// releaseWithoutOptions returns what would have been applied for releases, but for the user's filters or auto=false.
func releaseWithoutOptions(roles *columns.Roles) problem.Options {
	asked := roles.Asked
	onlyColumns := columns.Selection{Events: asked.Events, Button: asked.Button, Time: asked.Time, Auto: true}
	plain := new(columns.Roles)
	if plain.Find(roles.Head, onlyColumns) != nil {
		return nil
	}
	if plan, err := of(plain); err == nil && plan.Roles.HasReleaseRows() {
		return plan.Applied
	}
	return nil
}
