// Package option names the choices that a caller has, which are the same at every entry point.
//
// It only lists them: package solve reads their values. Start reading at [All].
package option

import "slices"

// Name is an option's, as a query, a flag, a job and an upload's metadata all spell it.
type Name string

// These are the names. All says what each means.
const (
	Start    Name = "start"
	Strict   Name = "strict"
	Explain  Name = "explain"
	Button   Name = "button"
	Time     Name = "time"
	Where    Name = "where"
	Except   Name = "except"
	By       Name = "by"
	Top      Name = "top"
	Max      Name = "max"
	Events   Name = "events"
	Hold     Name = "hold"
	Release  Name = "release"
	Restart  Name = "restart"
	Describe Name = "describe"
	Encoding Name = "encoding"
	Auto     Name = "auto"
	Duration Name = "duration"
	Repeats  Name = "repeats"
)

const (
	// MostFilterValues is how many times where and except may each be given. Every row is compared with each value.
	MostFilterValues = 16
	// MostGroupColumns is that for by and restart. It is enough for a participant, a session, a block and a trial.
	MostGroupColumns = 4
)

// Definition says how an option is given.
type Definition struct {
	Name Name
	// Values is how many times the option may be given a value.
	Values int
	// Help has the name of that value in back quotes.
	Help string
}

// IsSwitch reports whether the option is only on or off.
func (d Definition) IsSwitch() bool { return d.Values == 0 }

// MayRepeat reports whether the option may be given more than once.
func (d Definition) MayRepeat() bool { return d.Values > 1 }

// All lists the options, in the order of the command's help.
var All = []Definition{
	{Start, 1, "the `TIME` at which the log began, or \"first\" (default 0, but first for clocks, Unix time and groups)"},
	{Strict, 0, "hold the log to the puzzle's bounds"},
	{Explain, 0, "show each push, and the leader after it"},
	{Button, 1, "take buttons from this `COLUMN`, by its name or its number from 1"},
	{Time, 1, "take times from this `COLUMN`"},
	{Where, MostFilterValues, "count only the rows with `COLUMN=VALUE`; values of one column are alternatives"},
	{Except, MostFilterValues, "leave out the rows with `COLUMN=VALUE`"},
	{By, MostGroupColumns, "answer for each value of this `COLUMN` too, such as each participant"},
	{Top, 1, "list the `N` longest pushes, up to 1000"},
	{Max, 1, "take a push longer than this `DURATION` for a break, which can't win"},
	{Events, 1, "find the log in this `MEMBER` of a JSON document"},
	{Hold, 0, "measure how long each button was down, and not the gap before it"},
	{Release, 1, "find when buttons came up in this `COLUMN` of times, or in the rows with COLUMN=VALUE"},
	{Restart, MostGroupColumns, "start anew wherever this `COLUMN` changes, such as at each trial"},
	{Describe, 0, "show the log's columns and their first values, even if it is refused"},
	{Encoding, 1, "read text in the code page with this `LABEL`, such as windows-1252 (default utf-8)"},
	{Auto, 0, "apply the options that the log shows it needs; --auto=false applies none"},
	{Duration, 1, "take each row for a push as long as this `COLUMN` says, such as a reaction time or a delay"},
	{Repeats, 0, "take a quick press of a key that is still down for its repeat; --repeats=false takes it for a press"},
}

// Find returns the definition of a name, and reports whether there is one.
func Find(name Name) (Definition, bool) {
	if i := slices.IndexFunc(All, func(d Definition) bool { return d.Name == name }); i >= 0 {
		return All[i], true
	}
	return Definition{}, false
}
