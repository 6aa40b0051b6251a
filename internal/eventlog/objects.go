package eventlog

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/longpush/longpush/internal/problem"
	"github.com/longpush/longpush/internal/rows"
)

// JSON's objects have no header, so the first that has the columns stands in
// for one. Those before it are skipped.

// How far to look for an object with the usual names, before settling for one
// whose names fit by their words, or concluding that objects are not the events.
const (
	lookAheadRows  = 100
	lookAheadBytes = 256 << 10
)

// objects is what a log's objects have shown of their members.
type objects struct {
	isSettled bool
	areNotes  bool // the events are arrays, read by number
	before    int  // in the batch at hand, the objects before this row are skipped

	// The members that options name, but no object has had so far.
	unseen        []option
	unseenLengths uint64 // a bit for each length, modulo 64

	// held is the first rows from the first object on. It is returned as one batch.
	held    rows.Batch
	heldErr error

	// The widest object, or else the one settled on, for a refusal to list.
	listed     header
	listedLine int

	names header // scratch
}

// nextRows returns the next rows, having settled the objects' members if they show them.
func (r *Reader) nextRows() (*rows.Batch, error) {
	o := &r.objects
	if o.before = 0; o.heldErr != nil {
		return nil, o.heldErr
	}
	limit := r.limit
	if r.Layout().Form == rows.JSON && r.count == 0 {
		limit = min(limit, lookAheadRows)
	}
	b, err := r.rows.Next(limit)
	if err != nil || r.Layout().Form != rows.JSON {
		return b, err
	}
	if r.config.Events != "" && !r.rows.InDocument() {
		return nil, noSuchMember(r.config.Events, b).OnLine(b.Rows[0].Line)
	}
	if !o.isSettled && !o.areNotes {
		b = r.settle(b)
	}
	if o.isSettled && len(o.unseen) > 0 {
		o.crossOffMembers(b)
	}
	return b, nil
}

func (r *Reader) settle(b *rows.Batch) *rows.Batch {
	o := &r.objects
	first := slices.IndexFunc(b.Rows, func(row rows.Row) bool { return row.Shape == rows.Object })
	if first < 0 {
		return b
	}
	if !r.shape.byNumber && r.settleOnFirst(b, false) || len(o.held.Rows) > 0 {
		return b
	}
	b = r.lookAhead(b)
	isArray := func(row rows.Row) bool { return row.Shape == rows.Array }
	if o.areNotes = r.shape.byNumber && (r.count+r.Skipped > 0 || slices.ContainsFunc(b.Rows, isArray)); o.areNotes {
		return b
	}
	_ = r.settleOnFirst(b, false) || r.settleOnFirst(b, true)
	return b
}

// lookAhead returns b and the rows after it as one batch, unless b is that batch already.
func (r *Reader) lookAhead(b *rows.Batch) *rows.Batch {
	o := &r.objects
	if b == &o.held {
		return b
	}
	for ; o.heldErr == nil; b, o.heldErr = r.rows.Next(min(lookAheadRows-len(o.held.Rows), r.config.Batch)) {
		for i := range b.Rows {
			o.held.Append(b, i)
		}
		if len(o.held.Rows) >= lookAheadRows || o.held.Size() > lookAheadBytes {
			break
		}
	}
	return &o.held
}

// settleOnFirst takes the names of b's first object that has the columns.
func (r *Reader) settleOnFirst(b *rows.Batch, byWords bool) bool {
	o := &r.objects
	o.before = len(b.Rows)
	for i := range b.Rows {
		row := &b.Rows[i]
		if row.Shape != rows.Object || i > 0 && row.HasNamesOf(&b.Rows[i-1]) || row.Width < 2 && len(o.listed) > 0 {
			continue
		}
		o.names = b.Names(o.names[:0], i)
		f := r.config.find(o.names, byWords)
		if f.fit >= rows.LooseFit || len(o.names) > len(o.listed) {
			o.listed, o.listedLine = rows.CloneAll(o.names), row.Line
		}
		if f.fit >= rows.LooseFit {
			r.nameColumns(f)
			o.isSettled, o.before = true, i
			return true
		}
	}
	return false
}

func (r *Reader) nameColumns(f found) {
	o := &r.objects
	nameOf := func(column string) string {
		if index := o.listed.given(column); index != absent {
			return o.listed.name(index)
		}
		return column // a later object may have it
	}
	r.Columns.Button.Name, r.Columns.Time.Name = o.listed.name(f.button), o.listed.name(f.time)
	for i, column := range r.config.By {
		r.Columns.By[i].Name = nameOf(column)
	}
	for i := range r.filters {
		r.filters[i].column.Name = nameOf(r.filters[i].given)
	}
	for given := range r.config.others {
		if o.listed.given(given.column) == absent {
			o.unseen, o.unseenLengths = append(o.unseen, given), o.unseenLengths|1<<(len(given.column)%64)
		}
	}
}

// crossOffMembers takes the members that b's objects have off the unseen.
func (o *objects) crossOffMembers(b *rows.Batch) {
	for i := o.before; i < len(b.Rows) && len(o.unseen) > 0; i++ {
		if i > o.before && b.Rows[i].HasNamesOf(&b.Rows[i-1]) {
			continue
		}
		o.names = b.Names(o.names[:0], i)
		for _, name := range o.names {
			// Most names are told apart by their length alone.
			if o.unseenLengths>>(len(bytes.TrimSpace(name))%64)&1 != 0 {
				o.unseen = slices.DeleteFunc(o.unseen, func(given option) bool { return rows.SameName(name, given.column) })
			}
		}
	}
}

// checkMembersFound refuses a log whose objects never had the columns.
func (r *Reader) checkMembersFound() error {
	o := &r.objects
	switch {
	case r.config.Events != "" && !r.rows.InDocument():
		return noSuchMember(r.config.Events, nil)
	case o.isSettled && len(o.unseen) > 0:
		return missing(o.unseen[0], o.listed).OnLine(o.listedLine)
	case o.isSettled || len(o.listed) == 0:
		return nil
	}
	// Beside pairs, which rows were held depends on where a batch ended.
	hasOnlyObjects := r.count == 0
	if hasOnlyObjects && !r.rows.InDocument() {
		if refusal := explainDocument(&o.held, r.Skipped == 1 && !r.rows.IsArray()); refusal != nil {
			return refusal.OnLine(o.held.Rows[0].Line)
		}
	}
	f := r.config.find(o.listed, true)
	refusal := r.config.check(o.listed, f)
	if refusal == nil { // its names fit only by their words, and it came too late for that
		refusal = missing(option{name: "button"}, o.listed)
		refusal.Suggest = problem.Suggestion{Button: o.listed.option(f.button), Time: o.listed.option(f.time)}
	} else if hasOnlyObjects {
		refusal.Suggest = r.config.guessColumns(o.listed, f, &o.held)
	}
	if r.Skipped == 1 && !r.rows.InDocument() {
		refusal.Detail += `, or if this is a request document, put the log in its "events"`
	}
	return refusal.OnLine(o.listedLine)
}

// explainDocument refuses a first object that seems meant as a document, and else returns nil.
func explainDocument(first *rows.Batch, isAlone bool) *problem.Problem {
	if events := first.Value(rows.Column{Index: absent, Name: "events"}, 0); events.Kind != rows.Absent {
		switch {
		case events.Kind == rows.Twice:
			return problem.New(problem.Syntax, `the document has "events" twice; merge them into one array`)
		case events.Kind == rows.Null:
			return problem.New(problem.NoEvents, `"events" is null; send an array with at least one event`)
		case events.Kind == rows.Text && !rows.StartsLikeNumber(events.Text):
			return problem.New(problem.Syntax, `"events" is a string, as if encoded twice; send the array itself`)
		}
		return invalidEvent(`"events" is not an array; send one like [[1,2],[2,5]]`)
	}
	var logs, named []string
	names := first.Names(nil, 0)
	for _, name := range names[:min(len(names), mostColumns)] {
		if first.Value(rows.Column{Index: absent, Name: string(name)}, 0).HoldsRows() {
			if logs = append(logs, string(name)); SplitName(name).HasAny(keyWords + " keystrokes keypresses presses keyboard keylog buttons") {
				named = append(named, string(name))
			}
		}
	}
	switch {
	case len(logs) == 0, !isAlone && len(named) == 0:
		return nil
	case !isAlone:
		return problem.New(problem.MissingColumn, fmt.Sprintf(
			"each record seems to have a log of its own in %s; send one record as the document, or one record for each event", problem.Quote(named[0])))
	case len(logs) == 1:
		return logInMember(logs[0])
	case len(named) == 1:
		return logInMember(named[0])
	}
	return problem.New(problem.MissingColumn, fmt.Sprintf(
		`the document has no "events", and the log may be in any of %s; name one with the events option`, problem.List(logs)))
}

func logInMember(name string) *problem.Problem {
	return problem.New(problem.MissingColumn, fmt.Sprintf(
		`the document has no "events", and the log seems to be in %s; name that with the events option`, problem.Quote(name))).
		Suggesting(problem.Suggestion{Events: name})
}

// noSuchMember lists the members of first's first row, if there is one.
func noSuchMember(name string, first *rows.Batch) *problem.Problem {
	has := "the log is not a JSON document"
	if first != nil && first.Rows[0].Shape == rows.Object && first.Rows[0].Width > 0 {
		has = "the document has no array of that name among " + problem.List(first.Names(nil, 0))
	}
	return problem.New(problem.MissingColumn, fmt.Sprintf("the events option names the member %s, but %s", problem.Quote(name), has))
}
