package problem

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/push"
)

// Option is an option's name and one value, as a query would give them.
type Option struct {
	Name  option.Name
	Value string
}

// CanBeTyped reports whether the value has only characters that a person can see, and so type or paste.
func (o Option) CanBeTyped() bool {
	return !strings.ContainsFunc(o.Value, func(r rune) bool { return !unicode.IsGraphic(r) || r == unicode.ReplacementChar })
}

// Options are those that longpush has applied, or suggests. Their JSON is that of a job's options.
type Options []Option

// With returns the options and one more.
func (o Options) With(name option.Name, value string) Options {
	return append(slices.Clip(o), Option{name, value})
}

// Has reports whether one of the options has a name.
func (o Options) Has(name option.Name) bool {
	return slices.ContainsFunc(o, func(one Option) bool { return one.Name == name })
}

// NewOptions returns a list of one option.
func NewOptions(name option.Name, value string) Options { return Options{{name, value}} }

// String writes the options for a sentence.
func (o Options) String() string {
	var spelled []string
	for _, one := range o {
		value := one.Value
		if quoted := Quote(value); quoted != `"`+value+`"` {
			value = quoted
		}
		spelled = append(spelled, string(one.Name)+"="+value)
	}
	return strings.Join(spelled, " and ")
}

// MarshalJSON writes an option that may repeat as an array.
func (o Options) MarshalJSON() ([]byte, error) {
	members := map[option.Name]any{}
	for _, one := range o {
		earlier, _ := members[one.Name].([]push.Text)
		members[one.Name] = push.Text(one.Value)
		if definition, _ := option.Find(one.Name); definition.MayRepeat() {
			members[one.Name] = append(earlier, push.Text(one.Value))
		}
	}
	return json.Marshal(members)
}
