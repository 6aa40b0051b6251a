package columns

import (
	"bytes"
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file is about a JSON document whose log was not found.

// OnlyArray returns the name of a document's one array, if it has no other, that is of objects, and no "events" was found.
func OnlyArray(head *rows.Head) (name string, ok bool) {
	if !head.IsAll || !isOneObject(head) || head.HasMember(string(option.Events)) {
		return "", false
	}
	arrays := membersThat(head, func(member rows.Value) bool { return member.Kind == rows.Nested && member.Text[0] == '[' })
	if len(arrays) != 1 || head.Rows[0].Width > mostColumns {
		return "", false
	}
	items := head.Value(Member(arrays[0]).Address, 0).Text[len("["):]
	return arrays[0], bytes.TrimSpace(items)[0] == '{'
}

func isOneObject(head *rows.Head) bool {
	standsAlone := !head.IsArray && !head.InDocument
	return standsAlone && len(head.Rows) == 1 && isObject(head.Rows[0])
}

// membersThat returns the names of the first object's members whose values fit.
func membersThat(head *rows.Head, fits func(rows.Value) bool) (fitting []string) {
	names := head.Names(nil, 0)
	for _, name := range names[:min(len(names), mostColumns)] {
		if fits(head.Value(Member(string(name)).Address, 0)) {
			fitting = append(fitting, string(name))
		}
	}
	return fitting
}

// explainDocument refuses a first object that seems meant as a document. For any other it returns nil.
func explainDocument(head *rows.Head) *problem.Problem {
	switch events := head.Value(Member("events").Address, 0); {
	case events.Kind == rows.Absent:
		return offerMembers(head)
	case events.HoldsRows():
		return problem.Syntax.Because(`the array holds whole documents, each with its "events"`).Advise("send one log at a time")
	case events.Kind == rows.Twice:
		return problem.Syntax.Because(`the document has "events" twice`).Advise("merge them into one array")
	case events.Kind == rows.Null:
		return problem.NoEvents.Because(`"events" is null`).Advise("send an array with at least one event")
	case events.Kind == rows.Text && !clock.StartsLikeNumber(events.Text):
		return problem.Syntax.Because(`"events" is a string, as if encoded twice`).Advise("send the array itself")
	}
	return problem.InvalidEvent.Because(`"events" is not an array`).Advise("send one like [[1,2],[2,5]]")
}

// offerMembers names the members of the first object that could hold the log.
func offerMembers(head *rows.Head) *problem.Problem {
	logs := membersThat(head, rows.Value.HoldsRows)
	keyLogs := slices.DeleteFunc(slices.Clone(logs), func(name string) bool {
		return !words.Split(name).HasAny(words.KeyLog)
	})
	switch isAlone := isOneObject(head); {
	case isAlone && len(keyLogs) > 0:
		return logInMembers(keyLogs...)
	case isAlone && len(logs) > 0:
		return logInMembers(logs...)
	case len(keyLogs) > 0:
		return problem.MissingColumn.Because("each record has a log of its own in %s", problem.List(keyLogs)).
			Advise("send one record")
	}
	return nil
}

// noSuchMember explains that the events option names no array of a document.
func noSuchMember(name string, head *rows.Head) error {
	if head.Fault != nil && len(head.Rows) == 0 {
		return head.Fault
	}
	has := "the log is not one JSON document with such an array"
	if isOneObject(head) {
		has = "that is no array among the members " + problem.List(head.Names(nil, 0))
	}
	refusal := problem.MissingColumn.Because("the events option names the member %s, but %s", problem.Quote(name), has).
		AdviseOn(option.Events, "name the member that holds the log, or leave the option out")
	return refusal.OnLine(head.Layout.Line)
}

// logInMembers is the refusal of a document that has no "events", but other arrays that could be the log.
func logInMembers(names ...string) *problem.Problem {
	refusal := problem.MissingColumn.Because(`the document has no "events", but %s may hold the log`, problem.List(names)).
		AdviseOn(option.Events, "name the member with the events option")
	if len(names) == 1 {
		return refusal.Suggesting(problem.NewOptions(option.Events, names[0]))
	}
	return refusal.Offering(option.Events, names...)
}
