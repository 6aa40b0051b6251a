package problem

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"github.com/longpush/longpush/internal/push"
)

// Option is an option's name and one value, as a query would give them.
type Option struct{ Name, Value string }

// CanBeTyped reports whether the value has only characters that a person can see, and so type or paste.
func (o Option) CanBeTyped() bool {
	return !strings.ContainsFunc(o.Value, func(r rune) bool { return !unicode.IsGraphic(r) || r == unicode.ReplacementChar })
}

// Options are those that longpush has applied, or suggests. Their JSON is that of a job's options.
type Options []Option

// With returns the options and one more.
func (o Options) With(name, value string) Options { return append(slices.Clip(o), Option{name, value}) }

// NewOptions returns a list of one option.
func NewOptions(name, value string) Options { return Options{{name, value}} }

// String writes the options for a sentence.
func (o Options) String() string {
	var spelled []string
	for _, option := range o {
		value := option.Value
		if quoted := Quote(value); quoted != `"`+value+`"` {
			value = quoted
		}
		spelled = append(spelled, option.Name+"="+value)
	}
	return strings.Join(spelled, " and ")
}

// MarshalJSON writes an option that may repeat as an array.
func (o Options) MarshalJSON() ([]byte, error) {
	members := map[string]any{}
	for _, option := range o {
		earlier, _ := members[option.Name].([]push.Text)
		members[option.Name] = push.Text(option.Value)
		if slices.Contains([]string{"where", "except", "by", "restart"}, option.Name) {
			members[option.Name] = append(earlier, push.Text(option.Value))
		}
	}
	return json.Marshal(members)
}
