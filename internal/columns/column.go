package columns

import (
	"strings"

	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// Column is a column of a log: where its cells are, and what people call it.
type Column struct {
	rows.Address

	// Label is the column's name, or its number if it has none.
	Label string
	// Option is what to give an option so that it means this column. It is empty if nothing does.
	Option string
	// Words holds the words of the label.
	Words words.Name
}

// None stands for a column that the log lacks.
var None = Column{Address: rows.Address{Index: absent}}

// Member returns the column of objects that has a name. An option can't give
// a name with an equals sign in it, and members have no fixed numbers to give instead.
func Member(name string) Column {
	column := Column{Address: rows.Address{Index: absent, Name: name}, Label: name, Words: words.Split(name)}
	if !strings.Contains(name, "=") {
		column.Option = name
	}
	return column
}

// String quotes the label, for a sentence.
func (c Column) String() string { return problem.Quote(c.Label) }

// Having returns what to give where, except or release so that it means the rows with a value.
func (c Column) Having(value string) string { return c.Option + "=" + value }

// Picking returns an option such as where for each of some values.
func (c Column) Picking(name option.Name, values ...string) (options problem.Options) {
	for _, value := range values {
		options = options.With(name, c.Having(value))
	}
	return options
}

// Is reports whether two columns read the same cells.
func (c Column) Is(other Column) bool {
	if c.Name != "" && other.Name != "" {
		return strings.EqualFold(c.Name, other.Name)
	}
	return c.Index != absent && c.Index == other.Index
}

// GroupColumn is a column of by or restart.
type GroupColumn struct {
	Column

	// IsApplied is true if the user did not give the column.
	IsApplied bool
	// IsTentative is true while the column has had only one name, which is SoleName.
	// It makes no group until a second name comes, and a blank cell belongs to the first.
	IsTentative bool
	SoleName    string
}
