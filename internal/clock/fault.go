package clock

// Fault says why a text can't be read.
type Fault struct {
	// Fact completes a sentence that begins with the text.
	Fact   string
	Advice string
}

var (
	emptyTime  = &Fault{"is empty", "every push needs a time"}
	separated  = &Fault{"has a thousands separator or a decimal comma, which is ambiguous here", "write it like 1234.5"}
	notTime    = &Fault{"is not a number, a date-time or a time of day", "write it like 1234.5, 2020-06-20 17:49:48.36 or 17:49:48.36"}
	noSuchTime = &Fault{"is not a date or time that exists", "check each of its fields"}
	tooLarge   = &Fault{"is too large", "numbers must be below 2^63"}

	// Negative is the fault of a number below 0.
	Negative = &Fault{"is negative", "numbers go from 0 up"}
	// NotWhole is the fault of a number that must be whole.
	NotWhole = &Fault{"has a fraction", "use a whole number or a name"}
	// AmbiguousDate is the fault of a date that can be read in two ways.
	AmbiguousDate = &Fault{
		"has a date that is ambiguous, since the day or the month may be first", "write the year first, like 2020-06-20 17:49:48",
	}
)
