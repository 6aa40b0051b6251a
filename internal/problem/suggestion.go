package problem

// Suggestion is options that would remove the cause of a problem or a warning,
// in the form of a job's options.
type Suggestion struct {
	Start  string   `json:"start,omitempty"`
	Button string   `json:"button,omitempty"`
	Time   string   `json:"time,omitempty"`
	Where  []string `json:"where,omitempty"`
	Except []string `json:"except,omitempty"`
	By     []string `json:"by,omitempty"`
	Events string   `json:"events,omitempty"`
}

// field is where a Suggestion keeps an option: in one, or if it repeats, in many.
type field struct {
	name string
	one  *string
	many *[]string
}

func (s *Suggestion) fields() [7]field {
	return [...]field{
		{name: "start", one: &s.Start}, {name: "button", one: &s.Button}, {name: "time", one: &s.Time},
		{name: "where", many: &s.Where}, {name: "except", many: &s.Except}, {name: "by", many: &s.By}, {name: "events", one: &s.Events},
	}
}

// Add sets an option, or adds to one that repeats.
func (s *Suggestion) Add(name, value string) {
	for _, f := range s.fields() {
		if f.name == name && f.one != nil {
			*f.one = value
		} else if f.name == name {
			*f.many = append(*f.many, value)
		}
	}
}

// All yields each option's name and value.
func (s Suggestion) All(yield func(name, value string) bool) {
	for _, f := range s.fields() {
		var values []string
		if f.many != nil {
			values = *f.many
		} else if *f.one != "" {
			values = []string{*f.one}
		}
		for _, value := range values {
			if !yield(f.name, value) {
				return
			}
		}
	}
}

// IsZero reports whether there is nothing to suggest.
func (s Suggestion) IsZero() bool {
	return s.Start+s.Button+s.Time+s.Events == "" && len(s.Where)+len(s.Except)+len(s.By) == 0
}
