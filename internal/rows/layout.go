package rows

// Form is a way to write rows.
type Form uint8

// The forms.
const (
	Table   Form = iota
	JSON         // a document, an array, or values one after another
	Stamped      // lines of a clock reading and a message
)

// Layout is how an input is written.
type Layout struct {
	Form      Form
	Separator byte // of a table
	Width     int  // of a table's header, or else of its first row
	Line      int  // on which the rows start

	Header     [][]byte // nil if there is none
	HeaderLine int
	Titles     []Title // the lines above the rows that are no header and no plain comment
	IsReversed bool    // there is no header, and the rows read only from right to left

	offset    int    // of the first row in the opening
	repeats   int    // of the header right below it, as a logger leaves them that started and met no key
	padded    []bool // for each name in the header, whether a space stands before it
	stamp     stamp
	isPasted  bool // any text may follow the array
	isAligned bool // the header, if any, does not show that one space parts two cells
}

// Title is a line above the rows, split like them.
type Title struct {
	Line  int
	Text  []byte
	Cells [][]byte
}

// Column returns a table's column, or an array's.
func (l *Layout) Column(index int) Column {
	return Column{Index: index, padded: 0 < index && index < len(l.padded) && l.padded[index]}
}

// Fit is how well a line serves as the header.
type Fit uint8

// The fits, from worst to best.
const (
	NoFit      Fit = iota
	PartialFit     // it has one of the columns
	LooseFit       // it has all, going by the words in its names
	ExactFit       // it has all
	IsData         // it needs no header: the columns were given by number
)

// Reading is a set of ways in which two cells can be read as a row of data.
type Reading uint8

// The readings.
const (
	Forward  Reading = 1 << iota
	Backward         // from right to left
	NearMiss         // it looks meant as a row, and would get a clearer refusal as one
)

// Judge knows what the cells mean, which is what tells a table's layout.
type Judge interface {
	Header(cells [][]byte, separator byte) Fit
	Pair(left, right []byte, separator byte) Reading
	HasTime(cells [][]byte, separator byte) bool
}
