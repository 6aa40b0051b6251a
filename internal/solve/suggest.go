package solve

import (
	"slices"
	"strings"
	"unicode"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
)

// acceptable keeps of a suggestion only what Set would accept on top of the options
// given, and what would change something. So following suggestions always works, and always ends.
func (o Options) acceptable(suggestion problem.Options) (accepted problem.Options) {
	// Set must not write into the caller's arrays.
	o.given = slices.Clip(o.given)
	o.selection.Where = slices.Clip(o.selection.Where)
	o.selection.Except = slices.Clip(o.selection.Except)
	o.selection.By = slices.Clip(o.selection.By)
	o.selection.Restart = slices.Clip(o.selection.Restart)
	for _, option := range suggestion {
		if isTypable(option.Value) && !o.hasCondition(option) && o.Set(option.Name, option.Value) == nil {
			accepted = append(accepted, option)
		}
	}
	return accepted
}

func isTypable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) || r == unicode.ReplacementChar })
}

func (o *Options) hasCondition(option problem.Option) bool {
	given := map[string][]eventlog.Condition{"where": o.selection.Where, "except": o.selection.Except}[option.Name]
	condition, _ := eventlog.ParseCondition(option.Value)
	return slices.ContainsFunc(given, func(c eventlog.Condition) bool {
		return strings.EqualFold(c.Column, condition.Column) && c.Value == condition.Value
	})
}
