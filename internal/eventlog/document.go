package eventlog

import (
	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
	"github.com/longpush/longpush/internal/words"
)

// This file explains a JSON document whose log was not found.

// explainDocument refuses a first object that seems meant as a document, and else returns nil.
func explainDocument(first *rows.Batch, isAlone bool) *problem.Problem {
	events := first.Value(member("events"), 0)
	switch {
	case events.Kind == rows.Absent:
		return explainOtherMembers(first, isAlone)
	case events.Kind == rows.Twice:
		return problem.New(problem.Syntax, `the document has "events" twice; merge them into one array`)
	case events.Kind == rows.Null:
		return problem.New(problem.NoEvents, `"events" is null; send an array with at least one event`)
	case events.Kind == rows.Text && !rows.StartsLikeNumber(events.Text):
		return problem.New(problem.Syntax, `"events" is a string, as if encoded twice; send the array itself`)
	}
	return problem.New(problem.InvalidEvent, `"events" is not an array; send one like [[1,2],[2,5]]`)
}

func explainOtherMembers(first *rows.Batch, isAlone bool) *problem.Problem {
	var logs, keyLogs []string
	names := first.Names(nil, 0)
	for _, name := range names[:min(len(names), mostFields)] {
		if !first.Value(member(string(name)), 0).HoldsRows() {
			continue
		}
		logs = append(logs, string(name))
		if words.Split(name).HasAny(words.Key, "keystrokes keypresses presses keyboard keylog buttons") {
			keyLogs = append(keyLogs, string(name))
		}
	}
	switch {
	case len(logs) == 0, !isAlone && len(keyLogs) == 0:
		return nil
	case !isAlone:
		return logInEachRecord(keyLogs[0])
	case len(logs) == 1:
		return logInMember(logs[0])
	case len(keyLogs) == 1:
		return logInMember(keyLogs[0])
	}
	return problem.Newf(problem.MissingColumn,
		`the document has no "events", and the log may be in any of %s; name one with the events option`, problem.List(logs)).
		Offering("events", logs...)
}

func logInEachRecord(name string) *problem.Problem {
	return problem.Newf(problem.MissingColumn,
		"each record has a log of its own in %s; send one record as the document", problem.Quote(name))
}

func logInMember(name string) *problem.Problem {
	refusal := problem.Newf(problem.MissingColumn,
		`the document has no "events", and the log seems to be in %s; name that with the events option`, problem.Quote(name))
	return refusal.Suggesting(problem.Use("events", name))
}

// noSuchMember says what first's first row has instead, if there is one.
func noSuchMember(name string, first *rows.Batch) *problem.Problem {
	has := "the log is not a JSON document"
	if first != nil && isObject(first.Rows[0]) && first.Rows[0].Width > 0 {
		switch value := first.Value(member(name), 0); {
		case value.Kind == rows.Absent:
			has = "the members are " + problem.List(first.Names(nil, 0))
		case value.Kind == rows.Nested && value.Text[0] == '[':
			return logInEachRecord(name)
		default:
			has = "that is not an array"
		}
	}
	return problem.Newf(problem.MissingColumn, "the events option names the member %s, but %s", problem.Quote(name), has)
}
