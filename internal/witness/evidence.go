package witness

import (
	"slices"

	"github.com/longpush/longpush/internal/doubt"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/problem"
)

// Evidence returns what has been seen, but for the Answer. There must have been a press.
func (w *Witness) Evidence() *doubt.Evidence {
	columns := &w.log.Columns
	e := &doubt.Evidence{
		Asked: doubt.Asked{
			Button:      w.asked.Button != "",
			ByPlace:     columns.GoByPlace(),
			Groups:      len(w.asked.By) > 0 || len(w.asked.Restart) > 0,
			Holds:       w.asked.Hold,
			ReleaseRows: w.asked.HasReleaseRows(),
		},
		Button:  w.column(columns.Used(columns.Button)),
		Time:    w.column(columns.Used(columns.Time)),
		Noted:   w.noted(),
		Profile: w.profile,
	}
	others := w.otherFields()
	for cell, field := range others {
		column := w.column(field)
		column.Cell = cell
		e.Others = append(e.Others, column)
	}
	e.First = w.first.asEvidence(others)
	e.AtIssue = w.atIssue.asEvidence(others)
	e.Last = w.last.asEvidence(others)
	return e
}

// otherFields returns the columns that were seen, but for the button and the time.
func (w *Witness) otherFields() []eventlog.Field {
	fields := w.log.Columns.Fields(&w.first.rows, &w.atIssue.rows)
	for _, f := range w.followed {
		if !slices.ContainsFunc(fields, f.IsSame) {
			fields = append(fields, f.Field)
		}
	}
	return slices.DeleteFunc(fields, func(field eventlog.Field) bool {
		return field.Role == problem.ButtonRole || field.Role == problem.TimeRole
	})
}

func (w *Witness) column(field eventlog.Field) doubt.Column {
	column := doubt.Column{
		Label:        field.Label,
		Option:       field.Option,
		IsLeftmost:   field.Index <= 0,
		IsFiltered:   w.isFiltered(&field),
		IsGrouped:    slices.ContainsFunc(w.asked.By, field.IsGivenAs) || slices.ContainsFunc(w.asked.Restart, field.IsGivenAs),
		MarksRelease: field.Role == problem.ReleaseRole,
	}
	for _, f := range w.followed {
		if f.IsSame(field) {
			column.Values = f.values
		}
	}
	return column
}

func (w *Witness) isFiltered(field *eventlog.Field) bool {
	return slices.ContainsFunc(w.asked.Where, func(c eventlog.Condition) bool { return field.IsGivenAs(c.Column) })
}

func (w *Witness) noted() doubt.Noted {
	read := w.log.Notes()
	noted := w.notes.Noted
	noted.Kind = w.log.Kind()
	noted.FirstTimeText = string(w.first.rows.Value(w.log.Columns.Time, 0).Text)
	noted.HasDates = read.HasDates
	noted.IsTable = read.IsTable
	noted.TitleLine = read.TitleLine
	noted.HeaderLine = read.HeaderLine
	noted.UnreadDateLine = read.UnreadDateLine
	noted.ThousandsLine = read.ThousandsLine
	noted.SwallowingLine = read.SwallowingLine
	return noted
}

func (w *Witness) profile() doubt.Profile {
	profile := doubt.Profile{Release: w.log.Columns.SuggestRelease()}
	for _, field := range w.log.Columns.OtherTimes() {
		profile.Rising = append(profile.Rising, w.column(field))
	}
	return profile
}
