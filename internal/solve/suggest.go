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
	s := &o.selection
	o.given, s.Where, s.Except, s.By = slices.Clip(o.given), slices.Clip(s.Where), slices.Clip(s.Except), slices.Clip(s.By)
	for _, suggestion := range suggestions {
		for name, value := range suggestion.All {
			isTypable := !strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsGraphic(r) || r == unicode.ReplacementChar })
			if isTypable && !o.hasCondition(name, value) && o.Set(name, value) == nil {
				vetted.Add(name, value)
			}
		}
	}
	return vetted
}

func (o *Options) hasCondition(name, value string) bool {
	given := map[string][]eventlog.Condition{"where": o.selection.Where, "except": o.selection.Except}[name]
	condition, _ := parseCondition(value)
	return slices.ContainsFunc(given, func(c eventlog.Condition) bool {
		return strings.EqualFold(c.Column, condition.Column) && c.Value == condition.Value
	})
}
