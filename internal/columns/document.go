package columns

import (
	"slices"

	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file explains a JSON document whose log was not found.

// explainDocument refuses a first object that seems meant as a document. For any other it returns nil.
func explainDocument(head *rows.Head) *problem.Problem {
	switch events := head.Value(Member("events").Address, 0); {
	case events.Kind == rows.Absent:
		return offerMembers(head)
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
	var logs []string
	names := head.Names(nil, 0)
	for _, name := range names[:min(len(names), mostColumns)] {
		if head.Value(Member(string(name)).Address, 0).HoldsRows() {
			logs = append(logs, string(name))
		}
	}
	keyLogs := slices.DeleteFunc(slices.Clone(logs), func(name string) bool {
		return !words.Split(name).HasAny(words.KeyLog)
	})
	switch isAlone := len(head.Rows) == 1 && !head.IsArray; {
	case isAlone && len(keyLogs) > 0:
		return rows.LogInMembers(keyLogs...)
	case isAlone && len(logs) > 0:
		return rows.LogInMembers(logs...)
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
	if len(head.Rows) == 1 && isObject(head.Rows[0]) && !head.IsArray {
		has = "that is no array among the members " + problem.List(head.Names(nil, 0))
	}
	refusal := problem.MissingColumn.Because("the events option names the member %s, but %s", problem.Quote(name), has).
		AdviseOn(option.Events, "name the member that holds the log, or leave the option out")
	return refusal.OnLine(head.Layout.Line)
}
