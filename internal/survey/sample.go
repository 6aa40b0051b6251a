package survey

import (
	"github.com/longpush/longpush/internal/clock"
	"github.com/longpush/longpush/internal/columns"
	"github.com/longpush/longpush/internal/evidence"
	"github.com/longpush/longpush/internal/option"
	"github.com/longpush/longpush/internal/push"
)

// sample is some rows of the head that have a button and a time. Its methods take a row's index in the sample.
type sample struct {
	roles *columns.Roles
	// rows holds each row's index in the head.
	rows []int32
	// areStandIns is true if the rows that pass the user's filters come after the head, as a late
	// participant's do. The sample is then of the other rows, which the same logger wrote.
	areStandIns bool

	// These are read when they are first needed.
	parsedTimes []clock.Time
	buttons     *values
}

// newSample takes the rows that pass the filters.
func newSample(roles *columns.Roles) *sample {
	events := roles.WithTime(roles.WithButton(roles.Head.All(nil)))
	s := &sample{roles: roles, rows: roles.Filtered(events)}
	if len(s.rows) < 2 && !roles.Head.IsAll {
		s.rows = events
		s.areStandIns = true
	}
	return s
}

// indexesOf returns where some of the head's rows are in the sample, but for
// those that are left out. Both lists must be in order.
func (s *sample) indexesOf(kept, leftOut []int32) []int {
	indexes := make([]int, 0, len(kept))
	for i, row := range s.rows {
		if len(kept) == 0 || kept[0] != row {
			continue
		}
		kept = kept[1:]
		if len(leftOut) > 0 && leftOut[0] == row {
			leftOut = leftOut[1:]
			continue
		}
		indexes = append(indexes, i)
	}
	return indexes
}

func (s *sample) line(i int) int { return s.roles.Head.Rows[s.rows[i]].Line }

func (s *sample) cell(column columns.Column, i int) []byte {
	return s.roles.Head.Value(column.Address, int(s.rows[i])).Text
}

// valuesOf reads a column, whatever it holds.
func (s *sample) valuesOf(column columns.Column) *values {
	return readValues(s.roles.Head, column, s.rows, nil)
}

// buttonValues reads the button's column.
func (s *sample) buttonValues() *values {
	if s.buttons == nil {
		s.buttons = s.valuesOf(s.roles.Button)
	}
	return s.buttons
}

// button returns a row's button. One that is wrong is the zero value, and the reader will refuse it.
func (s *sample) button(i int) push.Button {
	button, _ := s.roles.ButtonOf(s.roles.Head.Value(s.roles.Button.Address, int(s.rows[i])))
	return button
}

// firstTime returns the first row's time, and the way in which it is written. An empty sample has the number 0.
func (s *sample) firstTime() (time clock.Time, spelling clock.Spelling) {
	if len(s.rows) > 0 {
		parser := s.roles.TimeParser()
		time, spelling, _ = parser.Parse(s.cell(s.roles.Time, 0))
	}
	return time, spelling
}

func (s *sample) spelling() clock.Spelling {
	_, spelling := s.firstTime()
	return spelling
}

// times returns the rows' times, up to one that can't be read.
func (s *sample) times() []clock.Time {
	if s.parsedTimes != nil {
		return s.parsedTimes
	}
	head := s.roles.Head
	parser := s.roles.TimeParser()
	s.parsedTimes = make([]clock.Time, 0, len(s.rows))
	for _, cell := range head.Each(s.roles.Time.Address, s.rows) {
		time, _, ok := parser.Parse(cell.Text)
		if !ok {
			break
		}
		s.parsedTimes = append(s.parsedTimes, time)
	}
	return s.parsedTimes
}

// runs returns each row's run, numbered from 0. A run is the rows of one group between two restarts.
func (s *sample) runs() []int {
	roles := s.roles
	runs := make([]int, len(s.rows))
	if len(roles.By)+len(roles.Restart) == 0 {
		return runs
	}
	type latest struct{ restart, run int }
	groups, restarts := s.combine(roles.By), s.combine(roles.Restart)
	latestOf := map[int]latest{}
	count := 0
	for i, group := range groups {
		current, isKnown := latestOf[group]
		if !isKnown || current.restart != restarts[i] {
			current = latest{restarts[i], count}
			latestOf[group] = current
			count++
		}
		runs[i] = current.run
	}
	return runs
}

// combine gives the rows that agree in some columns the same number.
func (s *sample) combine(by []columns.GroupColumn) []int {
	type combination [option.MostGroupColumns]int32
	combinations := make([]combination, len(s.rows))
	for place, column := range by {
		if column.IsTentative {
			continue
		}
		for i, value := range s.valuesOf(column.Column).ofRow {
			combinations[i][place] = value
		}
	}
	var numbers numbering[combination]
	combined := make([]int, len(s.rows))
	for i, c := range combinations {
		combined[i] = numbers.of(c)
	}
	return combined
}

// asEvidence returns the rows for the test of evidence. keyOf says which key a button's text is of.
func (s *sample) asEvidence(keyOf func(button string) string) evidence.Log {
	buttons := s.buttonValues()
	var keyNumbers numbering[string]
	keys := make([]int, len(buttons.distinct))
	for i, button := range buttons.distinct {
		keys[i] = keyNumbers.of(keyOf(button))
	}
	type keyInRun struct{ key, run int }
	var numbers numbering[keyInRun]
	times := s.times()
	log := make(evidence.Log, len(s.rows))
	for i, run := range s.runs() {
		log[i] = evidence.Row{Key: numbers.of(keyInRun{keys[buttons.ofRow[i]], run}), Run: run}
		if i < len(times) {
			log[i].Time = times[i]
		}
	}
	return log
}

// keyOfButton is the same for the buttons that are one key to package measure.
func keyOfButton(text string) string {
	button, err := push.ParseButton([]byte(text))
	if err != nil {
		return text
	}
	return button.Key()
}

// numbering numbers things from 0, in the order in which they are first met.
type numbering[Thing comparable] map[Thing]int

func (n *numbering[Thing]) of(thing Thing) int {
	if *n == nil {
		*n = numbering[Thing]{}
	}
	number, isKnown := (*n)[thing]
	if !isKnown {
		number = len(*n)
		(*n)[thing] = number
	}
	return number
}
