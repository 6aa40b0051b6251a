package problem

import "github.com/longpush/longpush/internal/push"

// Role is what a column is used for.
type Role string

// These are the roles. A column that is not in use has none.
const (
	ButtonRole  Role = "button"
	TimeRole    Role = "time"
	ReleaseRole Role = "release"
)

// Description is what a log's first rows hold in one column, as describe shows it in a result or a problem.
type Description struct {
	Name   push.Text   `json:"name"` // Name is as an option would give it.
	Role   Role        `json:"role,omitempty"`
	Values []push.Text `json:"values"` // Values holds the first few that differ.
	More   bool        `json:"more,omitempty"`
}
