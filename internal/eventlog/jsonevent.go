package eventlog

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/push"
)

// objectColumns is what the objects so far have shown of their members.
type objectColumns struct {
	button, time string // the members in use; empty until an object has both
	sawWhere     bool

	// The object that a missing_column problem lists, and its line.
	listed     names
	listedLine int

	scratch names
}

// pairEvent picks the button and time of the array just read.
func (j *jsonLog) pairEvent(line int) (button, time token, err error) {
	if len(j.members) != 2 {
		return button, time, j.locate(invalidEvent(fmt.Sprintf(
			"an event needs exactly two values, [button, time], but this one has %d", len(j.members))), line)
	}
	if j.Selection == (Selection{}) {
		return j.members[0].value, j.members[1].value, nil
	}
	found, err := j.require(pairNames, line)
	if err != nil || found.where != absent && !j.wants(j.text(j.members[found.where].value)) {
		return button, time, err
	}
	return j.members[found.button].value, j.members[found.time].value, nil
}

// objectEvent picks the button and time of the object just read. It returns
// no button if the object is not a push.
func (j *jsonLog) objectEvent(line int) (button, time token, err error) {
	if j.objects.button == "" && !j.chooseMembers(line) {
		return button, time, nil
	}
	var where token
	for _, m := range j.members {
		name := bytes.TrimSpace(j.text(m.name))
		j.noteReleaseColumn(name)
		repeated := takeIf(equalFold(name, j.objects.button), &button, m.value) ||
			takeIf(equalFold(name, j.objects.time), &time, m.value) ||
			takeIf(j.WhereColumn != "" && equalFold(name, j.WhereColumn), &where, m.value)
		if repeated {
			return button, time, j.locate(invalidEvent("the event has the member "+problem.Quote(name)+" twice; keep one"), line)
		}
	}
	j.objects.sawWhere = j.objects.sawWhere || where.kind != noToken
	unwanted := j.WhereColumn != "" && (where.kind == noToken || !j.wants(j.text(where)))
	if unwanted || button.kind == nullToken || button.from == button.to {
		return token{}, token{}, nil
	}
	return button, time, nil
}

// takeIf puts value in slot if it matches, and reports whether slot was taken.
func takeIf(matches bool, slot *token, value token) (taken bool) {
	if matches {
		taken, *slot = slot.kind != noToken, value
	}
	return taken
}

// chooseMembers settles on the object's button and time, if it has both.
func (j *jsonLog) chooseMembers(line int) bool {
	header := j.memberNames()
	found := j.find(header)
	if found.found() || len(header) > len(j.objects.listed) {
		j.objects.listed, j.objects.listedLine = nil, line
		for _, name := range header {
			j.objects.listed = append(j.objects.listed, bytes.Clone(name))
		}
	}
	if found.found() {
		j.objects.button = string(bytes.TrimSpace(header[found.button]))
		j.objects.time = string(bytes.TrimSpace(header[found.time]))
	}
	return found.found()
}

func (j *jsonLog) memberNames() names {
	j.objects.scratch = j.objects.scratch[:0]
	for _, m := range j.members {
		j.objects.scratch = append(j.objects.scratch, j.text(m.name))
	}
	return j.objects.scratch
}

func (j *jsonLog) noteDateMember(line int) {
	if j.kind != push.TimeOfDay || j.members[0].name.kind == noToken { // a pair has no names
		return
	}
	if date := j.memberNames().choose("", dateNames); date != absent && j.members[date].value.kind != nullToken {
		j.noteDate(j.text(j.members[date].value), line)
	}
}

// checkColumnsFound refuses a log whose objects never had the columns.
func (j *jsonLog) checkColumnsFound() error {
	objects := &j.objects
	if len(objects.listed) == 0 || objects.button != "" && (j.WhereColumn == "" || objects.sawWhere) {
		return nil
	}
	refusal := j.missing(objects.listed).OnLine(objects.listedLine)
	if j.Skipped == 1 && objects.button == "" {
		refusal.Detail += `, or if this is a request document, put the log in its "events"`
	}
	return refusal
}

func (j *jsonLog) emitTokens(button, time token) error {
	if time.kind == noToken {
		return invalidEvent("the event has a button but no " + problem.Quote(j.objects.time) + "; every push needs a time")
	}
	buttonText, timeText := j.text(button), j.text(time)
	switch {
	case button.kind != numberToken && !button.isString():
		return invalidEvent("the button " + problem.Quote(buttonText) + " is neither a number nor a string; give one of those")
	case time.kind != numberToken && !time.isString():
		return invalidEvent("the time " + problem.Quote(timeText) + " is neither a number nor a string; give one of those")
	case !utf8.Valid(buttonText):
		return invalidEvent("the button " + problem.Quote(buttonText) + " is not valid Unicode; save the JSON as UTF-8")
	}
	return j.emit(buttonText, timeText)
}
