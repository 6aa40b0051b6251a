package rows

// Form is a way to write rows.
type Form uint8

// These are the forms.
const (
	Table   Form = iota // A table has a row on each line, as CSV does.
	JSON                // JSON is a document, an array, or values one after another.
	Stamped             // Stamped lines are a logger's: a clock reading, and then a message.
)

// Layout is how an input is written.
type Layout struct {
	Form Form
	// Line is where the rows start.
	Line int
	// hasByteOrderMark is true if the text said its own encoding.
	hasByteOrderMark bool

	// The rest is only for tables.

	Separator byte
	// Width is that of the header, or else of the first row.
	Width int
	// Header is nil if there is none.
	Header     [][]byte
	HeaderLine int
	// Titles holds the lines above the rows that are neither the header nor plain comments.
	Titles []Title
	// IsReversed is true if there is no header, and the time comes before the button.
	IsReversed bool

	// offset is where the first row is in the opening.
	offset int
	// repeats counts the copies of the header right below it. A logger leaves one each time it starts and meets no key.
	repeats int
	// padded says for each name in the header whether a space stands before it.
	padded []bool
	stamp  stamp
	// isPasted is true if any text may follow the array, and isCode if a comma may follow its last pair.
	isPasted, isCode bool
	// isAligned is true unless the header shows that a single space separates two cells.
	isAligned bool
}

// Title is a line above the rows, split like them.
type Title struct {
	Line  int
	Text  []byte
	Cells [][]byte
}

// Address returns that of a table's column, or an array's.
func (l *Layout) Address(index int) Address {
	isInHeader := 0 < index && index < len(l.padded)
	return Address{Index: index, padded: isInHeader && l.padded[index]}
}

// Fit is how well a line serves as the header.
type Fit uint8

// These are the fits, from the worst to the best.
const (
	NoFit      Fit = iota
	PartialFit     // The line names one of the columns.
	LooseFit       // It names both, going by the words in its names.
	ExactFit       // It names both.
	IsData         // It needs no header, since the columns were given by number.
)

// PairFit is how two cells can be read as a row of data.
type PairFit struct {
	// Forward is true if they can be a button and a time, and Backward if they can be a time and a button.
	Forward, Backward bool
	// IsNearMiss is true if they look meant as a row, and so would get a clearer refusal as one.
	IsNearMiss bool
}

// Judge knows what the cells mean, which is what tells a table's layout.
type Judge interface {
	// Header says how well a line serves as the header.
	Header(cells [][]byte, separator byte) Fit
	// Pair says how two cells can be a row.
	Pair(left, right []byte, separator byte) PairFit
	// HasTime reports whether a row has a time.
	HasTime(cells [][]byte, separator byte) bool
	// NumbersButtonOrTime reports whether the user has said by a number where one of those stands.
	NumbersButtonOrTime() bool
}
