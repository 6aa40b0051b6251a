package problem

import "github.com/longpush/longpush/internal/push"

// Role is what a column is used for.
type Role string

// These are the roles. A column that is not in use has none.
const (
	ButtonRole   Role = "button"
	TimeRole     Role = "time"
	ReleaseRole  Role = "release"
	DurationRole Role = "duration"
)

// Description is what a log's first rows hold in one column, as describe shows it in a result or a problem.
type Description struct {
	Name   push.Text   `json:"name"` // Name is as an option would give it.
	Role   Role        `json:"role,omitempty"`
	Values []push.Text `json:"values"` // Values holds the first few that differ.
	More   bool        `json:"more,omitempty"`
	// Number counts from 1. It is 0 for an object's member, which has no fixed place.
	Number int `json:"-"`
}

// Shortlist is the columns that a person is shown to choose from.
type Shortlist struct {
	Columns []Description
	// HasMore is true if the log has other columns too.
	HasMore bool
}
