package measure

import (
	"strings"

	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/eventlog"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/rows"
)

// valueEnd separates the values in a Key. No UTF-8 text has it.
const valueEnd = "\xff"

// Key is a row's values in some columns.
type Key string

// KeyOf returns the key of some values.
func KeyOf(values []string) Key { return Key(strings.Join(values, valueEnd)) }

// Values returns them in the order of the columns.
func (k Key) Values() []string { return strings.Split(string(k), valueEnd) }

// KeyColumn is a column of by or restart, as the log has shown it so far.
type KeyColumn struct {
	columns.GroupColumn

	// BlankLine is the first line on which a blank was taken for the sole name, or 0.
	BlankLine int
	// SecondNameLine is the line on which the column stopped being tentative, or 0.
	SecondNameLine int

	soleName []byte
}

func keyColumnsOf(columns []columns.GroupColumn) (keyColumns []KeyColumn) {
	for _, column := range columns {
		keyColumns = append(keyColumns, KeyColumn{GroupColumn: column, soleName: []byte(column.SoleName)})
	}
	return keyColumns
}

// fillBlanks gives a tentative column's blanks its sole name, up to the first event that has another.
func (c *KeyColumn) fillBlanks(values []rows.Value, b *eventlog.Batch) {
	for i := 0; i < len(values) && c.IsTentative; i++ {
		value := &values[i]
		isBlank := value.Kind == rows.Null || len(value.Text) == 0
		if isFirst := b.Position+i == 0; isFirst && len(c.soleName) == 0 && !isBlank {
			c.soleName = append(c.soleName, value.Text...) // The head had no event to show the name.
		}
		switch {
		case isBlank:
			*value = rows.Value{Text: c.soleName}
			if c.BlankLine == 0 && len(c.soleName) > 0 {
				c.BlankLine = b.Events[i].Line
			}
		case string(value.Text) != string(c.soleName):
			c.IsTentative = false
			c.SecondNameLine = b.Events[i].Line
		}
	}
}

// keyReader gives the events of a batch their keys in some columns.
type keyReader struct {
	values [option.MostGroupColumns][]rows.Value
	// joined is what the keys of several columns point into.
	joined []byte
}

// read returns each event's key as a Text, until the next call. A null is like an empty value.
func (r *keyReader) read(columns []KeyColumn, b *eventlog.Batch) []rows.Value {
	for i := range columns {
		r.values[i] = b.Values(&columns[i].Address, r.values[i])
		columns[i].fillBlanks(r.values[i], b)
	}
	keys := r.values[0]
	r.joined = r.joined[:0]
	for event := range keys {
		if len(columns) == 1 && keys[event].Kind == rows.Text {
			continue
		}
		from := len(r.joined)
		for i := range columns {
			if value := &r.values[i][event]; value.Kind != rows.Null {
				r.joined = append(r.joined, value.Text...)
			}
			r.joined = append(r.joined, valueEnd...)
		}
		keys[event].Text = r.joined[from : len(r.joined)-len(valueEnd)]
	}
	return keys
}
