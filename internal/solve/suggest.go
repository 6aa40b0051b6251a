package solve

import (
	"slices"
	"strings"
	"unicode"

	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
)

// vet joins suggestions, and keeps only what Set would accept on top of the
// options given, and what would change something. So following suggestions
// always works, and always ends.
func (o Options) vet(suggestions ...problem.Suggestion) (vetted problem.Suggestion) {
	// Set must not write into the caller's arrays.
	o.given = slices.Clip(o.given)
	o.selection.Where = slices.Clip(o.selection.Where)
	o.selection.Except = slices.Clip(o.selection.Except)
	o.selection.By = slices.Clip(o.selection.By)
	for _, suggestion := range suggestions {
		for name, value := range suggestion.All {
			if !isTypable(value) || o.hasCondition(name, value) {
				continue
			}
			if err := o.Set(name, value); err == nil {
				vetted.Add(name, value)
			}
		}
	}
	return vetted
}

func isTypable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) || r == unicode.ReplacementChar })
}

func (o *Options) hasCondition(name, value string) bool {
	given := map[string][]eventlog.Condition{"where": o.selection.Where, "except": o.selection.Except}[name]
	condition, _ := parseCondition(value)
	return slices.ContainsFunc(given, func(c eventlog.Condition) bool {
		return strings.EqualFold(c.Column, condition.Column) && c.Value == condition.Value
	})
}
