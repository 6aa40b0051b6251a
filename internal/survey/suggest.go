package survey

import (
	"slices"

	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file adds advice to refusals. A column is suggested only where no other could as well be meant.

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
	buttons := candidates.namedButtons()
	button, hasButton := all.withRole(problem.ButtonRole)
	if likely := buttons.theOneButton(); !hasButton && likely != nil {
		button = likely.Column
	}

	_, hasTime := all.withRole(problem.TimeRole)
	if !hasTime && roles.Asked.Time == "" {
		times := likelyTimes(roles, candidates, button)
		times.offer(refusal, option.Time)
		hasTime = len(times) == 1
		if hasTime {
			isOther := func(p *profile) bool { return !p.Is(times[0].Column) }
			candidates, buttons = candidates.that(isOther), buttons.that(isOther)
		}
	}
	if hasButton || roles.Asked.Button != "" {
		return
	}

	if len(buttons) == 0 && hasTime {
		buttons = candidates.unnamedButtons()
		if len(all) == 2 {
			buttons = candidates
		}
	}
	if likely := buttons.theOneButton(); likely != nil && candidates.isSure(likely, roles, refusal.Suggest) {
		refusal.Suggest = refusal.Suggest.With(option.Button, likely.Option)
		return
	}
	refusal.AdviseOn(option.Describe, "describe shows what each column holds")
	if !roles.HaveNames() {
		refusal.Suggest = nil // With only the time's number given, the button's would be taken for granted.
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

// OfferMovingTimes adds to a refusal the columns that rise and so could be the time, and reports whether there are any.
func OfferMovingTimes(roles *columns.Roles, refusal *problem.Problem) bool {
	candidates := unused(profilesOf(roles))
	candidates = candidates.that(func(p *profile) bool { return !p.numbersRows() && !p.name.HasAny(words.End) })
	times := candidates.inRowsWith(roles.Button, roles).that((*profile).mayBeTime)
	times.preferring(func(p *profile) bool { return !p.trend.standsStill() }).offer(refusal, option.Time)
	return len(times) > 0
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
	if plan, err := Of(plain); err == nil && plan.Roles.HasReleaseRows() {
		return plan.Applied
	}
	return nil
}
