package problem

// Suggestion is options that would remove the cause of a problem or a warning,
// in the form of a job's options.
type Suggestion struct {
	Start   string   `json:"start,omitempty"`
	Button  string   `json:"button,omitempty"`
	Time    string   `json:"time,omitempty"`
	Where   []string `json:"where,omitempty"`
	Except  []string `json:"except,omitempty"`
	By      []string `json:"by,omitempty"`
	Events  string   `json:"events,omitempty"`
	Release string   `json:"release,omitempty"`
}

// field is where a Suggestion keeps an option: in one, or if it repeats, in many.
type field struct {
	name string
	one  *string
	many *[]string
}

func (s *Suggestion) fields() []field {
	return []field{
		{name: "start", one: &s.Start},
		{name: "button", one: &s.Button},
		{name: "time", one: &s.Time},
		{name: "where", many: &s.Where},
		{name: "except", many: &s.Except},
		{name: "by", many: &s.By},
		{name: "events", one: &s.Events},
		{name: "release", one: &s.Release},
	}
}

func (f field) values() []string {
	switch {
	case f.many != nil:
		return *f.many
	case *f.one != "":
		return []string{*f.one}
	}
	return nil
}

// Add sets an option, or adds to one that repeats.
func (s *Suggestion) Add(name, value string) {
	for _, f := range s.fields() {
		switch {
		case f.name != name:
		case f.many != nil:
			*f.many = append(*f.many, value)
		default:
			*f.one = value
		}
	}
}

// All yields each option's name and value.
func (s Suggestion) All(yield func(name, value string) bool) {
	for _, f := range s.fields() {
		for _, value := range f.values() {
			if !yield(f.name, value) {
				return
			}
		}
	}
}
